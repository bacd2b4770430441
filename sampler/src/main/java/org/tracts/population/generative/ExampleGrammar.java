package org.tracts.population.generative;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.tracts.collect.Lists;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.scope.Range;

/**
 * What is learnt from the examples: a tree grammar whose productions are their objects. An object's
 * kind is its class with the values of its categorical attributes, such as an XML element's name,
 * and objects of one kind in containers of one kind can stand for each other. Threads share it.
 */
final class ExampleGrammar {
  record Example(List<Prototype> roots, int size) {}

  private record Kind(Prototype first, int occurrences) {}

  private record ContextKey(Kind container, EReference containment, Kind kind) {}

  /** By size. */
  final List<Example> examples = new ArrayList<>();

  private final TypeTable table;
  private final ValueUsage[][] usages;
  private final Map<ObjectType, List<Prototype>> byType;
  private final double meanCount;

  ExampleGrammar(TypeTable table) {
    this.table = table;
    List<Prototype> all = new ArrayList<>();
    List<Map<EObject, Prototype>> models = new ArrayList<>();
    for (Model model : table.scope.examples().models()) {
      Map<EObject, Prototype> prototypes = read(model);
      List<Prototype> roots =
          model.roots().stream().map(prototypes::get).filter(Objects::nonNull).toList();
      if (!roots.isEmpty()) {
        examples.add(new Example(roots, prototypes.size()));
      }
      all.addAll(prototypes.values());
      models.add(prototypes);
    }
    usages = ValueUsage.of(table, all);
    byType = Lists.groupBy(all, prototype -> prototype.type);
    meanCount = (double) all.size() / byType.size();
    group(all);
    for (Map<EObject, Prototype> prototypes : models) {
      Lists.groupBy(List.copyOf(prototypes.values()), each -> each.context)
          .values()
          .forEach(peers -> peers.forEach(each -> each.peers = peers));
      addRoutes(prototypes);
    }
    examples.sort(Comparator.comparingInt(Example::size));
  }

  ValueUsage usage(ObjectType type, ObjectType.Attribute attribute) {
    return usages[type.index][attribute.index()];
  }

  /** How common a class is, where the examples' classes average 1. One that they lack has 1 too. */
  double frequency(ObjectType type) {
    return byType.containsKey(type) ? byType.get(type).size() / meanCount : 1;
  }

  /** The objects of a class in all examples. */
  List<Prototype> prototypes(ObjectType type) {
    return byType.getOrDefault(type, List.of());
  }

  /** In document order. An object that the scope leaves out is passed over with its parts. */
  private Map<EObject, Prototype> read(Model model) {
    Map<EObject, Prototype> prototypes = new LinkedHashMap<>();
    for (EObject object : model.objects()) {
      ObjectType type = table.of(object.eClass());
      Prototype container = prototypes.get(object.eContainer());
      EReference containment = object.eContainmentFeature();
      if (type == null
          || object.eContainer() != null
              && (container == null || !container.type.linksByFeature.containsKey(containment))) {
        continue;
      }
      Prototype prototype = new Prototype(type, container, containment);
      type.attributes.forEach(each -> prototype.values[each.index()] = each.indexesIn(object));
      if (type.libraryLink != null
          && object.eGet(type.libraryLink.reference()) instanceof EObject target
          && type.library.contains(target)) {
        prototype.libraryTarget = target;
      }
      prototypes.put(object, prototype);
      if (container != null) {
        container.parts.add(prototype);
      }
    }
    return prototypes;
  }

  /**
   * Splits the objects of a class by one categorical attribute after another. A later one splits
   * only the groups in which it is categorical too: an XML attribute's value is so under some
   * names.
   */
  private void classify(ObjectType type, List<Prototype> prototypes, Map<Prototype, Kind> kinds) {
    Collection<List<Prototype>> groups = List.of(prototypes);
    boolean first = true;
    for (ObjectType.Attribute attribute : type.attributes) {
      if (usage(type, attribute).reuse() == ValueUsage.Reuse.KIND) {
        List<List<Prototype>> finer = new ArrayList<>();
        for (List<Prototype> group : groups) {
          Collection<List<Prototype>> parts =
              Lists.groupBy(group, each -> each.firstValue(attribute)).values();
          boolean splits = first || ValueUsage.isCategorical(parts.size(), group.size());
          finer.addAll(splits ? parts : List.of(group));
        }
        groups = finer;
        first = false;
      }
    }
    for (List<Prototype> group : groups) {
      Kind kind = new Kind(group.get(0), group.size());
      group.forEach(prototype -> kinds.put(prototype, kind));
    }
  }

  private void group(List<Prototype> all) {
    Map<Prototype, Kind> kinds = new IdentityHashMap<>();
    byType.forEach((type, prototypes) -> classify(type, prototypes, kinds));
    Map<ContextKey, Prototype.Context> contexts = new HashMap<>();
    for (Prototype prototype : all) {
      Kind kind = kinds.get(prototype);
      prototype.context =
          contexts.computeIfAbsent(
              new ContextKey(kinds.get(prototype.container), prototype.containment, kind),
              key -> new Prototype.Context());
      prototype.context.members.add(prototype);
    }
    List<Prototype> firsts = new ArrayList<>();
    Stream.concat(all.stream().map(each -> each.parts), examples.stream().map(Example::roots))
        .forEach(siblings -> count(siblings, firsts));
    for (Prototype first : firsts) {
      first.customary =
          first.container != null
              && first.context.containers == kinds.get(first.container).occurrences();
    }
  }

  private static void count(List<Prototype> siblings, List<Prototype> firsts) {
    Set<Prototype.Context> met = new HashSet<>();
    for (int i = 0; i < siblings.size(); i++) {
      Prototype part = siblings.get(i);
      part.position = (i + 0.5) / siblings.size();
      if (met.add(part.context)) {
        part.context.containers++;
        firsts.add(part);
      } else {
        part.context.repeats = true;
      }
    }
  }

  private static void addRoutes(Map<EObject, Prototype> prototypes) {
    prototypes.forEach(
        (object, source) -> {
          for (LinkType link : source.type.links) {
            if (!link.isContainment() && link.drawn() && object.eIsSet(link.reference())) {
              List<?> targets = Features.unresolvedValues(object, link.reference());
              List<Prototype.Route> routes =
                  targets.stream()
                      .map(prototypes::get)
                      .filter(Objects::nonNull)
                      .map(target -> route(source, target))
                      .toList();
              source.routes.put(link.reference(), routes);
              if (routes.size() < targets.size()) {
                source.outward.put(link.reference(), targets.size() - routes.size());
              }
              for (Prototype.Route route : routes) {
                route.target().referrers.merge(link.reference(), 1, Integer::sum);
              }
            }
          }
        });
  }

  private static Prototype.Route route(Prototype source, Prototype target) {
    Deque<Prototype> down = new ArrayDeque<>();
    int up = 0;
    Prototype from = source;
    Prototype to = target;
    for (int lead = source.depth() - target.depth(); from != to; ) {
      if (lead > 0) {
        from = from.container;
        up++;
        lead--;
      } else {
        down.addFirst(to);
        to = to.container;
        lead++;
      }
    }
    return new Prototype.Route(up, List.copyOf(down), target);
  }

  /**
   * The size of a draw: near that of an example, or now and then, and where the scope has no room
   * for any example, any size in the range.
   */
  int drawSize(Range sizes, RandomGenerator random) {
    for (int i = 0; i < 8 && !examples.isEmpty() && random.nextInt(50) > 0; i++) {
      int seen = examples.get(random.nextInt(examples.size())).size();
      int size = (int) Math.round(seen * random.nextDouble(0.8, 1.2));
      if (sizes.contains(size)) {
        return size;
      }
    }
    return random.nextInt(sizes.min(), sizes.max() + 1);
  }

  /** One of the examples whose size is closest. */
  Example near(int size, RandomGenerator random) {
    int above = 0;
    for (int step = Integer.highestOneBit(examples.size()); step > 0; step /= 2) {
      above +=
          above + step <= examples.size() && examples.get(above + step - 1).size() < size
              ? step
              : 0;
    }
    int from = Math.min(above, examples.size() - 1);
    int to = from;
    while (from > 0 && (from == above || examples.get(from - 1).size() >= 0.8 * size)) {
      from--;
    }
    while (to + 1 < examples.size() && examples.get(to + 1).size() <= 1.25 * size) {
      to++;
    }
    return examples.get(random.nextInt(from, to + 1));
  }
}
