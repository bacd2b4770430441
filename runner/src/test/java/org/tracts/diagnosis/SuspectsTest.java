package org.tracts.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.atl.trace.Probe;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.Finding;
import org.tracts.execution.WorkerHost;
import org.tracts.harness.TestExecutor;
import org.tracts.harness.TestOutcome;
import org.tracts.pipeline.Extensions;
import org.tracts.pipeline.Pipeline;
import org.tracts.progress.Progress;
import org.tracts.results.Explanation;
import org.tracts.results.Run;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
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

  private static final String CATS =
      "rule Cat2Feline { from c : A!Cat to p : B!Feline (name <- c.name) }\n";
  private static final String DOGS =
      "rule Dog2Canine { from d : A!Dog to p : B!Canine (name <- d.name) }\n";
  private static final String ETL =
      """
      rule Yard2Home transform y : Source!Yard to h : Target!Home { h.pets ::= y.animals; }
      rule Dog2Canine transform d : Source!Dog to p : Target!Canine { p.name = d.name; }
      rule Cat2Feline transform c : Source!Cat to p : Target!Feline { p.name = c.name; }
      """;
  private static final String NAMED =
      "context a : Animal inv named: Pet.allInstances()->exists(p | p.name = a.name)";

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
    assertThat(said(suspects))
        .startsWith(
            "Rex2Feline:6 matched the same object as Dog2Canine",
            "Dog2Canine:4 matched the same object as Rex2Feline");
  }

  /** A reference in ETL has no trace to say where the missing object came from. */
  @ParameterizedTest
  @ValueSource(strings = {"atl: R.atl", "etl: R.etl"})
  void aMissingObjectNamesTheGuardThatTurnedItsSourceDown(String reference) throws IOException {
    Files.writeString(folder.resolve("R.atl"), HEAD + CATS + DOGS);
    Files.writeString(folder.resolve("R.etl"), ETL);

    List<String> said =
        said(
            suspects(
                "reference: {" + reference + "}",
                """
                rule Stray { from a : A!Animal (a.name = 'Fido') to p : B!Feline }
                rule Dog2Canine { from d : A!Dog (d.name <> 'Rex') to p : B!Canine (name <- d.name) }
                """
                    + CATS));

    assertThat(finding.message()).contains("lacks the reference's Canine");
    assertThat(said.get(0)).startsWith("Dog2Canine:5 did not match Dog //@animals.0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "h.pets->select(oclIsTypeOf(Canine))->exists(p | p.name = d.name)",
        "h.pets->selectByKind(Canine)->notEmpty()",
        "h.pets->exists(p | p.oclAsType(Canine).name = d.name)",
        "Canine.allInstances()->exists(p | p.name = d.name)"
      })
  void anObjectOfTheWrongClassNamesTheRuleThatMadeIt(String condition) throws IOException {
    String contract =
        contract("context d : Dog inv: Home.allInstances()->exists(h | " + condition + ")");

    List<String> said = said(suspects(contract, CATS + DOGS.replace("B!Canine", "B!Feline")));

    assertThat(said.get(0)).isEqualTo("Dog2Canine:5 made Feline //@pets.0, which is no Canine");
  }

  @Test
  void soDoesOneThatABindingCannotHold() throws IOException {
    List<String> said =
        said(suspects("", CATS + DOGS.replace("B!Canine (name <- d.name)", "B!Home")));

    assertThat(said)
        .containsExactly("Yard2Home:3 was running", "Dog2Canine:5 made the Home that does not fit");
  }

  @Test
  void aRuleWithoutAnOutputIsNamedWhereABindingNeedsOne() throws IOException {
    List<String> said = said(suspects("", CATS + "rule Dog2Canine { from d : A!Dog }"));

    assertThat(said).contains("Dog2Canine:5 is the rule that the error names");
  }

  @ParameterizedTest
  @CsvSource({"'', Animal2Pet:4", "(name <- a.name), Dog2Canine:5"})
  void aLostBindingNamesTheAbstractRuleUnlessTheOthersBindForThemselves(String cats, String first)
      throws IOException {
    List<String> said =
        said(
            suspects(
                contract(NAMED),
                """
                abstract rule Animal2Pet { from a : A!Animal to p : B!Pet }
                rule Dog2Canine extends Animal2Pet { from a : A!Dog to p : B!Canine }
                rule Cat2Feline extends Animal2Pet { from a : A!Cat to p : B!Feline %s }
                """
                    .formatted(cats)));

    assertThat(said.get(0)).isEqualTo(first + " never binds name of Canine //@pets.0");
  }

  @Test
  void aModulesAttributeThatCrashesNamesTheRulesThatAskForIt() throws IOException {
    List<String> said =
        said(
            suspects(
                "",
                """
                helper def : pal : String = A!Dog.allInstances()->first().friend.name;
                helper context A!Dog def : label : String = self.name + thisModule.pal;
                rule Dog2Canine { from d : A!Dog to p : B!Canine (name <- d.label) }
                """
                    + CATS));

    assertThat(said).containsExactly("pal:4 was running", "Dog2Canine:6 asks for pal");
  }

  @Test
  void aLongStackOfHelpersDoesNotHideTheRuleWhoseTextAsked() throws IOException {
    String helpers =
        IntStream.range(0, 6)
            .mapToObj(
                i -> "helper context A!Dog def : h%d : String = self.h%d;%n".formatted(i, i + 1))
            .collect(Collectors.joining())
            .replace("self.h6", "self.friend.name");
    String rules =
        """
        abstract rule Named { from d : A!Dog to p : B!Pet (name <- d.h0) }
        rule Dog2Canine extends Named { from d : A!Dog to p : B!Canine }
        """;

    assertThat(said(suspects("", helpers + rules)))
        .startsWith("h5:9 was running", "h4:8 called the one above", "Named:10 asked for h5");
  }

  @Test
  void theStackOfAnEtlOperationNamesTheRuleThatAsked() throws IOException {
    String module =
        ETL.replace("p.name = d.name", "p.name = d.pal()")
            + "@cached\noperation Source!Dog pal() {\n  return self.friend.name;\n}";

    assertThat(said(explain("T.etl", module, "", new Spectrum())))
        .startsWith("pal:6 was running", "Dog2Canine:2 called the one above");
  }

  @Test
  void theSpectrumOrdersTheAssignmentsOfAnEtlModule() throws IOException {
    Tract tract = tract("T.etl", ETL.replace("p.name = c.name", "p.name = 'x'"), contract(NAMED));
    Pipeline pipeline =
        new Pipeline(
                SamplingOptions.of(SampleSize.of(10), 0), folder.resolve("out"), Progress.SILENT)
            .on(WorkerHost.THREAD);

    Run run = pipeline.run(tract, Map.of());

    assertThat(run.examples().values())
        .singleElement()
        .extracting(example -> said(example.explanation().suspects()).get(0))
        .isEqualTo("Cat2Feline:3 writes to a feature called name");
  }

  @Test
  void theSpectrumDecidesBetweenGuardsThatAllRejectedAnObject() throws IOException {
    String module =
        HEAD
            + """
            rule Fido { from d : A!Dog (d.name = 'Fido') to p : B!Canine }
            rule Lassie { from d : A!Dog (d.name = 'Lassie') to p : B!Canine }
            """;
    Tract tract = tract("T.atl", module, contract(NAMED));
    List<Probe> probes = DeclaredTransformation.of(tract).compile(tract).probes().orElseThrow();
    BitSet all = new BitSet();
    all.set(0, probes.size());
    BitSet fido = new BitSet();
    all.stream().filter(probe -> probes.get(probe).owner().equals("Fido")).forEach(fido::set);
    Spectrum spectrum = new Spectrum();
    spectrum.add(all, true);
    spectrum.add(fido, false);

    assertThat(explain("T.atl", module, contract(NAMED), new Spectrum()).get(0).site())
        .isEqualTo(at("Fido", 4));
    assertThat(explain("T.atl", module, contract(NAMED), spectrum).get(0).site())
        .isEqualTo(at("Lassie", 5));
  }

  @ParameterizedTest
  @CsvSource({"20, 0", "19, 0", "0, 1"})
  void aLineWithNoClueIsListedOnlyIfItTellsTheFailingModels(int othersThatReachIt, int listed)
      throws IOException {
    String module = HEAD + CATS + DOGS;
    String keys = contract("context Tract inv never: false");
    Tract tract = tract("T.atl", module, keys);
    List<Probe> probes = DeclaredTransformation.of(tract).compile(tract).probes().orElseThrow();
    BitSet all = new BitSet();
    all.set(0, probes.size());
    BitSet noCats = new BitSet();
    all.stream().filter(i -> !probes.get(i).owner().equals("Cat2Feline")).forEach(noCats::set);
    Spectrum spectrum = new Spectrum();
    spectrum.add(all, true);
    IntStream.range(0, 20).forEach(i -> spectrum.add(i < othersThatReachIt ? all : noCats, false));

    assertThat(said(explain("T.atl", module, keys, spectrum)))
        .isEqualTo(
            Collections.nCopies(
                listed, "Cat2Feline:4 was reached by 1 of 1 failing models and 0 of 20 others"));
  }

  private String contract(String ocl) throws IOException {
    Files.writeString(folder.resolve("c.ocl"), ocl);
    return "source-target: c.ocl";
  }

  private static List<String> said(List<Explanation.Suspect> suspects) {
    return Lists.map(
        suspects, one -> one.site().rule() + ":" + one.site().line() + " " + one.why());
  }

  private static CodeLocation at(String rule, int line) {
    return new CodeLocation(rule, "T.atl", line);
  }

  private List<Explanation.Suspect> suspects(String keys, String rules) throws IOException {
    return explain("T.atl", HEAD + rules, keys, new Spectrum());
  }

  /** {@code keys} are the tract's beyond its metamodels and its module. */
  private Tract tract(String file, String module, String keys) throws IOException {
    Files.writeString(folder.resolve("A.emf"), SOURCE);
    Files.writeString(folder.resolve("B.emf"), TARGET);
    Files.writeString(folder.resolve(file), module);
    String yaml =
        "source: {metamodel: A.emf}\ntarget: {metamodel: B.emf}\ntransformation: {%s: %s}\n%s"
            .formatted(file.substring("T.".length()), file, keys);
    return TractReader.read(Files.writeString(folder.resolve("tract.yaml"), yaml));
  }

  /** The suspects of the first finding. */
  private List<Explanation.Suspect> explain(
      String file, String module, String keys, Spectrum spectrum) throws IOException {
    Tract tract = tract(file, module, keys);
    try (TestExecutor executor =
        new TestExecutor(tract, WorkerHost.THREAD, Extensions.BUILT_IN.oracles())) {
      byte[] source = YARD.getBytes(StandardCharsets.UTF_8);
      TestOutcome outcome =
          executor.execute(Validity.VALID, TestExecutor.request(tract, source, true));
      finding = outcome.findings().get(0);
      return new Explainer(tract, Optional.of(executor.workers().compiled()))
          .of(finding, outcome, spectrum)
          .suspects();
    }
  }
}
