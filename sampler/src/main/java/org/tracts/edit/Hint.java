package org.tracts.edit;

import java.io.Serializable;

/**
 * A change to a model that may take a run another way. An object is given by its place in document
 * order, and a class or feature by its name, so that a hint can come from another process.
 */
public sealed interface Hint extends Serializable {
  /** One feature of one object. */
  record Slot(int object, String feature) implements Serializable {
    /** The name that stands for an object's container, whatever holds it. */
    public static final String CONTAINER = "";

    /** For a value whose origin is not known. Any attribute that holds it will do. */
    public static final Slot UNKNOWN = new Slot(-1, CONTAINER);

    /** The feature of any one object that has it. */
    public static Slot ofAny(String feature) {
      return new Slot(-1, feature);
    }
  }

  /**
   * The code made {@code seen} of the slot, and {@code wanted} would decide otherwise. Each is a
   * string, a number or a Boolean, and {@code seen} may be null.
   */
  record Replace(Slot slot, Serializable seen, Serializable wanted) implements Hint {}

  /** Any other value, target or part. */
  record Vary(Slot slot) implements Hint {}

  /** One entry more, or one fewer. */
  record Resize(Slot slot, boolean more) implements Hint {}

  /** The slot should hold this object. */
  record Link(Slot slot, int target) implements Hint {}

  /** The slot should hold some object of this class. */
  record LinkKind(Slot slot, String kind) implements Hint {}

  /** The object should be of this class, or should not. */
  record Retype(int object, String kind, boolean wanted) implements Hint {}

  /** One more object of this class, anywhere. */
  record Add(String kind) implements Hint {}

  /** One more object like this one, beside it. */
  record Copy(int object) implements Hint {}

  record Delete(int object) implements Hint {}
}
