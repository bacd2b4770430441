package org.tracts.scope;

import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EDataType;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.OclValues;

/** Resolves each attribute's domain, from what the scope gives and what the OCL says. */
final class AttributeValues {
  /** Through how many attributes in a row a computed string is followed. */
  private static final int DEPTH = 3;

  private static final int MAX_INPUTS = 10_000;

  /** The encoder gives up on an operation with more combinations of operands. */
  private static final int MAX_PAIRS = 20_000;

  /** Room for the common values, edges and literals of a domain. */
  private static final int BESIDE_FRESH = 16;

  private record Level(EAttribute attribute, int depth) {}

  private final Metamodel metamodel;
  private final DeclaredScope declared;
  private final Comparisons comparisons;
  private final ComputedStrings computedStrings;
  private final DefaultValues defaults;
  private final LearntValues learnt;
  private final Map<Level, Map<String, Double>> computed = new HashMap<>();
  private final Map<Level, Map<Object, Double>> inputs = new HashMap<>();

  /** {@code expressions} holds the bodies of the definitions that they call. */
  AttributeValues(
      Metamodel metamodel,
      DeclaredScope declared,
      Examples examples,
      List<Expression> expressions,
      Definitions definitions,
      int objects) {
    this.metamodel = metamodel;
    this.declared = declared;
    this.comparisons = new Comparisons(expressions, definitions, declared.values());
    this.computedStrings =
        new ComputedStrings(
            expressions, definitions, attribute -> owners(attribute).findAny().isPresent());
    this.defaults = new DefaultValues(comparisons, computedStrings, objects);
    this.learnt = new LearntValues(examples, declared, defaults);
  }

  Domain of(EClass type, EAttribute attribute) {
    Domain domain = withGivenMatches(of(type, attribute, DEPTH), type, attribute);
    return !declared.learns(type, attribute) || Scope.links(type, attribute, declared).max() == 0
        ? domain
        : learnt.extend(domain, type, attribute);
  }

  /** A pattern's values are a sample of its matches, which those of the given model must join. */
  private Domain withGivenMatches(Domain domain, EClass type, EAttribute attribute) {
    if (domain.pattern().isEmpty() || declared.given().isEmpty()) {
      return domain;
    }
    Map<Object, Double> matches = new LinkedHashMap<>();
    declared.given().get().model().objects().stream()
        .filter(object -> object.eClass() == type)
        .flatMap(object -> Features.values(object, attribute).stream())
        .filter(value -> domain.admits(value) && domain.indexOf(value) < 0)
        .forEach(value -> matches.put(value, 1.0 / domain.size()));
    return matches.isEmpty() ? domain : domain.withLearnt(matches);
  }

  /** What it would take if the scope gave it neither values nor a number of them. */
  Domain unbound(EClass type, EAttribute attribute) {
    int least = Scope.multiplicity(type, attribute, declared.ignored()).min();
    return defaults.of(
        type,
        attribute,
        new Range(Math.min(least, 1), 1),
        Optional.empty(),
        computed(attribute, DEPTH));
  }

  Set<Object> literals(EAttribute attribute) {
    return comparisons.literals(attribute);
  }

  Set<Object> ofLiterals(EClass type, EAttribute attribute) {
    return defaults.ofLiterals(type, attribute);
  }

  List<String> comparedWith(EAttribute attribute) {
    return Stream.concat(
            Stream.concat(
                    comparisons.literals(attribute).stream(),
                    comparisons.borrowed(attribute).stream())
                .map(Literals::text),
            computedStrings.quotes(attribute).stream())
        .distinct()
        .sorted()
        .toList();
  }

  private Optional<Domain> given(EClass type, EAttribute attribute) {
    return ClassFeature.nearest(declared.values().keySet(), type, attribute)
        .map(declared.values()::get);
  }

  private Domain of(EClass type, EAttribute attribute, int depth) {
    Range entries = Scope.links(type, attribute, declared);
    Optional<Domain> given = given(type, attribute);
    Optional<TextPattern> pattern = given.flatMap(Domain::pattern);
    Domain domain;
    if (given.isPresent() && pattern.isEmpty()) {
      domain = given.get();
    } else {
      domain = defaults.of(type, attribute, entries, pattern, computed(attribute, depth));
      domain = pattern.isPresent() ? domain.within(given.get()) : domain;
    }
    EDataType argument = Features.dataType(type, attribute);
    if (argument != attribute.getEAttributeType()) {
      // EMF stores such a value as the erased type, which cannot store an enumeration's literal.
      domain =
          domain.filter(
              value ->
                  value == null || argument.isInstance(value) && value instanceof Serializable);
    }
    return attribute.isMany()
        ? domain
        : domain.filter(value -> entries.contains(value == null ? 0 : 1));
  }

  private Map<String, Double> computed(EAttribute attribute, int depth) {
    Level level = new Level(attribute, depth);
    if (depth > 0 && !computed.containsKey(level)) {
      Map<String, Double> all =
          computedStrings.values(
              attribute,
              input -> inputs(input, depth - 1),
              other -> lends(other, attribute),
              defaults.enough());
      computed.put(level, computedStrings.isJoined(attribute) ? likeliest(all, attribute) : all);
    }
    return computed.getOrDefault(level, Map.of());
  }

  /** As many new ones as leave the solver able to join the attribute to another. */
  private Map<String, Double> likeliest(Map<String, Double> all, EAttribute attribute) {
    int usual = defaults.enough() + BESIDE_FRESH;
    if (all.size() <= usual) {
      return all;
    }
    Set<Object> own = inputs(attribute, 0).keySet();
    Map<String, Double> kept = new LinkedHashMap<>(all);
    all.keySet().stream()
        .filter(text -> !own.contains(text))
        .sorted(Comparator.comparing(all::get).reversed())
        .skip(Math.max(usual, MAX_PAIRS / usual - usual))
        .forEach(kept::remove);
    return kept;
  }

  /** Attributes that are compared share their other default values anyway. */
  private boolean lends(EAttribute lender, EAttribute borrower) {
    EDataType type = lender.getEAttributeType();
    // In "path = name or path = parent.path + name", a name need not look like a path.
    boolean isPart = computedStrings.isJoined(lender) && computedStrings.isJoined(borrower);
    return !computedStrings.quotes(lender).isEmpty() && !isPart
        || type != borrower.getEAttributeType() && defaults.parser(type).facets().isSchemaType()
        || owners(lender)
            .anyMatch(owner -> given(owner, lender).flatMap(Domain::pattern).isPresent());
  }

  private Stream<EClass> owners(EAttribute attribute) {
    EClass declaring = attribute.getEContainingClass();
    return declaring == null
        ? Stream.empty()
        : metamodel.concreteKindsOf(declaring).stream()
            .filter(type -> Features.isStored(type, attribute));
  }

  /** Its values on all classes, as OCL has them. */
  private Map<Object, Double> inputs(EAttribute attribute, int depth) {
    Level level = new Level(attribute, depth);
    if (!inputs.containsKey(level)) {
      Map<Object, Double> all = new LinkedHashMap<>();
      for (Domain domain :
          owners(attribute).map(type -> of(type, attribute, depth)).distinct().toList()) {
        IntStream.range(0, Math.min(domain.size(), MAX_INPUTS))
            .filter(i -> domain.value(i) != null)
            .forEach(i -> all.merge(OclValues.of(domain.value(i)), domain.share(i), Double::sum));
      }
      inputs.put(level, all);
    }
    return inputs.get(level);
  }
}
