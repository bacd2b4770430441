package org.tracts.diagnosis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.RuleIndex;
import org.tracts.model.Features;
import org.tracts.model.Model;

/** Turns a doubt about an object or a value into clues against the lines that are behind it. */
record TraceBlame(Provenance trace, RuleIndex module, SuspectRanking ranking) {
  /** Each next explanation of one doubt weighs this share of the one before. */
  private static final double NEXT = 0.85;

  /** The share for a guard that rejected what another rule then matched. */
  private static final double MATCHED_ELSEWHERE = 0.5;

  /** The bindings that gave a feature its value or gave none, or else where one is missing. */
  void writers(double weight, EObject object, EStructuralFeature feature) {
    if (!trace.inTarget(object)) {
      return;
    }
    String what = feature.getName() + " of " + Model.describe(object);
    List<?> values = Features.values(object, feature);
    int found = blame(weight, trace.writes(object, feature), "set " + what);
    found += blame(weight, bindings(object, feature), "gave no value to " + what);
    if (feature instanceof EReference link && link.getEOpposite() != null) {
      String why =
          (values.isEmpty() ? "gave no value to " : "set ") + what + ", from its other end";
      for (EObject other : others(link, values)) {
        found += blame(weight, trace.writes(other, link.getEOpposite()), why);
        found += blame(weight, bindings(other, link.getEOpposite()), why);
      }
    }
    if (found == 0 || values.isEmpty() && bindings(object, feature).findAny().isEmpty()) {
      List<CodeLocation> elements =
          trace.creation(object).map(site -> module.elements(site, feature)).orElse(List.of());
      inTurn(found == 0 ? weight : NEXT * weight, elements, "never binds " + what);
    }
  }

  /** The objects at the other end of a link, or those that could have been. */
  private List<EObject> others(EReference link, List<?> values) {
    return values.isEmpty()
        ? trace.targets().stream().filter(link.getEReferenceType()::isInstance).toList()
        : values.stream().map(EObject.class::cast).toList();
  }

  private Stream<CodeLocation> bindings(EObject object, EStructuralFeature feature) {
    return trace.creation(object).stream().flatMap(site -> module.bindings(site, feature));
  }

  /** The guards that turned a source object down, or else the rules that might have taken it. */
  void rejecters(double weight, EObject object) {
    String what = Model.describe(object);
    boolean unmatched = trace.isUnmatched(object);
    List<String> nearestFirst = module.inputs(object.eClass()).map(CodeLocation::rule).toList();
    List<CodeLocation> guards = new ArrayList<>(trace.rejections(object));
    guards.sort(Comparator.comparing(guard -> nearestFirst.indexOf(guard.rule())));
    for (CodeLocation guard : guards) {
      ranking.addRejection(
          unmatched ? weight : MATCHED_ELSEWHERE * weight,
          guard,
          "did not match " + what + (unmatched ? ", nor did any other rule" : ""));
    }
    if (unmatched && guards.isEmpty()) {
      for (CodeLocation input : module.inputs(object.eClass()).toList()) {
        ranking.add(NEXT * weight, input, "made nothing from " + what);
        if (!module.isMatched(input.rule())) {
          String why = "did not call " + input.rule() + " for " + what;
          blame(NEXT * NEXT * weight, module.users(input.rule()).stream(), why);
        }
      }
    }
  }

  /** The output element that made a target object. {@code remark} follows the object's name. */
  void maker(double weight, EObject object, String remark) {
    blame(weight, trace.creation(object).stream(), "made " + Model.describe(object) + remark);
  }

  /** The same, and the guards that let its source through. */
  void makerAndGuards(double weight, EObject object, String remark) {
    maker(weight, object, remark);
    trace
        .creation(object)
        .ifPresent(
            site ->
                inTurn(
                    NEXT * weight,
                    module.guards(site.rule()),
                    "matched the source of " + Model.describe(object)));
  }

  /** The output elements that made something from a source object. */
  void matchers(double weight, EObject object) {
    trace.images(object).forEach(made -> maker(weight, made, " from " + Model.describe(object)));
  }

  /** What put a target object into its container. */
  void placer(double weight, EObject object) {
    if (object.eContainer() != null) {
      writers(weight, object.eContainer(), object.eContainingFeature());
    }
  }

  private void inTurn(double weight, List<CodeLocation> sites, String why) {
    for (int i = 0; i < sites.size(); i++) {
      ranking.add(weight * Math.pow(NEXT, i), sites.get(i), why);
    }
  }

  /** Returns how many sites there are. */
  int blame(double weight, Stream<CodeLocation> sites, String why) {
    List<CodeLocation> all = sites.toList();
    all.forEach(site -> ranking.add(weight, site, why));
    return all.size();
  }
}
