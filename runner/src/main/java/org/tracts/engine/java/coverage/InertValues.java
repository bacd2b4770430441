package org.tracts.engine.java.coverage;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.emf.common.util.BasicEList;
import org.eclipse.emf.common.util.Enumerator;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.InternalEList;

/**
 * Gives the values of one run in a form that can be looked into without running the user's code,
 * resolving a proxy or computing a derived list.
 */
final class InertValues {
  /** For a value that cannot. */
  private static final Object OPAQUE = new Object();

  private static final int MAX_LISTS = 10_000;

  private static final Set<Class<?>> NUMBERS =
      Set.of(Integer.class, Double.class, BigDecimal.class, BigInteger.class);

  /** Those that hold their own elements, and are no view of another. */
  private static final Pattern SELF_CONTAINED =
      Pattern.compile(
          "java\\.util\\.((Linked)?Hash(Set|Map)|Tree(Set|Map)|(Array|Linked)List|ArrayDeque"
              + "|(Regular|Jumbo)EnumSet|EnumMap|Arrays\\$ArrayList|concurrent\\.ConcurrentHashMap"
              + "|ImmutableCollections\\$(List|Set|Map)(1|12|N)|Collections\\$(Empty|Singleton).*"
              + "|(Linked)?HashMap\\$(Linked)?KeySet)");

  /** A view that is a constant is taken to be of constants. */
  private static final Pattern CONSTANT_VIEW =
      Pattern.compile(
          "java\\.util\\.Collections\\$Unmodifiable(Set|Map|RandomAccessList)"
              + "|com\\.google\\.common\\.collect\\.(Regular|Singleton)Immutable(Set|Map|List)");

  private final Map<Class<?>, Boolean> selfContained = new HashMap<>();
  private final Map<Object, List<?>> lists = new IdentityHashMap<>();

  void clear() {
    lists.clear();
  }

  /** A map stands for its keys, and an enum's constant that is no literal of EMF for its name. */
  Object of(Object value, boolean constant) {
    if (value == null
        || value instanceof String
        || value instanceof Boolean
        || value instanceof EObject
        || value instanceof Enumerator
        || NUMBERS.contains(value.getClass())) {
      return value;
    } else if (value instanceof Long || value instanceof Short || value instanceof Byte) {
      long whole = ((Number) value).longValue();
      return whole == (int) whole ? (Object) (int) whole : (Object) whole;
    } else if (value instanceof Float real) {
      return real.doubleValue();
    } else if (value instanceof Character letter) {
      return letter.toString();
    } else if (value instanceof Enum<?> literal) {
      return literal.name();
    }
    return value instanceof Collection || value instanceof Map
        ? elements(value, constant)
        : value instanceof Number ? OPAQUE : value;
  }

  private Object elements(Object all, boolean constant) {
    String type = all.getClass().getName();
    if (all instanceof BasicEList<?> list && type.startsWith("org.eclipse.")) {
      // One copy for each list, since a variable is told by the identity of its value.
      List<?> known = lists.get(list);
      if (known == null || known.size() != list.size()) {
        if (lists.size() == MAX_LISTS) {
          lists.clear();
        }
        known = list instanceof InternalEList<?> resolving ? resolving.basicList() : list;
        lists.put(list, known);
      }
      return known;
    }
    boolean safe =
        selfContained.computeIfAbsent(all.getClass(), key -> SELF_CONTAINED.matcher(type).matches())
            || constant && CONSTANT_VIEW.matcher(type).matches();
    return !safe ? OPAQUE : all instanceof Map<?, ?> map ? map.keySet() : all;
  }
}
