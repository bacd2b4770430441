package org.tracts.ocl.document;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.ocl.Side;

/** Gathers the errors in a tract's OCL, so that one run shows them all. */
final class OclErrors {
  /** One error, with the definitions that it is in and the invariants and terms that it stops. */
  private record Entry(
      BadInputException error, Set<String> definitions, Set<String> invariants, Set<String> terms) {
    String line() {
      String users =
          Stream.of(list("invariant", invariants), list("term", terms))
              .flatMap(Optional::stream)
              .collect(Collectors.joining(" and "));
      if (definitions.isEmpty()) {
        return error.getMessage() + (users.isEmpty() ? "" : " (in " + users + ")");
      }
      String where = "in the definition of " + String.join(", ", definitions);
      return error.getMessage()
          + " ("
          + where
          + (users.isEmpty() ? "" : ", needed by " + users)
          + ")";
    }

    private static Optional<String> list(String kind, Set<String> names) {
      return Optional.of(kind + (names.size() > 1 ? "s " : " ") + String.join(", ", names))
          .filter(text -> !names.isEmpty());
    }
  }

  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:null|true|false)$)\\p{L}[\\p{L}\\d_.]*");

  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Map<Side, Set<String>> skippable = new EnumMap<>(Side.class);

  /** Whether some error would stay if all the invariants that have one were skipped. */
  private boolean unskippable;

  /** Adds an error that no {@code skip} gets past. */
  void add(BadInputException error) {
    entry(error);
    unskippable = true;
  }

  void inTerm(BadInputException error, String name) {
    add(error);
    entry(error).terms().add(name);
  }

  /** {@code side} is the one under which the tract could skip it. */
  void inInvariant(BadInputException error, String name, Side side) {
    entry(error).invariants().add(name);
    skippable.computeIfAbsent(side, key -> new LinkedHashSet<>()).add(name);
  }

  void inDefinition(BadInputException error, String name) {
    Entry entry = entry(error);
    if (!name.isEmpty()) {
      entry.definitions().add(name);
    }
  }

  boolean has(BadInputException error) {
    return entries.containsKey(error.getMessage());
  }

  private Entry entry(BadInputException error) {
    return entries.computeIfAbsent(
        error.getMessage(),
        key ->
            new Entry(error, new LinkedHashSet<>(), new LinkedHashSet<>(), new LinkedHashSet<>()));
  }

  /** Throws them as one, by file and line. It ends with what {@code skip} would have to list. */
  void throwIfAny(Skips skips) {
    if (entries.isEmpty()) {
      return;
    }
    Function<Entry, Position> place =
        entry -> entry.error().position().orElse(Position.of(Path.of("")));
    Comparator<Position> inOrder =
        Comparator.comparing(Position::file)
            .thenComparingInt(Position::line)
            .thenComparingInt(Position::column);
    List<String> lines = new ArrayList<>();
    entries.values().stream()
        .sorted(Comparator.comparing(place, inOrder))
        .forEach(entry -> lines.add(entry.line()));
    if (entries.size() > 1) {
      lines.add(entries.size() + " errors in all.");
    }
    if (unskippable && !skippable.isEmpty()) {
      lines.add("Skipping does not get past every error above.");
    }
    for (Side side : skippable.keySet()) {
      String what = skippable.get(side).size() == 1 ? "the invariant" : "the invariants";
      lines.add("To go on without " + what + ", put this under '" + side.key() + "' in the tract:");
      List<String> names = Lists.concat(skips.inUse(side), skippable.get(side));
      lines.add("  skip: [" + String.join(", ", Lists.map(names, OclErrors::yaml)) + "]");
    }
    throw new BadInputException(String.join("\n", lines), Lists.map(entries.values(), place));
  }

  private static String yaml(String name) {
    return PLAIN.matcher(name).matches() ? name : "'" + name.replace("'", "''") + "'";
  }
}
