package org.tracts.precondition;

import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EClass;
import org.tracts.collect.Lists;
import org.tracts.ocl.print.Implication;

/** An invariant that is put together from conditions, and evaluated from their values. */
final class Candidate {
  /** So that brevity alone does not outweigh the models that a candidate excludes. */
  private static final double LEAST_COST = 3;

  /** What the code does not suggest is more likely to fit the models by chance. */
  enum Origin {
    /** A weakest precondition, or what implies one by its form. */
    CODE(0),
    /** One of the commonest assumptions, about a feature that the failing code reads. */
    COMMON(0.5),
    /** Another guess about such a feature. */
    NEAR(0.5),
    FAR(3);

    private final double surcharge;

    Origin(double surcharge) {
      this.surcharge = surcharge;
    }
  }

  /** How hard it is to read and to believe, in the units of a formula's size. */
  final double cost;

  final Origin origin;

  private final EClass context;
  private final List<SourceCondition> premises;
  private final SourceCondition conclusion;
  private final Map<Specimen, Integer> verdicts = new IdentityHashMap<>(4);

  Candidate(
      EClass context,
      List<SourceCondition> premises,
      SourceCondition conclusion,
      Origin origin,
      double surcharge) {
    this.context = context;
    this.origin = origin;
    this.premises = premises;
    this.conclusion = conclusion;
    cost =
        LEAST_COST
            + origin.surcharge
            + surcharge
            + conclusion.formula.size()
            + premises.stream().mapToInt(premise -> 1 + premise.formula.size()).sum();
  }

  boolean excludes(Specimen specimen) {
    return breaches(specimen) > 0;
  }

  /** The share of the objects of its context that break it. */
  double breachedShare(Specimen specimen) {
    return breaches(specimen) / Math.max(1.0, specimen.model.instances(context).size());
  }

  /** As in OCL, only a false premise or a true conclusion lets an object off. */
  private int breaches(Specimen specimen) {
    return verdicts.computeIfAbsent(
        specimen,
        key -> {
          BitSet breaking = specimen.breaking(context, conclusion);
          for (int i = 0; i < premises.size() && !breaking.isEmpty(); i++) {
            breaking.andNot(specimen.truth(premises.get(i)).fails());
          }
          return breaking.cardinality();
        });
  }

  /** Whether some object of the model breaks the conclusion, and a premise lets it off. */
  boolean spares(Specimen specimen) {
    return specimen.breaking(context, conclusion).cardinality() > breaches(specimen);
  }

  boolean followsCode() {
    return origin == Origin.CODE;
  }

  boolean isUnconditional() {
    return premises.isEmpty();
  }

  static boolean admit(List<Candidate> all, Specimen specimen) {
    return all.stream().noneMatch(one -> one.excludes(specimen));
  }

  Implication implication() {
    return new Implication(
        context, Lists.map(premises, premise -> premise.formula), conclusion.formula);
  }
}
