package org.tracts.init;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.tracts.collect.Lists;
import org.tracts.precondition.LikelyInvariants;
import org.tracts.precondition.Template;
import org.tracts.tract.Tract;

/** Drafts the invariants on the source that all examples keep. */
final class InvariantDrafts {
  private static final int MOST_OF_A_KIND = 25;
  private static final String HEADER =
      """
      -- What this tract assumes of every source. 'tracts assume' appends to this file.
      -- All examples keep the drafts below, perhaps by chance. Uncomment those that every real model keeps.
      """;

  private InvariantDrafts() {}

  /** Each is commented out, and reads as OCL once it is not. Empty if there is none. */
  static Optional<String> text(Tract tract, List<String> code) {
    StringBuilder text = new StringBuilder();
    Map<String, Integer> uses = new HashMap<>();
    Lists.groupBy(LikelyInvariants.of(tract, code), Template::kind)
        .forEach(
            (kind, all) -> {
              text.append("\n-- -- ").append(heading(kind));
              text.append(
                  all.size() > MOST_OF_A_KIND
                      ? ", the first %d of %d\n".formatted(MOST_OF_A_KIND, all.size())
                      : "\n");
              for (Template one : all.subList(0, Math.min(MOST_OF_A_KIND, all.size()))) {
                String name =
                    stem(kind)
                        + one.invariant().context().getName()
                        + StringUtils.capitalize(one.subject().getName());
                int use = uses.merge(name, 1, Integer::sum);
                one.invariant()
                    .declaration(name + (use == 1 ? "" : use), tract.source().metamodel())
                    .lines()
                    .forEach(line -> text.append("-- ").append(line).append('\n'));
              }
            });
    return Optional.of(HEADER + text).filter(any -> !text.isEmpty());
  }

  private static String heading(Template.Kind kind) {
    return switch (kind) {
      case UNIQUE -> "Unique";
      case ACYCLIC -> "Without cycles";
      case NAME_REFERENCE -> "Names that refer to other names";
      default -> "Never empty";
    };
  }

  private static String stem(Template.Kind kind) {
    return switch (kind) {
      case UNIQUE -> "unique";
      case ACYCLIC -> "acyclic";
      case NAME_REFERENCE -> "known";
      default -> "present";
    };
  }
}
