package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.tracts.execution.WorkerHost;
import org.tracts.input.Shard;
import org.tracts.progress.Progress;
import org.tracts.results.Failure;
import org.tracts.results.ModelOrigin;
import org.tracts.results.Results;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.search.SearchOptions;
import org.tracts.suite.Method;
import org.tracts.tract.Tract;

/** The search of the transformations that only a worker can run. */
final class WorkerSearchTest extends BoxesFixture {
  private static final String SIDES =
      "source: {metamodel: Net.emf}\ntarget: {metamodel: Plan.emf}\n";

  @BeforeEach
  void writeNetAndPlan() throws IOException {
    boxes.write(
        "Net.emf",
        """
        @namespace(uri="net", prefix="net") package net;
        class Net { val Host[*] hosts; }
        class Host { attr int port; ref Host gateway; val Service[*]#host services; }
        class Service { attr String[1] kind; ref Host[1]#services host; }
        """);
    boxes.write(
        "Plan.emf",
        """
        @namespace(uri="plan", prefix="plan") package plan;
        class Step { attr int port; attr int[*] marks; }
        """);
  }

  private Results run(String yaml, SearchOptions search, WorkerHost host) throws IOException {
    // On one thread no second worker starts.
    return new Pipeline(
            new SamplingOptions(
                SampleSize.of(4), Method.RANDOM, 0, 1, SamplingOptions.DEFAULT_SOLVER_BUDGET),
            folder.resolve("out"),
            Progress.SILENT,
            Duration.ZERO)
        .on(host)
        .with(search)
        .run(boxes.tract("name: net\n" + SIDES + yaml), Map.of())
        .results();
  }

  @Test
  void comparisonsLeadToACrashOfEtlThatNoDrawHits() throws IOException {
    boxes.write(
        "m.etl",
        """
        rule Cache transform s : Source!Service to t : Target!Step {
          guard : s.kind = 'edge-' + 'cache'
          var offset = s.host.port - 80;
          if (offset == 8001 and s.host.isBusy()) {
            t.port = s.host.gateway.port;
          }
        }
        operation Source!Host isBusy() { return self.services.size() > 2; }
        """);
    Results results = run("transformation: {etl: m.etl}", SearchOptions.of(400), WorkerHost.THREAD);

    assertThat(results.failures())
        .extracting(Failure::place, Failure::count, Failure::foundBy)
        .containsExactly(tuple("m.etl:5", 0, List.of(ModelOrigin.SEARCH)));
    assertThat(results.coverage().orElseThrow().unreached()).isEmpty();
  }

  @Test
  void eachCaseOfASwitchInEtlIsAComparison() throws IOException {
    boxes.write(
        "m.etl",
        """
        rule Open transform h : Source!Host to t : Target!Step {
          switch (h.port + 7) {
            case 4711: t.port = 1;
            case 90210: t.port = Source!Service.all.exists(s | s.kind.startsWith('x' + 'yz')) ? 2 : 3;
          }
        }
        """);
    Results results = run("transformation: {etl: m.etl}", SearchOptions.of(400), WorkerHost.JVM);

    assertThat(results.failures()).isEmpty();
    assertThat(results.coverage().orElseThrow().unreached()).isEmpty();
  }

  /** A step with as many marks as the source has services, up to two. */
  private static String answer(String source) {
    int marks = Math.min(2, source.split("<services", -1).length - 1);
    return "<p:Step xmlns:p='plan'>" + "<marks>1</marks>".repeat(marks) + "</p:Step>";
  }

  private List<String> kept(Results results) throws IOException {
    List<String> models = new ArrayList<>();
    for (String path : results.search().kept()) {
      models.add(Files.readString(folder.resolve("out/net").resolve(path)));
    }
    return models;
  }

  @Test
  void aServerIsSearchedOnlyWhenAskedAndKeepsAModelForEachShapeOfItsTargets() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          byte[] target =
              answer(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8))
                  .getBytes(StandardCharsets.UTF_8);
          exchange.sendResponseHeaders(200, target.length);
          exchange.getResponseBody().write(target);
          exchange.close();
        });
    server.start();
    try {
      String yaml =
          "transformation: {http: 'http://localhost:" + server.getAddress().getPort() + "/'}";
      assertThat(run(yaml, SearchOptions.DEFAULT, WorkerHost.THREAD).search().runs()).isZero();
      Results results = run(yaml, SearchOptions.of(100), WorkerHost.THREAD);

      assertThat(results.search().runs()).isBetween(1, 100);
      assertThat(kept(results)).map(WorkerSearchTest::answer).doesNotHaveDuplicates().hasSize(3);
    } finally {
      server.stop(0);
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aCommandIsSearchedOnlyWhenAskedAndItsTargetsLeadPastTheDraws() throws IOException {
    boxes.write(
        "count.sh",
        """
        for file in "$1"/*; do
          echo "<p:Step xmlns:p='plan' port='$(grep -c '<hosts' "$file")'/>" > "$2/${file##*/}"
        done
        """);
    boxes.write("few.ocl", "context Step inv few: port < 30");
    String yaml =
        "source-target: few.ocl\ntransformation: {command: [sh, count.sh, '{sources}', '{targets}']}";
    Tract tract = boxes.tract(SIDES + yaml);
    assertThat(SearchOptions.DEFAULT.budget(tract, Boxes.suite(List.of()), Shard.WHOLE).runs())
        .isZero();

    assertThat(run(yaml, SearchOptions.of(400), WorkerHost.JVM).failures())
        .extracting(Failure::place, Failure::foundBy)
        .containsExactly(tuple("few", List.of(ModelOrigin.SEARCH)));
  }
}
