package org.tracts.ocl.eval;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.tracts.ocl.OclValues;

/**
 * What an evaluator has computed on its models. No value is ever changed, so a collection that is
 * the same instance has the same elements, and keys hold collections and tuples by identity.
 */
final class EvaluationCache {
  /** A smaller collection is quicker to walk than to look up. */
  static final int LARGE = 16;

  private static final long MIN_BUDGET = 2_000_000;
  private static final long BUDGET_PER_ELEMENT = 64;
  private static final int ENTRY_WEIGHT = 4;

  private record Same(Object value) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Same same && same.value == value;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(value);
    }
  }

  /** The first part counts by identity. */
  private record Pair(Object subject, Object topic) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Pair pair && pair.subject == subject && pair.topic.equals(topic);
    }

    @Override
    public int hashCode() {
      return 31 * System.identityHashCode(subject) + topic.hashCode();
    }
  }

  private final boolean on;
  private final Map<Object, Object> known = new HashMap<>();
  private Set<Collection<?>> held;
  private long weight;
  private long budget = MIN_BUDGET;
  private long notKept;

  /** One that is not {@code on} leaves the evaluator to do all the work each time. */
  EvaluationCache(boolean on) {
    this.on = on;
  }

  boolean isWorthIndexing(Collection<?> collection) {
    return on && collection.size() >= LARGE;
  }

  /** Something that depends on a collection and a topic alone. */
  Object about(Collection<?> collection, Object topic, Supplier<Object> compute) {
    return isWorthIndexing(collection) ? get(collection, topic, compute) : compute.get();
  }

  /** Null if it is not, which spares the caller a supplier. */
  Object known(Object subject, Object topic) {
    return known.get(new Pair(subject, topic));
  }

  Object get(Object subject, Object topic, Supplier<Object> compute) {
    return lookUp(new Pair(subject, topic), List.of(subject), compute);
  }

  Object get(List<?> inputs, Supplier<Object> compute) {
    List<Object> key = new ArrayList<>(inputs);
    key.replaceAll(
        input -> OclValues.isOwnKey(input) || input instanceof Number ? input : new Same(input));
    return lookUp(key, inputs, compute);
  }

  private Object lookUp(Object key, List<?> inputs, Supplier<Object> compute) {
    if (!on) {
      return compute.get();
    }
    Object value = known.get(key);
    if (value != null || known.containsKey(key)) {
      return value;
    }
    long before = notKept;
    value = compute.get();
    if (notKept == before) {
      // All goes at once, after many times the work that it takes to get back what is in use.
      if (weight > budget) {
        known.clear();
        held = null;
        weight = 0;
      }
      known.put(key, value);
      weight += ENTRY_WEIGHT;
      for (int i = 0; i < inputs.size(); i++) {
        weigh(inputs.get(i));
      }
      weigh(value);
    }
    return value;
  }

  /** What is being computed depends on the calls that are open, and must not be kept. */
  void doNotKeep() {
    notKept++;
  }

  private void weigh(Object value) {
    if (value instanceof Collection<?> collection) {
      if (collection.size() < LARGE) {
        weight += collection.size();
        return;
      }
      held = held == null ? Collections.newSetFromMap(new IdentityHashMap<>()) : held;
      weight += held.add(collection) ? collection.size() : 0;
      budget = Math.max(budget, BUDGET_PER_ELEMENT * collection.size());
    }
  }
}
