package com.example;

import static com.example.Shelves.shelf;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tracts.junit.ModelAssert.assertThatModel;

import java.util.List;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EcoreFactory;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.xmi.impl.XMIResourceImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.tracts.junit.TractSource;

final class ModelAssertTest {
  @Test
  void oclIsAnExpressionOnTheRootOrInvariants() {
    assertThatModel(shelf(1, 2))
        .conforms()
        .satisfies("books->size() = 2")
        .satisfies("-- all\ncontext Book inv: pages > 0");

    assertThatThrownBy(
            () -> assertThatModel(shelf(1, 20)).satisfies("books->forAll(b | b.pages < 10)"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("Expecting the model to satisfy the OCL", "b.pages = 20");
    assertThatThrownBy(() -> assertThatModel(shelf()).satisfies("boks->isEmpty()"))
        .isNotInstanceOf(AssertionError.class)
        .hasMessageContaining("boks");
  }

  @Test
  void aDifferenceIsNamed() {
    assertThatModel(shelf(1, 2)).isSameModelAs(shelf(1, 2));

    assertThatThrownBy(
            () -> assertThatModel(shelf(1, 2)).as("100%s", "%").isSameModelAs(shelf(1, 3)))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "[100%]", "'pages' of Book", "is '2', and in the expected model '3'");
  }

  @Test
  void conformanceCoversMultiplicitiesAndTheMetamodelsOcl() {
    EPackage strict = EcoreUtil.copy(Shelves.PACKAGE);
    EClass type = (EClass) strict.getEClassifier("Shelf");
    EcoreUtil.setConstraints(type, List.of("never"));
    EcoreUtil.setAnnotation(
        type, "http://www.eclipse.org/emf/2002/Ecore/OCL/Pivot", "never", "books->size() > 5");
    assertThatThrownBy(() -> assertThatModel(EcoreUtil.create(type)).conforms())
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("never is false");

    type.getEStructuralFeature("books").setLowerBound(1);
    assertThatThrownBy(() -> assertThatModel(EcoreUtil.create(type)).conforms())
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("books");
  }

  @ParameterizedTest
  @TractSource(size = 3)
  void drawnPackagesAreGeneratedObjectsThatConform(EPackage drawn) {
    assertThatModel(drawn)
        .conforms()
        .isSameModelAs(EcoreUtil.copy(drawn))
        .satisfies("name <> null");
  }

  @Test
  void anEcoreModelIsHeldAgainstEmfsOwnRules() {
    EPackage broken = EcoreUtil.copy(Shelves.PACKAGE);
    broken.getEClassifiers().get(0).setName("no name");

    assertThatThrownBy(() -> assertThatModel(broken).conforms())
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("no name");
  }

  @Test
  void oclFollowsLinksIntoOtherModels() {
    EPackage linked = EcoreUtil.copy(Shelves.PACKAGE);
    EClass type = (EClass) linked.getEClassifier("Book");
    EReference next = EcoreFactory.eINSTANCE.createEReference();
    next.setName("next");
    next.setEType(type);
    type.getEStructuralFeatures().add(next);
    EObject book = EcoreUtil.create(type);
    EObject other = EcoreUtil.create(type);
    book.eSet(next, other);
    other.eSet(next, book);
    other.eSet(type.getEStructuralFeature("pages"), 7);
    new XMIResourceImpl(URI.createURI("unsaved.xmi")).getContents().add(other);

    assertThatModel(book).satisfies("next.pages = 7 and next.next = self and pages = 0");
    assertThatThrownBy(() -> assertThatModel(book).satisfies("next.pages <> 7"))
        .isInstanceOf(AssertionError.class);
  }
}
