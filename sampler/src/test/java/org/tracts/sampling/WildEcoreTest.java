package org.tracts.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.emf.ecore.resource.impl.ResourceSetImpl;
import org.eclipse.emf.ecore.util.Diagnostician;
import org.eclipse.emf.ecore.xmi.impl.XMIResourceFactoryImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.input.BadInputException;
import org.tracts.io.MetamodelLoader;
import org.tracts.ocl.Invariant;
import org.tracts.plan.Plan;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.testing.Drawn;
import org.tracts.testing.Sketch;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** Samples each metamodel in {@code wild}, and has plain EMF load and validate what was written. */
class WildEcoreTest {
  private static final Path WILD = Path.of("src/test/resources/wild").toAbsolutePath();

  /** A long order is seldom affordable, and takes the solver seconds. */
  private static final String SHORT_ORDERS = "\nscope: {total: 1..5}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          zoo.ecore      | größe="                | 3
          types.ecore    | when="20               | 1
          keys.ecore     | best="//@parts[code=   | 4
          mixed.ecore    | <notes                 | 3
          extender.ecore | Ecore#//               | 4
          embedded.ecore | <items                 | 2
          twins.emf      | <others                | 4
          links.emf      | <href>                 | 3
          """)
  void everyModelLoadsAndValidatesInPlainEmf(
      String file, String expected, int classes, @TempDir Path folder) throws IOException {
    // Rejection sampling finds no pairing of many spouses.
    String small = file.equals("zoo.ecore") ? "\nscope: {total: 1..6}" : "";
    String scope = file.equals("embedded.ecore") ? SHORT_ORDERS : "";
    for (String population : List.of("generative" + scope, "uniform" + scope + small)) {
      Path tractFile =
          Files.writeString(
              folder.resolve("tract.yaml"),
              "population: %s\nsource: {metamodel: '%s'}"
                  .formatted(population, WILD.resolve(file)));
      assertValidInPlainEmf(Drawn.of(TractReader.read(tractFile), 40), expected, classes);
    }
  }

  private static void assertValidInPlainEmf(Drawn drawn, String expected, int classes)
      throws IOException {
    Set<EClass> seen = new HashSet<>();
    for (byte[] xmi : drawn.files().values()) {
      // A draw is stored under another name than it was made with.
      URI stored = URI.createFileURI(WILD.resolve("stored.xmi").toString());
      Resource resource = new XMIResourceFactoryImpl().createResource(stored);
      plainMetamodel(drawn.tract()).getResources().add(resource);
      resource.load(new ByteArrayInputStream(xmi), null);
      resource.getAllContents().forEachRemaining(object -> seen.add(object.eClass()));
      for (EObject root : resource.getContents()) {
        assertThat(Diagnostician.INSTANCE.validate(root).getChildren())
            .as(new String(xmi, StandardCharsets.UTF_8))
            .isEmpty();
      }
    }
    assertThat(seen).hasSize(classes);
    assertThat(drawn.files().values())
        .anyMatch(xmi -> new String(xmi, StandardCharsets.UTF_8).contains(expected));
  }

  private static ResourceSet plainMetamodel(Tract tract) {
    ResourceSet set = new ResourceSetImpl();
    tract
        .source()
        .metamodel()
        .packages()
        .forEach(pack -> set.getPackageRegistry().put(pack.getNsURI(), pack));
    return set;
  }

  @Test
  void embeddedOclHoldsAndPointsAtItsOwnPlace(@TempDir Path folder) throws IOException {
    String ecore = Files.readString(WILD.resolve("embedded.ecore"));
    Path metamodel = Files.writeString(folder.resolve("m.ecore"), ecore);
    Path tract =
        Files.writeString(
            folder.resolve("tract.yaml"), "source: {metamodel: m.ecore}" + SHORT_ORDERS);

    assertThat(Drawn.of(TractReader.read(tract), 30).models())
        .allMatch(
            model ->
                Drawn.all(model, "Item").stream()
                        .mapToInt(item -> (Integer) Drawn.get(item, "price"))
                        .sum()
                    <= (Integer) Drawn.get(model.roots().get(0), "limit"));
    Files.writeString(metamodel, ecore.replace("&lt;= limit", "&lt;= limmit"));
    String before = ecore.substring(0, ecore.indexOf("&lt;= limit") + "&lt;= ".length());
    assertThatThrownBy(() -> TractReader.read(tract))
        .hasMessageContaining(
            "m.ecore:"
                + before.lines().count()
                + ":"
                + (before.length() - before.lastIndexOf('\n'))
                + ": unknown name 'limmit'");
  }

  @Test
  void aClassMayExtendOneOfEcoresOwn(@TempDir Path folder) {
    Tract tract =
        new Sketch(
                "import \"http://www.eclipse.org/emf/2002/Ecore\";\nclass Thing extends ecore.ENamedElement {}",
                "context Thing inv: name = 'x'",
                "")
            .read(folder);
    assertThat(Drawn.of(tract, 3).models())
        .hasSize(3)
        .allMatch(model -> Drawn.get(model.roots().get(0), "name").equals("x"));
  }

  @Test
  void aContainerReferenceMayComeFromASecondSuperclass(@TempDir Path folder) {
    String classes =
        """
        abstract class Named { attr String name; }
        abstract class Stored { ref Shed#things shed; }
        class Shed { val Stored[6..*]#shed things; }
        class Rake extends Named, Stored {}
        """;
    assertThat(Drawn.of(new Sketch(classes, "", "").read(folder), 5).models()).hasSize(5);
  }

  @Test
  void aLongChainOfContainmentsIsFound(@TempDir Path folder) {
    Tract tract =
        new Sketch("class Cell { val Cell next; }", "", "scope: {total: 105}").read(folder);
    assertThat(Plan.of(tract, SamplingOptions.of(SampleSize.of(1), 0)).suite().strata())
        .extracting(Stratum::status)
        .containsExactly(Status.FEASIBLE);
  }

  @Test
  void twoOppositeContainmentsAreTwoContainments(@TempDir Path folder) {
    String classes = "class Loop { val Cond[1]#loop cond; } class Cond { val Loop#cond loop; }";
    Tract tract = new Sketch(classes, "", "scope: {roots: {Loop: 1}, total: 4}").read(folder);
    assertThat(tract.source().metamodel().notes())
        .singleElement()
        .asString()
        .contains("Loop.cond", "Cond.loop");
    assertThat(Drawn.of(tract, 1).models().get(0).objects())
        .extracting(object -> object.eClass().getName())
        .containsExactly("Loop", "Cond", "Loop", "Cond");
  }

  @Test
  void unreadableOclInAMetamodelCountsOnlyIfItIsCalled(@TempDir Path folder) {
    String classes =
        "class A { @\"http://www.eclipse.org/emf/2002/Ecore/OCL/Pivot\"(body=\"A{}\") op A copy(); }";
    assertThat(new Sketch(classes, "", "").read(folder).notes())
        .singleElement()
        .asString()
        .contains("no constraint calls 'copy'");
    assertThatThrownBy(() -> new Sketch(classes, "context A inv: copy() = self", "").read(folder))
        .hasMessageContaining("m.emf:3:");
  }

  @Test
  void aDeclaredConstraintIsCheckedOrNamed(@TempDir Path folder) {
    String classes =
        "@Ecore(constraints=\"big lost\") @\"http://www.eclipse.org/ocl/examples/OCL\"(big=\"n > 100\") class A { attr int n; }";
    Tract tract = new Sketch(classes, "", "").read(folder);
    assertThat(tract.source().all()).extracting(Invariant::name).containsExactly("big");
    assertThat(tract.unchecked()).containsExactly("A::lost");
  }

  @Test
  void externalEntitiesAreNotRead(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("more.xml"), "<eClassifiers xsi:type=\"ecore:EClass\" name=\"Smuggled\"/>");
    Files.writeString(
        folder.resolve("m.ecore"),
        Files.readString(WILD.resolve("types.ecore"))
            .replace(
                "<ecore:EPackage",
                "<!DOCTYPE p [<!ENTITY more SYSTEM \""
                    + folder.resolve("more.xml").toUri()
                    + "\">]><ecore:EPackage")
            .replace("</ecore:EPackage>", "&more;</ecore:EPackage>"));
    assertThat(new MetamodelLoader().load(List.of(folder.resolve("m.ecore"))).classes())
        .extracting(EClass::getName)
        .containsExactly("Values");
  }

  @Test
  void aMissingFileIsNamedWithTheLineThatNeedsIt(@TempDir Path folder) throws IOException {
    Path alone = Files.copy(WILD.resolve("extender.ecore"), folder.resolve("extender.ecore"));
    assertThatThrownBy(() -> new MetamodelLoader().load(List.of(alone)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("extender.ecore:3", "base.ecore, which is not there");
  }
}
