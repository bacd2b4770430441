package org.tracts.suite;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.tracts.input.Shard;
import org.tracts.store.Added;

/**
 * One shard's part of a suite. A job without shards has one part.
 *
 * @param outline what every shard knows. It lists the draws only of a suite that was given whole.
 * @param remarks by stratum id, the note to give if it ends unconfirmed; only release 1 wrote any
 */
public record SuitePart(Suite outline, Map<String, String> remarks, List<Work> works) {
  /**
   * Some draws of one stratum that were made together.
   *
   * @param unit its place among the works of all shards
   * @param draws the paths of those that belong to this shard, each once
   * @param filters by name, the note on each constraint that worked as a filter
   * @param undrawn how many of this shard's were left out for lack of time
   */
  public record Work(
      int unit,
      String stratum,
      List<String> draws,
      Fairness fairness,
      Map<String, String> filters,
      @Added int repaired,
      @Added int undrawn) {}

  /** Deals out the models of a suite that is known already. */
  public static SuitePart of(Suite whole, Shard shard) {
    List<Work> works = new ArrayList<>();
    long dealt = 0;
    for (Stratum stratum : whole.strata()) {
      List<String> own = new ArrayList<>();
      for (String path : new LinkedHashSet<>(stratum.draws())) {
        if (shard.owns(dealt++)) {
          own.add(path);
        }
      }
      if (!own.isEmpty()) {
        works.add(new Work(works.size(), stratum.id(), own, stratum.fairness(), Map.of(), 0, 0));
      }
    }
    return new SuitePart(whole, Map.of(), works);
  }

  /** The suite with this part's draws alone. It is a sample only if there is no other part. */
  public Suite own() {
    Set<String> own =
        works.stream().flatMap(work -> work.draws().stream()).collect(Collectors.toSet());
    Suite suite = join(List.of(this));
    return suite.with(
        suite.strata().stream()
            .map(s -> s.drawn(s.draws().stream().filter(own::contains).toList(), s.fairness()))
            .toList(),
        suite.notes());
  }

  /** The whole suite, from all its parts in any order. */
  public static Suite join(List<SuitePart> parts) {
    SuitePart first = parts.get(0);
    List<String> notes = new ArrayList<>(first.outline().notes());
    Map<String, List<Work>> byStratum = new HashMap<>();
    for (Work work :
        parts.stream()
            .flatMap(part -> part.works().stream())
            .sorted(Comparator.comparingInt(Work::unit))
            .toList()) {
      byStratum.computeIfAbsent(work.stratum(), id -> new ArrayList<>()).add(work);
      work.filters()
          .forEach(
              (name, note) -> {
                if (notes.stream().noneMatch(given -> given.startsWith(name + " "))) {
                  notes.add(note);
                }
              });
    }
    List<Stratum> strata = new ArrayList<>();
    for (Stratum outlined : first.outline().strata()) {
      List<Work> works = byStratum.get(outlined.id());
      Stratum stratum = works == null ? outlined : drawn(outlined, works);
      if (stratum.fairness() == Fairness.UNCONFIRMED && first.remarks().containsKey(stratum.id())) {
        notes.add(first.remarks().get(stratum.id()));
      }
      strata.add(stratum);
    }
    return first.outline().with(strata, notes);
  }

  /** The sampler numbers its paths so that they sort in the order drawn. */
  private static Stratum drawn(Stratum outlined, List<Work> works) {
    List<String> draws =
        outlined.draws().isEmpty()
            ? works.stream().flatMap(work -> work.draws().stream()).sorted().toList()
            : outlined.draws();
    int undrawn = works.stream().mapToInt(Work::undrawn).sum();
    return draws.isEmpty() && undrawn == 0
        ? outlined.undecided()
        : outlined
            .drawn(
                draws,
                works.stream().map(Work::fairness).reduce(outlined.fairness(), Fairness::worse))
            .plus(works.stream().mapToInt(Work::repaired).sum(), undrawn);
  }
}
