package org.tracts.strata;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.ocl.ecore.CallExp;
import org.eclipse.ocl.ecore.CollectionRange;
import org.eclipse.ocl.ecore.CollectionType;
import org.eclipse.ocl.ecore.IntegerLiteralExp;
import org.eclipse.ocl.ecore.IterateExp;
import org.eclipse.ocl.ecore.IteratorExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.tracts.graph.Reachability;
import org.tracts.model.Features;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Invariant;
import org.tracts.scope.ClassFeature;
import org.tracts.scope.Range;
import org.tracts.scope.Scope;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;
import org.tracts.universe.StructureEncoder;

/**
 * What a model might need in order to meet the items of a conflict, judged from the numbers in
 * them. Where that is more than the solver was offered, its proof may rest on a bound that it has
 * not named.
 */
final class ConflictDemands {
  private static final Set<String> COUNTING = Set.of("size", "count", "sum", "at", "indexOf");
  private static final Set<String> COMPARING = Set.of("=", "<>", "<", ">", "<=", ">=");

  /** The solver is offered the values that these tell apart. */
  private static final Set<String> PLAIN = Set.of("oclIsUndefined", "oclIsInvalid", "oclAsSet");

  private static final long HUGE = 1L << 30;

  private final Scope scope;
  private final Collection<String> conflict;
  private final List<OCLExpression<EClassifier>> nodes;
  private final List<Long> bins;

  /** The features whose multiplicity or {@code scope.links} is in the conflict. */
  private final List<ClassFeature> bounded;

  ConflictDemands(Tract tract, List<TermValue> stratum, Collection<String> conflict) {
    this.scope = tract.scope();
    this.conflict = conflict;
    List<Integer> terms = ConflictExplainer.termsIn(conflict, tract, stratum);
    nodes =
        Stream.concat(
                tract.source().all().stream()
                    .filter(invariant -> conflict.contains(invariant.name()))
                    .map(Invariant::body),
                terms.stream().map(i -> tract.terms().get(i).expression()))
            .flatMap(start -> tract.definitions().reachable(start).stream())
            .distinct()
            .flatMap(expression -> Expression.nodes(expression.tree()).stream())
            .toList();
    bins =
        terms.stream()
            .map(stratum::get)
            .filter(value -> value instanceof TermValue.Bin && value.rank() > 0)
            .map(TermValue::rank)
            .toList();
    bounded = members().filter(this::isBounded).toList();
  }

  private boolean isBounded(ClassFeature member) {
    return conflict.contains(StructureEncoder.multiplicity(scope, member.type(), member.feature()))
        || conflict.contains(scope.linksKey(member.type(), member.feature()));
  }

  private Stream<ClassFeature> members() {
    return scope.classes().stream()
        .flatMap(
            type -> Features.stored(type).stream().map(feature -> new ClassFeature(type, feature)));
  }

  /** How many objects of one class, or values in one list, might be needed. */
  long entries() {
    Map<Object, Long> largest = new HashMap<>();
    boolean indirect = false;
    for (OCLExpression<EClassifier> count :
        nodes.stream().filter(ConflictDemands::counts).toList()) {
      Optional<Long> compared = comparedWith(count);
      compared.ifPresent(number -> largest.merge(count.toString(), number, Math::max));
      indirect |=
          compared.isEmpty() && (count.eContainer() instanceof OCLExpression || bins.isEmpty());
    }
    for (ClassFeature member : bounded) {
      largest.merge(
          member.feature(), (long) scope.links(member.type(), member.feature()).min(), Math::max);
    }
    Stream.concat(
            scope.classes().stream()
                .filter(type -> conflict.contains(scope.objectsKey(type)))
                .map(scope::objects),
            Stream.of(scope.total()).filter(total -> conflict.contains("scope.total")))
        .forEach(range -> largest.put(range, (long) range.min()));
    boolean ranges = nodes.stream().anyMatch(node -> node.eContainer() instanceof CollectionRange);
    return Math.max(
        product(Stream.concat(largest.values().stream(), bins.stream())),
        indirect || ranges ? product(Stream.concat(literals(nodes), leastValues())) : 0);
  }

  /** The classes whose objects are counted, and those without which there can be no more. */
  Set<EClass> counted() {
    Set<EClass> found = new LinkedHashSet<>();
    boolean ranges = nodes.stream().anyMatch(node -> node.eContainer() instanceof CollectionRange);
    Stream<EClassifier> types =
        (ranges
                ? nodes.stream()
                : nodes.stream().filter(ConflictDemands::counts).flatMap(ConflictDemands::sources))
            .map(OCLExpression::getType)
            .filter(CollectionType.class::isInstance)
            .map(type -> ((CollectionType) type).getElementType());
    Stream.concat(types, bounded.stream().map(member -> member.feature().getEType()))
        .filter(EClass.class::isInstance)
        .forEach(type -> found.addAll(scope.metamodel().concreteKindsOf((EClass) type)));
    bounded.forEach(member -> found.add(member.type()));
    found.addAll(Reachability.from(found, this::scarceContainers));
    // The bound on roots already counts all the objects of a class that nothing can contain.
    scope.roots().stream()
        .filter(bound -> conflict.contains(bound.name()) && bound.range().max() < Range.UNBOUNDED)
        .flatMap(bound -> bound.classes().stream())
        .filter(type -> places(type).isEmpty())
        .forEach(found::remove);
    return found;
  }

  private List<ClassFeature> places(EClass part) {
    return scope.classes().stream()
        .flatMap(
            whole ->
                whole.getEAllContainments().stream()
                    .filter(place -> Features.mayLink(whole, place, part))
                    .map(place -> new ClassFeature(whole, place)))
        .toList();
  }

  /** The classes that can contain this one, unless one of them has room for any number. */
  private Stream<EClass> scarceContainers(EClass part) {
    List<ClassFeature> places = places(part);
    return places.stream().allMatch(place -> !place.feature().isMany() || bounded.contains(place))
        ? places.stream().map(ClassFeature::type)
        : Stream.empty();
  }

  /** The many-valued attributes whose values are counted, or must be many. */
  List<ClassFeature> lists() {
    return read(nodes.stream().filter(ConflictDemands::counts).flatMap(ConflictDemands::sources))
        .filter(member -> member.feature() instanceof EAttribute && member.feature().isMany())
        .toList();
  }

  /** The references that may list an object twice, which the solver's models never do. */
  List<ClassFeature> repeatable() {
    return Stream.concat(read(nodes.stream()), bounded.stream())
        .filter(member -> member.feature() instanceof EReference link && Features.mayRepeat(link))
        .toList();
  }

  /** The attributes with given values that are computed with, so that any value might do. */
  List<ClassFeature> computedWith() {
    return read(nodes.stream().filter(ConflictDemands::isComputedWith))
        .filter(
            member ->
                member.feature() instanceof EAttribute attribute
                    && scope.hasFewOfItsValues(member.type(), attribute)
                    && scope.valuesKey(member.type(), attribute).isPresent())
        .toList();
  }

  /** How far from zero such a value might have to be, if it is an integer. */
  long reach() {
    return 2
        * product(Stream.of(literals(nodes), leastValues(), bins.stream()).flatMap(all -> all));
  }

  private Stream<ClassFeature> read(Stream<OCLExpression<EClassifier>> among) {
    List<ETypedElement> read = among.map(Definitions::member).filter(Objects::nonNull).toList();
    return read.isEmpty() ? Stream.empty() : members().filter(one -> read.contains(one.feature()));
  }

  private static Stream<Long> literals(List<? extends EObject> among) {
    return among.stream()
        .filter(IntegerLiteralExp.class::isInstance)
        .map(node -> ((IntegerLiteralExp) node).getLongSymbol())
        .filter(Objects::nonNull);
  }

  /** The first value of each attribute that the conflict keeps to its given values. */
  private Stream<Long> leastValues() {
    return read(nodes.stream())
        .filter(
            member ->
                member.feature() instanceof EAttribute attribute
                    && scope.valuesKey(member.type(), attribute).stream()
                        .anyMatch(conflict::contains))
        .map(member -> scope.values(member.type(), (EAttribute) member.feature()))
        .filter(domain -> domain.size() > 0 && domain.value(0) instanceof Number)
        .map(domain -> ((Number) domain.value(0)).longValue());
  }

  /** No sum or product of the numbers is greater. */
  private static long product(Stream<Long> numbers) {
    long[] all = numbers.mapToLong(number -> Math.min(Math.abs(number), HUGE)).toArray();
    return Math.max(
        LongStream.of(all).sum(),
        LongStream.of(all).reduce(1, (so, far) -> Math.min(so * Math.max(1, far), HUGE)));
  }

  private static boolean counts(OCLExpression<EClassifier> node) {
    return (node instanceof IterateExp || COUNTING.contains(Definitions.operationName(node)))
        && ((CallExp) node).getSource().getType() instanceof CollectionType;
  }

  private static Stream<OCLExpression<EClassifier>> sources(OCLExpression<EClassifier> count) {
    return Expression.nodes(((CallExp) count).getSource()).stream();
  }

  private static Optional<Long> comparedWith(OCLExpression<EClassifier> count) {
    return !COMPARING.contains(Definitions.operationName(count.eContainer()))
            || Definitions.operationName(count).equals("at")
        ? Optional.empty()
        : literals(count.eContainer().eContents()).findFirst();
  }

  private static boolean isComputedWith(OCLExpression<EClassifier> node) {
    EObject user = node.eContainer();
    while (user instanceof IteratorExp loop && loop.getName().equals("collect")) {
      user = user.eContainer();
    }
    String operation = Definitions.operationName(user);
    boolean ofList =
        user instanceof CallExp call
            && call.getSource() != null
            && call.getSource().getType() instanceof CollectionType;
    return ofList
        ? operation.equals("sum")
        : !operation.isEmpty() && !COMPARING.contains(operation) && !PLAIN.contains(operation);
  }
}
