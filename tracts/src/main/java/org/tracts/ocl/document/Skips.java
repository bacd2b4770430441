package org.tracts.ocl.document;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.tracts.input.BadInputException;
import org.tracts.input.Setting;
import org.tracts.input.Spelling;
import org.tracts.ocl.Side;

/** The invariants that a tract lists under {@code skip}, and those of its OCL that these name. */
final class Skips {
  private final Map<Side, List<Setting>> listed = new EnumMap<>(Side.class);
  private final Map<Side, Set<String>> known = new EnumMap<>(Side.class);
  private final Map<Side, Set<String>> spellings = new EnumMap<>(Side.class);
  private final Map<Side, Set<String>> entries = new EnumMap<>(Side.class);
  private final Map<Side, Set<String>> skipped = new EnumMap<>(Side.class);

  Skips() {
    for (Side side : Side.values()) {
      listed.put(side, List.of());
      Stream.of(known, spellings, entries, skipped)
          .forEach(map -> map.put(side, new LinkedHashSet<>()));
    }
  }

  void list(Side side, List<Setting> names) {
    listed.put(side, names);
    names.forEach(name -> entries.get(side).add(name.string()));
  }

  boolean isEmpty() {
    return listed.values().stream().allMatch(List::isEmpty);
  }

  /**
   * Makes an invariant known, and tells whether it is skipped.
   *
   * @param name the one that verdicts use
   * @param aliases others that the user may give, which several invariants may share
   */
  boolean covers(Side side, String name, String... aliases) {
    List<String> all = Stream.concat(Stream.of(name), Stream.of(aliases)).toList();
    known.get(side).add(name);
    spellings.get(side).addAll(all);
    boolean covered = all.stream().anyMatch(entries.get(side)::contains);
    if (covered) {
      skipped.get(side).add(name);
    }
    return covered;
  }

  List<String> skipped(Side side) {
    return List.copyOf(skipped.get(side));
  }

  /** The entries that name some invariant. */
  List<String> inUse(Side side) {
    return entries.get(side).stream().filter(spellings.get(side)::contains).toList();
  }

  /** An error for each entry that names none. */
  List<BadInputException> unknown() {
    List<BadInputException> errors = new ArrayList<>();
    for (Side side : Side.values()) {
      Side other = side == Side.SOURCE ? Side.TARGET : Side.SOURCE;
      for (Setting entry : listed.get(side)) {
        String name = entry.string();
        if (!spellings.get(side).contains(name)) {
          String hint =
              spellings.get(other).contains(name)
                  ? "; list it under " + other.key() + ".skip"
                  : Spelling.hint(name, known.get(side));
          errors.add(
              entry.error("the " + side.key() + " has no invariant '" + name + "' to skip" + hint));
        }
      }
    }
    return errors;
  }
}
