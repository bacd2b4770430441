package org.tracts.results;

import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.tracts.collect.Lists;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;

/**
 * The sizes and the classes of some models.
 *
 * @param sizes by number of objects, how many models have it
 * @param classes by name, the objects of that class in all the models together
 */
public record Census(SortedMap<Integer, Long> sizes, SortedMap<String, Long> classes) {
  public static Census empty() {
    return new Census(new TreeMap<>(), new TreeMap<>());
  }

  public static Census of(Metamodel metamodel, Model model) {
    Census census = empty();
    census.add(metamodel, model, 1);
    return census;
  }

  /** Counts the model so many times. Only for one that is still being counted. */
  public void add(Metamodel metamodel, Model model, long times) {
    sizes.merge(model.objects().size(), times, Long::sum);
    Lists.groupBy(model.objects(), EObject::eClass)
        .forEach(
            (type, objects) ->
                classes.merge(metamodel.name(type), times * objects.size(), Long::sum));
  }

  public static Census sum(Stream<Census> parts) {
    Census sum = empty();
    parts.forEachOrdered(sum::add);
    return sum;
  }

  /** Only for one that is still being counted. */
  public void add(Census other) {
    other.sizes.forEach((size, count) -> sizes.merge(size, count, Long::sum));
    other.classes.forEach((name, count) -> classes.merge(name, count, Long::sum));
  }

  public long models() {
    return sizes.values().stream().mapToLong(count -> count).sum();
  }

  public long objects() {
    return classes.values().stream().mapToLong(count -> count).sum();
  }
}
