package org.tracts.circuit;

import org.eclipse.emf.ecore.EStructuralFeature;

/**
 * One free choice in a model. It is the index of one of its options, and has variables in the
 * circuit, which encode that index, only once some constraint reads it.
 */
public final class Slot {
  public enum Kind {
    /** Whether an object exists, when the counts are open. */
    EXISTS,
    VALUE,
    LENGTH,
    CONTAINER,
    /** The target of a to-one reference. */
    TARGET,
    /** One link of a to-many reference, there or not. */
    LINK,
    /** An object's sort key in an ordered reference. */
    RANK,
    /** A choice of the solver's that belongs to no object. */
    SWITCH
  }

  /**
   * What a slot decides.
   *
   * @param object the index of the object that it belongs to
   * @param other for a link the index of its target, for a list's element its index, else -1
   */
  public record Role(Kind kind, int object, EStructuralFeature feature, int other) {}

  private final int id;
  private final Role role;
  private final SlotDomain options;
  LinkRow row;
  int[] inputs = {};
  int axiom = Netlist.TRUE;

  Slot(int id, Role role, SlotDomain options) {
    this.id = id;
    this.role = role;
    this.options = options;
  }

  /** The slot's index in an assignment. */
  public int id() {
    return id;
  }

  public Role role() {
    return role;
  }

  public SlotDomain options() {
    return options;
  }

  /** The links with which this one is bounded, or null. */
  public LinkRow row() {
    return row;
  }

  /** The netlist's nodes that encode the index, least significant first; do not change them. */
  public int[] inputs() {
    return inputs;
  }

  /** A literal that holds of every draw of the slot: its index is an option, its row in bounds. */
  public int axiom() {
    return axiom;
  }
}
