package org.tracts.engine.atl;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.RuleAncestry;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.TypeName;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.RuleIndex;

/** Looks up bindings, guards and helpers in an ATL module's syntax tree. */
record AtlRuleIndex(AtlProgram program) implements RuleIndex {
  /** An output element, and the rule in whose text it stands. */
  private record Element(Rule rule, Rule.Target target) {
    Stream<CodeLocation> bindings(EStructuralFeature feature) {
      return target.bindings().stream()
          .filter(binding -> binding.feature().text().equals(feature.getName()))
          .map(binding -> location(rule, binding.span()));
    }
  }

  @Override
  public Stream<CodeLocation> bindings(CodeLocation creation, EStructuralFeature feature) {
    // A rule's own binding hides those that it would inherit.
    return inherited(creation, feature).stream()
        .filter(element -> element.bindings(feature).findAny().isPresent())
        .limit(1)
        .flatMap(element -> element.bindings(feature));
  }

  /**
   * A binding belongs in the most general rule whose class has the feature, unless the other rules
   * that extend that one each bind it for themselves.
   */
  @Override
  public List<CodeLocation> elements(CodeLocation creation, EStructuralFeature feature) {
    List<Element> able = inherited(creation, feature);
    List<Element> shared =
        new ArrayList<>(Lists.filter(able, element -> !isBoundBelow(element, feature)));
    Collections.reverse(shared);
    return Lists.map(
        Lists.union(shared, able), element -> location(element.rule(), element.target().span()));
  }

  private boolean isBoundBelow(Element general, EStructuralFeature feature) {
    return rules().stream()
        .filter(rule -> ancestry(rule.name().text()).contains(general.rule()))
        .flatMap(AtlRuleIndex::elementsOf)
        .filter(element -> element.target().name().text().equals(general.target().name().text()))
        .anyMatch(element -> element.bindings(feature).findAny().isPresent());
  }

  /** The element at a location and its namesakes in the ancestors, if they have the feature. */
  private List<Element> inherited(CodeLocation creation, EStructuralFeature feature) {
    List<Element> all =
        ancestry(creation.rule()).stream().flatMap(AtlRuleIndex::elementsOf).toList();
    List<String> names =
        all.stream()
            .filter(element -> element.target().span().line() == creation.line())
            .map(element -> element.target().name().text())
            .toList();
    return all.stream()
        .filter(element -> names.contains(element.target().name().text()))
        .filter(
            element ->
                element.bindings(feature).findAny().isPresent()
                    || eClass(element.target().type())
                        .anyMatch(type -> type.getEStructuralFeature(feature.getName()) != null))
        .toList();
  }

  private static Stream<Element> elementsOf(Rule rule) {
    return rule.targets().stream().map(target -> new Element(rule, target));
  }

  @Override
  public List<CodeLocation> guards(String rule) {
    return ancestry(rule).stream()
        .flatMap(each -> each.guard().stream().map(guard -> location(each, guard.span())))
        .toList();
  }

  @Override
  public List<String> lineage(String rule) {
    return Lists.map(ancestry(rule), each -> each.name().text());
  }

  @Override
  public boolean isMatched(String rule) {
    return rule(rule).filter(found -> found.kind() == Rule.Kind.MATCHED).isPresent();
  }

  @Override
  public Stream<CodeLocation> head(String rule) {
    return rule(rule).stream()
        .map(
            found ->
                location(
                    found,
                    found.sources().isEmpty()
                        ? found.name().span()
                        : found.sources().get(0).span()));
  }

  @Override
  public Stream<CodeLocation> inputs(EClass type) {
    Map<CodeLocation, Integer> depths = new LinkedHashMap<>();
    for (Rule rule : rules()) {
      for (Rule.Source input : rule.sources()) {
        eClass(input.type())
            .filter(admitted -> admitted.isSuperTypeOf(type))
            .forEach(it -> depths.put(location(rule, input.span()), it.getEAllSuperTypes().size()));
      }
    }
    return depths.keySet().stream().sorted(Comparator.comparing(input -> -depths.get(input)));
  }

  @Override
  public Stream<CodeLocation> outputs(EClass type) {
    return rules().stream()
        .flatMap(AtlRuleIndex::elementsOf)
        .filter(element -> eClass(element.target().type()).anyMatch(type::isSuperTypeOf))
        .map(element -> location(element.rule(), element.target().span()));
  }

  @Override
  public List<CodeLocation> helpers(CodeLocation location) {
    List<Expr> code =
        new ArrayList<>(
            Stream.concat(
                    rule(location.rule()).stream().flatMap(rule -> rule.expressions().stream()),
                    program.helpers().stream()
                        .filter(helper -> helper.name().text().equals(location.rule()))
                        .map(Helper::body))
                .filter(expression -> covers(expression.span(), location))
                .toList());
    List<Helper> found = new ArrayList<>();
    for (int i = 0; i < code.size(); i++) {
      List<String> named = names(code.get(i)).map(Name::text).toList();
      for (Helper helper : program.helpers()) {
        if (named.contains(helper.name().text()) && found.stream().noneMatch(it -> it == helper)) {
          found.add(helper);
          code.add(helper.body());
        }
      }
    }
    return Lists.map(
        found, helper -> LoadedAtl.location(helper.name().text(), helper.body().span()));
  }

  @Override
  public List<CodeLocation> users(String routine) {
    List<String> leading = new ArrayList<>(List.of(routine));
    Set<String> seen = new HashSet<>(leading);
    List<CodeLocation> users = new ArrayList<>();
    for (int i = 0; i < leading.size(); i++) {
      String wanted = leading.get(i);
      for (Rule rule : rules()) {
        rule.expressions().stream()
            .flatMap(AtlRuleIndex::names)
            .filter(name -> name.text().equals(wanted))
            .forEach(name -> users.add(location(rule, name.span())));
      }
      for (Helper helper : program.helpers()) {
        if (names(helper.body()).anyMatch(name -> name.text().equals(wanted))
            && seen.add(helper.name().text())) {
          leading.add(helper.name().text());
        }
      }
    }
    return users;
  }

  /** The properties and operations that an expression names. */
  private static Stream<Name> names(Expr expression) {
    return expression.descendants().stream()
        .flatMap(
            part ->
                part instanceof Expr.Navigation navigation
                    ? Stream.of(navigation.property())
                    : part instanceof Expr.Call call ? Stream.of(call.operation()) : Stream.of());
  }

  @Override
  public CodeLocation owned(CodeLocation location) {
    if (program.helpers().stream()
        .anyMatch(it -> it.name().text().equals(location.rule()) && covers(it.span(), location))) {
      return location;
    }
    return rules().stream()
        .filter(rule -> covers(rule.span(), location))
        .map(rule -> new CodeLocation(rule.name().text(), location.file(), location.line()))
        .min(Comparator.comparing(owner -> !owner.equals(location)))
        .orElse(location);
  }

  private static boolean covers(Span span, CodeLocation location) {
    return span.line() <= location.line()
        && location.line() <= span.endLine()
        && new File(span.file()).getName().equals(location.file());
  }

  private Stream<EClass> eClass(TypeName type) {
    return type instanceof TypeName.OfModel named
        ? Stream.ofNullable(program.metamodels().get(named.metamodel().text()))
            .flatMap(metamodel -> metamodel.find(named.name().text()).stream())
            .filter(EClass.class::isInstance)
            .map(EClass.class::cast)
        : Stream.empty();
  }

  private List<Rule> ancestry(String name) {
    return rule(name).map(rule -> RuleAncestry.of(rule, rules()).rules()).orElse(List.of());
  }

  private List<Rule> rules() {
    return program.module().rules();
  }

  private Optional<Rule> rule(String name) {
    return rules().stream().filter(rule -> rule.name().text().equals(name)).findFirst();
  }

  private static CodeLocation location(Rule rule, Span span) {
    return LoadedAtl.location(rule.name().text(), span);
  }
}
