package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.input.BadInputException;
import org.tracts.results.Failure;
import org.tracts.results.Interval;
import org.tracts.results.Results;
import org.tracts.results.Verdict;
import org.tracts.tract.Tract;

final class HttpTransformationTest {
  private final List<String> requests = new CopyOnWriteArrayList<>();
  @TempDir private Path folder;
  private Boxes boxes;
  private HttpServer server;

  @BeforeEach
  void start() throws IOException {
    boxes = new Boxes(folder);
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  /** A box's size says what to do: from 300 on, it is the status to answer with. */
  private void answer(HttpExchange exchange) throws IOException {
    requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI());
    String source = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
    int size = Integer.parseInt(source.replaceFirst("(?s).*size=\"(\\d+).*", "$1"));
    if (size == 3) {
      return;
    }
    String text =
        size == 2 || size >= 300
            ? "no good"
            : "<s:Sack xmlns:s='urn:tracts:sacks' size='" + size + "'/>";
    exchange.getResponseHeaders().set("Location", "/elsewhere");
    exchange.sendResponseHeaders(size >= 300 ? size : 200, text.length());
    exchange.getResponseBody().write(text.getBytes(StandardCharsets.UTF_8));
    exchange.close();
  }

  private String http() {
    return "{timeout: 3s, http: 'http://127.0.0.1:" + server.getAddress().getPort() + "/pack?a=1'}";
  }

  private Tract tract() throws IOException {
    return boxes.tract(Boxes.SIDES + "source-target: same.ocl\ntransformation: " + http());
  }

  @Test
  void theServersAnswerToAModelIsAFailureAndTroubleOnTheWayIsNot() throws IOException {
    Results results = boxes.inJvm().run(tract(), 1, 1, 2, 500, 307, 404, 503, 3).results();

    assertThat(results.failures())
        .extracting(Failure::place, Failure::count)
        .containsExactlyInAnyOrder(tuple("XMI", 1), tuple("HTTP 500", 1), tuple("", 1));
    assertThat(results.runs()).isEqualTo(4);
    assertThat(results.notRun()).isEqualTo(3);
    assertThat(results.estimate().low()).isEqualTo(Interval.of(3, 7, 0.95).low(), within(1e-9));
    assertThat(results.estimate().high()).isEqualTo(Interval.of(6, 7, 0.95).high(), within(1e-9));
    assertThat(requests).hasSize(7).containsOnly("POST /pack?a=1");
  }

  @Test
  void textIsTheBodyInTheCharsetThatItNames() throws IOException {
    List<String> charsets = List.of("; charset=ISO-8859-1", "", "; charset=US-ASCII");
    server.createContext(
        "/pack",
        exchange -> {
          String source =
              new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
          int size = Integer.parseInt(source.replaceFirst("(?s).*size=\"(\\d+).*", "$1"));
          exchange.getResponseHeaders().set("Content-Type", "text/plain" + charsets.get(size));
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write("caf\u00e9".getBytes(StandardCharsets.ISO_8859_1));
          exchange.close();
        });
    boxes.write(
        "text.ocl",
        "context File inv read: path = 'output.txt' and utf8 and content = 'caf\u00e9'");
    Tract tract =
        boxes.tract(
            "source: {metamodel: Boxes.ecore}\ntarget: {text: true, constraints: text.ocl}\ntransformation: "
                + http());

    assertThat(boxes.run(tract, 1, 0, 1, 2).results().failures())
        .extracting(Failure::place, Failure::count)
        .containsExactlyInAnyOrder(tuple("read", 1), tuple("File.content", 1));
  }

  @Test
  void aServerThatStaysOutOfReachIsGivenUpOnAndTheRunIsInconclusive() throws IOException {
    List<String> models =
        IntStream.range(0, 40).mapToObj(i -> Boxes.box(503) + " ".repeat(i)).toList();
    Results results = boxes.run(tract(), 1, models).results();

    assertThat(results.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(results.estimate().high()).isEqualTo(1);
    assertThat(results.notRun()).isEqualTo(40);
    assertThat(requests).hasSize(20);
  }

  @Test
  void aReferenceThatIsDownPassesNothing() throws IOException {
    boxes.write(
        "M.atl",
        "module M; create O : Sacks from I : Boxes; rule R { from b : Boxes!Box to s : Sacks!Sack }");
    Tract tract = boxes.tract(Boxes.SIDES + "transformation: {atl: M.atl}\nreference: " + http());
    server.stop(0);
    Results results = boxes.run(tract, 1, 1).results();

    assertThat(results.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(results.obstacles())
        .singleElement()
        .asString()
        .contains("the reference: cannot connect");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "localhost:80",
        "file:///a",
        "http://a b/",
        "http://me:pw@localhost/",
        "http://localhost:70000/"
      })
  void anythingButAPlainUrlIsBadInput(String url) {
    assertThatThrownBy(() -> boxes.tract(Boxes.SIDES + "transformation: {http: '" + url + "'}"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("tract.yaml:3", "URL");
  }
}
