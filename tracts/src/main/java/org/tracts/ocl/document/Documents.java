package org.tracts.ocl.document;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.tracts.input.BadInputException;
import org.tracts.input.TextFile;
import org.tracts.ocl.OclText;
import org.tracts.ocl.parser.Namespace;

/**
 * Reads the OCL files of a tract, and those that they import. A file that the tract lists keeps the
 * place that it has there, and no import reads a file a second time for the same side.
 */
final class Documents {
  private record Wanted(Import line, Namespace namespace, Consumer<Declaration> into) {}

  private final Function<Path, TextFile> files;
  private final Consumer<String> notes;
  private final Consumer<BadInputException> errors;
  private final Map<Path, Set<Namespace>> read = new HashMap<>();
  private final List<Wanted> wanted = new ArrayList<>();

  Documents(
      Function<Path, TextFile> files, Consumer<String> notes, Consumer<BadInputException> errors) {
    this.errors = errors;
    this.files = files;
    this.notes = notes;
  }

  void add(Path path, Namespace namespace, Consumer<Declaration> into) {
    try {
      add(files.apply(path), namespace, into);
    } catch (BadInputException e) {
      errors.accept(e);
    }
  }

  private void add(TextFile file, Namespace namespace, Consumer<Declaration> into) {
    List<Import> imports = new ArrayList<>();
    DocumentReader.read(OclText.of(file), namespace, notes, imports::add).forEach(into);
    read.computeIfAbsent(real(file.path()), path -> new HashSet<>()).add(namespace);
    imports.stream()
        .filter(Import::isOcl)
        .forEach(line -> wanted.add(new Wanted(line, namespace, into)));
  }

  /** Call it once all the listed files are added. A side has the first claim on a file. */
  void addImports() {
    Set<Path> listed = Set.copyOf(read.keySet());
    for (boolean relating : List.of(false, true)) {
      for (int i = 0; i < wanted.size(); i++) {
        if (wanted.get(i).namespace().tract().isPresent() == relating) {
          try {
            follow(wanted.get(i), listed);
          } catch (BadInputException e) {
            errors.accept(e);
          }
        }
      }
    }
  }

  private void follow(Wanted next, Set<Path> listed) {
    Import line = next.line();
    Optional<Path> found = line.find();
    if (found.isEmpty()) {
      found =
          listed.stream()
              .filter(file -> file.getFileName().toString().equals(line.fileName()))
              .filter(file -> !file.equals(real(line.position().file())))
              .min(Comparator.naturalOrder());
      if (found.isEmpty()) {
        throw new BadInputException(
            line.position(),
            "no such file as '%s'; give its path from this file's folder, or list it in the tract"
                .formatted(line.uri()));
      }
      Path name = found.get().getFileName();
      notes.accept(line.position() + ": this import is taken to mean " + name + " of the tract");
    }
    Path path = found.get();
    Set<Namespace> readers = read.getOrDefault(real(path), Set.of());
    if (readers.contains(next.namespace())
        || next.namespace().tract().isPresent() && !readers.isEmpty()) {
      return;
    }

    TextFile file = files.apply(path);
    if (listed.contains(real(path)) && isAboutOthers(file, next.namespace())) {
      notes.accept(
          line.position()
              + ": the imported file is about other classes, and counts only where the tract lists it");
    } else {
      add(file, next.namespace(), next.into());
    }
  }

  private static boolean isAboutOthers(TextFile file, Namespace namespace) {
    return DocumentReader.read(OclText.of(file), namespace, note -> {}, line -> {}).stream()
        .filter(found -> found.context().eResource() == null)
        .anyMatch(
            found ->
                found instanceof Declaration.BrokenInvariant
                    || found instanceof Declaration.BrokenDefinition);
  }

  /** A text need not be in a file. */
  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path;
    }
  }
}
