package org.tracts.atl;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Variable;

/** A rule and its ancestors, nearest first: tells what the rule inherits. */
public record RuleAncestry(List<Rule> rules) {

  /** A part of a rule, with the rule in whose text it stands. */
  public record Part<T>(Rule owner, T value) {}

  /** That of a rule in a module that compiles. */
  public static RuleAncestry of(Rule rule, List<Rule> module) {
    return rule.parent()
        .flatMap(
            parent ->
                module.stream().filter(it -> it.name().text().equals(parent.text())).findFirst())
        .map(parent -> of(parent, module).extendedBy(rule))
        .orElseGet(() -> new RuleAncestry(List.of(rule)));
  }

  public Rule rule() {
    return rules.get(0);
  }

  public Rule root() {
    return rules.get(rules.size() - 1);
  }

  RuleAncestry extendedBy(Rule child) {
    return new RuleAncestry(Stream.concat(Stream.of(child), rules.stream()).toList());
  }

  public List<Part<Variable>> variables() {
    return merge(rules, rule -> rule.variables().stream(), Variable::name);
  }

  /** The variables that an ancestor knows, and that a rule below it declares again. */
  Stream<String> overriddenVariables(Rule ancestor) {
    if (ancestor == rule()) {
      return Stream.of();
    }
    Set<String> known = variableNames(from(ancestor).stream()).collect(Collectors.toSet());
    return variableNames(rules.stream().takeWhile(rule -> rule != ancestor))
        .filter(known::contains);
  }

  private static Stream<String> variableNames(Stream<Rule> rules) {
    return rules.flatMap(rule -> rule.variables().stream()).map(variable -> variable.name().text());
  }

  public List<Part<Rule.Target>> targets() {
    return merge(rules, rule -> rule.targets().stream(), Rule.Target::name);
  }

  /** ATL's compiler gives an element no bindings at all if an ancestor has no {@code to}. */
  boolean losesBindings(Part<Rule.Target> target) {
    return from(target.owner()).stream()
        .anyMatch(rule -> rule.targets().isEmpty() && rule.drop().isEmpty());
  }

  public List<Part<Rule.Binding>> bindings(Part<Rule.Target> target) {
    return merge(
        from(target.owner()),
        rule -> sameNamed(rule, target).flatMap(t -> t.bindings().stream()),
        Rule.Binding::feature);
  }

  /** Reverse bindings add up, the ancestors' first. */
  List<Part<Expr>> reverseBindings(Part<Rule.Target> target) {
    List<Part<Expr>> parts = new ArrayList<>();
    for (Rule rule : from(target.owner())) {
      Stream<Expr> own = sameNamed(rule, target).flatMap(t -> t.reverseBindings().stream());
      parts.addAll(0, own.map(e -> new Part<>(rule, e)).toList());
    }
    return parts;
  }

  private List<Rule> from(Rule owner) {
    return rules.stream().dropWhile(rule -> rule != owner).toList();
  }

  private static Stream<Rule.Target> sameNamed(Rule rule, Part<Rule.Target> target) {
    return rule.targets().stream()
        .filter(other -> other.name().text().equals(target.value().name().text()));
  }

  /** A rule's own parts come first, and hide the inherited parts of the same name. */
  private static <T> List<Part<T>> merge(
      List<Rule> rules, Function<Rule, Stream<T>> parts, Function<T, Name> name) {
    List<Part<T>> merged = new ArrayList<>();
    for (Rule rule : rules) {
      Set<String> hidden =
          merged.stream().map(part -> name.apply(part.value()).text()).collect(Collectors.toSet());
      parts
          .apply(rule)
          .filter(part -> !hidden.contains(name.apply(part).text()))
          .forEach(part -> merged.add(new Part<>(rule, part)));
    }
    return merged;
  }
}
