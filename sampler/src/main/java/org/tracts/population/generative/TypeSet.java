package org.tracts.population.generative;

import java.util.BitSet;
import java.util.List;

/** Some classes. Equal sets are one instance, so that a model can index its objects by set. */
final class TypeSet {
  final List<ObjectType> members;
  private final BitSet indexes = new BitSet();

  TypeSet(List<ObjectType> members) {
    this.members = members;
    members.forEach(type -> indexes.set(type.index));
  }

  boolean contains(ObjectType type) {
    return indexes.get(type.index);
  }
}
