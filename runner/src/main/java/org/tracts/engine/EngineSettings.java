package org.tracts.engine;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.input.Position;
import org.tracts.input.Setting;
import org.tracts.scope.Range;
import org.tracts.tract.Tract;
import org.tracts.tract.Transformation;

/** The settings that several engines read or inherit in the same way. */
public final class EngineSettings {
  private EngineSettings() {}

  /** The statuses by which a program rejects a model. */
  public static List<Integer> rejects(Setting.Mapping keys, Range range, List<Integer> usual) {
    return keys.get("rejects")
        .map(given -> given.list().stream().map(item -> status(item, range)).toList())
        .orElse(usual);
  }

  private static int status(Setting item, Range range) {
    if (!item.string().matches("\\d{1,3}") || !range.contains(Integer.parseInt(item.string()))) {
      throw item.error("expected a status in " + range + ", not '" + item.string() + "'");
    }
    return Integer.parseInt(item.string());
  }

  /** The tract's transformation, or else its reference, if it is of this kind. */
  public static <T extends Transformation> Optional<T> own(Tract tract, Class<T> kind) {
    return Stream.concat(tract.transformation().stream(), tract.reference().stream())
        .filter(kind::isInstance)
        .map(kind::cast)
        .findFirst();
  }

  /** An earlier version keeps its own libraries, or a change in one would go unseen. */
  public static List<Path> counterparts(List<Path> files, Path module, Path other) {
    UnaryOperator<Path> twin =
        file -> other.resolveSibling(Position.path(file, module.getParent())).normalize();
    return Lists.map(
        files, file -> Files.isRegularFile(twin.apply(file)) ? twin.apply(file) : file);
  }
}
