package org.tracts.atl;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.tracts.atl.model.AtlModels;

/**
 * Offers every combination of source objects to a rule that extends no other.
 *
 * @param extents the candidates for each element of {@code from}
 */
record MatchedRule(RuleTree tree, List<Function<AtlModels, Set<Object>>> extents) {

  void match(Execution run) {
    List<Set<Object>> candidates =
        extents.stream().map(extent -> extent.apply(run.models())).toList();
    run.stack.run(
        tree.body().rule().name(), () -> combine(run, candidates, new Object[extents.size()], 0));
  }

  private void combine(Execution run, List<Set<Object>> candidates, Object[] sources, int next) {
    if (next < sources.length) {
      for (Object candidate : candidates.get(next)) {
        CallStack.checkInterrupt();
        run.recorder.budget.spend(1);
        sources[next] = candidate;
        combine(run, candidates, sources, next + 1);
      }
    } else if (tree.guard().holds(run, sources)) {
      tree.select(run, sources)
          .ifPresent(
              rule -> run.links.addMatch(rule.create(run, Arrays.copyOf(sources, sources.length))));
    }
  }
}
