package org.tracts.scope;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.input.BadInputException;
import org.tracts.input.Digest;
import org.tracts.input.Limit;
import org.tracts.model.Facets;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;

/** The bounds on the source models of a tract, with every default filled in. */
public final class Scope {
  private static final int DEFAULT_TOTAL = 30;
  private static final int DEFAULT_OBJECTS = 3;
  private static final int EXTRA_VALUES = 3;

  /** Larger examples do not raise the default total further, since a run has a thousand draws. */
  private static final int LARGEST_LEARNT = 1_000;

  private final Metamodel metamodel;
  private final DeclaredScope declared;

  /** With the keys that a search has lifted, each of which still hides those of superclasses. */
  private final DeclaredScope written;

  private final Definitions definitions;
  private final AttributeValues resolver;
  private final String oclDigest;
  private final List<CountBound> roots;
  private final List<CountBound> sums;
  private final Examples examples;
  private final List<Expression> expressions;
  private final Map<EClass, Range> objects = new LinkedHashMap<>();

  /** The default bounds that a solver needs, as it has a variable for each possible object. */
  private final Map<EClass, Range> classBounds;

  private final Map<ClassFeature, Domain> values;
  private final Range total;
  private final Map<EClass, List<FeatureBounds>> features = new ConcurrentHashMap<>();

  /** A stored feature with its number of entries, and with its values; null for a reference. */
  record FeatureBounds(EStructuralFeature feature, Range entries, Domain values) {}

  /** {@code expressions} is all the OCL of the tract, whose literals become default values. */
  public Scope(
      Metamodel metamodel,
      DeclaredScope declared,
      Examples examples,
      List<Expression> expressions,
      Definitions definitions) {
    this.examples = examples;
    this.expressions = expressions;
    this.classBounds = new LinkedHashMap<>();
    this.values = new LinkedHashMap<>();
    this.metamodel = metamodel;
    this.declared = declared;
    this.written = declared;
    this.definitions = definitions;
    this.roots = DefaultRoots.of(metamodel, declared, examples);
    this.sums = sumsOf(declared, metamodel);
    this.total = resolveCounts();
    classBounds
        .keySet()
        .forEach(
            type ->
                objects.put(
                    type, declared.objects().getOrDefault(type, new Range(0, total.max()))));
    List<Expression> reached = definitions.reachable(expressions);
    this.oclDigest = Digest.of(reached.stream().map(Expression::words).sorted().toList());
    this.resolver =
        new AttributeValues(metamodel, declared, examples, reached, definitions, total.max());
    for (EClass type : classes()) {
      for (EStructuralFeature feature : Features.stored(type)) {
        if (feature instanceof EAttribute attribute) {
          values.put(new ClassFeature(type, attribute), resolver.of(type, attribute));
        }
      }
    }
  }

  private Scope(Scope whole, Range total, Function<EClass, Range> bounds) {
    this(whole, whole.declared, whole.roots, total, bounds);
  }

  /** The values of another scope, under other bounds. */
  Scope(
      Scope whole,
      DeclaredScope declared,
      List<CountBound> roots,
      Range total,
      Function<EClass, Range> bounds) {
    metamodel = whole.metamodel;
    this.declared = declared;
    written = whole.written;
    definitions = whole.definitions;
    resolver = whole.resolver;
    oclDigest = whole.oclDigest;
    this.roots = roots;
    sums = sumsOf(declared, metamodel);
    examples = whole.examples;
    expressions = whole.expressions;
    classBounds = whole.classBounds;
    values = whole.values;
    this.total = total;
    classBounds.keySet().forEach(type -> objects.put(type, bounds.apply(type)));
  }

  /** The same with a default bound on each class, so that a solver can list all its strata. */
  public Scope withClassBounds() {
    return new Scope(this, total, classBounds::get);
  }

  /** The scope of uniform draws and of enumeration: with class bounds, and with nothing learnt. */
  public Scope uniform() {
    if (declared.given().isPresent()) {
      throw new BadInputException(
          declared.given().get().position(),
          "only the generative population can complete a given model");
    }
    Scope plain =
        examples.isEmpty()
            ? this
            : new Scope(metamodel, declared, Examples.NONE, expressions, definitions);
    Limit.SOLVED_OBJECTS.check(plain.total.max(), declared.position());
    return plain.withClassBounds();
  }

  /**
   * The part of this scope that a solver is asked about: the models of these sizes, with at most
   * the default bound on each class, or {@code each} if that is more.
   */
  public Scope part(Range sizes, int each) {
    return part(sizes, type -> each);
  }

  /** The same with a number for each class. */
  public Scope part(Range sizes, ToIntFunction<EClass> each) {
    return new Scope(
        this,
        sizes,
        type -> {
          int most =
              Math.min(
                  sizes.max(),
                  Math.min(
                      objects(type).max(),
                      Math.max(each.applyAsInt(type), classBounds.get(type).max())));
          return new Range(Math.min(objects(type).min(), most), most);
        });
  }

  private Range resolveCounts() {
    List<EClass> classes = metamodel.concreteClasses();
    int fallback = Math.max(DEFAULT_OBJECTS, DEFAULT_TOTAL / Math.max(1, classes.size()));
    MandatoryClosure.Needs needs = new MandatoryClosure.Needs(metamodel, declared, roots, fallback);
    Map<EClass, Integer> named = new LinkedHashMap<>();
    declared
        .roots()
        .forEach(
            (type, range) ->
                named.put(type, range.max() == Range.UNBOUNDED ? range.min() : range.max()));
    declared.objects().forEach((type, range) -> named.put(type, range.max()));
    List<Map<EClass, Integer>> closures =
        new ArrayList<>(List.of(MandatoryClosure.around(named, needs)));
    classes.stream()
        .filter(type -> !named.containsKey(type))
        .forEach(type -> closures.add(MandatoryClosure.around(Map.of(type, 1), needs)));
    for (EClass type : classes) {
      int max =
          closures.stream()
              .mapToInt(closure -> closure.getOrDefault(type, 0))
              .reduce(fallback, Math::max);
      for (CountBound sum : sums) {
        max = sum.classes().contains(type) ? Math.max(max, sum.range().max()) : max;
      }
      classBounds.put(type, declared.objects().getOrDefault(type, new Range(0, max)));
    }
    int needed =
        closures.stream()
            .mapToInt(b -> b.values().stream().mapToInt(n -> n).sum())
            .reduce(DEFAULT_TOTAL, Math::max);
    int learnt =
        examples.models().stream()
            .mapToInt(model -> model.objects().size() * 6 / 5)
            .reduce(0, Math::max);
    int largest =
        Math.max(
            needed + given().map(model -> model.objects().size()).orElse(0),
            Math.min(learnt, LARGEST_LEARNT));
    int least = DefaultRoots.areDocuments(roots, metamodel, declared) ? 2 : 1;
    Range range = declared.total().orElse(new Range(least, largest));
    Limit.OBJECTS.check(range.max(), declared.position());
    // One class is usually the root, with a single object.
    if (declared.total().isPresent()
        && (range.max() > DEFAULT_TOTAL || range.min() > fallback * (classes.size() - 1))) {
      int share = (range.max() + classes.size() - 1) / Math.max(1, classes.size() - 1);
      classBounds.replaceAll(
          (type, own) ->
              declared.objects().containsKey(type)
                  ? own
                  : new Range(0, Math.max(own.max(), share)));
    }
    return range;
  }

  private static List<CountBound> sumsOf(DeclaredScope declared, Metamodel metamodel) {
    Map<EClass, Range> abstracts = new LinkedHashMap<>(declared.objects());
    abstracts.keySet().removeIf(Metamodel::isConcrete);
    return bounds("scope.objects.", abstracts, metamodel);
  }

  static List<CountBound> bounds(String prefix, Map<EClass, Range> ranges, Metamodel metamodel) {
    return ranges.entrySet().stream()
        .map(
            entry ->
                new CountBound(
                    prefix + metamodel.name(entry.getKey()),
                    Metamodel.isConcrete(entry.getKey())
                        ? List.of(entry.getKey())
                        : metamodel.concreteKindsOf(entry.getKey()),
                    entry.getValue()))
        .toList();
  }

  /** They give the values that a model stores and that are not drawn. */
  public Definitions definitions() {
    return definitions;
  }

  public Metamodel metamodel() {
    return metamodel;
  }

  public Examples examples() {
    return examples;
  }

  /** The partial model that every model contains. */
  public Optional<Model> given() {
    return declared.given().map(GivenObjects::model);
  }

  /** How often a class is drawn, relative to the others. */
  public double share(EClass type) {
    return declared.shares().getOrDefault(type, 1.0);
  }

  public DeclaredScope declared() {
    return declared;
  }

  /** The concrete classes, in the metamodel's order. */
  public List<EClass> classes() {
    return List.copyOf(objects.keySet());
  }

  /** How many direct instances a concrete class has. */
  public Range objects(EClass type) {
    return objects.get(type);
  }

  /** The key under which a tract gives, or would give, that bound. */
  public String objectsKey(EClass type) {
    return "scope.objects." + metamodel.name(type);
  }

  /** The bounds on abstract classes. */
  public List<CountBound> sums() {
    return sums;
  }

  public Range total() {
    return total;
  }

  /** The bounds on objects without a container. A class in none of them has no such objects. */
  public List<CountBound> roots() {
    return roots;
  }

  public List<ClassFeature> acyclic() {
    return declared.acyclic();
  }

  /** The values of a stored attribute on a concrete class; none if no such object can exist. */
  public Domain values(EClass type, EAttribute attribute) {
    return values.get(new ClassFeature(type, attribute));
  }

  /** Whether, on some class, the attribute has default values that are only a few of its type's. */
  public boolean hasSampleValues(EAttribute attribute) {
    return values.keySet().stream()
        .anyMatch(
            member ->
                member.feature() == attribute
                    && valuesKey(member.type(), attribute).isEmpty()
                    && hasFewOfItsValues(member.type(), attribute));
  }

  /** Whether the attribute's type has more values than any scope lists. */
  public boolean hasFewOfItsValues(EClass type, EAttribute attribute) {
    EDataType kind = Features.dataType(type, attribute);
    return !(kind instanceof EEnum) && DataTypeSamples.allOf(new Facets(kind)).isEmpty();
  }

  /**
   * The attributes, as {@code Class.attribute}, to which no draw can give a value, since none of
   * their type is known that a model file can hold. Those that the tract keeps empty are left out.
   */
  public List<String> valueless() {
    return values.entrySet().stream()
        .filter(entry -> entry.getValue().isBlank())
        .map(Map.Entry::getKey)
        .filter(
            member ->
                objects(member.type()).max() > 0
                    && links(member.type(), member.feature()).max() > 0
                    && valuesKey(member.type(), (EAttribute) member.feature()).isEmpty())
        .map(member -> ClassFeature.of(member.feature()).name(metamodel))
        .distinct()
        .toList();
  }

  /** Of the words of all the OCL that default values follow. */
  public String oclDigest() {
    return oclDigest;
  }

  /** Whether the attribute's values follow the OCL: they are default ones, or a pattern's. */
  public boolean followsOcl(EClass type, EAttribute attribute) {
    return valuesKey(type, attribute).isEmpty() || values(type, attribute).pattern().isPresent();
  }

  /** The literals, given values and formulas that the OCL holds the attribute against, as text. */
  public List<String> comparedWith(EAttribute attribute) {
    return resolver.comparedWith(attribute);
  }

  /** Those of its values that stand for such literals and given values, or lie next to one. */
  public synchronized List<Object> literalValues(EClass type, EAttribute attribute) {
    return resolver.ofLiterals(type, attribute).stream()
        .filter(value -> values(type, attribute).indexOf(value) >= 0)
        .toList();
  }

  /** The key under which a tract gives these values, if it does. */
  public Optional<String> valuesKey(EClass type, EAttribute attribute) {
    return writtenValuesKey(type, attribute, declared.values()::containsKey);
  }

  /** The same, if the member that it names passes a test, whether or not a search has lifted it. */
  Optional<String> writtenValuesKey(
      EClass type, EAttribute attribute, Predicate<ClassFeature> test) {
    return ClassFeature.nearest(written.values().keySet(), type, attribute)
        .filter(test)
        .map(m -> "scope.values." + m.name(metamodel));
  }

  /** The given values and then the default ones: what the attribute could be without its bound. */
  public synchronized Domain widerValues(EClass type, EAttribute attribute) {
    Domain given = values(type, attribute);
    Domain others = resolver.unbound(type, attribute);
    Map<Object, Double> all = new LinkedHashMap<>();
    if (given.first().isPresent() && given.size() > 1_000) {
      LongSummaryStatistics ends = new LongSummaryStatistics();
      LongStream.of(given.first().getAsLong(), given.first().getAsLong() + given.size())
          .forEach(ends::accept);
      resolver.literals(attribute).stream()
          .filter(Long.class::isInstance)
          .forEach(n -> ends.accept((Long) n));
      long size = ends.getMax() - ends.getMin() + 3;
      return size > 0 && size <= Limit.VALUES.max()
          ? Domain.span(Features.dataType(type, attribute), ends.getMin() - 1, (int) size)
          : given;
    }
    for (Domain domain : List.of(given, others)) {
      IntStream.range(0, domain.size()).forEach(i -> all.put(domain.value(i), 1.0));
    }
    return Domain.of(Features.dataType(type, attribute), all, 0);
  }

  /** Every number from {@code -reach} to {@code reach}, if the attribute holds such integers. */
  public static Optional<Domain> integers(EClass type, EAttribute attribute, int reach) {
    EDataType kind = Features.dataType(type, attribute);
    return Literals.isNumeric(kind)
            && !Literals.isReal(kind)
            && Literals.parse(kind, String.valueOf(reach)).isPresent()
            && Literals.parse(kind, String.valueOf(-reach)).isPresent()
        ? Optional.of(Domain.span(kind, -reach, 2 * reach + 1))
        : Optional.empty();
  }

  /** How many entries the metamodel allows the feature on one object. */
  public Range multiplicity(EClass type, EStructuralFeature feature) {
    return multiplicity(type, feature, declared.ignored());
  }

  static Range multiplicity(EClass type, EStructuralFeature feature, List<ClassFeature> ignored) {
    int upper = feature.getUpperBound();
    return new Range(
        ignored.stream().anyMatch(member -> member.covers(type, feature))
            ? 0
            : feature.getLowerBound(),
        !feature.isMany() ? 1 : upper < 0 ? Range.UNBOUNDED : upper);
  }

  List<FeatureBounds> features(EClass type) {
    List<FeatureBounds> known = features.get(type);
    return known != null
        ? known
        : features.computeIfAbsent(
            type,
            key ->
                Features.stored(type).stream()
                    .map(
                        feature ->
                            new FeatureBounds(
                                feature,
                                links(type, feature),
                                values.get(new ClassFeature(type, feature))))
                    .toList());
  }

  /** How many entries the metamodel and the scope together allow. */
  public Range links(EClass type, EStructuralFeature feature) {
    return links(multiplicity(type, feature), feature, declaredLinks(type, feature));
  }

  /** The bound that the tract gives these entries, if it does. */
  public Optional<Range> declaredLinks(EClass type, EStructuralFeature feature) {
    return ClassFeature.nearest(written.links().keySet(), type, feature).map(declared.links()::get);
  }

  static Range links(EClass type, EStructuralFeature feature, DeclaredScope declared) {
    return links(
        multiplicity(type, feature, declared.ignored()),
        feature,
        ClassFeature.nearest(declared.links().keySet(), type, feature).map(declared.links()::get));
  }

  private static Range links(Range allowed, EStructuralFeature feature, Optional<Range> given) {
    Range fallback =
        feature instanceof EAttribute ? new Range(0, allowed.min() + EXTRA_VALUES) : Range.ANY;
    return allowed.within(given.orElse(fallback));
  }

  /** The key under which a tract gives, or would give, the bound on these entries. */
  public String linksKey(EClass type, EStructuralFeature feature) {
    return "scope.links."
        + ClassFeature.nearest(written.links().keySet(), type, feature)
            .orElse(ClassFeature.of(feature))
            .name(metamodel);
  }
}
