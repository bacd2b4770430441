package org.tracts.circuit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.tracts.scope.Domain;

/** What a slot can hold, each with its chance before any constraint is looked at. */
public interface SlotDomain {
  int size();

  /** An attribute's value, a linked object or a place in a container; null for none. */
  Object value(int index);

  /** The index of the value, or -1. */
  int indexOf(Object value);

  default boolean isUniform() {
    return true;
  }

  default double share(int index) {
    return 1.0 / size();
  }

  default int draw(RandomGenerator random) {
    return random.nextInt(size());
  }

  /** The numbers from 0 up to, and without, {@code size}. */
  record Upto(int size) implements SlotDomain {
    @Override
    public Object value(int index) {
      return index;
    }

    @Override
    public int indexOf(Object value) {
      return value instanceof Integer index && index >= 0 && index < size ? index : -1;
    }
  }

  /** Some things, all equally likely. */
  final class Listed<T> implements SlotDomain {
    private final List<T> things;
    private final Map<T, Integer> indexes = new HashMap<>();

    public Listed(List<T> things) {
      this.things = things;
      things.forEach(thing -> indexes.put(thing, indexes.size()));
    }

    @Override
    public int size() {
      return things.size();
    }

    @Override
    public T value(int index) {
      return things.get(index);
    }

    @Override
    public int indexOf(Object value) {
      return indexes.getOrDefault(value, -1);
    }
  }

  /** The values of an attribute, by their shares. */
  record Shared(Domain domain) implements SlotDomain {
    @Override
    public int size() {
      return domain.size();
    }

    @Override
    public Object value(int index) {
      return domain.value(index);
    }

    @Override
    public int indexOf(Object value) {
      return domain.indexOf(value);
    }

    @Override
    public boolean isUniform() {
      return domain.isUniform();
    }

    @Override
    public double share(int index) {
      return domain.share(index);
    }

    @Override
    public int draw(RandomGenerator random) {
      return domain.draw(random);
    }
  }
}
