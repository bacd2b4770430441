package org.tracts.store;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.CharUtils;
import org.tracts.input.Digest;

/**
 * The list, kept in a folder, of the files in it that we wrote. It has a line for each, with its
 * digest and its relative path, after one that names the file which they came from.
 *
 * @param origin the tract or state machine, as a path from the folder; empty if it is not known
 * @param digests by path; empty where the list has the path alone
 */
record FileList(String origin, Map<String, String> digests) {
  static final String NAME = OutputFolder.MARK;

  /** How much newer than the list a copy or a checkout may leave a file. */
  private static final long COPYING_MILLIS = 2_000;

  private static final String FROM = "from: ";
  private static final Pattern ENTRY = Pattern.compile("(?:([0-9a-f]{64})  )?(.*)", Pattern.DOTALL);

  /** A colon names a drive only on Windows. Elsewhere a generated file may have one. */
  private static final String BAD_LETTERS = File.separatorChar == '/' ? "\\" : "\\:";

  private static final Set<String> BAD_STEPS = Set.of("", ".", "..");

  static boolean existsIn(Path folder) {
    return Files.isRegularFile(folder.resolve(NAME));
  }

  /** The list, less any entry that would lead out of the folder. */
  static FileList read(Path folder) throws IOException {
    String origin = "";
    Map<String, String> digests = new LinkedHashMap<>();
    for (String line :
        existsIn(folder) ? Files.readAllLines(folder.resolve(NAME)) : List.<String>of()) {
      Matcher entry = ENTRY.matcher(line);
      if (line.startsWith(FROM)) {
        origin = line.substring(FROM.length());
      } else if (entry.matches() && staysInside(entry.group(2))) {
        digests.put(entry.group(2), Objects.requireNonNullElse(entry.group(1), ""));
      }
    }
    return new FileList(origin, digests);
  }

  private static boolean staysInside(String entry) {
    for (char letter : entry.toCharArray()) {
      if (CharUtils.isAsciiControl(letter) || BAD_LETTERS.indexOf(letter) >= 0) {
        return false;
      }
    }
    return Collections.disjoint(BAD_STEPS, Arrays.asList(entry.split("/", -1)));
  }

  /**
   * The files that are there, the deepest first, so that an index follows what it lists.
   *
   * @param plain accepts names that are known to be of files, and spares the question
   */
  static List<String> under(Path folder, Predicate<String> plain) throws IOException {
    List<String> files = new ArrayList<>();
    for (List<String> level = List.of(""); !level.isEmpty(); ) {
      List<String> found = new ArrayList<>();
      List<String> next = new ArrayList<>();
      for (String above : level) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder.resolve(above))) {
          for (Path entry : entries) {
            String name = above + entry.getFileName();
            if (plain.test(name) || Files.isRegularFile(entry)) {
              found.add(name);
            } else if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
              next.add(name + "/");
            }
          }
        }
      }
      Collections.sort(found);
      files.addAll(0, found);
      level = next;
    }
    return files;
  }

  static String digest(Path file) throws IOException {
    return digest(file.getFileName().toString(), Files.readAllBytes(file));
  }

  /** The times in a test report are left out, so that one seed gives one list. */
  static String digest(String name, byte[] bytes) {
    return name.equals("junit.xml")
        ? Digest.ofText(
            new String(bytes, StandardCharsets.UTF_8)
                .replaceAll(" time=\"[\\d.]+\"", "")
                .getBytes(StandardCharsets.UTF_8))
        : Digest.ofText(bytes);
  }

  Set<String> files() {
    return digests.keySet();
  }

  /** Whether a listed file is no longer as we wrote it. Without a digest, its date tells. */
  boolean isEdited(Path folder, String file) throws IOException {
    Path path = folder.resolve(file);
    return digests.get(file).isEmpty()
        ? Files.getLastModifiedTime(path).toMillis()
                - Files.getLastModifiedTime(folder.resolve(NAME)).toMillis()
            > COPYING_MILLIS
        : !digests.get(file).equals(digest(path));
  }

  /** A date proves little, and a failure's model is the file that users do edit. */
  boolean mayBeEdited(Path folder, String file) throws IOException {
    return digests.get(file).isEmpty() && file.matches("failures/.*/source\\.xmi")
        || isEdited(folder, file);
  }

  /** Where the origin is now, seen from the folder. */
  Optional<Path> origin(Path folder) {
    return Optional.of(origin)
        .filter(path -> path.matches("[^\\p{Cntrl}]+"))
        .map(path -> folder.resolve(path).normalize());
  }

  void write(Path folder) throws IOException {
    List<String> lines = new ArrayList<>(List.of(FROM + origin.replaceAll("\\R", " ")));
    digests.forEach((file, digest) -> lines.add(digest + "  " + file));
    Path partial = Files.write(folder.resolve(NAME + ".partial"), lines);
    Files.move(partial, folder.resolve(NAME), StandardCopyOption.ATOMIC_MOVE);
  }
}
