package org.tracts.search.symbolic;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.eclipse.emf.ecore.EClass;
import org.tracts.atl.ast.Rule;
import org.tracts.collect.Lists;

/**
 * Conditions on the matched rules together. They guide the search for models, and prove nothing.
 */
record RuleConditions(PathExplorer explorer) {
  /** For each two rules whose classes allow it, the condition that both match one object. */
  List<ReachCondition> overlaps() {
    List<Rule> rules = Lists.filter(simpleRules(), rule -> !rule.isNoDefault());
    List<ReachCondition> overlaps = new ArrayList<>();
    for (int i = 0; i < rules.size(); i++) {
      Symbol all = extent(rules.get(i));
      Symbol object = explorer.translator.element(all);
      ReachCondition first =
          matching(
              rules.get(i),
              object,
              ReachCondition.START.deciding(Logic.member(object, all), () -> ""));
      for (Rule second : rules.subList(i + 1, rules.size())) {
        Set<EClass> classes = extent(second).sort.classes();
        if (!Collections.disjoint(classes, all.sort.classes())) {
          overlaps.add(
              matching(second, object, first.deciding(Logic.kind(object, classes), () -> "")));
        }
      }
    }
    return overlaps;
  }

  /** That no guard crashes on any object, and then that no binding does, as far as is known. */
  List<Symbol> crashFree() {
    Symbol guards = Symbol.TRUE;
    Symbol bindings = Symbol.TRUE;
    for (Rule rule : simpleRules()) {
      Symbol all = extent(rule);
      Symbol each = explorer.translator.element(all);
      Bindings scope = Bindings.NONE.with(rule.sources().get(0).name().text(), each);
      Symbol guard =
          rule.guard().map(test -> explorer.translator.translate(test, scope)).orElse(Symbol.TRUE);
      Symbol bound =
          rule.targets().stream()
              .flatMap(target -> target.bindings().stream())
              .map(
                  binding ->
                      Logic.safeThroughout(explorer.translator.translate(binding.value(), scope)))
              .reduce(Symbol.TRUE, Logic::and);
      guards = Logic.and(guards, forAll(all, each, Logic.safeThroughout(guard)));
      bindings = Logic.and(bindings, forAll(all, each, Logic.implies(Logic.isTrue(guard), bound)));
    }
    return List.of(guards, bindings);
  }

  private static Symbol forAll(Symbol all, Symbol each, Symbol holds) {
    return holds.equals(Symbol.TRUE)
        ? holds
        : Logic.not(Logic.notEmpty(Operations.select(all, each, Logic.not(holds))));
  }

  /** The matched rules that are offered single objects of the source model. */
  List<Rule> simpleRules() {
    return Lists.filter(
        explorer.matchedRoots(),
        rule -> rule.sources().size() == 1 && explorer.extent(rule.sources().get(0)).isPresent());
  }

  /** The objects that one of those is offered. */
  Symbol extent(Rule rule) {
    return explorer.extent(rule.sources().get(0)).orElseThrow();
  }

  /** The condition that one of those matches an object, which may be of any class. */
  Symbol matches(Rule rule, Symbol object) {
    Set<EClass> classes = extent(rule).sort.classes();
    if (Collections.disjoint(classes, object.sort.classes())) {
      return Symbol.FALSE;
    }
    Bindings scope = Bindings.NONE.with(rule.sources().get(0).name().text(), object);
    return Logic.and(
        Logic.kind(object, classes),
        rule.guard()
            .map(guard -> Logic.isTrue(explorer.translator.translate(guard, scope)))
            .orElse(Symbol.TRUE));
  }

  private ReachCondition matching(Rule rule, Symbol object, ReachCondition path) {
    Bindings scope = Bindings.NONE.with(rule.sources().get(0).name().text(), object);
    return rule.guard()
        .map(
            guard ->
                explorer.deciding(guard, explorer.translator.translate(guard, scope), true, path))
        .orElse(path);
  }
}
