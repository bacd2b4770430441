package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.engine.Finding;
import org.tracts.results.ExactCounts;
import org.tracts.results.Failure;
import org.tracts.results.Results;
import org.tracts.results.StratumResult;
import org.tracts.store.JsonFile;
import org.tracts.suite.Enumeration;

/** A number is valid if it lies in 2..3, and the subject is to turn the others down. */
final class NegativeTest {
  private static final String NUMBER =
      "int value = (Integer) n.eGet(n.eClass().getEStructuralFeature(0));";

  @TempDir private Path folder;
  private Project project;

  @BeforeEach
  void prepare() throws IOException {
    project = Project.ofNumbers(folder);

    project.write(
        "p.emf",
        "@namespace(uri=\"urn:p\", prefix=\"p\") package p; class Problem { attr String severity; }");
    project.write("n.ocl", "context N inv low: value > 1 inv high: value < 4 inv spare: value < 5");
  }

  private void subject(String yaml) throws IOException {
    project.write(
        "tract.yaml",
        "name: n\nsource: {metamodel: n.emf, invariants: n.ocl}\nscope: {values: {N.value: 0..6}}\n"
            + yaml);
  }

  private void java(String statements) throws IOException {
    project.write(
        "V.java",
        "import org.eclipse.emf.ecore.*; import org.eclipse.emf.ecore.resource.Resource;\n"
            + "public class V { public boolean transform(Resource s, Resource t) { EObject n = s.getContents().get(0);"
            + NUMBER
            + statements
            + "} }");
    subject("transformation: {java: V.java}");
  }

  private Outcome tracts(String command, String... options) {
    return Outcome.of(
        Stream.concat(
                Stream.of(command, folder.toString(), "--out=" + folder.resolve("out")),
                Stream.of(options))
            .toArray(String[]::new));
  }

  private Results results() {
    return JsonFile.read(folder.resolve("out/n/results.json"), Results.class, 1);
  }

  private List<String> failures() {
    Outcome run = tracts("run", "--invalid", "--exhaustive", "--threads=1");
    assertThat(run.status()).as(run.err()).isIn(0, 1);
    return results().failures().stream()
        .map(failure -> failure.id() + " " + failure.count())
        .toList();
  }

  @Test
  void aSoundValidatorPassesWithExactCountsAndAnImpliedInvariantIsNamed() throws IOException {
    java("return value > 1 && value < 4;");
    Outcome run = tracts("run", "--invalid", "--exhaustive");
    assertThat(run.out())
        .contains(
            "0 of 5 models failed",
            "the count is exact",
            "spare cannot be broken alone: in this scope it follows from high.")
        .doesNotContain("confidence");
    assertThat(run.status()).isZero();
    assertThat(results().estimate()).isNull();
    assertThat(results().exact()).isEqualTo(new ExactCounts(5, 0, true));
    assertThat(folder.resolve("out/n/report.html"))
        .content()
        .contains("Counterexamples: breaks = low", "Demonstrations", "object violating");
  }

  @ParameterizedTest
  @ValueSource(strings = {"generative", "uniform"})
  void sampledCounterexamplesAreShrunkCheckedAndReplayed(String population) throws IOException {
    java("return value > 0 && value < 4;");
    Outcome run = tracts("run", "--invalid", "--size=400", "--population=" + population);
    assertThat(run.status()).isEqualTo(1);
    assertThat(results().strata())
        .extracting(StratumResult::id, StratumResult::runs, StratumResult::distinct)
        .containsExactly(
            tuple("valid", 200, 2),
            tuple("breaks:low", 100, 2),
            tuple("breaks:high", 100, 1),
            tuple("breaks:spare", 0, 0));
    long ones =
        project.files("out/n/models").values().stream()
            .filter(xmi -> xmi.contains("value=\"1\""))
            .count();
    assertThat(results().estimate().rate()).isCloseTo(ones / 400.0, within(1e-9));
    if (population.equals("uniform")) {
      assertThat(0.125).isBetween(results().estimate().low(), results().estimate().high());
    }
    Failure failure = results().failures().get(0);
    assertThat(failure.kind()).isEqualTo(Finding.Kind.ACCEPTED_INVALID);
    Path minimal = folder.resolve("out/n").resolve(failure.minimal());
    assertThat(minimal).content().contains("value=\"1\"");
    assertThat(run.out()).contains("value > 1 is false", "source.xmi --invalid");
    assertThat(tracts("check", "--invalid", "--source=" + minimal).out())
        .contains("Accepted a model that breaks low");

    java("return value > 1 && value < 4;");
    assertThat(tracts("check", "--invalid", "--source=" + minimal).out())
        .contains("Passed: the transformation rejected");
    assertThat(
            tracts("run", "--population=" + population, "--suite=" + folder.resolve("out/n")).out())
        .contains("0 of 400 models failed");
  }

  @Test
  void toRejectEverythingFailsAndACrashIsNoRejection() throws IOException {
    java(
        "if (value == 4) { Integer.parseInt(\"x\"); } if (value == 3) { return false; } throw new IllegalArgumentException();");
    assertThat(failures())
        .extracting(id -> id.replaceFirst("-at-\\S*", ""))
        .containsExactlyInAnyOrder(
            "crash-IllegalArgumentException 1",
            "crash-NumberFormatException 1",
            "crash-rejected 1");
  }

  @Test
  void aLimitLeavesAnExhaustiveRunInconclusive() throws IOException {
    java("return true;");
    assertThat(tracts("run", "--exhaustive").status()).isZero();
    Outcome run = tracts("run", "--exhaustive", "--limit=1");
    assertThat(run.status()).isEqualTo(3);
    assertThat(results().exact()).isEqualTo(new ExactCounts(1, 0, false));
    assertThat(tracts("enumerate", "--limit=7").out())
        .contains("Complete: 2 demonstrations and 5 counterexamples");
    assertThat(tracts("enumerate", "--limit=6").status()).isZero();
    Enumeration listed =
        JsonFile.read(folder.resolve("out/n/enumeration.json"), Enumeration.class, 1);
    assertThat(listed.complete()).isFalse();
    assertThat(listed.invalid())
        .extracting(Enumeration.Counterexample::breaks)
        .containsExactly(List.of("low"), List.of("low"), List.of("high"), List.of("high", "spare"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "transformation: {atl: V.atl, metamodels: {P: p.emf}}",
        "target: {metamodel: p.emf}\ntransformation: {atl: V.atl}"
      })
  void atlRejectsByAProblemThatIsAnError(String yaml) throws IOException {
    project.write(
        "V.atl",
        "module V; create O : P from I : N; rule R { from n : N!N to p : P!Problem (severity <- if n.value < 2 then 'error' else 'warning' endif) }");
    subject(yaml);
    assertThat(failures()).containsExactly("accepted-invalid-high 1");
  }

  @Test
  void etlRejectsByThrowing() throws IOException {
    project.write("V.etl", "pre { if (Source!N.all.first().value < 2) throw 'too low'; }");
    subject("transformation: {etl: V.etl}");
    assertThat(failures()).containsExactly("accepted-invalid-high 1");
  }

  @Test
  void aCommandRejectsByItsStatusOrInABatchByAFile() throws IOException {
    project.write("one.sh", "grep -q 'value=.[234]' \"$1\" || exit $2");
    subject("transformation: {command: [sh, one.sh, '{source}', 65]}");
    assertThat(failures()).containsExactly("accepted-invalid-high 1");
    subject("transformation: {command: [sh, one.sh, '{source}', 1]}");
    assertThat(failures()).anyMatch(id -> id.matches("crash-exit-1.* 2"));
    subject("transformation: {command: [sh, one.sh, '{source}', 1], rejects: 1}");
    assertThat(failures()).containsExactly("accepted-invalid-high 1");
    project.write(
        "all.sh",
        "for f in \"$1\"/*; do grep -q 'value=.[234]' \"$f\" || echo no > \"$2/${f##*/}.rejected\"; done");
    subject("transformation: {command: [sh, all.sh, '{sources}', '{targets}']}");
    assertThat(failures()).containsExactly("accepted-invalid-high 1");
  }

  @Test
  void aServerRejectsByItsStatus() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String body =
              new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
          exchange.sendResponseHeaders(
              body.contains("value=\"4") ? 500 : body.matches("(?s).*value=.[23].*") ? 200 : 422,
              -1);
          exchange.close();
        });
    server.start();
    try {
      subject("transformation: {http: 'http://127.0.0.1:" + server.getAddress().getPort() + "/'}");
      assertThat(failures()).singleElement().asString().matches("crash-HTTP-500.* 1");
    } finally {
      server.stop(0);
    }
  }

  @Test
  void aTractWithNothingToBreakIsRefused() throws IOException {
    java("return true;");
    project.write("n.ocl", "context N inv always: value < 100");
    assertThat(tracts("run", "--invalid").err())
        .contains("no model in scope breaks exactly one invariant", "always cannot be broken");
    assertThat(tracts("run", "--invalid", "--exhaustive").err())
        .contains("always cannot be broken");
    project.write("n.ocl", "");
    assertThat(tracts("run", "--invalid").err()).contains("--invalid needs an invariant");
  }
}
