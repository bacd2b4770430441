package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.results.Failure;
import org.tracts.results.Results;

/** Runs a tract on the 243 classes of Eclipse UML2, whose jars the module {@code machines} uses. */
final class LargeMetamodelTest {
  private static final Pattern CLASS = Pattern.compile("uml:(\\w+)");

  @Test
  void umlIsSampledAndAFaultIsFoundInExactlyTheModelsThatShowIt(@TempDir Path folder)
      throws IOException {
    Project project = new Project(folder);
    extract("/org/eclipse/uml2/uml/internal/impl/uml.ecore", project.path("uml.ecore"));
    extract("/model/Types.ecore", project.path("Types.ecore"));
    project.write(
        "index.emf",
        "@namespace(uri=\"urn:index\", prefix=\"index\") package index; class Entry {}");
    project.write(
        "indexed.ocl",
        """
        context src::NamedElement inv indexed:
          trg::Entry.allInstances()->size() = src::NamedElement.allInstances()->size()
        """);
    project.write(
        "Index.atl",
        """
        module Index; create OUT : Index from IN : UML;
        rule Named {
          from e : UML!NamedElement (if e.oclIsKindOf(UML!RedefinableElement) then not e.isLeaf else true endif)
          to t : Index!Entry
        }
        """);
    project.write(
        "tract.yaml",
        """
        name: uml
        source: {metamodel: [uml.ecore, Types.ecore]}
        target: {metamodel: index.emf}
        source-target: indexed.ocl
        transformation: {atl: Index.atl}
        scope: {total: 1..6}
        terms:
          commented: Comment.allInstances()->notEmpty()
        """);

    project.expect(1, "run @ --size 100 --out @out", "Named (Index.atl:");

    Collection<String> models = project.files("out/uml/models").values();
    assertThat(models).hasSize(100);
    assertThat(
            models.stream()
                .flatMap(xmi -> CLASS.matcher(xmi).results())
                .map(found -> found.group(1))
                .distinct())
        .hasSizeGreaterThan(40);
    Results results = project.results("out/uml");
    assertThat(results.failures()).extracting(Failure::constraint).containsExactly("indexed");
    assertThat(models)
        .filteredOn(xmi -> xmi.contains("isLeaf=\"true\""))
        .hasSize(results.failed())
        .hasSizeBetween(10, 90);
  }

  private static void extract(String resource, Path file) throws IOException {
    try (InputStream in = LargeMetamodelTest.class.getResourceAsStream(resource)) {
      Files.copy(in, file);
    }
  }
}
