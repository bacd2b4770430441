package org.tracts.io;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.URI;
import org.tracts.builtin.BuiltIn;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.ClassPath;
import org.tracts.input.Digest;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.Setting;
import org.tracts.input.TextFile;

/**
 * Finds the file behind the name of a metamodel: a path, a built-in one's word, a namespace, or a
 * {@code platform:} or {@code classpath:} URI. It looks at local files only.
 */
public final class MetamodelNames {
  private static final String CLASSPATH = "classpath:";

  /** A scheme has two letters or more, and a drive one. */
  private static final Pattern WITH_SCHEME = Pattern.compile("(?s)[A-Za-z][\\w+.-]+:.+");

  private static final int LEVELS_BELOW = 4;

  private final ClassPath classPath;

  public MetamodelNames(ClassPath classPath) {
    this.classPath = classPath;
  }

  /** The distinct files that are named under a key. */
  public List<Path> files(Setting.Mapping keys, String key) {
    return keys.get(key).stream()
        .flatMap(list -> list.list().stream())
        .map(
            name ->
                find(name.string(), name.position().file(), name::error).orElseGet(name::existing))
        .distinct()
        .toList();
  }

  /** The file for a name on the command line. */
  public static Path ofOption(String name) {
    return new MetamodelNames(ClassPath.OWN)
        .find(name, Path.of("tract.yaml").toAbsolutePath(), BadInputException::new)
        .orElseGet(() -> Path.of(name));
  }

  /** How a tract file names a file that lies in a jar. Empty for any other. */
  public static Optional<String> ofPacked(Path file) {
    String[] parts = file.toString().replace(File.separatorChar, '/').split("!/", 2);
    return BuiltIn.of(file)
        .map(BuiltIn::word)
        .or(
            () ->
                Optional.of(CLASSPATH + parts[parts.length - 1])
                    .filter(name -> parts.length == 2 && !Files.exists(file)));
  }

  /**
   * Empty if the name is a plain path.
   *
   * @param from the file that gives the name
   */
  public Optional<Path> find(String name, Path from, Function<String, BadInputException> error) {
    if (new File(from.toFile().getParentFile(), name).isFile() || new File(name).isAbsolute()) {
      return Optional.empty();
    }
    Optional<BuiltIn> builtIn =
        BuiltIn.named(name).filter(found -> found.word().equals(name) || hasScheme(name));
    if (builtIn.isPresent()) {
      return Optional.of(
          builtIn.get().file().orElseThrow(() -> error.apply(builtIn.get().missing())));
    }
    return hasScheme(name) ? Optional.of(byUri(name, from, error)) : Optional.empty();
  }

  /** Whether the name is a URI, which some file systems refuse as a path. */
  public static boolean hasScheme(String name) {
    return WITH_SCHEME.matcher(name).matches();
  }

  private Path byUri(String name, Path from, Function<String, BadInputException> error) {
    try {
      if (name.startsWith(CLASSPATH)) {
        return classPath
            .withProject()
            .find(name.substring(CLASSPATH.length()).replaceFirst("^/+", ""))
            .orElseThrow(
                () ->
                    error.apply(
                        name
                            + " is neither on the JVM's class path nor on transformation.classpath"));
      }
      URI uri = URI.createURI(name);
      Optional<Path> file =
          uri.isFile()
              ? Optional.of(Path.of(uri.toFileString())).filter(Files::isRegularFile)
              : PlatformUris.find(uri, from).or(() -> inPlugin(uri));
      return file.or(() -> byNamespace(name, nearby(from), error))
          .or(() -> BuiltIn.fileAt(name))
          .or(
              () ->
                  classPath
                      .withProject()
                      .endingIn(".ecore")
                      .filter(each -> declares(each, name))
                      .findFirst())
          .orElseThrow(() -> error.apply(unknown(uri)));
    } catch (IllegalArgumentException e) {
      throw error.apply("'" + name + "' is neither a file nor a URI: " + e.getMessage());
    }
  }

  private static String unknown(URI uri) {
    return (uri.isPlatform()
            ? "no project near this file, and nothing on the class path, has "
            : "no .ecore file in or below this folder, or on the class path, has the namespace ")
        + uri
        + "; nothing is fetched over the network, so give the path of its file";
  }

  private Optional<Path> inPlugin(URI uri) {
    List<String> steps = uri.segmentsList().stream().skip(2).map(URI::decode).toList();
    return uri.isPlatform() && !steps.isEmpty()
        ? classPath.withProject().find(String.join("/", steps))
        : Optional.empty();
  }

  /** Copies of one file are no choice. */
  private static Optional<Path> byNamespace(
      String namespace, Stream<Path> files, Function<String, BadInputException> error) {
    List<Path> found = files.filter(file -> declares(file, namespace)).toList();
    if (found.stream()
            .map(file -> Digest.ofText(TextFile.bytes(file, Limit.XML_BYTES)))
            .distinct()
            .count()
        > 1) {
      throw error.apply(
          namespace
              + " could be "
              + String.join(" or ", Lists.map(found, Position::shown))
              + "; give the path of one");
    }
    return found.stream().findFirst();
  }

  private static Stream<Path> nearby(Path from) {
    return PlatformUris.below(from.toAbsolutePath().toFile().getParentFile(), LEVELS_BELOW)
        .flatMap(folder -> Stream.ofNullable(folder.listFiles()).flatMap(Stream::of).sorted())
        .filter(file -> file.getName().endsWith(".ecore") && file.isFile())
        .map(file -> file.toPath().normalize());
  }

  /** By its text, so that a broken file of another namespace does no harm. */
  private static boolean declares(Path file, String namespace) {
    return Pattern.compile("\\snsURI\\s*=\\s*[\"']" + Pattern.quote(namespace) + "[\"']")
        .matcher(new String(TextFile.bytes(file, Limit.XML_BYTES), StandardCharsets.UTF_8))
        .find();
  }
}
