package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.results.Results;
import org.tracts.results.Verdict;
import org.tracts.tract.Tract;

/** Against a server that speaks HTTP/1.0, and answers every request with the same bytes. */
final class PlainHttpTest {
  private static final String SACK =
      "<s:Sack xmlns:s='urn:tracts:sacks' size='1'><!-- é --></s:Sack>";

  @TempDir private Path folder;

  private Results run(String head, byte[] body, int models) throws IOException {
    try (ServerSocket server = new ServerSocket(0, models, InetAddress.getLoopbackAddress())) {
      CompletableFuture.runAsync(() -> serve(server, head, body), task -> new Thread(task).start());
      Boxes boxes = new Boxes(folder);
      Tract tract =
          boxes.tract(
              Boxes.SIDES
                  + "transformation: {http: 'http://127.0.0.1:"
                  + server.getLocalPort()
                  + "/'}");
      return boxes.run(tract, 1, IntStream.range(0, models).toArray()).results();
    }
  }

  /** It closes a connection only once the client has closed it, or has sent more on it. */
  private static void serve(ServerSocket server, String head, byte[] body) {
    while (!server.isClosed()) {
      try (Socket socket = server.accept()) {
        InputStream in = socket.getInputStream();
        StringBuilder request = new StringBuilder();
        while (request.indexOf("/>\n") < 0) {
          request.append((char) in.readNBytes(1)[0]);
        }
        socket
            .getOutputStream()
            .write(
                ("HTTP/1.0 " + head + "\r\nContent-Length: " + body.length + "\r\n\r\n")
                    .getBytes(StandardCharsets.US_ASCII));
        socket.getOutputStream().write(body);
        in.readNBytes(1);
      } catch (IOException closed) {
        return;
      }
    }
  }

  @Test
  void noModelIsLostToAConnectionThatTheServerIsClosing() throws IOException {
    Results results = run("200 OK", SACK.getBytes(StandardCharsets.UTF_8), 10);

    assertThat(results.runs()).isEqualTo(10);
    assertThat(results.verdict()).isEqualTo(Verdict.PASS);
  }

  @ParameterizedTest
  @CsvSource({
    "ISO-8859-1, ISO-8859-1, '', PASS",
    "'\"iso-8859-1\"', ISO-8859-1, <?xml version=\"1.0\" encoding=\"UTF-8\"?>, PASS",
    "ISO-8859-1, UTF-16, '', PASS",
    "UTF-8, ISO-8859-1, <?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>, FAIL"
  })
  void theCharsetOutranksTheDeclarationButNotAByteOrderMark(
      String named, String used, String declaration, Verdict verdict) throws IOException {
    Results results =
        run(
            "200 OK\r\nContent-Type: text/xml; Charset=" + named,
            (declaration + SACK).getBytes(used),
            1);

    assertThat(results.verdict()).isEqualTo(verdict);
  }

  @Test
  void anErrorIsReadInItsCharset() throws IOException {
    Results results =
        run(
            "500 Oops\r\nContent-Type: text/plain; charset=ISO-8859-1",
            "échec".getBytes(StandardCharsets.ISO_8859_1),
            1);

    assertThat(results.failures().get(0).message()).endsWith("500: échec");
  }
}
