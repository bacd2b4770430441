package org.tracts.input;

import java.io.File;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;

/**
 * The class path of the project under test. A build that starts the command names it in a system
 * property, so that its libraries stay apart from ours. In a test it is the JVM's own, less Tracts,
 * and so the command by itself has none.
 */
public final class ProjectClassPath {
  /** The entries, or {@code @FILE} for a file that lists them. Workers inherit it. */
  static final String PROPERTY = "tracts.classpath";

  private ProjectClassPath() {}

  /** The folders and jars that exist, in order. */
  public static List<Path> entries() {
    return entries(System.getProperties(), Thread.currentThread().getContextClassLoader());
  }

  static List<Path> entries(Properties system, ClassLoader tests) {
    String named = system.getProperty(PROPERTY);
    Stream<Path> all = named == null ? ofJvm(system, tests) : split(listed(named));
    return new ClassPath(all.filter(Files::exists).toList()).withReferenced().entries();
  }

  private static String listed(String named) {
    return named.startsWith("@")
        ? TextFile.read(Path.of(named.substring(1)), StandardCharsets.UTF_8, "save it as UTF-8")
            .text()
        : named;
  }

  /** A launcher may load the tests with a class loader of its own. */
  private static Stream<Path> ofJvm(Properties system, ClassLoader tests) {
    Stream<Path> loaded =
        Stream.iterate(tests, Objects::nonNull, ClassLoader::getParent)
            .filter(URLClassLoader.class::isInstance)
            .flatMap(loader -> Stream.of(((URLClassLoader) loader).getURLs()))
            .filter(url -> url.getProtocol().equals("file"))
            .map(ProjectClassPath::path);
    Stream<Path> declared =
        Stream.of("jdk.module.path", "java.class.path")
            .flatMap(key -> split(system.getProperty(key, "")));
    return Stream.concat(loaded, declared).filter(entry -> Files.exists(entry) && !isTracts(entry));
  }

  private static boolean isTracts(Path entry) {
    Path own = path(ProjectClassPath.class.getProtectionDomain().getCodeSource().getLocation());
    return Failable.get(() -> Files.isSameFile(entry, own));
  }

  /** Some launchers escape the spaces in such a URL, and others do not. */
  static Path path(URL url) {
    try {
      return Path.of(url.toURI());
    } catch (URISyntaxException unescaped) {
      return new File(url.getPath()).toPath();
    }
  }

  private static Stream<Path> split(String entries) {
    return Stream.of(entries.split("\\R|" + File.pathSeparator))
        .filter(entry -> !entry.isEmpty())
        .map(entry -> new File(entry).toPath());
  }
}
