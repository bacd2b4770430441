package org.tracts.ocl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.ocl.ecore.AnyType;
import org.eclipse.ocl.ecore.OperationCallExp;
import org.eclipse.ocl.ecore.PropertyCallExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.tracts.model.Features;

/** The definitions of a tract. One on a subclass overrides one of the same name on a superclass. */
public final class Definitions {
  private record Entry(ETypedElement member, EClassifier context, Definition definition) {}

  private final Map<String, List<Entry>> bySignature = new LinkedHashMap<>();
  private final Map<ETypedElement, List<Entry>> byMember = new ConcurrentHashMap<>();
  private final Map<ETypedElement, EClassifier> helpers = new HashMap<>();

  private final Map<Class<?>, Map<Object, Object>> analyses = new ConcurrentHashMap<>();
  private final Map<Expression, Boolean> recursive = new ConcurrentHashMap<>();
  private final Map<EStructuralFeature, Boolean> held = new LinkedHashMap<>();

  public Definitions() {}

  public void declare(ETypedElement helper, EClassifier context) {
    helpers.put(helper, context);
  }

  /** Adds a definition, or returns the one that the class has for this member already. */
  public Optional<Definition> add(
      ETypedElement member, EClassifier context, Definition definition) {
    List<Entry> entries = bySignature.computeIfAbsent(signature(member), key -> new ArrayList<>());
    Optional<Definition> earlier =
        entries.stream().filter(e -> e.context() == context).map(Entry::definition).findFirst();
    if (earlier.isEmpty()) {
      entries.add(new Entry(member, context, definition));
      byMember.clear();
      analyses.clear();
    }
    return earlier;
  }

  /** The property or operation that a node calls, or null if it is no such call. */
  public static ETypedElement member(OCLExpression<EClassifier> node) {
    if (node instanceof PropertyCallExp call) {
      return call.getReferredProperty();
    }
    return node instanceof OperationCallExp call ? call.getReferredOperation() : null;
  }

  /** The name of the operation that a node calls; empty if it calls none. */
  public static String operationName(EObject node) {
    return node instanceof OperationCallExp call && call.getReferredOperation() != null
        ? call.getReferredOperation().getName()
        : "";
  }

  /** Every definition that a call of the member might run. */
  public List<Definition> candidates(ETypedElement member) {
    return entries(member).stream().map(Entry::definition).toList();
  }

  public boolean defines(ETypedElement member) {
    return !entries(member).isEmpty();
  }

  /** The definition that applies to an object of class {@code type}; null for any other value. */
  public Optional<Definition> resolve(ETypedElement member, EClass type) {
    Entry best = null;
    for (Entry entry : entries(member)) {
      boolean applies =
          !(entry.context() instanceof EClass context)
              || type != null && Features.conforms(type, context);
      if (applies
          && (best == null
              || !(best.context() instanceof EClass general)
              || entry.context() instanceof EClass special
                  && Features.conforms(special, general))) {
        best = entry;
      }
    }
    return best == null ? Optional.empty() : Optional.of(best.definition());
  }

  /** The expression and the bodies of all that it calls, directly or not. */
  public List<Expression> reachable(Expression start) {
    List<Expression> found = new ArrayList<>(List.of(start));
    Set<Expression> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (int i = 0; i < found.size(); i++) {
      for (OCLExpression<EClassifier> node : Expression.nodes(found.get(i).tree())) {
        bodies(node).stream().filter(seen::add).forEach(found::add);
      }
    }
    return found;
  }

  /** The same for several, each once. */
  public List<Expression> reachable(List<Expression> starts) {
    return starts.stream().flatMap(start -> reachable(start).stream()).distinct().toList();
  }

  /** The bodies that this very node might run. */
  public List<Expression> bodies(OCLExpression<EClassifier> node) {
    ETypedElement member = member(node);
    return member == null
        ? List.of()
        : candidates(member).stream()
            .filter(Definition.Body.class::isInstance)
            .map(definition -> ((Definition.Body) definition).expression())
            .toList();
  }

  /** The computed features whose values a model file may hold too. */
  public Set<EStructuralFeature> held() {
    return Collections.unmodifiableSet(held.keySet());
  }

  /** Whether a target that leaves such a feature out holds its default, and not its derivation. */
  public boolean isDueInTarget(EStructuralFeature feature) {
    return held.getOrDefault(feature, false);
  }

  public void hold(EStructuralFeature feature, boolean dueInTarget) {
    held.merge(feature, dueInTarget, Boolean::logicalOr);
  }

  /** The bodies that define such members. */
  public List<Expression> bodiesOf(Predicate<ETypedElement> wanted) {
    return bySignature.values().stream()
        .flatMap(List::stream)
        .filter(
            entry -> wanted.test(entry.member()) && entry.definition() instanceof Definition.Body)
        .map(entry -> ((Definition.Body) entry.definition()).expression())
        .toList();
  }

  /** The result of a static analysis of a node, which all evaluators of these definitions share. */
  public <N extends OCLExpression<EClassifier>, T> T analysis(
      N node, Class<T> kind, BiFunction<N, Definitions, T> analyse) {
    // computeIfAbsent may lock even where the key is there, and one analysis may ask for another.
    Map<Object, Object> results = analyses.get(kind);
    if (results == null) {
      results = analyses.computeIfAbsent(kind, key -> new ConcurrentHashMap<>());
    }
    Object known = results.get(node);
    if (known == null) {
      results.putIfAbsent(node, analyse.apply(node, this));
      known = results.get(node);
    }
    return kind.cast(known);
  }

  /** Whether a body may call itself, directly or not. */
  public boolean isRecursive(Expression body) {
    return recursive.computeIfAbsent(body, key -> reachable(key).lastIndexOf(key) > 0);
  }

  boolean isHelper(ETypedElement member) {
    return helpers.containsKey(member);
  }

  private List<Entry> entries(ETypedElement member) {
    List<Entry> known = byMember.get(member);
    return known != null
        ? known
        : byMember.computeIfAbsent(
            member,
            key ->
                bySignature.getOrDefault(signature(member), List.of()).stream()
                    .filter(
                        entry ->
                            related(entry.context(), owner(member)) || overridesRoot(entry, member))
                    // A superclass's def does not hide what a subclass stores under that name.
                    .filter(
                        entry ->
                            member instanceof EOperation
                                || isHelper(member)
                                || !isHelper(entry.member()))
                    .toList());
  }

  /**
   * Any class may override a {@code def} on {@code OclAny}, though it does not name that as a
   * supertype.
   */
  private boolean overridesRoot(Entry entry, ETypedElement member) {
    return helpers.get(member) instanceof AnyType && entry.context() instanceof EClass
        || helpers.get(member) instanceof EClass && entry.context() instanceof AnyType;
  }

  public EObject owner(ETypedElement member) {
    return helpers.containsKey(member) ? helpers.get(member) : member.eContainer();
  }

  public static boolean related(EClassifier context, EObject owner) {
    return context == owner
        || context instanceof EClass one
            && owner instanceof EClass other
            && (one.isSuperTypeOf(other) || other.isSuperTypeOf(one));
  }

  private static String signature(ETypedElement member) {
    if (member instanceof EOperation operation) {
      return operation.getEParameters().stream()
          .map(p -> p.getEType() == null ? "" : p.getEType().getName())
          .collect(Collectors.joining(",", member.getName() + "(", ")"));
    }
    return member.getName();
  }
}
