package org.tracts.diagnosis;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tracts.atl.trace.Probe;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.Finding;
import org.tracts.engine.RuleIndex;
import org.tracts.engine.TraceEntry;
import org.tracts.harness.TestOutcome;

/** Finds the suspects of a crash or a time-out: its stack, and what the stack does not show. */
final class CrashLocalizer {
  /** So many levels of helpers come before the rule that they ran for. */
  private static final int HELPERS_FIRST = 2;

  private static final Pattern RULE = Pattern.compile("^rule (\\S+) ");

  private final Map<CodeLocation, String> blamed = new LinkedHashMap<>();
  private final TestOutcome outcome;
  private final RuleIndex module;

  private CrashLocalizer(TestOutcome outcome, RuleIndex module) {
    this.outcome = outcome;
    this.module = module;
  }

  /** The lines, the likeliest first, each with the reason for its rank. */
  static Map<CodeLocation, String> rank(
      Finding finding, TestOutcome outcome, Optional<CompiledTransformation> compiled) {
    Optional<RuleIndex> rules = compiled.flatMap(CompiledTransformation::rules);
    if (rules.isEmpty() || finding.stack().isEmpty()) {
      return frames(finding.stack());
    }
    CrashLocalizer localizer = new CrashLocalizer(outcome, rules.get());
    if (finding.conflict()) {
      localizer.conflict(finding.stack());
    } else {
      localizer.stack(Lists.map(finding.stack(), rules.get()::owned), finding.message());
      localizer.helpers(finding.stack().get(0), compiled.get().probes().orElse(List.of()));
    }
    return localizer.blamed;
  }

  private static Map<CodeLocation, String> frames(List<CodeLocation> stack) {
    Map<CodeLocation, String> frames = new LinkedHashMap<>();
    for (CodeLocation site : stack) {
      frames.putIfAbsent(site, frames.isEmpty() ? "was running" : "called the one above");
    }
    return frames;
  }

  private void conflict(List<CodeLocation> rules) {
    for (int i = 0; i < rules.size(); i++) {
      blamed.put(rules.get(i), "matched the same object as " + rules.get(1 - i).rule());
    }
    for (CodeLocation rule : rules) {
      module.guards(rule.rule()).forEach(guard -> blamed.putIfAbsent(guard, "was true for it"));
    }
  }

  private void stack(List<CodeLocation> stack, String message) {
    List<CodeLocation> levels = stack.stream().distinct().toList();
    int helpers =
        (int) levels.stream().takeWhile(it -> module.lineage(it.rule()).isEmpty()).count();
    blamed.putAll(frames(levels.subList(0, Math.min(helpers, HELPERS_FIRST))));
    String inner = levels.get(0).rule();
    if (helpers < levels.size()) {
      String why =
          helpers == 0
              ? "was running"
              : helpers <= HELPERS_FIRST ? "called the one above" : "asked for " + inner;
      blamed.put(levels.get(helpers), why);
    } else {
      // A module's attribute is computed before any rule runs, for the rules that name it.
      String attribute = stack.get(stack.size() - 1).rule();
      askers(attribute).forEach(site -> blamed.putIfAbsent(site, "asks for " + attribute));
    }
    RULE.matcher(message)
        .results()
        .flatMap(named -> module.head(named.group(1)))
        .forEach(site -> blamed.putIfAbsent(site, "is the rule that the error names"));
    for (TraceEntry entry : outcome.run().trace()) {
      blamed.putIfAbsent(
          module.owned(entry.site()),
          entry.kind() == TraceEntry.Kind.MADE
              ? "made the " + entry.name() + " that does not fit"
              : "did not match the object that does not fit");
    }
    levels.forEach(site -> blamed.putIfAbsent(site, "led to the call of " + inner));
  }

  /** A helper that ran may have given the value on which the innermost line failed. */
  private void helpers(CodeLocation innermost, List<Probe> probes) {
    List<String> ran =
        outcome.run().coverage().stream().mapToObj(i -> probes.get(i).owner()).toList();
    List<String> named = Lists.map(blamed.keySet(), CodeLocation::rule);
    module.helpers(module.owned(innermost)).stream()
        .filter(helper -> ran.contains(helper.rule()) && !named.contains(helper.rule()))
        .forEach(helper -> blamed.put(helper, "is used on line " + innermost.line()));
  }

  /** One line of each rule, and first those that have an object to work on. */
  private Stream<CodeLocation> askers(String attribute) {
    List<String> busy =
        outcome.source().objects().stream()
            .map(object -> object.eClass())
            .distinct()
            .flatMap(module::inputs)
            .map(CodeLocation::rule)
            .toList();
    return Lists.groupBy(module.users(attribute), CodeLocation::rule).values().stream()
        .map(sites -> sites.get(0))
        .sorted(Comparator.comparing(site -> !busy.contains(site.rule())));
  }
}
