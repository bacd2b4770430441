package org.tracts.engine.http;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.EngineSettings;
import org.tracts.input.Position;
import org.tracts.input.Setting;
import org.tracts.scope.Range;
import org.tracts.tract.Engine;
import org.tracts.tract.Tract;

/** Reads a server's URL. */
public final class HttpEngine implements Engine {
  private static final int MAX_PORT = 65_535;

  @Override
  public List<String> keys() {
    return List.of("http", "rejects");
  }

  @Override
  public DeclaredTransformation read(Setting.Mapping keys, Duration timeout, Charset encoding) {
    Setting setting = keys.get("http").orElseThrow();
    String expected = "expected a URL such as http://localhost:8080/transform";
    URI url;
    try {
      url = new URI(setting.string());
    } catch (URISyntaxException e) {
      throw setting.error(expected + ": " + e.getReason());
    }
    if (url.getHost() == null
        || url.getPort() > MAX_PORT
        || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
      throw setting.error(expected);
    }
    if (url.getUserInfo() != null) {
      throw setting.error("a name or password in the URL would not be sent; leave it out");
    }
    List<Integer> rejects = EngineSettings.rejects(keys, new Range(400, 599), List.of(400, 422));
    return new Http(setting.position(), timeout, url, rejects);
  }

  /** {@code rejects} are the statuses by which the server rejects a model. */
  private record Http(Position position, Duration timeout, URI url, List<Integer> rejects)
      implements DeclaredTransformation {
    @Override
    public List<String> settings() {
      return List.of(url + " " + rejects);
    }

    @Override
    public CompiledTransformation compile(Tract tract) {
      return new CompiledTransformation(
          new HttpProgram(url, rejects, tract.target().isPresent(), timeout), List.of());
    }
  }
}
