package org.tracts.tract;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.tracts.input.BadInputException;
import org.tracts.input.Digest;
import org.tracts.input.Position;
import org.tracts.io.MetamodelNames;

/**
 * Digests by which two processes tell whether they test the same thing. Neither the folder of a
 * checkout nor its line endings change them.
 */
public final class Fingerprint {
  private Fingerprint() {}

  /** Of all that a result is held against. */
  public static String ofChecks(Tract tract) {
    return InputsHash.ofChecks(tract);
  }

  /** Of the files and settings that the tract names. What a command or server loads is not seen. */
  public static String of(Transformation transformation) {
    List<String> parts = new ArrayList<>(List.of(transformation.timeout().toString()));
    parts.addAll(transformation.settings());
    transformation
        .files()
        .forEach(file -> parts.add(MetamodelNames.ofPacked(file).orElseGet(() -> of(file))));
    return Digest.of(parts);
  }

  /** Of the inverse, the properties, the expected targets, and what comparisons ignore. */
  public static String of(Expectations expectations) {
    List<String> parts = new ArrayList<>(expectations.settings());
    expectations.inverse().ifPresent(inverse -> parts.add(of(inverse)));
    expectations.expected().files().forEach(file -> parts.add(of(file)));
    return Digest.of(parts);
  }

  /** The tract's own files, its metamodels and its OCL. */
  public static Set<Path> contractFiles(Tract tract) {
    Set<Path> files = new TreeSet<>(TractFiles.withContract(tract.file()));
    files.addAll(sideFiles(tract));
    files.removeIf(file -> !Files.isRegularFile(file));
    return files;
  }

  /** Its metamodels, and the OCL files that its constraints use. */
  public static Set<Path> sideFiles(Tract tract) {
    Set<Path> files = new TreeSet<>();
    Stream.concat(Stream.of(tract.source()), tract.target().stream())
        .forEach(side -> files.addAll(side.metamodel().files()));
    Stream.concat(tract.source().all().stream(), tract.checks().stream())
        .flatMap(invariant -> tract.definitions().reachable(invariant.body()).stream())
        .forEach(body -> files.add(body.position().file()));
    files.removeIf(file -> !Files.isRegularFile(file));
    return files;
  }

  /** Of a file, or of the classes in a folder. */
  public static String of(Path fileOrFolder) {
    try (Stream<Path> paths = Files.walk(fileOrFolder, FileVisitOption.FOLLOW_LINKS)) {
      List<String> digests = new ArrayList<>();
      for (Path file : paths.filter(path -> isCode(fileOrFolder, path)).sorted().toList()) {
        digests.add(Digest.ofText(Files.readAllBytes(file)));
      }
      return Digest.of(digests);
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException(Position.of(fileOrFolder), "cannot be read: " + e);
    }
  }

  /** A folder on a classpath may hold much else, such as the results of other shards. */
  private static boolean isCode(Path named, Path path) {
    return Files.isRegularFile(path) && (path.equals(named) || path.toString().endsWith(".class"));
  }

  /** Of the source's metamodel and invariants. */
  public static String ofSource(Tract tract) {
    return InputsHash.ofSource(tract);
  }
}
