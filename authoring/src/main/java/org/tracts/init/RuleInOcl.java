package org.tracts.init;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.tracts.atl.RuleAncestry;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Variable;
import org.tracts.collect.Lists;

/**
 * A rule with one input, and all that it inherits, in OCL about one variable.
 *
 * @param premises when it fires for an object of its class
 * @param variables the OCL for each of the rule's own
 */
record RuleInOcl(
    ModuleQueries queries,
    RuleAncestry ancestry,
    EClass sourceClass,
    List<String> premises,
    Map<String, String> variables) {

  /** An output element that makes one object of the target. */
  record Element(String name, EClass type, List<Rule.Binding> bindings) {}

  /** Empty if it never fires itself, or if OCL cannot say when it does. */
  static Optional<RuleInOcl> of(ModuleQueries queries, Rule rule, String variable) {
    Optional<EClass> type = inputClass(queries, rule);
    if (rule.isAbstract() || type.isEmpty()) {
      return Optional.empty();
    }
    RuleAncestry ancestry = RuleAncestry.of(rule, queries.rules());
    AtlToOcl translator = new AtlToOcl(queries, "src::");
    Map<String, String> variables = new HashMap<>(Map.of(inputName(rule), variable));
    List<Optional<String>> premises = new ArrayList<>();
    for (Rule each : ancestry.rules()) {
      each.guard().ifPresent(guard -> premises.add(0, translator.of(guard, variables, true)));
    }
    for (Rule rival : rivals(queries, ancestry)) {
      EClass other = inputClass(queries, rival).orElse(type.get());
      if (queries.overlap(other, type.get()) && !excludes(queries, ancestry, rival)) {
        premises.add(matches(queries, rival, other, type.get(), variable).map(it -> "not " + it));
      }
    }
    if (premises.contains(Optional.empty())) {
      return Optional.empty();
    }
    List<Variable> locals = Lists.map(ancestry.variables(), RuleAncestry.Part::value);
    for (Variable local : locals) {
      translator
          .of(local.value(), variables, true)
          .ifPresent(ocl -> variables.put(local.name().text(), ocl));
    }
    return Optional.of(
        new RuleInOcl(
            queries, ancestry, type.get(), Lists.map(premises, Optional::get), variables));
  }

  private static Optional<EClass> inputClass(ModuleQueries queries, Rule rule) {
    return rule.sources().size() == 1
        ? queries.sourceClass(rule.sources().get(0).type())
        : Optional.empty();
  }

  private static String inputName(Rule rule) {
    return rule.sources().get(0).name().text();
  }

  /**
   * The rules that are offered an object first. Of those that extend one rule and that rule itself,
   * ATL tries the ones with a guard before the others, and otherwise goes in order.
   */
  private static List<Rule> rivals(ModuleQueries queries, RuleAncestry ancestry) {
    List<Rule> rivals = new ArrayList<>();
    Rule chosen = ancestry.rule();
    for (Rule parent : ancestry.rules()) {
      List<Rule> choices = new ArrayList<>(queries.children(parent));
      if (!parent.isAbstract()) {
        choices.add(parent);
      }
      choices.sort(Comparator.comparing(choice -> choice.guard().isEmpty()));
      rivals.addAll(choices.subList(0, choices.indexOf(chosen)));
      chosen = parent;
    }
    return rivals;
  }

  /** Whether one of the two has a guard that is the plain negation of the other's. */
  private static boolean excludes(ModuleQueries queries, RuleAncestry ancestry, Rule rival) {
    return rival.guard().stream()
        .anyMatch(
            theirs ->
                ancestry.rules().stream()
                    .flatMap(rule -> rule.guard().stream())
                    .anyMatch(
                        ours -> negates(queries, ours, theirs) || negates(queries, theirs, ours)));
  }

  private static boolean negates(ModuleQueries queries, Expr one, Expr other) {
    return one instanceof Expr.Call call
        && call.operation().text().equals("not")
        && queries.text(call.source()).equals(queries.text(other));
  }

  private static Optional<String> matches(
      ModuleQueries queries, Rule rule, EClass wanted, EClass known, String variable) {
    String type = "(src::" + AtlToOcl.name(queries.source(), wanted) + ")";
    boolean narrower = !wanted.isSuperTypeOf(known);
    String test = narrower ? variable + ".oclIsKindOf" + type : "true";
    if (rule.guard().isEmpty()) {
      return Optional.of(test);
    }
    String cast = narrower ? variable + ".oclAsType" + type : variable;
    return new AtlToOcl(queries, "src::")
        .of(rule.guard().get(), Map.of(inputName(rule), cast), true)
        .map(guard -> narrower ? "(" + test + " and " + guard + ")" : guard);
  }

  Rule rule() {
    return ancestry.rule();
  }

  /** The elements in order, but for those that make several objects or none of the target. */
  List<Element> elements() {
    return ancestry.targets().stream().flatMap(part -> element(part).stream()).toList();
  }

  /** The element that stands for the rule's input. */
  Optional<Element> first() {
    return ancestry.targets().stream().findFirst().flatMap(this::element);
  }

  private Optional<Element> element(RuleAncestry.Part<Rule.Target> part) {
    List<Rule.Binding> bindings = Lists.map(ancestry.bindings(part), RuleAncestry.Part::value);
    return queries
        .eClass(part.value().type())
        .filter(type -> queries.target().contains(type) && part.value().forEach().isEmpty())
        .map(type -> new Element(part.value().name().text(), type, bindings));
  }

  Optional<String> ocl(Expr expression) {
    return new AtlToOcl(queries, "src::").of(expression, variables, true);
  }

  /** By feature, what each single-valued attribute of an element's object is to be. */
  Map<String, String> attributes(Element element, String object) {
    Map<String, String> conditions = new LinkedHashMap<>();
    for (Rule.Binding binding : element.bindings()) {
      String feature = binding.feature().text();
      if (element.type().getEStructuralFeature(feature) instanceof EAttribute attribute
          && !attribute.isMany()) {
        String left = object + "." + AtlToOcl.name(feature) + " = ";
        ocl(binding.value()).ifPresent(value -> conditions.put(feature, left + value));
      }
    }
    return conditions;
  }
}
