package org.tracts.diagnosis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.trace.Probe;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.model.Features;
import org.tracts.results.Explanation;

/**
 * Follows a doubt back through transformations that ran one after the other. The objects in doubt
 * lead to those that they were made from, and the suspect lines say which of their features were
 * read.
 */
final class ChainLocalizer {
  /** The share of its weight that a doubt keeps from one step to the step before. */
  private static final double EARLIER = 0.8;

  /** For a value that is there, against one that is missing. */
  private static final double PRESENT = 0.85;

  /** For a rule that made an object, and for a binding that only passes a value on. */
  private static final double NEARBY = 0.55;

  private static final int LINES_FOLLOWED = 3;
  private static final int MAX_OBJECTS = 200;
  private static final Pattern NAVIGATION = Pattern.compile("\\.\\s*[\"`]?(\\w+)");

  /** Objects of a step's output, and the names of the features of theirs that may be wrong. */
  record Doubt(Collection<EObject> objects, Set<String> features) {}

  private record Ranked(Explanation.Suspect suspect, double score) {}

  private final List<StepRun> steps;
  private final List<Ranked> found = new ArrayList<>();

  ChainLocalizer(List<StepRun> steps) {
    this.steps = steps;
  }

  /** For a crash of the last step, whose own suspects are known, the likeliest first. */
  List<Explanation.Suspect> ofCrash(Map<CodeLocation, String> own) {
    StepRun last = steps.get(steps.size() - 1);
    own.forEach((site, why) -> add(last, site, why, Math.pow(EARLIER, found.size())));
    Doubt before = new Doubt(last.input().objects(), navigated(last, own.keySet()));
    return follow(steps.size() - 2, EARLIER, before, (step, blame) -> {});
  }

  /**
   * For a flaw in the output of the last step.
   *
   * @param clues adds what else is known against a step that has a trace
   */
  List<Explanation.Suspect> of(Doubt doubt, BiConsumer<StepRun, TraceBlame> clues) {
    return follow(steps.size() - 1, 1, doubt, clues);
  }

  private List<Explanation.Suspect> follow(
      int from, double first, Doubt start, BiConsumer<StepRun, TraceBlame> clues) {
    Doubt doubt = start;
    double weight = first;
    for (int i = from; i >= 0; i--) {
      StepRun step = steps.get(i);

      Provenance trace = step.provenance();
      SuspectRanking ranking =
          new SuspectRanking(
              step.code().probes().orElse(List.of()),
              step.coverage(),
              step.spectrum(),
              step.code().rules());
      if (step.code().rules().isPresent()) {
        TraceBlame blame = new TraceBlame(trace, step.code().rules().get(), ranking);
        clues.accept(step, blame);
        blame(blame, weight, doubt);
      } else {
        byName(step, ranking, weight, doubt);
      }
      Map<CodeLocation, String> ranked = ranking.ranked();
      boolean relays = i > 0 && onlyPassesOn(trace, doubt);
      ranked.forEach(
          (site, why) -> add(step, site, why, (relays ? EARLIER : 1) * ranking.score(site)));
      weight *= relays ? 1 : EARLIER;
      List<EObject> origins =
          doubt.objects().stream().flatMap(one -> trace.origins(one).stream()).distinct().toList();
      double best = ranked.keySet().stream().mapToDouble(ranking::score).max().orElse(0);
      Set<String> features =
          navigated(
              step, Lists.filter(ranked.keySet(), site -> ranking.score(site) >= NEARBY * best));
      features.addAll(doubt.features());
      doubt = new Doubt(origins.isEmpty() ? step.input().objects() : origins, features);
    }
    Set<CodeLocation> seen = new HashSet<>();
    return found.stream()
        .sorted(Comparator.comparingDouble(one -> -one.score()))
        .map(Ranked::suspect)
        .filter(suspect -> seen.add(suspect.site()))
        .toList();
  }

  /** Whether each value in doubt is one that the step read in an object's origin. */
  private static boolean onlyPassesOn(Provenance trace, Doubt doubt) {
    boolean any = false;
    for (EObject object : doubt.objects()) {
      for (EAttribute attribute : object.eClass().getEAllAttributes()) {
        if (doubt.features().contains(attribute.getName()) && !attribute.isDerived()) {
          List<?> values = Features.values(object, attribute);
          if (trace.origins(object).stream().noneMatch(origin -> hasValues(origin, values))) {
            return false;
          }
          any = true;
        }
      }
    }
    return any;
  }

  private static boolean hasValues(EObject object, List<?> values) {
    return !values.isEmpty()
        && Features.stored(object.eClass()).stream()
            .anyMatch(feature -> Features.values(object, feature).equals(values));
  }

  private static void blame(TraceBlame blame, double weight, Doubt doubt) {
    List<EObject> objects = new ArrayList<>(doubt.objects().stream().limit(MAX_OBJECTS).toList());
    boolean singledOut = objects.size() < blame.trace().targets().size() || objects.size() == 1;
    for (EObject object : singledOut ? objects : List.<EObject>of()) {
      blame.makerAndGuards(NEARBY * NEARBY * weight, object, "");
    }
    Set<EObject> known = new HashSet<>(objects);
    for (int i = 0; i < Math.min(objects.size(), MAX_OBJECTS); i++) {
      EObject object = objects.get(i);
      for (EStructuralFeature feature : object.eClass().getEAllStructuralFeatures()) {
        if (doubt.features().contains(feature.getName()) && !feature.isDerived()) {
          List<?> values = Features.values(object, feature);
          double share =
              blame.trace().isCopied(object, feature) ? NEARBY : values.isEmpty() ? 1 : PRESENT;
          blame.writers(share * weight, object, feature);
          if (feature instanceof EReference) {
            values.stream().map(EObject.class::cast).filter(known::add).forEach(objects::add);
          }
        }
      }
    }
  }

  /** Without a trace, the lines that ran and name a feature in doubt. */
  private static void byName(StepRun step, SuspectRanking ranking, double weight, Doubt doubt) {
    for (Probe probe : ranking.reached().toList()) {
      CodeLocation site = SuspectRanking.location(probe);
      String line = step.lines().text(site);
      doubt.features().stream()
          .filter(
              name ->
                  Pattern.compile("(?i)(\\b|set|get)" + Pattern.quote(name) + "\\b")
                      .matcher(line)
                      .find())
          .findFirst()
          .ifPresent(name -> ranking.add(PRESENT * weight, site, "names a feature called " + name));
    }
  }

  private static Set<String> navigated(StepRun step, Collection<CodeLocation> suspects) {
    return suspects.stream()
        .limit(LINES_FOLLOWED)
        .flatMap(site -> NAVIGATION.matcher(step.lines().text(site)).results())
        .map(name -> name.group(1))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private void add(StepRun step, CodeLocation site, String why, double score) {
    String where = step.name().isEmpty() ? "" : ", in " + step.name();
    found.add(
        new Ranked(new Explanation.Suspect(site, step.lines().text(site), why + where), score));
  }
}
