package org.tracts.tract;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives a module that is named outside any tract the settings of the tract's own. */
final class InheritedSettings {
  private InheritedSettings() {}

  /** {@code bare} with the settings of the first of the tract's programs that is of its kind. */
  static Transformation of(Transformation bare, Tract tract) {
    return Stream.concat(tract.transformation().stream(), tract.reference().stream())
        .flatMap(own -> inherit(bare, own).stream())
        .findFirst()
        .orElse(bare);
  }

  private static Optional<Transformation> inherit(Transformation bare, Transformation own) {
    if (bare instanceof Transformation.Atl other && own instanceof Transformation.Atl atl) {
      return Optional.of(
          new Transformation.Atl(
              other.position(),
              other.timeout(),
              other.module(),
              counterparts(atl.libraries(), atl.module(), other.module()),
              other.encoding(),
              atl.inputs(),
              atl.metamodels(),
              atl.interModelReferences()));
    }
    if (bare instanceof Transformation.Etl other && own instanceof Transformation.Etl etl) {
      return Optional.of(
          new Transformation.Etl(
              other.position(),
              other.timeout(),
              other.module(),
              other.encoding(),
              etl.sourceName(),
              etl.targetName()));
    }
    if (bare instanceof Transformation.JavaSource other
        && own instanceof Transformation.JavaSource java) {
      List<Path> files = new ArrayList<>(other.files());
      files.addAll(
          counterparts(
              java.files().subList(1, java.files().size()), java.files().get(0), files.get(0)));
      return Optional.of(
          new Transformation.JavaSource(
              other.position(),
              other.timeout(),
              files.stream().distinct().toList(),
              other.encoding(),
              java.classpath()));
    }
    if (bare instanceof Transformation.JavaSource other
        && own instanceof Transformation.JavaClass java) {
      return Optional.of(
          new Transformation.JavaSource(
              other.position(),
              other.timeout(),
              other.files(),
              other.encoding(),
              java.classpath()));
    }
    return Optional.empty();
  }

  /** An earlier version keeps its own libraries, or a change in one would go unseen. */
  private static List<Path> counterparts(List<Path> files, Path module, Path other) {
    return files.stream()
        .map(
            file ->
                Optional.of(other.resolveSibling(module.getParent().relativize(file)).normalize())
                    .filter(Files::isRegularFile)
                    .orElse(file))
        .toList();
  }
}
