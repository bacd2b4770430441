package org.tracts.init;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Rule;
import org.tracts.counts.CountSpace;
import org.tracts.model.Features;
import org.tracts.scope.ClassFeature;
import org.tracts.scope.CountBound;
import org.tracts.scope.Literals;
import org.tracts.scope.Range;

/** Proposes the entries of a scope, by the names that a tract file gives them. */
record ScopeHints(ModuleQueries queries) {
  private static final Set<String> COMPARING =
      Set.of("=", "<>", "<", "<=", ">", ">=", "includes", "excludes", "startsWith", "endsWith");
  private static final int OTHER_VALUES = 3;
  private static final int OTHER_IDS = 30;
  private static final int SMALL_MODEL = 12;

  /**
   * The default roots, made explicit. Of a cycle of containment it takes one that needs no
   * container.
   */
  Map<String, String> roots() {
    Map<String, String> roots = new LinkedHashMap<>();
    for (CountBound quota : queries.tract().scope().roots()) {
      quota.classes().stream()
          .filter(type -> containers(type).isEmpty())
          .findFirst()
          .ifPresent(type -> roots.put(queries.source().name(type), quota.range().toString()));
    }
    return roots;
  }

  /** A bound that keeps the first run short; none if the models are small already. */
  Optional<Range> total() {
    Range totals = new CountSpace(queries.tract().scope()).totals();
    int most = Math.max(SMALL_MODEL, 2 * totals.min());
    return Optional.of(new Range(1, most)).filter(range -> most < totals.max());
  }

  /** The mandatory containers of the classes that have several, and so could have no object. */
  List<String> ignored() {
    return queries.source().concreteClasses().stream()
        .map(ScopeHints::containers)
        .filter(containers -> containers.size() > 1)
        .flatMap(List::stream)
        .distinct()
        .map(this::name)
        .toList();
  }

  private static List<EReference> containers(EClass type) {
    return type.getEAllReferences().stream()
        .filter(back -> back.isContainer() && back.isRequired() && Features.isStored(type, back))
        .toList();
  }

  /** For each attribute that is compared with literals: those, and some others. Null is a value. */
  Map<String, List<String>> values() {
    Map<EAttribute, Set<String>> compared = new LinkedHashMap<>();
    for (Expr expression : queries.expressions()) {
      if (expression instanceof Expr.Call call && COMPARING.contains(call.operation().text())) {
        List<String> literals = call.children().stream().flatMap(ScopeHints::literals).toList();
        for (EStructuralFeature feature :
            call.children().stream()
                .flatMap(operand -> queries.features(operand).stream())
                .toList()) {
          if (feature instanceof EAttribute attribute
              && !(attribute.getEType() instanceof EEnum)
              && !literals.isEmpty()) {
            compared.computeIfAbsent(attribute, key -> new LinkedHashSet<>()).addAll(literals);
          }
        }
      }
    }
    Map<String, List<String>> values = new LinkedHashMap<>();
    compared.forEach(
        (attribute, literals) -> {
          if (literals.stream()
              .anyMatch(text -> Literals.parse(attribute.getEAttributeType(), text).isPresent())) {
            values.put(name(attribute), values(attribute, literals));
          }
        });
    return values;
  }

  private static List<String> values(EAttribute attribute, Set<String> literals) {
    boolean text = Literals.javaClass(attribute.getEAttributeType()) == String.class;
    Stream<String> others =
        IntStream.rangeClosed(1, attribute.isID() ? OTHER_IDS : OTHER_VALUES)
            .mapToObj(i -> text ? "v" + i : String.valueOf(i - 1));
    Map<Object, String> distinct = new LinkedHashMap<>();
    Stream.concat(literals.stream(), others)
        .forEach(
            value ->
                Literals.parse(attribute.getEAttributeType(), value)
                    .ifPresent(parsed -> distinct.putIfAbsent(parsed, value)));
    List<String> values = new ArrayList<>(distinct.values());
    if (!attribute.isRequired() && !attribute.isMany() && attribute.getDefaultValue() == null) {
      values.add(null);
    }
    return values;
  }

  /** A number comes with its neighbours. */
  private static Stream<String> literals(Expr expression) {
    if (expression instanceof Expr.StringLiteral literal) {
      return Stream.of(literal.value());
    } else if (expression instanceof Expr.CollectionLiteral all) {
      return all.children().stream().flatMap(ScopeHints::literals);
    }
    return ModuleQueries.number(expression).stream()
        .flatMap(
            number ->
                Stream.of(number.subtract(BigDecimal.ONE), number, number.add(BigDecimal.ONE)))
        .map(BigDecimal::toPlainString);
  }

  /** The references that a helper or a lazy or called rule follows on the way to calling itself. */
  List<String> acyclic() {
    Map<String, List<Expr>> bodies = new LinkedHashMap<>();
    Function<Name, List<Expr>> bodyOf =
        name -> bodies.computeIfAbsent(name.text(), key -> new ArrayList<>());
    queries.helpers().forEach(one -> bodyOf.apply(one.name()).addAll(one.body().descendants()));
    queries.rules().stream()
        .filter(rule -> rule.kind() == Rule.Kind.LAZY || rule.kind() == Rule.Kind.CALLED)
        .forEach(rule -> bodyOf.apply(rule.name()).addAll(ModuleQueries.expressions(rule)));
    List<Expr> followed = new ArrayList<>();
    bodies.forEach(
        (name, body) ->
            body.stream()
                .filter(call -> reaches(callee(call), name, bodies, new HashSet<>()))
                .forEach(call -> follow(call, body, followed)));
    return followed.stream()
        .flatMap(expression -> queries.features(expression).stream())
        .filter(feature -> feature instanceof EReference reference && mayLoop(reference))
        .distinct()
        .map(this::name)
        .toList();
  }

  private static String callee(Expr expression) {
    return expression instanceof Expr.Call call
        ? call.operation().text()
        : expression instanceof Expr.Navigation navigation ? navigation.property().text() : "";
  }

  private static boolean reaches(
      String from, String to, Map<String, List<Expr>> bodies, Set<String> seen) {
    return from.equals(to)
        || seen.add(from)
            && bodies.getOrDefault(from, List.of()).stream()
                .anyMatch(call -> reaches(callee(call), to, bodies, seen));
  }

  /** Adds the parts of an expression, and those of what its variables range over. */
  private static void follow(Expr expression, List<Expr> body, List<Expr> followed) {
    for (Expr part : expression.descendants()) {
      if (followed.contains(part)) {
        continue;
      }
      followed.add(part);
      if (part instanceof Expr.Reference variable) {
        body.stream()
            .filter(binder -> binds(binder, variable.name()))
            .forEach(binder -> follow(binder.children().get(0), body, followed));
      }
    }
  }

  private static boolean binds(Expr expression, String variable) {
    List<Name> names =
        expression instanceof Expr.Loop loop
            ? loop.iterators()
            : expression instanceof Expr.Iterate fold
                ? fold.iterators()
                : expression instanceof Expr.Let let ? List.of(let.variable().name()) : List.of();
    return names.stream().anyMatch(name -> name.text().equals(variable));
  }

  /**
   * Containment has no cycle anyway, and a mandatory or mutual reference may be unable to avoid
   * one.
   */
  private boolean mayLoop(EReference reference) {
    EClass owner = reference.getEContainingClass();
    List<EClass> targets = queries.source().concreteKindsOf(reference.getEReferenceType());
    return !reference.isContainment()
        && !reference.isContainer()
        && reference.getEOpposite() != reference
        && targets.stream().anyMatch(owner::isSuperTypeOf)
        && !(reference.isRequired() && targets.stream().allMatch(owner::isSuperTypeOf));
  }

  private String name(EStructuralFeature feature) {
    return ClassFeature.of(feature).name(queries.source());
  }
}
