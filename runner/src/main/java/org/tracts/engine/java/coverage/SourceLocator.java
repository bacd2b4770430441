package org.tracts.engine.java.coverage;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.tracts.engine.SourceFile;
import org.tracts.engine.java.coverage.ClassFiles.ClassFile;
import org.tracts.input.Position;

/**
 * Finds the source of a class where Maven, Gradle or Eclipse keep it.
 *
 * @param given the tract's own source files
 * @param roots the folders and jars that the tract names
 */
record SourceLocator(ClassFiles files, List<SourceFile> given, List<Path> roots, Charset encoding) {
  private static final List<String> USUAL =
      List.of(
          "src/main/java",
          "src/test/java",
          "src/main/kotlin",
          "src/main/xtend-gen",
          "src",
          "src-gen",
          "xtend-gen");

  /** As far as from Gradle's {@code build/classes/java/main} to its project. */
  private static final int LEVELS = 4;

  /** {@code path} is below the root of the sources. */
  Optional<SourceFile> find(ClassFile type, String path) {
    if (type.entry().isEmpty()) {
      String name = new File(path).getName();
      return given.stream()
          .filter(source -> new File(source.file()).getName().equals(name))
          .min(Comparator.comparing(source -> !declares(source, type)));
    }
    return Stream.concat(roots.stream().map(Path::toFile), near(type.entry().get()))
        .flatMap(root -> read(root, path).stream())
        .findFirst();
  }

  private static boolean declares(SourceFile source, ClassFile type) {
    String pack = StringUtils.substringBeforeLast(type.name(), "/").replace('/', '.');
    return source.content().contains("package " + pack + ";");
  }

  private static Stream<File> near(File entry) {
    File archive = new File(entry.getPath().replaceFirst("\\.jar$", "-sources.jar"));
    Stream<File> above =
        Stream.iterate(entry.getAbsoluteFile(), Objects::nonNull, File::getParentFile)
            .skip(1)
            .limit(LEVELS)
            .flatMap(folder -> Stream.concat(usual(folder), generated(folder)));
    return Stream.of(Stream.of(entry), above, Stream.of(archive)).flatMap(all -> all);
  }

  private static Stream<File> usual(File project) {
    return USUAL.stream().map(root -> new File(project, root));
  }

  private static Stream<File> generated(File output) {
    return Stream.ofNullable(new File(output, "generated-sources").listFiles())
        .flatMap(Stream::of)
        .sorted();
  }

  private Optional<SourceFile> read(File root, String path) {
    try {
      return files
          .read(root, path)
          .map(
              bytes ->
                  new SourceFile(
                      root.isDirectory() ? Position.shown(new File(root, path).toPath()) : path,
                      new String(bytes, encoding)));
    } catch (IOException unreadable) {
      // The points keep their lines without it.
      return Optional.empty();
    }
  }
}
