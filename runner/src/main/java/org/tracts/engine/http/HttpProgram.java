package org.tracts.engine.http;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureException;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.engine.Program;
import org.tracts.engine.TextOutput;
import org.tracts.engine.XmiExchange;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.io.TextFiles;

/** A server that answers a POST of the source's XMI with the target's, or with text. */
record HttpProgram(URI url, List<Integer> rejects, boolean hasTarget, Duration timeout)
    implements Program, LoadedTransformation {
  /** The statuses that mean that the request did not reach the transformation. */
  private static final Set<Integer> NOT_REACHED =
      Set.of(
          401, 403, 404, 405, 406, 407, 408, 410, 413, 415, 421, 426, 429, 501, 502, 503, 504, 505,
          511);

  private static final Pattern CHARSET =
      Pattern.compile("(?i);\\s*charset\\s*=\\s*\"?([^\\s;\"]+)");
  private static final Pattern UTF_16_MARK = Pattern.compile("\\xFE\\xFF|\\xFF\\xFE");

  @Override
  public LoadedTransformation load(Metamodels metamodels) {
    // A server may close a kept connection at any time, and a POST that is lost so must not be sent
    // again. Only this property, here of a worker's JVM, gives each model a connection of its own.
    System.setProperty("http.keepAlive", "false");
    return this;
  }

  @Override
  public Result transform(Resource source, Resource target, boolean trace, Consumer<String> log) {
    XmiExchange exchange = new XmiExchange(source, target);
    Path here = Path.of(source.getURI().toFileString()).resolveSibling("source.xmi");
    byte[] request = exchange.send(here);
    HttpURLConnection connection = connect(request.length);
    try {
      try (OutputStream out = connection.getOutputStream()) {
        out.write(request);
      }
      int status = connection.getResponseCode();
      byte[] body = body(connection, status);
      Matcher named = CHARSET.matcher(String.valueOf(connection.getContentType()));
      boolean hasCharset = named.find();
      if (status / 100 != 2) {
        Charset charset = charset(hasCharset ? named.group(1) : "UTF-8");
        return Result.failed(failure(status, new String(body, charset).strip()));
      }
      if (!hasTarget) {
        return Result.of(Optional.empty());
      }
      if (TextFiles.isText(target)) {
        byte[] text = hasCharset ? utf8(body, charset(named.group(1))) : body;
        return Result.of(
            TextOutput.collect(() -> TextFiles.add(target, TextFiles.DEFAULT_PATH, text)));
      }
      byte[] xmi = hasCharset ? xml(body, charset(named.group(1))) : body;
      return Result.of(exchange.receive(here, here.resolveSibling("target.xmi"), xmi));
    } catch (SocketTimeoutException e) {
      return Result.failed(Finding.timeout(timeout, List.of()));
    } catch (CharacterCodingException e) {
      String reason = "it is not in the charset that its Content-Type names";
      return Result.failed(
          TextFiles.isText(target)
              ? new Finding(
                  Finding.Kind.CONFORMANCE, "File.content", "the text cannot be read: " + reason)
              : XmiExchange.unreadable(new BadInputException(reason)));
    } catch (IOException e) {
      throw new InfrastructureException("no answer from " + url + ": " + e);
    } finally {
      connection.disconnect();
    }
  }

  private HttpURLConnection connect(int length) {
    try {
      HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
      connection.setInstanceFollowRedirects(false);

      connection.setRequestProperty("Content-Type", "application/xml");
      connection.setRequestProperty("Accept", "*/*");
      connection.setDoOutput(true);
      connection.setFixedLengthStreamingMode(length);
      int millis = (int) Math.min(Integer.MAX_VALUE, timeout.toMillis());
      // Well before the time-out, which would blame the transformation.
      connection.setConnectTimeout(Math.max(1, millis / 2));
      connection.setReadTimeout(millis);
      connection.connect();
      return connection;
    } catch (IOException e) {
      throw new InfrastructureException(
          "cannot connect to "
              + url
              + (e instanceof ConnectException ? "; is the server running?" : ": " + e));
    }
  }

  private static byte[] body(HttpURLConnection connection, int status) throws IOException {
    if (status < 0) {
      throw new IOException("this is not HTTP");
    }
    try (InputStream in =
        status < HttpURLConnection.HTTP_BAD_REQUEST
            ? connection.getInputStream()
            : connection.getErrorStream()) {
      byte[] body = in == null ? new byte[0] : in.readNBytes(Limit.XML_BYTES.max() + 1);
      if (in != null
          && body.length < Math.min(connection.getContentLengthLong(), Limit.XML_BYTES.max())) {
        throw new EOFException("the answer was cut short");
      }
      return body;
    }
  }

  private static byte[] utf8(byte[] body, Charset named) throws CharacterCodingException {
    return named.equals(StandardCharsets.UTF_8)
        ? body
        : named
            .newDecoder()
            .decode(ByteBuffer.wrap(body))
            .toString()
            .getBytes(StandardCharsets.UTF_8);
  }

  private Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new InfrastructureException(url + " answered in the unknown charset '" + name + "'");
    }
  }

  /** By RFC 7303 the charset outranks the XML declaration, and a byte-order mark outranks both. */
  private static byte[] xml(byte[] body, Charset named) throws CharacterCodingException {
    String start = new String(body, 0, Math.min(3, body.length), StandardCharsets.ISO_8859_1);
    Charset charset =
        start.equals("\u00EF\u00BB\u00BF")
            ? StandardCharsets.UTF_8
            : UTF_16_MARK.matcher(start).lookingAt() ? StandardCharsets.UTF_16 : named;
    return charset
        .newDecoder()
        .decode(ByteBuffer.wrap(body))
        .toString()
        .replaceFirst("^\uFEFF", "")
        .replaceFirst("^(<\\?xml\\s[^>]*?)\\sencoding\\s*=\\s*[\"'][^\"']*[\"']", "$1")
        .getBytes(StandardCharsets.UTF_8);
  }

  private Finding failure(int status, String said) {
    if (status / 100 == 3) {
      throw new InfrastructureException(
          url + " answered " + status + ", and no redirect is followed; name the final URL");
    }
    if (NOT_REACHED.contains(status) && !rejects.contains(status)) {
      throw new InfrastructureException(
          url + " answered " + status + "; is the URL right, and the server ready?");
    }

    String message = "the server answered " + status + (said.isEmpty() ? "" : ": " + said);
    return Finding.crash("HTTP " + status, message).asRejection(rejects.contains(status));
  }
}
