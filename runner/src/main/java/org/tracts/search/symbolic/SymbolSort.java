package org.tracts.search.symbolic;

import java.util.LinkedHashSet;
import java.util.Set;
import org.eclipse.emf.ecore.EClass;

/**
 * What is certain of a value at run time. A single value may also be undefined, a collection never.
 *
 * @param depth 0 for a single value, 1 for a collection of such, and so on
 * @param classes of a source object, the concrete classes that it may have
 */
record SymbolSort(Kind kind, int depth, Set<EClass> classes) {
  enum Kind {
    OBJECT,
    BOOLEAN,
    INTEGER,
    STRING,
    ENUM,
    REAL,
    MODULE,
    UNDEFINED,
    /** Anything, a collection included. */
    UNKNOWN
  }

  static final SymbolSort BOOLEAN = of(Kind.BOOLEAN);
  static final SymbolSort INTEGER = of(Kind.INTEGER);
  static final SymbolSort STRING = of(Kind.STRING);
  static final SymbolSort UNDEFINED = of(Kind.UNDEFINED);
  static final SymbolSort UNKNOWN = of(Kind.UNKNOWN);

  static SymbolSort of(Kind kind) {
    return new SymbolSort(kind, 0, Set.of());
  }

  static SymbolSort objects(Set<EClass> classes) {
    return new SymbolSort(Kind.OBJECT, 0, classes);
  }

  boolean is(Kind single) {
    return depth == 0 && kind == single;
  }

  boolean isCollection() {
    return depth > 0;
  }

  /** Whether it is a single value whose equality is that of its identity or its content. */
  boolean isDiscrete() {
    return depth == 0 && kind != Kind.REAL && kind != Kind.MODULE && kind != Kind.UNKNOWN;
  }

  SymbolSort collection() {
    return new SymbolSort(kind, depth + 1, classes);
  }

  SymbolSort element() {
    return new SymbolSort(kind, depth - 1, classes);
  }

  /** The sort of a value that has this one or the other. */
  SymbolSort join(SymbolSort other) {
    if (depth != other.depth) {
      return UNKNOWN;
    } else if (kind == Kind.UNDEFINED || other.kind == Kind.UNDEFINED) {
      return kind == Kind.UNDEFINED ? other : this;
    } else if (kind != other.kind) {
      return new SymbolSort(Kind.UNKNOWN, depth, Set.of());
    }
    Set<EClass> both = new LinkedHashSet<>(classes);
    both.addAll(other.classes);
    return new SymbolSort(kind, depth, both);
  }
}
