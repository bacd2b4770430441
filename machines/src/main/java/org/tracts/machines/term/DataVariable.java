package org.tracts.machines.term;

import java.util.List;
import java.util.Optional;
import org.tracts.collect.Lists;

/**
 * Something that a condition reads. A collection is several variables of one name: its size, and a
 * slot for each element. They are read, written and numbered together.
 */
public record DataVariable(Role role, String name, Sort sort, Optional<Part> part) {
  public enum Role {
    ATTRIBUTE,
    /** What an operation returns. */
    RESULT,
    ARGUMENT,
    /** The value that a test gives to the attribute of this name. */
    SETTING,
    /** What a collaborator answers during one step. */
    ANSWER,
    /** A guard in another language than OCL. */
    CONDITION
  }

  /** Index 0 is a collection's size, and its slots count from 1. */
  public record Part(CollectionSort collection, int index) {}

  public DataVariable(Role role, String name, Sort sort) {
    this(role, name, sort, Optional.empty());
  }

  /** The size of a collection, by which the whole goes. */
  public static DataVariable of(Role role, String name, CollectionSort collection) {
    return new DataVariable(role, name, Sort.INTEGER, Optional.of(new Part(collection, 0)));
  }

  /** Whether the test chooses the value, and not the implementation. */
  public boolean isInput() {
    return role != Role.ATTRIBUTE && role != Role.RESULT;
  }

  public boolean isFaked() {
    return role == Role.ANSWER || role == Role.CONDITION;
  }

  public boolean isSize() {
    return part.isPresent() && part.get().index() == 0;
  }

  public boolean isSlot() {
    return part.isPresent() && part.get().index() > 0;
  }

  public DataVariable setting() {
    return new DataVariable(Role.SETTING, name, sort, part);
  }

  /** The size of its collection, or else this variable. */
  public DataVariable whole() {
    return isSlot() ? of(role, name, part.get().collection()) : this;
  }

  /** The size and the slots of its collection, or else this variable alone. */
  public List<DataVariable> parts() {
    if (part.isEmpty()) {
      return List.of(this);
    }
    CollectionSort collection = part.get().collection();
    return Lists.tabulate(
        collection.slots() + 1,
        i ->
            new DataVariable(
                role,
                name,
                i == 0 ? Sort.INTEGER : collection.element(),
                Optional.of(new Part(collection, i))));
  }
}
