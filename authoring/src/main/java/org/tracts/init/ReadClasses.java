package org.tracts.init;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Rule;
import org.tracts.collect.Lists;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;

/**
 * The concrete source classes that a module looks at. Without a module that is all.
 *
 * @param named those of which a rule matches objects, or that an expression names
 * @param all these, and those that a helper is declared on or a navigation arrives at
 */
record ReadClasses(Set<EClass> named, Set<EClass> all) {
  static ReadClasses of(ModuleQueries queries) {
    Metamodel source = queries.source();
    Set<EClass> named = new HashSet<>();
    written(queries).forEach(type -> named.addAll(source.concreteKindsOf(type)));
    if (named.isEmpty()) {
      named.addAll(source.concreteClasses());
    }
    Set<EClass> all = new HashSet<>(named);
    Stream.concat(
            queries.helpers().stream()
                .flatMap(helper -> helper.context().flatMap(queries::sourceClass).stream()),
            queries.readFeatures().stream()
                .map(EStructuralFeature::getEType)
                .filter(type -> type instanceof EClass && source.contains(type))
                .map(EClass.class::cast))
        .distinct()
        .forEach(type -> all.addAll(meant(type, source.concreteKindsOf(type), named)));
    return new ReadClasses(
        new LinkedHashSet<>(Lists.filter(source.concreteClasses(), named::contains)),
        new LinkedHashSet<>(Lists.filter(source.concreteClasses(), all::contains)));
  }

  /** The classes whose names stand in a rule's pattern or in an expression, without their kinds. */
  static List<EClass> written(ModuleQueries queries) {
    return Stream.concat(
            queries.rules().stream()
                .flatMap(rule -> rule.sources().stream())
                .map(Rule.Source::type),
            queries.expressions().stream()
                .flatMap(
                    each ->
                        each instanceof Expr.TypeLiteral literal
                            ? Stream.of(literal.type())
                            : Stream.empty()))
        .flatMap(type -> queries.sourceClass(type).stream())
        .distinct()
        .toList();
  }

  /** The stored features of all. */
  Set<EStructuralFeature> features() {
    Set<EStructuralFeature> stored = new LinkedHashSet<>();
    all.forEach(type -> stored.addAll(Features.stored(type)));
    return stored;
  }

  /** Of a wide type the module wants the kinds that it names elsewhere, if it names any. */
  private static List<EClass> meant(EClass type, List<EClass> kinds, Set<EClass> named) {
    return Collections.disjoint(kinds, named) ? kinds : Lists.filter(kinds, kind -> kind == type);
  }
}
