package org.tracts.mutation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.diagnostic.InvalidAtlException;
import org.tracts.collect.Lists;
import org.tracts.engine.atl.AtlFiles;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;

/** The user's own mutants: ATL files, each of which stands in for the module or for one library. */
final class MutantFolder implements MutantSource {
  private final AtlProgram original;
  private final List<Optional<Variant>> variants = new ArrayList<>();

  /** {@code warnings} hears why each file that is no mutant is discarded. */
  MutantFolder(AtlProgram program, Path folder, Charset encoding, Consumer<String> warnings) {
    original = program.metered(program.units());
    for (Path file : files(folder)) {
      try {
        variants.add(Optional.of(read(file, Position.path(file, folder), encoding)));
      } catch (BadInputException | InvalidAtlException e) {
        warnings.accept(
            "warning: this mutant is discarded: " + e.getMessage().lines().findFirst().orElse(""));
        variants.add(Optional.empty());
      }
    }
    if (variants.stream().allMatch(Optional::isEmpty)) {
      throw new BadInputException(
          Position.of(folder), "this folder holds no .atl file that is a mutant of the module");
    }
  }

  static List<Path> files(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new BadInputException(Position.of(folder), "there is no such folder of mutants");
    }
    try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return paths
          .filter(Files::isRegularFile)
          .filter(path -> path.getFileName().toString().matches("(?is)[^.].*\\.atl"))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException(Position.of(folder), "cannot be listed: " + e);
    }
  }

  private Variant read(Path file, String name, Charset encoding) {
    Unit mutant = AtlFiles.read(file, encoding);
    List<Unit> units = new ArrayList<>(original.units());
    Unit replaced =
        units.stream()
            .filter(unit -> header(unit).equals(header(mutant)))
            // Superimposed modules share their models.
            .min(Comparator.comparing(unit -> !unit.name().text().equals(mutant.name().text())))
            .orElseThrow(
                () ->
                    new BadInputException(
                        Position.of(file),
                        "it has neither the module's models nor the name of one of its libraries"));
    if (lines(replaced).equals(lines(mutant))) {
      throw new BadInputException(Position.of(file), "it is the same as the original");
    }
    units.set(units.indexOf(replaced), mutant);
    return variant(name, replaced, mutant, original.metered(units));
  }

  /** What a file must keep to stand in for another. A module may have another name. */
  private static List<String> header(Unit unit) {
    return unit.kind() == Unit.Kind.LIBRARY
        ? List.of(unit.name().text())
        : Lists.concat(
            List.of(unit.kind() + " " + unit.inputs().size()),
            Lists.map(
                unit.models(), model -> model.name().text() + ":" + model.metamodel().text()));
  }

  private static List<String> lines(Unit unit) {
    return unit.text().stripTrailing().lines().map(String::strip).toList();
  }

  /** Its change is the stretch from the first line that differs to the last. */
  private static Variant variant(String name, Unit replaced, Unit mutant, AtlProgram program) {
    List<String> before = lines(replaced);
    List<String> after = lines(mutant);
    int shorter = Math.min(before.size(), after.size());
    int head = 0;
    while (head < shorter && isAlike(before.get(head), after.get(head))) {
      head++;
    }
    int tail = 0;
    while (head + tail < shorter
        && isAlike(before.get(before.size() - 1 - tail), after.get(after.size() - 1 - tail))) {
      tail++;
    }
    int line = Math.min(head + 1, before.size());
    return new Variant(
        name,
        replaced.file(),
        line,
        1,
        String.join("\n", before.subList(head, before.size() - tail)),
        String.join("\n", after.subList(head, after.size() - tail)),
        footprint -> true,
        program);
  }

  /** A copy often has its own name in its first lines, which is not its change. */
  private static boolean isAlike(String one, String other) {
    String ownName = "--.*|module\\s+\\w+\\s*;";
    return one.equals(other) || one.matches(ownName) && other.matches(ownName);
  }

  @Override
  public AtlProgram original() {
    return original;
  }

  @Override
  public int size() {
    return variants.size();
  }

  @Override
  public Optional<Variant> variant(int index) {
    return variants.get(index);
  }
}
