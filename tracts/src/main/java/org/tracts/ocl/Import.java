package org.tracts.ocl;

import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.URI;
import org.tracts.input.Position;

/** An {@code import}, {@code include} or {@code library} line, which names a file by its URI. */
record Import(String keyword, String uri, Position position) {
  private static final Pattern METAMODEL =
      Pattern.compile(
          "(?i)https?:.*|.*\\.(ecore|emf|xcore|uml|xmi|xsd|[ce]mof|km3|oclinecore|oclstdlib)");

  /** The tract names the metamodels, so an import of one has nothing to add. */
  boolean isOcl() {
    return path().matches("(?is).*\\.ocl")
        || !METAMODEL.matcher(path()).matches()
            && (keyword.equals("include") || path().matches("(?is).*\\.txt") && find().isPresent());
  }

  String fileName() {
    return path().substring(path().lastIndexOf('/') + 1);
  }

  /** The file, if it is there. Eclipse's workspace is some folder above the importing file. */
  Optional<Path> find() {
    File folder = position.file().toAbsolutePath().getParent().toFile();
    String path = path().replaceFirst("^file:(//)?", "");
    String inWorkspace = path.replaceFirst("^(platform:/\\w+|/resource|/plugin)/", "");
    Stream<File> places =
        Stream.concat(
            Stream.of(new File(path).isAbsolute() ? new File(path) : new File(folder, path)),
            Stream.iterate(
                    folder,
                    above -> above != null && !inWorkspace.equals(path),
                    File::getParentFile)
                .map(above -> new File(above, inWorkspace)));
    return places.filter(File::isFile).map(file -> file.toPath().normalize()).findFirst();
  }

  private String path() {
    return URI.decode(uri.replaceFirst("#[^.]*$", "")).replaceAll("\\\\+", "/");
  }
}
