package org.tracts.diagnosis.shrink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.io.ModelFiles;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.scope.ScopeCheck;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

final class ShrinkerTest {
  private static final String BIBTEX =
      """
      <b:File xmlns:b="urn:tracts:bibtex" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
        <entry xsi:type="b:Proc" title="Tests" yearE="2013" yearP="2015" editor="//@person.0"/>
        <entry xsi:type="b:InProc" title="Views" booktitle="Tests" author="//@person.1"/>
        <entry xsi:type="b:InProc" title="Rules" booktitle="Tests" author="//@person.2"/>
        <person name="Gus" proc="//@entry.0"/>
        <person name="Flo" inProc="//@entry.1"/>
        <person name="Hal" inProc="//@entry.2"/>
      </b:File>
      """;

  @TempDir private Path folder;

  private Tract bibtex(String yaml) throws IOException {
    Path original = Path.of("../examples/bibtex2docbook/tract.yaml").toAbsolutePath();
    return TractReader.read(
        Files.writeString(folder.resolve("tract.yaml"), "extends: '" + original + "'\n" + yaml));
  }

  private Model read(Tract tract, byte[] xmi) {
    return ModelFiles.read(tract.source().metamodel(), folder.resolve("source.xmi"), xmi);
  }

  private Shrinker.Shrunk shrink(Tract tract, Predicate<Model> fails, BooleanSupplier timeIsUp) {
    return Shrinker.shrink(
        tract,
        folder.resolve("source.xmi"),
        BIBTEX.getBytes(StandardCharsets.UTF_8),
        xmi -> {
          Model model = read(tract, xmi);
          assertThat(new Judge(tract).source(model).violations()).isEmpty();
          assertThat(ScopeCheck.breaches(tract.scope(), model)).isEmpty();
          return fails.test(model);
        },
        timeIsUp);
  }

  @Test
  void staysInsideTheScopeAndTheInvariants() throws IOException {
    Files.writeString(
        folder.resolve("apart.ocl"),
        "context Person inv apart: proc->isEmpty() or inProc->isEmpty()");
    Tract tract = bibtex("source: {constraints: apart.ocl}\nscope: {objects: {InProc: 2..5}}");

    Shrinker.Shrunk shrunk = shrink(tract, model -> true, () -> false);

    assertThat(shrunk.finished()).isTrue();
    assertThat(shrunk.size().objects()).isEqualTo(6);
    assertThat(shrunk.size().links()).isEqualTo(3);
  }

  @Test
  void findsTheEdgeOfAFaultInAWideRange() throws IOException {
    Tract tract = bibtex("scope: {values: {Proc.yearE: -99999..99999, Proc.yearP: -99999..99999}}");

    Shrinker.Shrunk shrunk =
        shrink(tract, model -> years(model).anyMatch(year -> year > 1233), () -> false);

    assertThat(years(read(tract, shrunk.source()))).containsExactly(0, 1234);
  }

  @Test
  void keepsTheBestSoFarWhenTheTimeRunsOut() throws IOException {
    List<Model> accepted = new ArrayList<>();

    Shrinker.Shrunk shrunk = shrink(bibtex(""), accepted::add, () -> !accepted.isEmpty());

    assertThat(shrunk.finished()).isFalse();
    assertThat(accepted).hasSize(1);
    assertThat(shrunk.size().objects()).isEqualTo(accepted.get(0).objects().size()).isLessThan(7);
  }

  private static Stream<Integer> years(Model model) {
    return ValueSlot.all(model).stream()
        .map(slot -> slot.value(model))
        .filter(Integer.class::isInstance)
        .map(Integer.class::cast);
  }
}
