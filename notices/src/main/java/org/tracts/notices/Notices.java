package org.tracts.notices;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes {@code NOTICES.txt} for a set of jars, and beside it the legal files that they hold. */
public final class Notices {
  private static final String PREFACE =
      """
      Third-party software in Tracts

      Each library is under its own licence, which is given here in full. Its source code is at the
      address given, and its release has the Maven coordinates given. The licence and notice files
      from its jar are beside this file, in the folder GROUP/ARTIFACT.

      In tracts-junit, and only there, the libraries are changed: their packages are moved under
      org.tracts.shaded, the global names that they use are prefixed, and one call that Emfatic
      makes to Eclipse is redirected. The file junit/pom.xml of Tracts makes these changes.
      """;

  /** Where a short licence, such as MIT, names its holders. */
  private static final Pattern HOLDERS = Pattern.compile("(?m)(^Copyright \\(c\\) .*\\n)+");

  private static final String RULE = "\n" + "=".repeat(100) + "\n";

  private Notices() {}

  /**
   * The arguments are {@code THIRD-PARTY.md}, the local repository, a file that holds the class
   * path of the jars, and the folder to fill.
   */
  public static void main(String[] args) throws IOException {
    write(
        Library.table(Files.readString(Path.of(args[0]))),
        Stream.of(Files.readString(Path.of(args[2])).strip().split(File.pathSeparator))
            .map(jar -> Artifact.of(Path.of(args[1]), Path.of(jar)))
            .sorted(Comparator.comparing(Artifact::id))
            .toList(),
        Path.of(args[3]));
  }

  static void write(List<Library> libraries, List<Artifact> artifacts, Path out)
      throws IOException {
    List<String> unknown =
        artifacts.stream()
            .filter(artifact -> libraries.stream().noneMatch(library -> library.covers(artifact)))
            .map(Artifact::id)
            .toList();
    if (!unknown.isEmpty()) {
      throw new IllegalArgumentException("THIRD-PARTY.md has no row for " + unknown);
    }
    Files.createDirectories(out);
    for (Artifact artifact : artifacts) {
      artifact.copyLegalFiles(out);
    }
    Files.writeString(out.resolve("NOTICES.txt"), text(libraries, artifacts));
  }

  private static String text(List<Library> libraries, List<Artifact> artifacts) throws IOException {
    StringBuilder text = new StringBuilder(PREFACE);
    Set<String> atTheEnd = new TreeSet<>();
    for (Library library : libraries) {
      List<Artifact> own = artifacts.stream().filter(library::covers).toList();
      if (own.isEmpty()) {
        continue;
      }
      text.append(RULE).append(library.name()).append("\n\n");
      own.forEach(jar -> text.append("Artifact: " + jar.id() + ":" + jar.version() + "\n"));
      text.append("Source: " + library.source() + "\nLicence: " + library.licence() + "\n\n");
      Matcher holders = HOLDERS.matcher(standardText(library.licence()));
      if (holders.find()) {
        text.append(holders.replaceFirst(Matcher.quoteReplacement(library.copyright())));
      } else {
        text.append(library.copyright()).append("\nThe licence is at the end of this file.\n");
        atTheEnd.add(library.licence());
      }
    }
    for (String licence : atTheEnd) {
      text.append(RULE).append(licence).append("\n\n").append(standardText(licence));
    }
    return text.toString();
  }

  private static String standardText(String licence) throws IOException {
    try (InputStream json =
        Notices.class.getResourceAsStream("/resources/stdlicenses/" + licence + ".json")) {
      if (json == null) {
        throw new IllegalArgumentException(licence + " is not the SPDX identifier of a licence");
      }
      return new ObjectMapper().readTree(json).required("licenseText").asText();
    }
  }
}
