package org.tracts.engine.atl;

import java.io.File;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.ast.Unit;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.RuleIndex;

/** Looks up bindings, guards and helpers in an ATL module's syntax tree. */
final class AtlRuleIndex implements RuleIndex {
  private final Unit module;
  private final List<Unit> units;

  AtlRuleIndex(AtlProgram program) {
    module = program.module();
    units = program.units();
  }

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
    Set<String> kinds =
        Stream.concat(Stream.of(type), type.getEAllSuperTypes().stream())
            .map(EClass::getName)
            .collect(Collectors.toSet());
    return module.rules().stream()
        .filter(rule -> rule.kind() == Rule.Kind.MATCHED && rule.guard().isPresent())
        .filter(
            rule ->
                rule.sources().stream()
                    .anyMatch(
                        source ->
                            source.type() instanceof TypeName.OfModel of
                                && kinds.contains(of.name().text().replaceFirst(".*::", ""))))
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
    return units.stream()
        .flatMap(unit -> unit.helpers().stream())
        .filter(
            helper ->
                Pattern.compile("\\.\\s*" + Pattern.quote(helper.name().text()) + "\\b")
                    .matcher(text)
                    .find())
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
