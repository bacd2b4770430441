package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.execution.WorkerHost;
import org.tracts.results.Failure;
import org.tracts.results.Results;
import org.tracts.store.JsonFile;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;

final class CommandsTest {
  private static final Path BIBTEX =
      Path.of("../examples/bibtex2docbook").toAbsolutePath().normalize();
  private static final Path FAULTY = BIBTEX.resolve("variants/drops-editors.tract.yaml");
  private static final String MODEL =
      """
      <b:File xmlns:b="urn:tracts:bibtex" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
        <entry xsi:type="b:Proc" title="Tests" yearE="2010" yearP="2011" editor="//@person.0"/>
        <entry xsi:type="b:InProc" title="Views" booktitle="Tests" author="//@person.0"/>
        <person name="Zoe" proc="//@entry.0" inProc="//@entry.1"/>
      </b:File>
      """;

  @TempDir private Path folder;

  private static Outcome execute(boolean interactive, String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = Main.execute(new Terminal(out, err, interactive), WorkerHost.THREAD, args);
    return new Outcome(status, out.toString(), err.toString());
  }

  private Outcome tracts(String command, Path path, String... options) {
    List<String> args =
        new ArrayList<>(List.of(command, path.toString(), "--out", out().toString()));
    args.addAll(List.of(options));
    return execute(false, args.toArray(String[]::new));
  }

  private Path out() {
    return folder.resolve("out");
  }

  private Path variant(String name, String yaml) throws IOException {
    return Files.writeString(
        folder.resolve(name + ".tract.yaml"),
        "extends: '" + BIBTEX.resolve("tract.yaml") + "'\n" + yaml);
  }

  @Test
  void planTakesTheSizingOptionsAndLeavesADrawnSuiteAlone() throws IOException {
    Path file = out().resolve("bibtex2docbook/suite.json");

    assertThat(tracts("plan", BIBTEX).out()).contains("1,071 draws planned in 8 strata.");
    assertThat(tracts("plan", BIBTEX, "--failure-rate", "0.05", "--precision", "0.05").status())
        .isZero();
    assertThat(JsonFile.read(file, Suite.class, 1).strata())
        .extracting(Stratum::planned)
        .containsExactly(14, 33, 6, 14, 2, 4, 1, 2);

    assertThat(tracts("sample", BIBTEX, "--size", "16", "--allocation", "equal").out())
        .contains("16 models drawn");
    String drawn = Files.readString(file);
    assertThat(tracts("plan", BIBTEX).out()).contains("is a drawn suite");
    assertThat(file).hasContent(drawn);
  }

  @Test
  void aFailingRunExitsWithOneAndCheckRepeatsItsFailure() {
    Outcome run = tracts("run", FAULTY, "--size", "20", "--search=0", "--no-triage");
    Path results = out().resolve("drops-editors");
    Failure failure =
        JsonFile.read(results.resolve(Results.FILE), Results.class, 1).failures().get(0);
    Path source = results.resolve(failure.minimal());

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).contains("Constraint sameChaptersInBooks", "report.html");
    assertThat(run.err()).isEmpty();
    assertThat(results.resolve("report.html")).isNotEmptyFile();
    assertThat(tracts("check", FAULTY, "--source", source.toString()).out())
        .contains(failure.message());
    assertThat(tracts("check", BIBTEX, "--source", source.toString()).status()).isZero();
    String target = source.resolveSibling("target.xmi").toString();
    assertThat(tracts("check", BIBTEX, "--source", source.toString(), "--target", target).status())
        .isEqualTo(1);
  }

  @Test
  void aFolderEndsWithItsWorstVerdict() throws IOException {
    variant("a", "transformation: {atl: '" + FAULTY.resolveSibling("DropsEditors.atl") + "'}");
    variant("b", "");
    Outcome run =
        tracts(
            "run",
            folder,
            "--size",
            "8",
            "--method",
            "enumerate",
            "--search=0",
            "--no-triage",
            "--shrink-budget=0");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out())
        .containsSubsequence("Failed:", "Tract a", "Passed:", "so there is no estimate", "Tract b");
    assertThat(out().toFile().list()).containsExactlyInAnyOrder("a", "b");
  }

  @Test
  void twoTractsOfOneNameAreBadInput() throws IOException {
    variant("a", "name: same");
    variant("b", "name: Same");
    Outcome plan = tracts("plan", folder);

    assertThat(plan.status()).isEqualTo(2);
    assertThat(plan.err()).contains("a.tract.yaml", "b.tract.yaml", "both called");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --seed=1               | transformation: null | there is nothing to run
          --seed=1               | sorce: x             | t.tract.yaml:2
          --confidence=95        |                      | --confidence must lie between 0 and 1
          --threads=0            |                      | --threads must lie between
          --sise=3               |                      | --size
          --objects=Persn=1..2   |                      | Person
          --objects=Person=0     |                      | no valid model
          """)
  void badInputGetsOneMessageAndLeavesNothing(String option, String yaml, String message)
      throws IOException {
    Outcome run = tracts("run", variant("t", Objects.requireNonNullElse(yaml, "")), option);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).containsIgnoringCase(message).doesNotContain("\tat ");
    assertThat(out()).doesNotExist();
  }

  @Test
  void checkClassifiesAModelOutOfScopeAndRefusesAnInvalidOne() throws IOException {
    Path valid = Files.writeString(folder.resolve("a.xmi"), MODEL.replace("Zoe", "Zoe\u009b"));
    Path invalid = Files.writeString(folder.resolve("b.xmi"), MODEL.replace("2011", "2009"));
    Outcome passing = tracts("check", BIBTEX, "--source", valid.toString());
    Outcome failing = tracts("check", BIBTEX, "--source", invalid.toString());

    assertThat(passing.status()).isZero();
    assertThat(passing.out()).contains("twoRolePerson = true", "Out of scope", "Zoe\\u009b");
    assertThat(failing.status()).isEqualTo(1);
    assertThat(failing.out()).contains("publishedAfterEvent in the source");
  }

  @Test
  void atlRunsAModuleOnFiles() throws IOException {
    Path target = folder.resolve("new/book.xmi");
    String[] args = {
      "atl",
      BIBTEX.resolve("BibTeX2DocBook.atl").toString(),
      "--metamodel=BibTeX=" + BIBTEX.resolve("BibTeX.ecore"),
      "--metamodel=DocBook=" + BIBTEX.resolve("DocBook.ecore"),
      "--in=IN=" + Files.writeString(folder.resolve("a.xmi"), MODEL),
      "--out=OUT=" + target
    };

    assertThat(execute(false, Arrays.copyOf(args, 5)).err()).contains("needs --out OUT=FILE");
    assertThat(execute(false, args).status()).isZero();
    assertThat(target).content().contains("<chapter title=\"Views\" author=\"//@person.0\"/>");

    Files.delete(target);
    String module =
        Files.readString(Path.of(args[1])).replace("<- p.name", "<- p.proc->at(9).title");
    args[1] = Files.writeString(folder.resolve("Broken.atl"), module).toString();
    Outcome crash = execute(false, args);
    assertThat(crash.status()).isEqualTo(1);
    assertThat(crash.err()).contains("at Person2PersonD", "Broken.atl:34");
    assertThat(target).doesNotExist();
  }

  @Test
  void onlyATerminalGetsAProgressBar() {
    String[] args = {"sample", BIBTEX.toString(), "--size", "8", "--out", out().toString()};

    assertThat(execute(true, args).err()).contains("\r").doesNotContain("\n");
    assertThat(execute(false, args).err()).isEmpty();
  }

  @Test
  void aFaultOfOursComesWithItsStackTrace() {
    StringWriter err = new StringWriter();
    Terminal terminal = new Terminal(Writer.nullWriter(), err, false);

    assertThat(ExitStatus.of(new AssertionError("oops"), terminal)).isEqualTo(70);
    assertThat(err.toString()).contains("a fault in Tracts", "oops", "\tat ");
  }
}
