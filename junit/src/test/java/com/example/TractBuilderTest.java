package com.example;

import static com.example.Shelves.outcomes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tracts.junit.ModelAssert.assertThatModel;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.Set;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.emf.ecore.resource.impl.ResourceSetImpl;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.xmi.impl.EcoreResourceFactoryImpl;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.junit.TractBuilder;
import org.tracts.junit.TractTests;

/** Packages as a user loads them: two files that refer to each other, one with a subpackage. */
final class TractBuilderTest {
  private static final String PACKAGE =
      """
      <ecore:EPackage xmlns:ecore='http://www.eclipse.org/emf/2002/Ecore'
          xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'
          name='%1$s' nsURI='urn:%1$s' nsPrefix='%1$s'>%2$s</ecore:EPackage>""";
  private static final String PLANS =
      """
      <eClassifiers xsi:type='ecore:EClass' name='Plan'>
        <eStructuralFeatures xsi:type='ecore:EReference' name='tasks' upperBound='-1'
            containment='true' eType='ecore:EClass work.ecore#//inner/Task'
            eOpposite='work.ecore#//inner/Task/plan'/>
        <eOperations name='check' eExceptions='ecore:EClass errors.ecore#//Late'/>
      </eClassifiers>""";
  private static final String WORK =
      """
      <eClassifiers xsi:type='ecore:EEnum' name='State'>
        <eLiterals name='OPEN' literal='open'/><eLiterals name='DONE' literal='is done' value='1'/>
      </eClassifiers>
      <eClassifiers xsi:type='ecore:EDataType' name='Day' instanceClassName='java.time.LocalDate'/>
      <eClassifiers xsi:type='ecore:EDataType' name='Owner' instanceClassName='com.example.TractBuilderTest$Owner'/>
      <eSubpackages name='inner' nsURI='urn:inner' nsPrefix='inner'>
        <eClassifiers xsi:type='ecore:EClass' name='Task'>
          <eStructuralFeatures xsi:type='ecore:EReference' name='plan'
              eType='ecore:EClass plans.ecore#//Plan' eOpposite='plans.ecore#//Plan/tasks'/>
          <eStructuralFeatures xsi:type='ecore:EReference' name='after' eType='#//inner/Task'/>
          <eStructuralFeatures xsi:type='ecore:EReference' name='within' eType='#//inner/Task'/>
          <eStructuralFeatures xsi:type='ecore:EAttribute' name='state' eType='#//State'/>
          <eStructuralFeatures xsi:type='ecore:EAttribute' name='due' eType='#//Day'/>
          <eStructuralFeatures xsi:type='ecore:EAttribute' name='owner' eType='#//Owner'/>
        </eClassifiers>
      </eSubpackages>""";

  /** EMF reads and writes it by its constructor and its {@code toString}. */
  public record Owner(String name) {
    @Override
    public String toString() {
      return name;
    }
  }

  @TempDir private Path out;
  private EPackage plans;
  private EClass task;
  private TractBuilder tract;

  @BeforeEach
  void load() throws IOException {
    Files.writeString(out.resolve("work.ecore"), PACKAGE.formatted("work", WORK));
    Files.writeString(
        out.resolve("errors.ecore"),
        PACKAGE.formatted("errors", "<eClassifiers xsi:type='ecore:EClass' name='Late'/>"));
    Path file = Files.writeString(out.resolve("plans.ecore"), PACKAGE.formatted("plans", PLANS));
    ResourceSet set = new ResourceSetImpl();
    set.getResourceFactoryRegistry()
        .getExtensionToFactoryMap()
        .put("ecore", new EcoreResourceFactoryImpl());
    plans =
        (EPackage) set.getResource(URI.createFileURI(file.toString()), true).getContents().get(0);
    EClass plan = (EClass) plans.getEClassifier("Plan");
    task = plan.getEReferences().get(0).getEReferenceType();
    tract = TractBuilder.from(plan).objects(task, 2, 3);
  }

  private EAttribute attribute(String name) {
    return (EAttribute) task.getEStructuralFeature(name);
  }

  @Test
  void theCodeGetsTheUsersOwnClassesAndValues() {
    Object done = ((EEnum) attribute("state").getEType()).getEEnumLiteral("DONE");
    LocalDate day = LocalDate.of(2020, 2, 29);
    Owner owner = new Owner("Zoë");
    TractBuilder valued =
        tract
            .values(attribute("state"), done)
            .values(attribute("due"), day)
            .values(attribute("owner"), owner);
    TractTests tests =
        TractTests.of(valued.to(plans))
            .out(out)
            .size(3)
            .search(0)
            .transformation(
                (source, target) ->
                    target.getContents().addAll(EcoreUtil.copyAll(source.getContents())))
            .check(
                "a/b: <odd> 100% 'name' ß",
                (source, target) -> {
                  assertThatModel(target).conforms().isSameModelAs(source);
                  EObject first = target.getContents().get(0).eContents().get(0);
                  assertThat(task.getEAttributes())
                      .map(first::eGet)
                      .containsExactly(done, day, owner);
                });

    assertThat(outcomes(tests).values()).containsOnly("");
  }

  @Test
  void eachCallOfAcyclicAddsItsReferences() {
    EReference after = (EReference) task.getEStructuralFeature("after");
    EReference within = (EReference) task.getEStructuralFeature("within");

    assertThat(TractTests.of(tract.acyclic(after).acyclic(within)).out(out).size(30).models())
        .flatMap(model -> model.getContents().get(0).eContents())
        .isNotEmpty()
        .noneMatch(one -> leadsToACycle(one, after) || leadsToACycle(one, within));
  }

  private static boolean leadsToACycle(EObject start, EReference next) {
    Set<EObject> seen = new HashSet<>();
    EObject at = start;
    while (at != null && seen.add(at)) {
      at = (EObject) at.eGet(next);
    }
    return at != null;
  }

  @Test
  void aSecondTermOfOneNameAndAPackageWithoutItsOwnNamespaceAreRefused() {
    assertThatThrownBy(() -> tract.term("any", "true").term("any", "false"))
        .hasMessage("two terms are called 'any'");
    assertThatThrownBy(
            TractTests.of(Shelves.PACKAGE, EcoreUtil.copy(Shelves.PACKAGE)).out(out)::models)
        .hasMessageContaining("a namespace URI of its own");
    task.getEPackage().setNsURI(null);
    assertThatThrownBy(TractTests.of(tract).out(out)::models)
        .hasMessageContaining("the EPackage 'inner' needs a name and a namespace URI");
  }

  @Test
  void valuesThatThePackageWouldLoseAreRefusedAndSoIsARunWithoutCode() {
    attribute("owner").getEType().setInstanceClassName(null);
    TractTests tests = TractTests.of(tract).out(out).size(1);

    assertThatThrownBy(tests.transformation((source, target) -> {})::stream)
        .hasMessageContaining("the data type 'Owner' has no Java class");
    assertThatThrownBy(tests::stream).hasMessageContaining("call transformation or generator");
  }
}
