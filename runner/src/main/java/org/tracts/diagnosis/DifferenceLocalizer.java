package org.tracts.diagnosis;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.compare.Difference;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.RuleIndex;
import org.tracts.engine.TraceEntry;
import org.tracts.model.Features;
import org.tracts.model.Model;

/**
 * Follows a trace back from the differences to a reference. The reference's own trace, if it has
 * one, tells which source object a missing object should have come from.
 */
final class DifferenceLocalizer {
  private static final double LIKELY = 0.85;
  private static final double NEARBY = 0.55;

  /** The weight of the model's differences at other places, which may have the same cause. */
  private static final double OTHER_PLACE = 0.6;

  private static final int MAX_DIFFERENCES = 100;

  private final TraceBlame blame;
  private final Provenance trace;
  private final RuleIndex module;
  private final List<TraceEntry> expected;
  private final Map<EClass, Boolean> guessed = new HashMap<>();

  DifferenceLocalizer(TraceBlame blame, List<TraceEntry> expectedTrace) {
    this.blame = blame;
    trace = blame.trace();
    module = blame.module();
    expected = Lists.filter(expectedTrace, entry -> entry.kind() == TraceEntry.Kind.MADE);
  }

  void run(String place, List<Difference> differences) {
    for (boolean own : new boolean[] {true, false}) {
      differences.stream()
          .filter(difference -> difference.place().equals(place) == own)
          .limit(MAX_DIFFERENCES)
          .forEach(difference -> follow(own ? 1 : OTHER_PLACE, difference));
    }
  }

  private void follow(double weight, Difference difference) {
    if (difference.missing().isPresent()) {
      boolean explained = missing(weight, difference.missing().get());
      difference
          .object()
          .ifPresent(
              container ->
                  blame.writers(
                      explained ? NEARBY * weight : weight,
                      container,
                      difference.feature().orElseThrow()));
    } else if (difference.feature().isPresent()) {
      differing(weight, difference.object().orElseThrow(), difference.feature().get());
    } else {
      EObject extra = difference.object().orElseThrow();
      blame.makerAndGuards(weight, extra, ", which the reference lacks");
      blame.placer(isCalled(trace.creation(extra)) ? weight : NEARBY * weight, extra);
    }
  }

  private boolean isCalled(Optional<CodeLocation> creation) {
    return creation.filter(site -> !module.isMatched(site.rule())).isPresent();
  }

  private void differing(double weight, EObject object, EStructuralFeature feature) {
    blame.writers(weight, object, feature);
    if (feature instanceof EReference) {
      for (Object linked : Features.values(object, feature)) {
        blame.maker(NEARBY * weight, (EObject) linked, "");
      }
    }
    blame.makerAndGuards(NEARBY * weight, object, "");
  }

  /** Returns whether a matched rule accounts for it, so that its container need not. */
  private boolean missing(double weight, EObject lacking) {
    String path = lacking.eResource().getURIFragment(lacking);
    Optional<TraceEntry> origin =
        expected.stream().filter(entry -> entry.target().equals(path)).findFirst();
    if (origin.isEmpty()) {
      return guessed.computeIfAbsent(lacking.eClass(), type -> guess(weight, lacking));
    }
    String rule = origin.get().site().rule();
    String type = lacking.eClass().getName();
    boolean called = !module.lineage(rule).isEmpty() && !module.isMatched(rule);
    boolean explained = false;
    for (EObject source : trace.sources(origin.get())) {
      String what = Model.describe(source);
      for (CodeLocation guard : trace.rejections(source)) {
        if (module.lineage(rule).contains(guard.rule())) {
          String why = "did not match " + what + ", from which the reference made the " + type;
          blame.ranking().addRejection(weight, guard, why);
          explained = true;
        }
      }
      blame.rejecters((explained ? NEARBY : LIKELY) * weight, source);
      blame.matchers(NEARBY * weight, source);
      for (EObject made : trace.images(source)) {
        if (!isExpected(made, origin.get())) {
          String remark = ", where the reference made a " + type + " from " + what;
          blame.makerAndGuards(LIKELY * weight, made, remark);
        }
      }
    }
    if (!explained) {
      String why = "made the missing " + type + " in the reference";
      explained = blame.blame(LIKELY * weight, module.head(rule), why) > 0 && !called;
    }
    return explained;
  }

  /** Whether the reference made an object of this class too, from the sources of an entry. */
  private boolean isExpected(EObject made, TraceEntry entry) {
    return expected.stream()
        .anyMatch(
            other ->
                other.sources().equals(entry.sources())
                    && other.name().equals(made.eClass().getName()));
  }

  /** Without the reference's trace: a rule that makes such objects rejected an unmatched one. */
  private boolean guess(double weight, EObject lacking) {
    List<String> makers =
        module.outputs(lacking.eClass()).flatMap(it -> module.lineage(it.rule()).stream()).toList();
    boolean explained = false;
    for (EObject source : trace.rejected()) {
      for (CodeLocation guard : trace.rejections(source)) {
        if (makers.contains(guard.rule())) {
          boolean unmatched = trace.isUnmatched(source);
          String why = "did not match " + Model.describe(source);
          blame.ranking().addRejection((unmatched ? 1 : NEARBY) * weight, guard, why);
          explained |= unmatched;
        }
      }
    }
    String why = "makes objects of the missing class " + lacking.eClass().getName();
    blame.blame(NEARBY * weight, module.outputs(lacking.eClass()), why);
    return explained;
  }
}
