package com.example;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import families.FamiliesPackage;
import families.Town;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.emf.ecore.resource.Resource;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.junit.TractTests;

/** What a tract finds on the class path of the test. */
final class ClassPathTest {
  private static final Path FAMILIES =
      Path.of(System.getProperty("examples"), "families2persons", "Families.ecore");

  @TempDir private Path folder;

  /** It gets generated classes, though nothing names their package. */
  public static final class Convert {
    public static void transform(Resource source, Resource target) {
      throw new IllegalStateException(
          "typed as " + ((Town) source.getContents().get(0)).getClass());
    }
  }

  private TractTests testsOf(String metamodel, String keys) throws IOException {
    Files.writeString(folder.resolve("Families.ecore"), metamodel);
    Path tract =
        Files.writeString(
            folder.resolve("towns.tract.yaml"), "source: {metamodel: Families.ecore}\n" + keys);
    return TractTests.of(tract).size(5).search(0).out(folder);
  }

  @Test
  void aClassNeedsNoClasspath() throws IOException {
    String keys = "transformation: {java: " + Convert.class.getName() + "}";

    List<DynamicTest> tests = testsOf(Files.readString(FAMILIES), keys).stream().toList();

    String message = assertThrows(AssertionError.class, tests.get(0).getExecutable()).getMessage();
    assertTrue(message.contains("typed as class families.impl.TownImpl"), message);
  }

  @Test
  void aModelThatOlderClassesCannotLoadIsNotRun() throws IOException {
    String newer = Files.readString(FAMILIES).replace("\"surname\"", "\"lastName\"");

    List<DynamicTest> tests =
        testsOf(newer, "")
            .transformation((source, target) -> {}, FamiliesPackage.eINSTANCE)
            .stream()
            .toList();

    String message =
        assertThrows(IllegalStateException.class, tests.get(0).getExecutable()).getMessage();
    assertTrue(
        message.contains("cannot load the source: Family has no feature 'lastName'"), message);
    assertTrue(Files.exists(folder.resolve("towns/results.json")));
  }
}
