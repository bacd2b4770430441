package org.tracts.diagnosis;

import java.io.File;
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
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.ast.Unit;
import org.tracts.engine.CodeLocation;

/** Finds in an ATL module what a trace cannot show, because it gave no object and no value. */
final class ModuleText {
  private final Unit module;
  private final List<Unit> units;

  ModuleText(AtlProgram program) {
    module = program.module();
    units = Stream.concat(Stream.of(module), program.libraries().stream()).toList();
  }

  Stream<String> texts(String file) {
    return units.stream().filter(unit -> name(unit.file()).equals(file)).map(Unit::text);
  }

  /** The bindings of a feature in the output element at a site, inherited ones included. */
  Stream<CodeLocation> bindings(CodeLocation creation, EStructuralFeature feature) {
    List<Rule> lineage =
        Stream.iterate(
                rule(creation.rule()),
                Optional::isPresent,
                rule -> rule.get().parent().flatMap(parent -> rule(parent.text())))
            .map(Optional::get)
            .toList();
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
                    .map(binding -> site(rule.name().text(), binding.span())));
  }

  /** The guards of the matched rules for objects of a class. */
  Stream<CodeLocation> guards(EClass type) {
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
        .map(rule -> site(rule.name().text(), rule.guard().get().span()));
  }

  /** The helpers that the binding or guard at a site names. */
  Stream<CodeLocation> helpers(CodeLocation site) {
    String text =
        module.rules().stream()
            .flatMap(
                rule ->
                    Stream.concat(
                        rule.guard().map(Expr::span).stream(),
                        rule.targets().stream()
                            .flatMap(element -> element.bindings().stream())
                            .map(Rule.Binding::span)))
            .filter(span -> span.line() == site.line() && name(span.file()).equals(site.file()))
            .map(span -> module.text().substring(span.start(), span.end()))
            .collect(Collectors.joining(" "));
    return units.stream()
        .flatMap(unit -> unit.helpers().stream())
        .filter(
            helper ->
                Pattern.compile("\\.\\s*" + Pattern.quote(helper.name().text()) + "\\b")
                    .matcher(text)
                    .find())
        .map(helper -> site(helper.name().text(), helper.body().span()));
  }

  /** The site under the name of the rule whose text holds it, which may be a parent rule. */
  CodeLocation owned(CodeLocation site) {
    return module.rules().stream()
        .filter(rule -> name(rule.span().file()).equals(site.file()))
        .filter(rule -> rule.span().line() <= site.line() && site.line() <= rule.span().endLine())
        .map(rule -> new CodeLocation(rule.name().text(), site.file(), site.line()))
        .min(Comparator.comparing(owner -> !owner.equals(site)))
        .orElse(site);
  }

  private Optional<Rule> rule(String name) {
    return module.rules().stream().filter(rule -> rule.name().text().equals(name)).findFirst();
  }

  private static CodeLocation site(String rule, Span span) {
    return new CodeLocation(rule, name(span.file()), span.line());
  }

  private static String name(String file) {
    return new File(file).getName();
  }
}
