package org.tracts.engine.atl;

import java.io.File;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.ast.Unit;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.RuleIndex;

/** Looks up bindings, guards and helpers in an ATL module's syntax tree. */
record AtlRuleIndex(Unit module, List<Unit> units) implements RuleIndex {

  @Override
  public Stream<CodeLocation> bindings(CodeLocation creation, EStructuralFeature feature) {
    List<Rule> lineage = new ArrayList<>();
    for (Optional<Rule> next = rule(creation.rule()); next.isPresent(); ) {
      lineage.add(next.get());
      next = next.get().parent().flatMap(parent -> rule(parent.text()));
    }
    Set<String> elements =
        lineage.stream()
            .flatMap(rule -> rule.targets().stream())
            .filter(element -> element.span().line() == creation.line())
            .map(element -> element.name().text())
            .collect(Collectors.toSet());
    return lineage.stream()
        .flatMap(
            rule ->
                rule.targets().stream()
                    .filter(element -> elements.contains(element.name().text()))
                    .flatMap(element -> element.bindings().stream())
                    .filter(binding -> binding.feature().text().equals(feature.getName()))
                    .map(binding -> LoadedAtl.location(rule.name().text(), binding.span())));
  }

  @Override
  public Stream<CodeLocation> guards(EClass type) {
    Set<String> kinds = new HashSet<>(Lists.map(type.getEAllSuperTypes(), EClass::getName));
    kinds.add(type.getName());
    Predicate<TypeName> matches =
        name ->
            name instanceof TypeName.OfModel of
                && kinds.contains(of.name().text().replaceFirst(".*::", ""));
    return module.rules().stream()
        .filter(rule -> rule.kind() == Rule.Kind.MATCHED && rule.guard().isPresent())
        .filter(rule -> rule.sources().stream().anyMatch(source -> matches.test(source.type())))
        .map(rule -> LoadedAtl.location(rule.name().text(), rule.guard().get().span()));
  }

  @Override
  public Stream<CodeLocation> helpers(CodeLocation location) {
    List<Span> spans = new ArrayList<>();
    for (Rule rule : module.rules()) {
      rule.guard().ifPresent(guard -> spans.add(guard.span()));
      rule.targets().forEach(element -> element.bindings().forEach(one -> spans.add(one.span())));
    }
    String text =
        spans.stream()
            .filter(
                span -> span.line() == location.line() && name(span.file()).equals(location.file()))
            .map(span -> module.text().substring(span.start(), span.end()))
            .collect(Collectors.joining(" "));
    Predicate<String> isCalled =
        name -> Pattern.compile("\\.\\s*" + Pattern.quote(name) + "\\b").matcher(text).find();
    return units.stream()
        .flatMap(unit -> unit.helpers().stream())
        .filter(helper -> isCalled.test(helper.name().text()))
        .map(helper -> LoadedAtl.location(helper.name().text(), helper.body().span()));
  }

  @Override
  public CodeLocation owned(CodeLocation location) {
    return module.rules().stream()
        .filter(rule -> name(rule.span().file()).equals(location.file()))
        .filter(
            rule ->
                rule.span().line() <= location.line() && location.line() <= rule.span().endLine())
        .map(rule -> new CodeLocation(rule.name().text(), location.file(), location.line()))
        .min(Comparator.comparing(owner -> !owner.equals(location)))
        .orElse(location);
  }

  private Optional<Rule> rule(String name) {
    return module.rules().stream().filter(rule -> rule.name().text().equals(name)).findFirst();
  }

  private static String name(String file) {
    return new File(file).getName();
  }
}
