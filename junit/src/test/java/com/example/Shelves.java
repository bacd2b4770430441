package com.example;

import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EcoreFactory;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.junit.jupiter.api.DynamicTest;
import org.tracts.junit.TractBuilder;
import org.tracts.junit.TractTests;

/** A dynamic metamodel: a shelf holds books, each of so many pages. */
final class Shelves {
  static final EPackage PACKAGE = EcoreFactory.eINSTANCE.createEPackage();
  static final EClass SHELF = type("Shelf");
  static final EClass BOOK = type("Book");
  static final EReference BOOKS = EcoreFactory.eINSTANCE.createEReference();
  static final EAttribute PAGES = EcoreFactory.eINSTANCE.createEAttribute();

  static {
    PACKAGE.setName("shelves");
    PACKAGE.setNsPrefix("s");
    PACKAGE.setNsURI("urn:shelves");
    BOOKS.setName("books");
    BOOKS.setEType(BOOK);
    BOOKS.setContainment(true);
    BOOKS.setUpperBound(-1);
    SHELF.getEStructuralFeatures().add(BOOKS);
    PAGES.setName("pages");
    PAGES.setEType(EcorePackage.Literals.EINT);
    BOOK.getEStructuralFeatures().add(PAGES);
  }

  private Shelves() {}

  private static EClass type(String name) {
    EClass type = EcoreFactory.eINSTANCE.createEClass();
    type.setName(name);
    PACKAGE.getEClassifiers().add(type);
    return type;
  }

  /** Shelves of so many books, of 1 to 10 pages. */
  static TractBuilder tract(int least, int most) {
    return TractBuilder.from(SHELF).objects(least + 1, most + 1).values(PAGES, "1..10");
  }

  /** The tests of a transformation that copies the source. */
  static TractTests copying(TractBuilder tract, Path out) {
    return TractTests.of(tract.to(PACKAGE))
        .out(out)
        .size(20)
        .search(0)
        .transformation(
            (source, target) ->
                target.getContents().addAll(EcoreUtil.copyAll(source.getContents())));
  }

  static EObject shelf(int... pages) {
    EObject shelf = EcoreUtil.create(SHELF);
    List<EObject> books = new ArrayList<>();
    for (int count : pages) {
      books.add(EcoreUtil.create(BOOK));
      books.get(books.size() - 1).eSet(PAGES, count);
    }
    shelf.eSet(BOOKS, books);
    return shelf;
  }

  static List<Integer> pages(Resource model) {
    return model.getContents().get(0).eContents().stream()
        .map(book -> (Integer) book.eGet(PAGES))
        .toList();
  }

  /** By its name, what each test threw: the exception's simple name and its message, or "". */
  static Map<String, String> outcomes(TractTests tests) {
    Map<String, String> outcomes = new LinkedHashMap<>();
    for (DynamicTest test : tests.stream().toList()) {
      Throwable thrown = catchThrowable(test.getExecutable()::execute);
      outcomes.put(
          test.getDisplayName(),
          thrown == null ? "" : thrown.getClass().getSimpleName() + ": " + thrown.getMessage());
    }
    return outcomes;
  }
}
