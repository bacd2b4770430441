package org.tracts.input;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds files in folders and jars. A file in a jar goes by a path such as {@code
 * lib/a.jar!/b.ecore}, which {@link TextFile} reads like any other.
 *
 * @param entries the folders and jars that are searched before the JVM's own
 */
public record ClassPath(List<Path> entries) {
  public static final ClassPath OWN = new ClassPath(List.of());

  private record Member(File jar, String name) {
    static Optional<Member> at(Path path) {
      String[] parts = path.toString().split(Pattern.quote("!" + File.separator), 2);
      return Optional.of(parts)
          .filter(both -> both.length == 2 && new File(both[0]).isFile())
          .map(both -> new Member(new File(both[0]), both[1].replace(File.separatorChar, '/')));
    }
  }

  /** These entries, and then the project's. */
  public ClassPath withProject() {
    return new ClassPath(
        Stream.concat(entries.stream(), ProjectClassPath.entries().stream()).toList());
  }

  /** Each entry once, and after a jar those that its manifest's {@code Class-Path} names. */
  public ClassPath withReferenced() {
    Set<Path> all = new LinkedHashSet<>();
    entries.forEach(entry -> addWithReferenced(entry, all));
    return new ClassPath(List.copyOf(all));
  }

  private static void addWithReferenced(Path given, Set<Path> all) {
    Path entry = given.toAbsolutePath().normalize();
    if (!all.add(entry) || !Files.isRegularFile(entry)) {
      return;
    }
    try (JarFile jar = new JarFile(entry.toFile(), false)) {
      Manifest manifest = Objects.requireNonNullElseGet(jar.getManifest(), Manifest::new);
      String named = manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
      for (String reference : StringUtils.split(Objects.toString(named, ""))) {
        URL url = entry.toUri().resolve(reference).toURL();
        if (url.getProtocol().equals("file") && Files.exists(ProjectClassPath.path(url))) {
          addWithReferenced(ProjectClassPath.path(url), all);
        }
      }
    } catch (IOException | IllegalArgumentException unreadable) {
      // What a class loader makes of it is left to that.
    }
  }

  /** The first file of this name, which has slashes. */
  public Optional<Path> find(String name) {
    return entries.stream()
        .map(entry -> in(entry, name))
        .filter(ClassPath::isFile)
        .findFirst()
        .or(() -> ofLoader(ClassPath.class.getClassLoader(), name))
        .or(() -> ofLoader(Thread.currentThread().getContextClassLoader(), name));
  }

  /** The files whose names end so. */
  public Stream<Path> endingIn(String ending) {
    Stream<Path> own =
        Stream.of(System.getProperty("java.class.path", "").split(File.pathSeparator))
            .filter(entry -> !entry.isEmpty())
            .map(Path::of);
    return Stream.concat(entries.stream(), own)
        .distinct()
        .flatMap(
            entry ->
                names(entry).stream()
                    .filter(name -> name.endsWith(ending))
                    .map(name -> in(entry, name)));
  }

  /** The names, with slashes, of all files in the entries. */
  public Stream<String> names() {
    return entries.stream().flatMap(entry -> names(entry).stream());
  }

  private static List<String> names(Path entry) {
    try {
      if (Files.isDirectory(entry)) {
        Path folder = entry.toRealPath();
        try (Stream<Path> files = Files.walk(folder)) {
          return files
              .sorted()
              .map(file -> folder.relativize(file).toString().replace(File.separatorChar, '/'))
              .toList();
        }
      }
      try (ZipFile jar = new ZipFile(entry.toFile())) {
        return jar.stream().map(ZipEntry::getName).toList();
      }
    } catch (IOException | UncheckedIOException unreadable) {
      // The JVM passes over such an entry too.
      return List.of();
    }
  }

  private static Path in(Path entry, String name) {
    return Path.of(entry + (Files.isDirectory(entry) ? "" : "!"), name)
        .toAbsolutePath()
        .normalize();
  }

  private static Optional<Path> ofLoader(ClassLoader loader, String name) {
    URL url = loader == null ? null : loader.getResource(name);
    try {
      if (url != null && url.toString().startsWith("jar:file:")) {
        URL jar = ((JarURLConnection) url.openConnection()).getJarFileURL();
        return Optional.of(in(Path.of(jar.toURI()), name)).filter(ClassPath::isFile);
      }
      return url != null && url.getProtocol().equals("file")
          ? Optional.of(Path.of(url.toURI()).normalize()).filter(ClassPath::isFile)
          : Optional.empty();
    } catch (IOException | URISyntaxException e) {
      throw new BadInputException(url + " cannot be read: " + e);
    }
  }

  /** Whether it is a file, in a folder or in a jar. */
  public static boolean isFile(Path path) {
    return Files.isRegularFile(path) || read(path, 0).isPresent();
  }

  /** At most so many bytes of a file in a jar; empty if the path leads to none. */
  static Optional<byte[]> read(Path path, int most) {
    Optional<Member> member = Member.at(path);
    if (member.isEmpty()) {
      return Optional.empty();
    }
    try (ZipFile jar = new ZipFile(member.get().jar())) {
      ZipEntry entry = jar.getEntry(member.get().name());
      return entry == null || entry.isDirectory()
          ? Optional.empty()
          : Optional.of(jar.getInputStream(entry).readNBytes(most));
    } catch (IOException noJar) {
      return Optional.empty();
    }
  }
}
