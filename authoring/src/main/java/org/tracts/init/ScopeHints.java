package org.tracts.init;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Rule;
import org.tracts.collect.Lists;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.scope.ClassFeature;
import org.tracts.scope.Range;

/** Proposes the entries of a scope, by the names that a tract file gives them. */
final class ScopeHints {
  /** Without examples, a model has room for so many of each class that the module reads. */
  private static final int OBJECTS_PER_CLASS = 3;

  /** A thousand models of this size are drawn and transformed in seconds. */
  private static final int QUICK_MODEL = 100;

  private static final int LARGEST_MODEL = 1_000;
  private static final String RARE = "0.1";

  private final ModuleQueries queries;
  private final ReadClasses read;
  private final List<Model> examples;
  private final RootHints roots;
  private final IgnoreHints ignored;

  ScopeHints(ModuleQueries queries, ReadClasses read, List<Model> examples) {
    this.queries = queries;
    this.read = read;
    this.examples = examples;
    ContainmentGraph graph = new ContainmentGraph(queries.source());
    roots = new RootHints(queries, graph, read, examples);
    ignored = new IgnoreHints(queries.tract(), graph, roots, read.all(), examples);
  }

  /**
   * A built-in metamodel has its own default roots, sizes and shares, which need no lifted bound.
   */
  private boolean isBuiltIn() {
    return queries.source().builtIn().isPresent();
  }

  Map<String, String> roots() {
    return isBuiltIn() ? Map.of() : named(roots.roots());
  }

  Map<String, String> objects() {
    return isBuiltIn() ? Map.of() : named(roots.unnested());
  }

  /** The classes that the module names and a built-in metamodel's default scope leaves out. */
  Map<String, String> added() {
    Map<EClass, Range> added = new LinkedHashMap<>();
    ReadClasses.written(queries).stream()
        .filter(type -> isBuiltIn() && Metamodel.isConcrete(type))
        .filter(type -> queries.tract().scope().objects(type).max() == 0)
        .forEach(type -> added.put(type, new Range(0, total().max())));
    return named(added);
  }

  private Map<String, String> named(Map<EClass, Range> counts) {
    Map<String, String> named = new LinkedHashMap<>();
    counts.forEach((type, range) -> named.put(queries.source().name(type), range.toString()));
    return named;
  }

  /** Room for the largest example of each input and a fifth more, and for any one class. */
  Range total() {
    if (isBuiltIn() && examples.isEmpty()) {
      return queries.tract().scope().total();
    }
    int wanted = Math.min(QUICK_MODEL, OBJECTS_PER_CLASS * read.all().size());
    if (!examples.isEmpty()) {
      int largest = queries.inputClasses().stream().mapToInt(this::largestExample).sum();
      wanted = Math.min(LARGEST_MODEL, largest + largest / 5);
    }
    Range usual = ignored.scope().total();
    return new Range(usual.min(), Math.max(wanted, usual.max()));
  }

  private int largestExample(List<EClass> input) {
    return examples.stream()
        .filter(model -> input.contains(model.roots().get(0).eClass()))
        .mapToInt(model -> model.objects().size() * queries.inputsWith(input.get(0)))
        .reduce(0, Math::max);
  }

  /**
   * Makes rare the classes that the module never looks at, unless examples say how rare they are.
   */
  Map<String, String> shares() {
    Map<String, String> shares = new LinkedHashMap<>();
    Metamodel source = queries.source();
    if (!examples.isEmpty()
        || isBuiltIn()
        || source.concreteClasses().stream()
            .allMatch(
                type ->
                    read.all().contains(type)
                        || !roots.reaches(type)
                        || roots.roots().containsKey(type))) {
      return shares;
    }
    // An abstract class stands for all its kinds, so the widest come first.
    Set<EClass> left = new HashSet<>(read.all());
    Map<EClass, List<EClass>> kinds = new LinkedHashMap<>();
    source
        .classes()
        .forEach(
            type ->
                kinds.put(
                    type,
                    Metamodel.isConcrete(type) ? List.of(type) : source.concreteKindsOf(type)));
    kinds.keySet().stream()
        .filter(type -> read.all().containsAll(kinds.get(type)))
        .filter(type -> Metamodel.isConcrete(type) || kinds.get(type).size() > 1)
        .sorted(Comparator.comparingInt(type -> -kinds.get(type).size()))
        .forEach(
            type -> {
              if (left.removeAll(kinds.get(type))) {
                shares.put(source.name(type), "1");
              }
            });
    shares.put("*", RARE);
    return shares;
  }

  /** The lower bounds that the examples break. */
  List<String> broken() {
    return Lists.map(ignored.broken(), this::name);
  }

  /** Those, and the ones that would leave a class without objects. */
  List<String> ignored() {
    return isBuiltIn() ? broken() : Lists.map(ignored.all(), this::name);
  }

  Map<String, List<String>> values() {
    Map<String, List<String>> values = new LinkedHashMap<>();
    new ValueHints(queries, read)
        .values(examples, ignored.all(), total().max())
        .forEach((attribute, all) -> values.put(name(attribute), all));
    return values;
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
                .filter(call -> reaches(ValueFlow.callee(call), name, bodies, new HashSet<>()))
                .forEach(call -> follow(call, body, followed)));
    return followed.stream()
        .flatMap(expression -> queries.features(expression).stream())
        .filter(feature -> feature instanceof EReference reference && mayLoop(reference))
        .distinct()
        .map(this::name)
        .toList();
  }

  private static boolean reaches(
      String from, String to, Map<String, List<Expr>> bodies, Set<String> seen) {
    return from.equals(to)
        || seen.add(from)
            && bodies.getOrDefault(from, List.of()).stream()
                .anyMatch(call -> reaches(ValueFlow.callee(call), to, bodies, seen));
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
