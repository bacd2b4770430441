package org.tracts.scope;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.tracts.model.Features;
import org.tracts.model.Model;

/**
 * Watches drawn models for attributes that always take the same value although they have more, as
 * where an invariant holds for only one of them. Threads may share it, and order has no effect.
 */
public final class ConstantValueDetector {
  private static final int LEAST_DRAWS = 20;
  private static final int QUOTED = 40;

  /** A run of equal values that chance gives more often than this is not worth a word. */
  private static final double BY_CHANCE = 1e-6;

  /**
   * What was seen of one attribute.
   *
   * @param value the only one, as OCL writes it; empty once there were two
   * @param draws the models that have an object with the attribute
   * @param chance of that value in one free draw, at most
   */
  public record Seen(String value, int draws, double chance) {
    private Seen plus(Seen other, int moreDraws) {
      return value.equals(other.value) && !value.isEmpty()
          ? new Seen(value, draws + moreDraws, Math.max(chance, other.chance))
          : VARIED;
    }
  }

  private static final Seen VARIED = new Seen("", 0, 0);

  /** All that a detector knows, by {@code Class.attribute}. It is fit for JSON. */
  public record State(Map<String, Seen> attributes) {
    public static final State NONE = new State(Map.of());

    public State plus(State other) {
      Map<String, Seen> all = new TreeMap<>(attributes);
      other.attributes.forEach((name, seen) -> all.merge(name, seen, (a, b) -> a.plus(b, b.draws)));
      return new State(all);
    }

    /** The attributes that kept one value for longer than chance explains, with that value. */
    public Map<String, String> constants() {
      Map<String, String> found = new TreeMap<>();
      attributes.forEach(
          (name, seen) -> {
            if (seen.draws >= LEAST_DRAWS && Math.pow(seen.chance, seen.draws) < BY_CHANCE) {
              found.put(name, StringUtils.abbreviate(seen.value, QUOTED));
            }
          });
      return found;
    }
  }

  private final Scope scope;
  private final Map<EAttribute, Seen> seen = new ConcurrentHashMap<>();

  public ConstantValueDetector(Scope scope) {
    this.scope = scope;
  }

  /** Takes in a source model that was drawn so many times. */
  public void add(Model model, int times) {
    Map<EAttribute, Seen> here = new HashMap<>();
    for (EObject object : model.objects()) {
      for (EAttribute attribute : object.eClass().getEAllAttributes()) {
        Domain domain = scope.values(object.eClass(), attribute);
        if (domain != null && seen.get(attribute) != VARIED && here.get(attribute) != VARIED) {
          for (Seen one : observe(object, attribute, domain, times)) {
            here.merge(attribute, one, (a, b) -> a.plus(b, 0));
          }
        }
      }
    }
    here.forEach((attribute, one) -> seen.merge(attribute, one, (a, b) -> a.plus(b, b.draws)));
  }

  private List<Seen> observe(EObject object, EAttribute attribute, Domain domain, int times) {
    EClass type = object.eClass();
    List<?> values =
        attribute.isMany()
            ? Features.values(object, attribute)
            : Collections.singletonList(object.eGet(attribute));
    if (values.isEmpty()) {
      int longest = domain.size() == 0 ? 0 : scope.links(type, attribute).max();
      return List.of(new Seen("no value", times, 1.0 / (1 + longest)));
    }
    // A value from outside the domain, as an older suite may have, could be as likely as any.
    return values.stream()
        .map(
            value ->
                new Seen(
                    "".equals(domain.show(value)) ? "''" : domain.show(value),
                    times,
                    domain.indexOf(value) < 0 ? 1 : domain.share(domain.indexOf(value))))
        .toList();
  }

  public State state() {
    Map<String, Seen> all = new TreeMap<>();
    seen.forEach(
        (attribute, one) -> all.put(ClassFeature.of(attribute).name(scope.metamodel()), one));
    return new State(all);
  }
}
