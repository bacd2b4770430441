package org.tracts.atl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.eclipse.emf.ecore.EObject;
import org.tracts.atl.trace.CallSite;
import org.tracts.atl.value.AtlValues;
import org.tracts.atl.value.EvaluationFault;
import org.tracts.atl.value.Missing;
import org.tracts.atl.value.Tuple;
import org.tracts.atl.value.Undefined;

/** ATL's own trace links, through which a binding turns source objects into their targets. */
final class TransientLinks {
  /** One firing of a rule. {@code targets} has a value for each of the rule's output elements. */
  record Link(RuleBody rule, Object[] sources, Object[] targets, Frame frame) {
    Object defaultTarget() {
      if (targets.length == 0) {
        throw new EvaluationFault(
            "rule "
                + rule.name()
                + " matches this value but has no output element to stand for it");
      }
      return targets[0];
    }
  }

  private final Map<Object, Link> defaults = new HashMap<>();
  private final Map<RuleBody, List<Link>> byRule = new IdentityHashMap<>();
  private final Map<String, Map<Object, Link>> unique = new HashMap<>();
  private final Map<Object, EObject> copies = new HashMap<>();
  private final Set<Object> made = new HashSet<>();
  private boolean open;
  private boolean linksLost;
  private boolean collectionTypeLost;
  private UnaryOperator<EObject> copier;

  /** Ends the start of a run, during which EMFVM has no links. */
  void open() {
    open = true;
  }

  /** Hears of each write to an attribute of the module, where EMFVM keeps two things of its own. */
  void overwritten(String attribute) {
    linksLost |= open && attribute.equals("links");
    collectionTypeLost |= attribute.equals("col");
  }

  private static EvaluationFault lost(String attribute) {
    return new EvaluationFault(
        "the module attribute '" + attribute + "' has replaced one that EMFVM needs; rename it");
  }

  /** From now on, an object that no rule has matched or made resolves to a copy. */
  void copyWith(UnaryOperator<EObject> copy) {
    copier = copy;
  }

  /** Notes the targets of a matched or lazy rule, which are never copied. */
  void made(Object... targets) {
    if (copier != null) {
      AtlValues.flatten(Arrays.asList(targets), made);
    }
  }

  void copied(EObject source, EObject copy) {
    copies.put(source, copy);
    made.add(copy);
  }

  void requireOpen() {
    if (linksLost) {
      throw lost("links");
    } else if (!open) {
      throw new EvaluationFault(
          "a module attribute cannot use a lazy rule, a binding or resolveTemp");
    }
  }

  void addMatch(Link link) {
    requireOpen();
    made(link.targets());
    byRule.computeIfAbsent(link.rule(), rule -> new ArrayList<>()).add(link);
    if (link.rule().rule().isNoDefault()) {
      return;
    }
    if (copies.containsKey(key(link))) {
      throw new EvaluationFault(
          "rule %s matches %s that is already copied"
              .formatted(link.rule().name(), AtlValues.describe(key(link))));
    }
    Link other = defaults.put(key(link), link);
    if (other != null) {
      throw new EvaluationFault(
              "rules %s and %s both match %s"
                  .formatted(
                      other.rule().name(), link.rule().name(), AtlValues.describe(key(link))))
          .between(site(link), site(other));
    }
  }

  private static CallSite site(Link link) {
    return new CallSite(link.rule().name(), link.rule().rule().name().span());
  }

  /** A match of several objects is known by a tuple of them. */
  private static Object key(Link link) {
    if (link.sources().length == 1) {
      return link.sources()[0];
    }
    Tuple tuple = new Tuple();
    for (int i = 0; i < link.sources().length; i++) {
      tuple.parts().put(link.rule().sourceNames().get(i), link.sources()[i]);
    }
    return tuple;
  }

  List<Link> matchesOf(RuleBody rule) {
    requireOpen();
    return byRule.getOrDefault(rule, List.of());
  }

  /** The firings of a unique lazy rule, by source value. */
  Map<Object, Link> firingsOf(String uniqueRule) {
    return unique.computeIfAbsent(uniqueRule, rule -> new HashMap<>());
  }

  /** Replaces each matched value by its default target; a collection becomes a flat Sequence. */
  Object resolve(Object value) {
    requireOpen();
    if (collectionTypeLost) {
      throw lost("col");
    }
    if (value instanceof String
        || value instanceof EObject
        || !(value instanceof Collection<?> values)) {
      Link link = defaults.get(value);
      return link == null ? unmatched(Missing.refuse(value)) : link.defaultTarget();
    }
    List<Object> resolved = new ArrayList<>(values.size());
    for (Object element : values) {
      Object target = resolve(element);
      if (target instanceof List<?> several) {
        resolved.addAll(several);
      } else {
        resolved.add(target);
      }
    }
    return resolved;
  }

  private Object unmatched(Object value) {
    if (copier == null || !(value instanceof EObject object) || made.contains(value)) {
      return value;
    }
    return copies.containsKey(object) ? copies.get(object) : copier.apply(object);
  }

  /** {@code thisModule.resolveTemp(source, element)}. */
  Object target(Object source, String element) {
    requireOpen();
    Link link = defaults.get(source);
    int index = link == null ? -1 : link.rule().indexOf(element);
    return index < 0 ? Undefined.VALUE : link.targets()[index];
  }
}
