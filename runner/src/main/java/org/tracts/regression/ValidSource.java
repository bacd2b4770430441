package org.tracts.regression;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.io.ModelFiles;
import org.tracts.io.XmiResource;
import org.tracts.judge.Judge;
import org.tracts.judge.Violation;
import org.tracts.model.Model;
import org.tracts.oracle.Violations;
import org.tracts.tract.Tract;

/** Keeps a stored model that is no valid source from being held against the transformation. */
public final class ValidSource {
  private ValidSource() {}

  /** The file's XMI, if it is there and holds a valid source. */
  static Optional<byte[]> in(Tract tract, Path file) {
    try {
      byte[] xmi = TextFile.bytes(file, Limit.XML_BYTES);
      read(tract, file, xmi, "");
      return Optional.of(xmi);
    } catch (BadInputException e) {
      return Optional.empty();
    }
  }

  /** Why this content of the file is no valid source, if it is not. */
  public static Optional<String> whyNot(Tract tract, Path file, byte[] bytes) {
    try {
      return new Judge(tract)
          .source(ModelFiles.read(tract.source().metamodel(), file, bytes)).violations().stream()
              .findFirst()
              .map(
                  first ->
                      "is not a valid source: "
                          + Violations.position(first).map(at -> local(at + ": ", file)).orElse("")
                          + first.message());
    } catch (BadInputException e) {
      return Optional.of("does not load: " + local(e.getMessage(), file));
    }
  }

  /** Without the folder, so that results are the same from any working directory. */
  private static String local(String message, Path file) {
    return message.replace(Position.shown(file), file.getFileName().toString());
  }

  /** The files that hold parts of this one's model, if it can be read. */
  static List<Path> partsOf(Tract tract, Path file) {
    try {
      XmiResource resource =
          ModelFiles.newResource(tract.source().metamodel(), file).keepingFlaws();
      resource.read(TextFile.bytes(file, Limit.XML_BYTES));
      return resource.partFiles();
    } catch (BadInputException e) {
      return List.of();
    }
  }

  /** {@code remedy} ends the error, after "put it right, or". */
  public static Model read(Tract tract, Path file, byte[] bytes, String remedy) {
    Model model = ModelFiles.read(tract.source().metamodel(), file, bytes);
    List<Violation> violations = new Judge(tract).source(model).violations();
    if (violations.isEmpty()) {
      return model;
    }
    Violation first = violations.get(0);
    throw new BadInputException(
        Violations.position(first).orElse(Position.of(file)),
        "this is not a valid source model (" + first.message() + "); put it right, or " + remedy);
  }
}
