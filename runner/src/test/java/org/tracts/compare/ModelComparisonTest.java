package org.tracts.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.emf.ecore.EClass;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.collect.Lists;
import org.tracts.io.MetamodelLoader;
import org.tracts.io.ModelFiles;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.scope.ClassFeature;
import org.tracts.tract.IgnoredParts;

final class ModelComparisonTest {
  private static Metamodel metamodel;

  @BeforeAll
  static void load(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("n.emf"),
            """
            @namespace(uri="urn:n", prefix="n")
            package n;
            class N {
              attr String name;
              !ordered !unique attr int[*] bag;
              !ordered val N[*] set;
              val N[*] list;
              ref N next;
            }
            """);
    metamodel = new MetamodelLoader().load(List.of(file));
  }

  private static Model model(String content) {
    String xmi =
        "<xmi:XMI xmlns:xmi='http://www.omg.org/XMI' xmlns:n='urn:n'>" + content + "</xmi:XMI>";
    return ModelFiles.read(metamodel, Path.of("m.xmi"), xmi.getBytes(StandardCharsets.UTF_8));
  }

  private static List<String> differences(String actual, String expected) {
    return ModelComparison.of(model(actual), model(expected)).stream()
        .map(d -> d.place() + ": " + d.message())
        .toList();
  }

  @Test
  void identityAndTheOrderOfRootsAndUnorderedFeaturesMakeNoDifference() {
    assertThat(
            differences(
                "<n:N bag='1 2 2'><set name='a' next='/0/@set.1'/><set name='b'/></n:N><n:N name='r'/>",
                "<n:N name='r'/><n:N bag='2 1 2'><set name='b' xmi:id='x'/><set name='a' next='x'/></n:N>"))
        .isEmpty();
  }

  @Test
  void theOrderOfAnOrderedFeatureDoes() {
    assertThat(
            differences(
                "<n:N><list name='a'/><list name='b'/></n:N>",
                "<n:N><list name='b'/><list name='a'/></n:N>"))
        .containsExactly(
            "N.list: 'list' of N / is [N //@list.0, N //@list.1], and in the reference [N //@list.1, N //@list.0];"
                + " only the order differs, and the feature is ordered");
  }

  @Test
  void aChangedValueIsToldAloneWhereverItsObjectStands() {
    assertThat(
            differences(
                "<n:N><set name='a'/><set name='' bag='1'/><set name='c'/></n:N>",
                "<n:N><set name='c'/><set name='a'/><set bag='1'/></n:N>"))
        .containsExactly("N.name: 'name' of N //@set.1 is '', and in the reference unset");
    assertThat(differences("<n:N bag='1 1 2'/>", "<n:N bag='1 2 2'/>")).hasSize(1);
  }

  @Test
  void aMissingOrExtraSubtreeIsToldOnce() {
    String whole = "<n:N><list name='a'><set/></list><list name='b'/></n:N>";
    String part = "<n:N><list name='b'/></n:N>";

    assertThat(differences(part, whole))
        .containsExactly("N: the target lacks the reference's N //@list.0 (name = 'a')");
    assertThat(differences(whole, part))
        .containsExactly("N: the reference has no N //@list.0 (name = 'a')");
  }

  @Test
  void lookAlikesInOneRingAreNotLookAlikesInTwo() {
    String ring = "<n:N next='/%d'/>".repeat(4);

    assertThat(differences(ring.formatted(1, 2, 3, 0), ring.formatted(2, 3, 1, 0))).isEmpty();
    assertThat(differences(ring.formatted(1, 2, 3, 0), ring.formatted(1, 0, 3, 2)))
        .isNotEmpty()
        .allMatch(message -> message.startsWith("N.next: "));
  }

  @Test
  void lookAlikesThatAreLinkedAlikeAreNotBlamed() {
    String six = "<n:N next='/%d'/>".repeat(4) + "<n:N name='a' next='/%d'/><n:N name='b'/>";

    assertThat(differences(six.formatted(1, 0, 3, 2, 4), six.formatted(2, 3, 0, 1, 5)))
        .containsExactly("N.next: 'next' of N /4 is N /4, and in the reference N /5");
  }

  @Test
  void anObjectOfAnotherModelGoesByItsPlace() {
    String link = "<n:N><next href='source.xmi#/%d'/></n:N>";

    assertThat(differences(link.formatted(0), link.formatted(0))).isEmpty();
    assertThat(differences(link.formatted(0), link.formatted(1)))
        .containsExactly(
            "N.next: 'next' of N / is source.xmi#/0, and in the reference source.xmi#/1");
  }

  private static List<String> placesIgnoring(String name, String actual, String expected) {
    EClass type = metamodel.classes().get(0);
    ClassFeature feature = ClassFeature.of(type.getEStructuralFeature(name));
    IgnoredParts ignored = new IgnoredParts(List.of(name), List.of(), List.of(feature));
    return Lists.map(
        ModelComparison.of(model(actual), model(expected), ignored), Difference::place);
  }

  @Test
  void anIgnoredContainmentHidesItsObjectsAndTheLinksToThemAndNothingElse() {
    String whole = "<n:N next='/0/@list.0/@set.0'><list><set/></list><set name='a'/></n:N>";
    assertThat(placesIgnoring("list", whole, "<n:N><set name='a'/></n:N>")).isEmpty();
    assertThat(placesIgnoring("list", whole, "<n:N><set name='b'/></n:N>"))
        .containsExactly("N.name");
    assertThat(placesIgnoring("name", whole, "<n:N><set name='b'/></n:N>")).containsExactly("N");
  }
}
