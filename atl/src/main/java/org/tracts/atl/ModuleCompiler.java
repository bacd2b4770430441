package org.tracts.atl;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.diagnostic.InvalidAtlException;

/** Compiles a module: its helpers, then each rule with those that extend it. */
final class ModuleCompiler {
  private static final int MOST_ANCESTORS = 64;
  private static final int MOST_RULE_TEXT = 8 * 1024 * 1024;

  private final Compilation compilation;
  private final List<Rule> rules;
  private final Map<String, List<Rule>> children;
  private final Map<Rule, RuleBody> bodies = new IdentityHashMap<>();
  private final List<MatchedRule> matched = new ArrayList<>();
  private long ruleText;

  ModuleCompiler(Compilation compilation) {
    this.compilation = compilation;
    rules = compilation.module.rules();
    children =
        rules.stream()
            .filter(rule -> rule.parent().isPresent())
            .collect(
                Collectors.groupingBy(
                    rule -> rule.parent().get().text(), HashMap::new, Collectors.toList()));
  }

  ModuleCode compile(List<Unit> libraries) {
    new ModuleValidator(compilation, compilation.module, compilation.diagnostics).check(libraries);
    List<Helper> helpers = helpers(compilation.module, libraries);
    if (compilation.dialect == AtlDialect.EMFTVM) {
      new EmftvmCheck(compilation).checkOverloading(helpers);
    }
    List<Consumer<Execution>> attributes = new HelperCompiler(compilation).compile(helpers);
    rules.stream().filter(rule -> rule.parent().isEmpty()).forEach(this::root);
    Set<String> names = rules.stream().map(rule -> rule.name().text()).collect(Collectors.toSet());
    rules.stream()
        .filter(rule -> !bodies.containsKey(rule))
        .forEach(rule -> reportOrphan(rule, names));
    compilation.lint.finish();
    List<RuleBody> applied =
        rules.stream().filter(rule -> rule.kind() == Rule.Kind.MATCHED).map(bodies::get).toList();
    return new ModuleCode(
        compilation.module,
        compilation.dialect,
        attributes,
        first(Rule.Kind.ENTRYPOINT),
        matched,
        applied,
        first(Rule.Kind.ENDPOINT));
  }

  static List<Helper> helpers(Unit module, List<Unit> libraries) {
    return Stream.concat(inLoadOrder(libraries), Stream.of(module))
        .flatMap(unit -> unit.helpers().stream())
        .toList();
  }

  /** EMFVM loads libraries in the hash order of their names, and the last helper of a name wins. */
  private static Stream<Unit> inLoadOrder(List<Unit> libraries) {
    Map<String, List<Unit>> byName = new HashMap<>();
    libraries.forEach(
        library ->
            byName.merge(
                library.name().text(),
                List.of(library),
                (a, b) -> Stream.concat(a.stream(), b.stream()).toList()));
    return byName.values().stream().flatMap(List::stream);
  }

  private void root(Rule rule) {
    RuleAncestry ancestry = new RuleAncestry(List.of(rule));
    RuleCompiler compiler = new RuleCompiler(compilation, ancestry);
    RuleTree tree = tree(ancestry, compiler);
    if (rule.kind() == Rule.Kind.MATCHED) {
      matched.add(new MatchedRule(tree, compiler.extents()));
    } else if (rule.kind().isLazy()) {
      compilation.declareOnModule(
          rule.name(), rule.sources().size(), new LazyRule(tree, compilation.dialect));
      if (tree.choices().isEmpty() && rule.guard().isPresent()) {
        compilation.diagnostics.warning(
            rule.guard().get().span(), "ATL ignores the guard of a lazy rule that no rule extends");
      }
    } else {
      compilation.declareOnModule(
          rule.name(), rule.parameters().size(), new CalledRule(tree.body()));
      compilation.declaredNames.calledRules.add(rule.name().text());
    }
  }

  private RuleTree tree(RuleAncestry ancestry, RuleCompiler compiler) {
    Rule rule = ancestry.rule();
    // A rule is compiled with all that it inherits, so a small file can ask for a lot of work.
    ruleText +=
        ancestry.rules().stream().mapToInt(part -> part.span().end() - part.span().start()).sum();
    if (ruleText > MOST_RULE_TEXT) {
      throw new InvalidAtlException(
          rule.name().span(),
          "with what they inherit, the rules are larger than the limit of 8 MiB");
    }
    RuleTree.Test guard = compiler.guard();
    RuleBody body = compiler.body();
    bodies.put(rule, body);
    List<Optional<RuleTree>> choices = new ArrayList<>();
    // Removed, so that rules which wrongly share a name do not each take the same children.
    for (Rule child :
        Objects.requireNonNullElse(children.remove(rule.name().text()), List.<Rule>of())) {
      if (canExtend(child, ancestry)) {
        RuleAncestry longer = ancestry.extendedBy(child);
        choices.add(Optional.of(tree(longer, new RuleCompiler(compilation, longer))));
      }
    }
    if (rule.kind().isLazy()
        && body.elements().isEmpty()
        && (choices.isEmpty() || !rule.isAbstract())) {
      compilation.diagnostics.error(
          rule.name().span(),
          "Eclipse ATL does not compile a lazy rule without 'to'; make it a called rule");
    }
    if (choices.isEmpty() && rule.isAbstract() && rule.kind() == Rule.Kind.MATCHED) {
      compilation.diagnostics.warning(
          rule.name().span(),
          "no rule extends this abstract rule, so ATL fails on whatever it matches");
    } else if (!choices.isEmpty() && !rule.isAbstract()) {
      choices.add(Optional.empty());
    }
    // Rules with a guard are tried before those without, and otherwise as declared.
    choices.sort(
        Comparator.comparing(
            choice -> choice.map(tree -> tree.body().rule()).orElse(rule).guard().isEmpty()));
    return new RuleTree(body, compiler.types(), guard, choices);
  }

  private static boolean canExtend(Rule child, RuleAncestry ancestry) {
    Rule parent = ancestry.rule();
    return !parent.sources().isEmpty()
        && parent.kind().isLazy() == child.kind().isLazy()
        && ancestry.rules().size() <= MOST_ANCESTORS;
  }

  private void reportOrphan(Rule rule, Set<String> names) {
    Name parent = rule.parent().orElseThrow();
    if (!names.contains(parent.text())) {
      compilation.diagnostics.error(parent, "unknown rule '" + parent.text() + "'", names.stream());
    } else {
      compilation.diagnostics.error(
          parent.span(),
          "rule %s cannot extend %s: its ancestors must be all matched or all lazy like itself, at most %s, and without a cycle"
              .formatted(rule.name().text(), parent.text(), MOST_ANCESTORS));
    }
  }

  private Optional<Invocable> first(Rule.Kind kind) {
    return rules.stream()
        .filter(rule -> rule.kind() == kind)
        .findFirst()
        .map(rule -> new CalledRule(bodies.get(rule)));
  }
}
