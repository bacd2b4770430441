package org.tracts.atl;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds and caches the attribute helpers of one run. EMFVM registers them one by one, between the
 * attributes of the module, and never forgets what a lookup found for a class. So one that such an
 * attribute makes may hide a later helper for the rest of the run.
 */
final class AttributeLookup {
  /** What is known of one name that was looked up before all helpers were registered. */
  private static final class Registry {
    final Map<Object, Optional<AttributeHelper>> byType = new HashMap<>();
    int registered;

    Optional<AttributeHelper> find(Object type) {
      Optional<AttributeHelper> found = byType.get(type);
      if (found == null) {
        found = Optional.empty();
        for (Object parent : MethodTable.parents(type)) {
          found = found.or(() -> find(parent));
        }
        byType.put(type, found);
      }
      return found;
    }
  }

  private final Map<MethodTable<AttributeHelper>, Registry> early = new IdentityHashMap<>();
  private final Map<Object, Map<Object, Object>> values = new IdentityHashMap<>();
  private int visible;

  /** Makes the next attribute helper in declaration order usable. */
  void register() {
    visible++;
  }

  void registerAll() {
    visible = Integer.MAX_VALUE;
  }

  Optional<AttributeHelper> find(Object receiver, MethodTable<AttributeHelper> helpers) {
    List<Map.Entry<Object, AttributeHelper>> declared = helpers.declarations();
    if (declared.isEmpty()) {
      return Optional.empty();
    } else if (declared.get(declared.size() - 1).getValue().order() < visible
        && !early.containsKey(helpers)) {
      return helpers.forValue(receiver);
    }
    Registry registry = early.computeIfAbsent(helpers, key -> new Registry());
    for (;
        registry.registered < declared.size()
            && declared.get(registry.registered).getValue().order() < visible;
        registry.registered++) {
      Map.Entry<Object, AttributeHelper> next = declared.get(registry.registered);
      registry.byType.put(next.getKey(), Optional.of(next.getValue()));
    }
    return registry.find(MethodTable.typeOf(receiver));
  }

  /** Computes it once for each receiver and {@code key}. */
  Object value(Execution run, Object key, AttributeHelper helper, Object receiver) {
    Map<Object, Object> known = values.computeIfAbsent(key, unknown -> new HashMap<>());
    Object value = known.get(receiver);
    if (value == null) {
      value = helper.initializer().call(run, receiver, Invocable.NO_ARGUMENTS);
      known.put(receiver, value);
    }
    return value;
  }
}
