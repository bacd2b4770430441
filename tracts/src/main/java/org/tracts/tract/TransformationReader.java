package org.tracts.tract;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tracts.input.Setting;

/** Reads the {@code transformation} or the {@code reference} of a tract with its {@link Engine}. */
public final class TransformationReader {
  private static final List<Engine> ENGINES =
      ServiceLoader.load(Engine.class, Engine.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();
  private static final Pattern TIME =
      Pattern.compile("(\\d{1,6}(?:\\.\\d{1,3})?)\\s*(ms|s|sec|m|min)?");

  private TransformationReader() {}

  public static Transformation read(Setting setting, Charset encoding) {
    if (setting instanceof Setting.Scalar) {
      throw setting.error(
          "say what kind it is, as in 'atl: " + setting.string() + "' on the next line, indented");
    }
    Setting.Mapping keys = setting.mapping().only(keysOf(ENGINES));
    Duration timeout =
        keys.get("timeout")
            .map(TransformationReader::duration)
            .orElse(Transformation.DEFAULT_TIMEOUT);
    List<Engine> named =
        ENGINES.stream().filter(engine -> keys.get(kind(engine)).isPresent()).toList();
    if (named.size() != 1) {
      throw setting.error("a transformation has exactly one of " + kinds("and"));
    }
    return named.get(0).read(keys.only(keysOf(named)), timeout, encoding);
  }

  /** The keys of all engines. */
  public static List<String> keys() {
    return List.of(keysOf(ENGINES));
  }

  /** The keys that select an engine, for a message. */
  public static String kinds(String conjunction) {
    return listed(ENGINES.stream().map(engine -> "'" + kind(engine) + "'").toList(), conjunction);
  }

  static Optional<Engine.FileBased> engineOf(Path file) {
    return fileBased()
        .filter(engine -> endings(engine).anyMatch(file.toString()::endsWith))
        .findFirst();
  }

  /** The extensions that {@link #engineOf} knows, for a message. */
  static String extensions() {
    return listed(fileBased().flatMap(TransformationReader::endings).sorted().toList(), "or");
  }

  private static Stream<String> endings(Engine.FileBased engine) {
    return engine.extensions().stream().map(extension -> "." + extension);
  }

  private static Stream<Engine.FileBased> fileBased() {
    return ENGINES.stream()
        .filter(Engine.FileBased.class::isInstance)
        .map(Engine.FileBased.class::cast);
  }

  private static String kind(Engine engine) {
    return engine.keys().get(0);
  }

  private static String[] keysOf(List<Engine> engines) {
    return Stream.concat(
            engines.stream().flatMap(engine -> engine.keys().stream()), Stream.of("timeout"))
        .distinct()
        .toArray(String[]::new);
  }

  private static String listed(List<String> words, String conjunction) {
    return String.join(", ", words).replaceFirst(", (?=[^,]*$)", " " + conjunction + " ");
  }

  static Duration duration(Setting setting) {
    Matcher time = TIME.matcher(setting.string().strip());
    if (time.matches()) {
      String unit = time.group(2) == null ? "s" : time.group(2);
      long millis =
          Math.round(
              Double.parseDouble(time.group(1))
                  * (unit.equals("ms") ? 1 : unit.startsWith("m") ? 60_000 : 1_000));
      if (millis > 0) {
        return Duration.ofMillis(millis);
      }
    }
    throw setting.error(
        "expected a time above zero such as 10s, 500ms or 2min, not '" + setting.string() + "'");
  }
}
