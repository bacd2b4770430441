package com.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.mockito.Mockito.mockStatic;
import static org.tracts.junit.ModelAssert.assertThatModel;

import families.FamiliesPackage;
import families.Town;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.mockito.MockedStatic;
import org.tracts.junit.TractBuilder;
import org.tracts.junit.TractSource;
import org.tracts.junit.TractTests;
import persons.Person;
import persons.PersonsFactory;
import persons.PersonsPackage;
import persons.Register;

final class JavaApiTest {
  private static final Path FOLDER = Path.of(System.getProperty("examples"), "families2persons");

  static final class Titles {
    static String current() {
      return "Citizen";
    }
  }

  /** One person for each family. */
  private static void transform(Resource source, Resource target) {
    Register register = PersonsFactory.eINSTANCE.createRegister();
    target.getContents().add(register);
    for (int i = 0; i < town(source).getFamilies().size(); i++) {
      Person head = PersonsFactory.eINSTANCE.createMale();
      head.setFullName(Titles.current());
      register.getPersons().add(head);
    }
  }

  private static Town town(Resource source) {
    return (Town) source.getContents().get(0);
  }

  private static List<Person> persons(Resource target) {
    return ((Register) target.getContents().get(0)).getPersons();
  }

  private static TractTests inCode() {
    return TractTests.of(FamiliesPackage.eINSTANCE, PersonsPackage.eINSTANCE)
        .transformation(JavaApiTest::transform)
        .size(20)
        .search(0);
  }

  private static List<String> failures(TractTests tests) {
    return tests.stream()
        .map(test -> catchThrowable(test.getExecutable()::execute))
        .filter(
            thrown -> thrown instanceof AssertionError || thrown instanceof IllegalStateException)
        .map(Throwable::getMessage)
        .toList();
  }

  @Test
  void aStaticMockReachesTheLambdaAndTheOutputIsUnderTarget() {
    TractTests tests =
        inCode()
            .check(
                "mocked",
                (source, target) ->
                    assertThat(persons(target))
                        .extracting(Person::getFullName)
                        .allMatch("Dr"::equals));

    assertThat(failures(tests)).hasSize(1);
    try (MockedStatic<Titles> titles = mockStatic(Titles.class)) {
      titles.when(Titles::current).thenReturn("Dr");
      assertThat(failures(tests)).isEmpty();
    }
    assertThat(
            Path.of(
                "target/tracts/JavaApiTest.aStaticMockReachesTheLambdaAndTheOutputIsUnderTarget/report.html"))
        .exists();
    assertThat(Path.of("tracts-out")).doesNotExist();
  }

  @Test
  void aFailureNamesItsStratumAndIsReplayedByItsLine() {
    TractTests tests =
        inCode()
            .term("several", source -> town(source).getFamilies().size() > 1)
            .check(
                "one person",
                (source, target) -> {
                  assumeTrue(!town(source).getFamilies().isEmpty());
                  assertThat(persons(target)).hasSize(1);
                });

    List<String> failures = failures(tests);

    assertThat(failures)
        .singleElement()
        .asString()
        .startsWith("[several = true] 10 of 10 models failed");
    Matcher line = Pattern.compile("-Dtracts.replay=([^'\\s]+)").matcher(failures.get(0));
    assertThat(line.find()).isTrue();
    try {
      System.setProperty("tracts.replay", line.group(1));
      assertThat(failures(tests))
          .singleElement()
          .asString()
          .contains("[replay ", "Expected size: 1 but was: 2");
    } finally {
      System.clearProperty("tracts.replay");
    }
  }

  @TestFactory
  Stream<DynamicTest> aCheckBesideATractFileGetsGeneratedClassesUnasked() {
    return TractTests.of(FOLDER.resolve("tract.yaml"))
        .check(
            "all there",
            (source, target) ->
                assertThat(persons(target))
                    .hasSize(
                        town(source).getFamilies().stream()
                            .mapToInt(family -> family.getMembers().size())
                            .sum()))
        .size(10)
        .search(0)
        .stream();
  }

  @ParameterizedTest
  @TractSource(size = 3)
  void drawnTownsAreValidData(Town town) {
    assertThatModel(town).conforms().isSameModelAs(EcoreUtil.copy(town));
  }

  @Test
  void aStreamOfTownsKeepsItsAssumption() {
    TractBuilder tract =
        TractBuilder.from(Town.class).assume("context Town inv two: families->size() = 2");
    List<Town> towns = TractTests.of(tract).size(5).models(Town.class).toList();

    assertThat(towns)
        .hasSize(5)
        .allSatisfy(town -> assertThatModel(town).satisfies("families->size() = 2"));
    assertThatThrownBy(() -> assertThatModel(towns.get(0)).satisfies("families->isEmpty()"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("families->isEmpty()");
  }

  @Test
  void anEglTemplateIsHeldAgainstAReferenceAndACommand(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("count.egl"), "families: [%=Family.all.size()%]\n");
    Files.writeString(folder.resolve("before.egl"), "families: [%=Family.all.size().min(2)%]\n");
    Path tract =
        Files.writeString(
            folder.resolve("count.tract.yaml"),
            """
            source: {metamodel: '%s'}
            target: {text: true, accepted-by: {grep: [grep, -q, 'families: 2', '{files}']}}
            transformation: {egl: count.egl}
            reference: {egl: before.egl}
            scope: {objects: {Family: 3, Member: 3}}
            """
                .formatted(FOLDER.resolve("Families.ecore")));

    assertThat(failures(TractTests.of(tract).size(2).search(0)))
        .singleElement()
        .asString()
        .contains("-families: 2", "+families: 3", "grep");
  }
}
