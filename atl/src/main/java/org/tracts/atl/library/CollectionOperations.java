package org.tracts.atl.library;

import static org.tracts.atl.value.AtlValues.collection;
import static org.tracts.atl.value.AtlValues.integer;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import org.tracts.atl.value.AtlValues;
import org.tracts.atl.value.Bag;
import org.tracts.atl.value.EvaluationFault;
import org.tracts.atl.value.OclMap;
import org.tracts.atl.value.OclSet;
import org.tracts.atl.value.Undefined;

/** The operations of collections and maps. None changes its receiver. */
final class CollectionOperations {
  private CollectionOperations() {}

  static OperationTable<Collection<?>> collections() {
    return new OperationTable<Collection<?>>(AtlValues::collection)
        .unary("size", Collection::size)
        .unary("isEmpty", Collection::isEmpty)
        .unary("notEmpty", self -> !self.isEmpty())
        .unary("asSequence", self -> new ArrayList<>(self))
        .unary("asSet", OclSet::new)
        .unary("asOrderedSet", self -> new LinkedHashSet<>(self))
        .unary("asBag", Bag::new)
        .binary("includes", Collection::contains)
        .binary("excludes", (self, value) -> !self.contains(value))
        .binary("count", Collections::frequency)
        .binary("includesAll", (self, other) -> self.containsAll(collection(other)))
        .binary(
            "excludesAll", (self, other) -> collection(other).stream().noneMatch(self::contains))
        .withContext(
            "sum",
            0,
            (context, self, arguments) -> self.isEmpty() ? Undefined.VALUE : sum(context, self));
  }

  /** EMFVM adds all the elements with the plus of the first. */
  private static Object sum(LibraryContext context, Collection<?> values) {
    List<Object> all = values.stream().map(Undefined::ifNull).toList();
    Object first = all.get(0);
    BinaryOperator<Object> plus =
        context
            .operatorOf(first, "+")
            .orElseThrow(
                () ->
                    new EvaluationFault(
                        "sum() needs a '+', which " + AtlValues.describe(first) + " lacks"));
    Object sum = first;
    for (Object next : all.subList(1, all.size())) {
      boolean widened = first instanceof Integer && sum instanceof Double;
      if (widened && next instanceof Integer) {
        throw new EvaluationFault(
            "EMFVM's sum() cannot add an Integer after a Real if the first element is an Integer; begin with 0.0");
      }
      sum = widened ? context.call(sum, "+", next) : plus.apply(sum, next);
    }
    return sum;
  }

  static OperationTable<List<?>> sequences() {
    OperationTable<List<?>> table = growing(self -> (List<?>) self, ArrayList::new);
    return table
        .unary("asSequence", self -> self)
        .unary("first", self -> self.isEmpty() ? Undefined.VALUE : AtlValues.at(self, 1))
        .unary("last", self -> self.isEmpty() ? Undefined.VALUE : AtlValues.at(self, self.size()))
        .binary("at", (self, position) -> AtlValues.at(self, integer(position)))
        .binary("indexOf", (self, value) -> self.indexOf(value) + 1)
        .binary("append", (self, value) -> inserted(self, self.size(), value))
        .binary("prepend", (self, value) -> inserted(self, 0, value))
        .binary(
            "excluding",
            (self, value) -> changed(new ArrayList<>(self), copy -> copy.removeIf(value::equals)))
        .binary("union", (self, other) -> union(new ArrayList<>(self), other))
        .ternary(
            "insertAt", (self, position, value) -> inserted(self, integer(position) - 1, value))
        .ternary(
            "subSequence",
            (self, from, to) ->
                new ArrayList<>(
                    integer(to) < integer(from)
                        ? List.of()
                        : self.subList(integer(from) - 1, integer(to))));
  }

  static OperationTable<Collection<?>> sets() {
    return CollectionOperations.<Collection<?>>growing(AtlValues::collection, OclSet::new)
        .unary("asSet", self -> self)
        .binary("union", (self, other) -> union(new OclSet(self), other))
        .binary(
            "intersection",
            (self, other) -> changed(new OclSet(self), copy -> copy.retainAll(collection(other))))
        .binary(
            "-",
            (self, other) -> changed(new OclSet(self), copy -> copy.removeAll(collection(other))))
        // EMFVM spells it with one m.
        .binary("symetricDifference", CollectionOperations::symmetricDifference);
  }

  static OperationTable<Collection<?>> orderedSets() {
    return CollectionOperations.<Collection<?>>growing(AtlValues::collection, LinkedHashSet::new)
        .unary("asOrderedSet", self -> self)
        .unary("first", CollectionOperations::firstOfOrderedSet)
        .unary(
            "last",
            self ->
                self.isEmpty() ? Undefined.VALUE : AtlValues.at(new ArrayList<>(self), self.size()))
        .binary("indexOf", (self, value) -> new ArrayList<>(self).indexOf(value) + 1)
        .binary(
            "append", (self, value) -> changed(new LinkedHashSet<>(self), copy -> copy.add(value)))
        .binary("prepend", (self, value) -> insertedBefore(self, 0, value))
        .binary("union", (self, other) -> union(new LinkedHashSet<>(self), other))
        .ternary(
            "insertAt",
            (self, position, value) -> insertedBefore(self, integer(position) - 1, value))
        .ternary(
            "subOrderedSet",
            (self, from, to) ->
                new LinkedHashSet<>(
                    self.stream()
                        .limit(Math.max(0, integer(to)))
                        .skip(Math.max(1, integer(from)) - 1)
                        .toList()));
  }

  static OperationTable<Collection<?>> bags() {
    return CollectionOperations.<Collection<?>>growing(AtlValues::collection, Bag::new)
        .unary("asBag", self -> self);
  }

  static OperationTable<Map<?, ?>> maps() {
    return new OperationTable<Map<?, ?>>(AtlValues::map)
        .unary("getKeys", self -> new OclSet(self.keySet()))
        .unary("getValues", self -> new Bag(self.values()))
        .binary("get", (self, key) -> Undefined.ifNull(self.get(key)))
        .binary("union", (self, other) -> merged(self, AtlValues.map(other)))
        .ternary("including", (self, key, value) -> merged(self, Map.of(key, value)));
  }

  /** What every kind of collection has, given how to make one of that kind. */
  private static <T extends Collection<?>> OperationTable<T> growing(
      Function<Object, T> cast, Function<Collection<?>, Collection<Object>> copyOf) {
    return new OperationTable<>(cast)
        .unary("flatten", self -> AtlValues.flatten(self, copyOf.apply(new ArrayList<>())))
        .binary("including", (self, value) -> changed(copyOf.apply(self), copy -> copy.add(value)))
        .binary(
            "excluding", (self, value) -> changed(copyOf.apply(self), copy -> copy.remove(value)));
  }

  private static Collection<Object> changed(
      Collection<Object> copy, Consumer<Collection<Object>> change) {
    change.accept(copy);
    return copy;
  }

  private static Set<Object> symmetricDifference(Collection<?> values, Object other) {
    Set<Object> copy = new OclSet(values);
    for (Object value : new OclSet(collection(other))) {
      if (!copy.remove(value)) {
        copy.add(value);
      }
    }
    return copy;
  }

  private static Collection<Object> union(Collection<Object> copy, Object other) {
    copy.addAll(collection(other));
    return copy;
  }

  private static List<Object> inserted(Collection<?> values, int index, Object value) {
    List<Object> copy = new ArrayList<>(values);
    copy.add(index, value);
    return copy;
  }

  /**
   * EMFVM inserts into an OrderedSet only before an element, so never at the end or into an empty
   * one.
   */
  private static Set<Object> insertedBefore(Collection<?> values, int index, Object value) {
    return new LinkedHashSet<>(
        index >= 0 && index < values.size() ? inserted(values, index, value) : values);
  }

  private static Object firstOfOrderedSet(Collection<?> values) {
    if (values.isEmpty()) {
      throw new EvaluationFault("an empty OrderedSet has no first element");
    }
    return values.iterator().next();
  }

  private static Map<Object, Object> merged(Map<?, ?> first, Map<?, ?> second) {
    Map<Object, Object> copy = new OclMap<>(first);
    copy.putAll(second);
    return copy;
  }
}
