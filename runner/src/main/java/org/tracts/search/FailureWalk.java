package org.tracts.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.edit.Hint;
import org.tracts.feedback.Feedback;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.Side;
import org.tracts.ocl.eval.Evaluator;
import org.tracts.population.generative.EditedModel;
import org.tracts.population.generative.Snapshot;

/**
 * Edits a failing model, keeps only the edits after which it still fails, and so tries to bring it
 * to keep some invariants. That succeeds where they have nothing to do with the failure, however
 * rare that is; a search from models that no longer fail would have to find it anew.
 *
 * @param signs by which a run shows the failure
 */
record FailureWalk(SearchSpace space, Subject subject, List<Invariant> assumed, Set<String> signs) {
  private static final int EDITS = 400;
  private static final int GROWTH = 30;

  /** One edit in so many is blind. */
  private static final int BLIND = 4;

  /** A valid model that keeps the invariants and seems to fail. */
  Optional<Snapshot> from(Snapshot start, long affordable, SplittableRandom random) {
    Subject.Runner runner = subject.runner(new Feedback());
    Snapshot current = start;
    Model model = space.mutator().build(start).model();
    List<EObject> culprits = culprits(model);
    long work = 0;
    for (int i = 0; i < EDITS && work < affordable && !culprits.isEmpty(); i++) {
      List<Hint> hints =
          random.nextInt(BLIND) == 0
              ? List.of()
              : List.of(hint(model, Lists.any(culprits, random), random));
      Optional<EditedModel> edited =
          space
              .mutator()
              .mutate(current, hints, 0, current, random)
              .filter(one -> one.snapshot().size() <= start.size() + GROWTH);
      work += current.size() / BLIND;
      List<EObject> left = edited.map(one -> culprits(one.model())).orElse(culprits);
      if (left.size() < culprits.size() && space.seemsValid(edited.orElseThrow().snapshot())) {
        List<Trial> trials = new ArrayList<>();
        runner.run(
            List.of(space.mutator().build(edited.get().snapshot()).model()),
            (trial, index) -> trials.add(trial));
        work += trials.get(0).work();
        // Each model that hangs in a worker costs the whole time-out.
        if (trials.get(0).hung()) {
          break;
        }
        if (!Collections.disjoint(trials.get(0).suspicions(), signs)) {
          current = edited.get().snapshot();
          model = edited.get().model();
          culprits = left;
        }
      }
    }
    return culprits.isEmpty() ? Optional.of(current) : Optional.empty();
  }

  /** Each object, once for each invariant that it breaks. */
  private List<EObject> culprits(Model model) {
    Evaluator evaluator = new Evaluator(space.tract().definitions(), Map.of(Side.SOURCE, model));
    return assumed.stream()
        .flatMap(
            one ->
                evaluator.contexts(one).stream()
                    .filter(object -> !Boolean.TRUE.equals(evaluator.evaluate(one.body(), object))))
        .toList();
  }

  private Hint hint(Model model, EObject culprit, SplittableRandom random) {
    int index = model.indexOf(culprit);
    List<EStructuralFeature> features = Features.stored(culprit.eClass());
    String kind = Lists.any(space.bounds().scope().classes(), random).getName();
    List<Hint> hints =
        new ArrayList<>(
            List.of(
                new Hint.Delete(index),
                new Hint.Retype(index, culprit.eClass().getName(), false),
                new Hint.Add(kind)));
    if (!features.isEmpty()) {
      Hint.Slot slot = new Hint.Slot(index, Lists.any(features, random).getName());
      hints.addAll(
          List.of(
              new Hint.Vary(slot),
              new Hint.Resize(slot, true),
              new Hint.Resize(slot, true),
              new Hint.Resize(slot, false)));
    }
    return Lists.any(hints, random);
  }
}
