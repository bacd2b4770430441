package org.tracts.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.Finding;
import org.tracts.execution.WorkerHost;
import org.tracts.harness.TestExecutor;
import org.tracts.harness.TestOutcome;
import org.tracts.pipeline.Extensions;
import org.tracts.results.Explanation;
import org.tracts.suite.Validity;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** One fault of each kind, on a yard with the dog Rex and the cat Tom. */
final class SuspectsTest {
  private static final String SOURCE =
      """
      @namespace(uri="a", prefix="a") package a;
      class Yard { val Animal[+] animals; }
      abstract class Animal { attr String[1] name; ref Animal friend; }
      class Dog extends Animal { }
      class Cat extends Animal { }
      """;
  private static final String TARGET =
      """
      @namespace(uri="b", prefix="b") package b;
      class Home { val Pet[*] pets; }
      abstract class Pet { attr String name; ref Pet friend; }
      class Canine extends Pet { }
      class Feline extends Pet { }
      """;
  private static final String YARD =
      """
      <a:Yard xmlns:a="a" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
        <animals xsi:type="a:Dog" name="Rex"/>
        <animals xsi:type="a:Cat" name="Tom"/>
      </a:Yard>
      """;

  /** So the rules of a test begin on line 4. */
  private static final String HEAD =
      """
      module T;
      create OUT : B from IN : A;
      rule Yard2Home { from y : A!Yard to h : B!Home (pets <- y.animals) }
      """;

  @TempDir private Path folder;
  private Finding finding;

  @Test
  void bothRulesOfAConflictAreNamedEvenIfTheyExtendOthers() throws IOException {
    List<Explanation.Suspect> suspects =
        suspects(
            "",
            """
            rule Dog2Canine { from d : A!Dog to p : B!Canine }
            abstract rule Animal2Pet { from a : A!Animal to p : B!Pet }
            rule Rex2Feline extends Animal2Pet { from a : A!Animal (a.name = 'Rex') to p : B!Feline }
            """);

    assertThat(finding.conflict()).isTrue();
    assertThat(finding.place()).isEqualTo("T.atl:5");
    assertThat(finding.stack()).containsExactly(at("Rex2Feline", 6), at("Dog2Canine", 4));
    assertThat(suspects).extracting(Explanation.Suspect::site).isEqualTo(finding.stack());
  }

  private static CodeLocation at(String rule, int line) {
    return new CodeLocation(rule, "T.atl", line);
  }

  /** Of the first finding. {@code keys} are the tract's beyond its metamodels and module. */
  private List<Explanation.Suspect> suspects(String keys, String rules) throws IOException {
    Files.writeString(folder.resolve("A.emf"), SOURCE);
    Files.writeString(folder.resolve("B.emf"), TARGET);
    Files.writeString(folder.resolve("T.atl"), HEAD + rules);
    String yaml =
        "source: {metamodel: A.emf}\ntarget: {metamodel: B.emf}\ntransformation: {atl: T.atl}\n";
    Tract tract = TractReader.read(Files.writeString(folder.resolve("tract.yaml"), yaml + keys));
    try (TestExecutor executor =
        new TestExecutor(tract, WorkerHost.THREAD, Extensions.BUILT_IN.oracles())) {
      byte[] source = YARD.getBytes(StandardCharsets.UTF_8);
      TestOutcome outcome =
          executor.execute(Validity.VALID, TestExecutor.request(tract, source, true));
      finding = outcome.findings().get(0);
      return new Explainer(tract, Optional.of(executor.workers().compiled()))
          .of(finding, outcome)
          .suspects();
    }
  }
}
