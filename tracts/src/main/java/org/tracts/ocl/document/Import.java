package org.tracts.ocl.document;

import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.emf.common.util.URI;
import org.tracts.input.Position;
import org.tracts.io.PlatformUris;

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
    File direct = new File(path).isAbsolute() ? new File(path) : new File(folder, path);
    return direct.isFile() || inWorkspace.equals(path)
        ? Optional.of(direct).filter(File::isFile).map(file -> file.toPath().normalize())
        : PlatformUris.above(position.file(), inWorkspace);
  }

  private String path() {
    return URI.decode(uri.replaceFirst("#[^.]*$", "")).replaceAll("\\\\+", "/");
  }
}
