package org.tracts.engine;

import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EStructuralFeature;

/** Finds in a transformation's code what its trace cannot show, as it gave no object or value. */
public interface RuleIndex {
  /** The bindings of a feature in the output element at a location, inherited ones included. */
  Stream<CodeLocation> bindings(CodeLocation creation, EStructuralFeature feature);

  /** The guards of the matched rules for objects of a class. */
  Stream<CodeLocation> guards(EClass type);

  /** The helpers that the binding or guard at a location names. */
  Stream<CodeLocation> helpers(CodeLocation location);

  /** The location under the name of the rule whose text holds it, which may be a parent rule. */
  CodeLocation owned(CodeLocation location);
}
