package org.tracts.engine;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EStructuralFeature;

/** Finds in a transformation's code what its trace cannot show, as it gave no object or value. */
public interface RuleIndex {
  /** The bindings of a feature in the output element at a location, inherited ones included. */
  Stream<CodeLocation> bindings(CodeLocation creation, EStructuralFeature feature);

  /**
   * The output element at a location and those that it inherits from, as far as they could bind the
   * feature. The one where the binding most likely belongs is first.
   */
  List<CodeLocation> elements(CodeLocation creation, EStructuralFeature feature);

  /** The guards of a rule and of those that it extends, the nearest first. */
  List<CodeLocation> guards(String rule);

  /** A rule's name and those of the rules that it extends. Empty if there is no such rule. */
  List<String> lineage(String rule);

  /** Whether the rule fires by itself, and not when it is called. */
  boolean isMatched(String rule);

  /** The first input element of a rule, or else its name. */
  Stream<CodeLocation> head(String rule);

  /** The input elements that admit objects of a class, the most specific first. */
  Stream<CodeLocation> inputs(EClass type);

  /** The output elements that make instances of a class. */
  Stream<CodeLocation> outputs(EClass type);

  /** The helpers that the code at a location names, itself or through others, the nearest first. */
  List<CodeLocation> helpers(CodeLocation location);

  /**
   * Where rules name a helper or another rule, themselves or through helpers, the nearest first.
   */
  List<CodeLocation> users(String routine);

  /** The location under the name of the rule whose text holds it, which may be a parent rule. */
  CodeLocation owned(CodeLocation location);
}
