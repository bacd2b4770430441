package org.tracts.engine.java.coverage;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.engine.java.coverage.WatchedSite.Supply;
import org.tracts.feedback.ExpressionTracker;
import org.tracts.feedback.Feedback;
import org.tracts.feedback.Operator;
import org.tracts.feedback.Site;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;

/** Turns the values that instrumented code reports on one thread into feedback for the search. */
final class JavaTracker {
  /** Distances take time and memory, which a long run must not lose to them. */
  private static final int MAX_VALUES = 200_000;

  /** How many entries of collections one run's lookups may be compared with. */
  private static final int MAX_ENTRIES = 500_000;

  /** A larger map is not searched for a key. */
  private static final int MAX_KEYS = 200;

  private final WatchedSite[] sites;
  private final Object[] values;
  private final Feedback feedback = new Feedback();
  private final ExpressionTracker tracker;
  private final InertValues inert = new InertValues();
  private final Map<String, EClass> classes = new HashMap<>();
  private final Map<EClass, Map<String, Optional<EStructuralFeature>>> getters = new HashMap<>();

  private int entries;

  JavaTracker(WatchedSite[] sites, Metamodel source) {
    this.sites = sites;
    values = new Object[sites.length];
    tracker = new ExpressionTracker(Stream.of(sites).map(WatchedSite::site).toList(), feedback, 0);
    source.classes().forEach(type -> classes.put(type.getName(), type));
  }

  void begin(Model source) {
    feedback.clear();
    inert.clear();
    entries = 0;
    tracker.begin(source::indexOf);
  }

  /** Whether it wants to hear more. */
  boolean heard(Object value, int site) {
    evaluated(site, value);
    for (int next = site + 1; next < sites.length && sites[next].supply() != Supply.CODE; next++) {
      Object derived = derive(sites[next], value);
      if (derived != null || sites[next].supply() != Supply.COMPARISON) {
        evaluated(next, derived);
      }
    }
    return tracker.evaluations() < MAX_VALUES && entries < MAX_ENTRIES;
  }

  private void evaluated(int site, Object value) {
    Site watched = sites[site].site();
    if (watched.operator() == Operator.INCLUDES
        && values[watched.operands().get(0)] instanceof Collection<?> all
        && (all.size() <= MAX_KEYS || !(all instanceof Set))) {
      entries += Math.min(MAX_KEYS, all.size());
    }
    values[site] = inert.of(value, watched.operator() == Operator.CONSTANT);
    tracker.evaluated(site, values[site]);
  }

  private Object derive(WatchedSite watched, Object subject) {
    Object datum = watched.datum();
    return switch (watched.supply()) {
      case CODE, CONSTANT -> datum;
      case FEATURE ->
          subject instanceof EObject object ? feature(object.eClass(), (String) datum) : null;
      case TYPE -> classes.get(((String) datum).substring(((String) datum).lastIndexOf('/') + 1));
      case LITERAL ->
          subject instanceof Enum<?> one
              ? ArrayUtils.get(one.getDeclaringClass().getEnumConstants(), (int) datum)
              : null;
      case COMPARISON -> compare(watched.site());
    };
  }

  /** A generator may have made the name a plural. */
  private EStructuralFeature feature(EClass type, String getter) {
    return getters
        .computeIfAbsent(type, key -> new HashMap<>())
        .computeIfAbsent(
            getter,
            key -> {
              String name = getter.replaceFirst("^(get|is)|_$", "");
              return Stream.of(
                      name,
                      getter,
                      name.replaceFirst("s$", ""),
                      name.replaceFirst("es$", ""),
                      name.replaceFirst("ies$", "y"))
                  .flatMap(
                      wanted ->
                          type.getEAllStructuralFeatures().stream()
                              .filter(each -> wanted.equalsIgnoreCase(each.getName())))
                  .findFirst();
            })
        .orElse(null);
  }

  /** Null if it is of no use to the search. */
  private Boolean compare(Site site) {
    Object left = values[site.operands().get(0)];
    if (site.operator() == Operator.IS_UNDEFINED) {
      return left == null;
    }
    Object right = values[site.operands().get(1)];
    if (site.operator() == Operator.INCLUDES) {
      return left instanceof Collection<?> keys
              && keys.size() <= MAX_KEYS
              && (right instanceof String || right instanceof Number)
          ? (Boolean) keys.stream().anyMatch(key -> right.equals(inert.of(key, false)))
          : null;
    }
    if (!(left instanceof Number one && right instanceof Number other)) {
      boolean same = left == right || left instanceof String && left.equals(right);
      return same == (site.operator() == Operator.EQUAL);
    }
    double first = one.doubleValue();
    double second = other.doubleValue();
    return switch (site.operator()) {
      case LESS -> first < second;
      case AT_MOST -> first <= second;
      case GREATER -> first > second;
      case AT_LEAST -> first >= second;
      case NOT_EQUAL -> first != second;
      default -> first == second;
    };
  }

  Feedback.Report report(boolean crashed) {
    return tracker.report(crashed);
  }
}
