package org.tracts.diagnosis.shrink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.edit.ModelRepairer;
import org.tracts.io.ModelFiles;
import org.tracts.judge.Judge;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.plan.Plan;
import org.tracts.plan.Sampler;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.scope.ScopeCheck;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** Shrinks models that are too large for the solver. */
final class LargeDrawsTest {
  private static final String CLUB =
      """
      class Club { val Member[+] members; val Level[*] levels; }
      class Member { attr String[1] name; ref Member[*] friends; ref Member mentor; ref Level[1] level; }
      class Level { attr String[1] title; }
      """;

  /** Far more than any of these needs, and far fewer than they have objects times objects. */
  private static final int MOST_RUNS = 1_000;

  @TempDir private Path folder;

  private Tract tract(String classes, String invariants, String scope) throws IOException {
    Files.writeString(
        folder.resolve("m.emf"), "@namespace(uri=\"urn:m\", prefix=\"m\")\npackage m;\n" + classes);
    Files.writeString(folder.resolve("m.ocl"), invariants);
    return TractReader.read(
        Files.writeString(
            folder.resolve("tract.yaml"),
            "source: {metamodel: m.emf, invariants: m.ocl}\nscope: " + scope));
  }

  /** Shrinks the first draw that has the fault, which a sparse one may lack. */
  private Model shrinkADraw(Tract tract, Predicate<EObject> faulty) {
    Map<String, byte[]> drawn = new ConcurrentSkipListMap<>();
    Sampler.draw(Plan.of(tract, SamplingOptions.of(SampleSize.of(3), 0)), drawn::put);
    byte[] first =
        drawn.values().stream()
            .filter(xmi -> read(tract, xmi).objects().stream().anyMatch(faulty))
            .findFirst()
            .orElseThrow();
    return shrink(tract, first, faulty);
  }

  private Model read(Tract tract, byte[] xmi) {
    return ModelFiles.read(tract.source().metamodel(), folder.resolve("source.xmi"), xmi);
  }

  /** The smallest model in which some object is faulty. */
  private Model shrink(Tract tract, byte[] source, Predicate<EObject> faulty) {
    assertThat(read(tract, source).objects())
        .hasSizeGreaterThan(ModelRepairer.MAX_OBJECTS)
        .anyMatch(faulty);
    AtomicInteger runs = new AtomicInteger();
    Shrinker.Shrunk shrunk =
        Shrinker.shrink(
            tract,
            folder.resolve("source.xmi"),
            source,
            xmi -> {
              runs.incrementAndGet();
              Model model = read(tract, xmi);
              assertThat(new Judge(tract).source(model).violations()).isEmpty();
              assertThat(ScopeCheck.breaches(tract.scope(), model))
                  .allMatch(line -> line.startsWith("scope.total"));
              return model.objects().stream().anyMatch(faulty);
            },
            () -> runs.get() > MOST_RUNS);
    assertThat(shrunk.finished()).isTrue();
    return read(tract, shrunk.source());
  }

  private static List<?> all(Object object, String name) {
    EObject owner = (EObject) object;
    EStructuralFeature feature = owner.eClass().getEStructuralFeature(name);
    return feature == null ? List.of() : Features.values(owner, feature);
  }

  private static List<String> classes(Model model) {
    return model.objects().stream().map(object -> object.eClass().getName()).toList();
  }

  @Test
  void goesBelowTheLeastTotalAndKeepsTheGivenObjects() throws IOException {
    Files.writeString(
        folder.resolve("given.xmi"),
        "<m:Club xmlns:m='urn:m'><levels title='novice'/><levels title='master'/></m:Club>");
    Tract tract =
        tract(
            CLUB,
            "context Club inv: members->isUnique(name) context Member inv: friends->excludes(self)",
            "{total: 1000, given: given.xmi, acyclic: Member.mentor}");
    Model small =
        shrinkADraw(
            tract,
            member ->
                all(member, "mentor").stream()
                    .anyMatch(mentor -> all(mentor, "friends").size() > 1));
    assertThat(classes(small))
        .containsExactly("Club", "Member", "Member", "Member", "Level", "Level");
    assertThat(
            small.objects().stream()
                .flatMap(level -> all(level, "title").stream())
                .map(String::valueOf))
        .containsExactly("novice", "master");
  }

  @Test
  void keepsToTheLowerBoundOfAClass() throws IOException {
    Tract tract = tract(CLUB, "", "{total: 200, objects: {Level: 3..100}}");
    assertThat(classes(shrinkADraw(tract, object -> true)))
        .containsExactly("Club", "Member", "Level", "Level", "Level");
  }

  @Test
  void objectsThatNeedEachOtherGoTogether() throws IOException {
    Tract tract =
        tract(
            """
        class Shop { val Lock[*] locks; val Key[*] keys; val Tag[*] tags; }
        class Lock { attr int[1] n; ref Key[1]#lock key; }
        class Key { ref Lock[1]#key lock; }
        class Tag { attr int[1] n; }
        """,
            "context Lock inv: Tag.allInstances()->exists(n = self.n) context Tag inv: Lock.allInstances()->exists(n = self.n)",
            "{total: 1..1000, values: {Lock.n: 0..99, Tag.n: 0..99}}");
    String shop =
        IntStream.range(0, 70)
            .mapToObj(
                i ->
                    "<locks n='%1$d' key='//@keys.%1$d'/><keys lock='//@locks.%1$d'/><tags n='%1$d'/>"
                        .formatted(i))
            .collect(Collectors.joining("", "<m:Shop xmlns:m='urn:m'>", "</m:Shop>"));
    Model small =
        shrink(
            tract, shop.getBytes(StandardCharsets.UTF_8), object -> all(object, "n").contains(41));
    assertThat(classes(small)).containsExactly("Shop", "Lock", "Key", "Tag");
  }

  @Test
  void aDeepObjectMovesUp() throws IOException {
    Tract tract =
        tract(
            "class Sum { val Term[1] term; } class Term { attr int[1] n; val Term inner; }",
            "",
            "{total: 1..1000, values: {Term.n: 0..9}}");
    String deep =
        "<m:Sum xmlns:m='urn:m'><term>"
            + "<inner>".repeat(150)
            + "<inner n='7'/>"
            + "</inner>".repeat(150)
            + "</term></m:Sum>";
    Model small =
        shrink(
            tract, deep.getBytes(StandardCharsets.UTF_8), object -> all(object, "n").contains(7));
    assertThat(classes(small)).containsExactly("Sum", "Term");
  }
}
