package org.tracts.exhaustive;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.emf.common.util.EList;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.circuit.PartialEvaluator;
import org.tracts.circuit.Slot;
import org.tracts.model.Features;
import org.tracts.strata.FixedCountProblem;
import org.tracts.symmetry.ModelEquivalence;
import org.tracts.universe.ModelDecoder;
import org.tracts.universe.SlotLayout;

/**
 * Finds one model of each isomorphism class among those with given object counts. It decides one
 * feature after the other, a slot at a time, and leaves a draft that is isomorphic to an earlier
 * one or that the circuit rules out. An isomorphism keeps each feature apart, so drafts that differ
 * once a feature is decided share no class: they need no common memory, and can go to different
 * shards.
 */
public final class ClassSearch {
  /** Hears of the search, and ends it by throwing. */
  public interface Visitor {
    /** Whether to search the next unit of work. Every shard meets the same units in one order. */
    boolean enters();

    /** One option was tried. */
    void step();

    /** The circuit leaves some constraints open, so the model is still to be judged. */
    void found(List<EObject> roots, BigInteger labellings);
  }

  private record Key(Slot.Kind kind, EStructuralFeature feature) {}

  /** One place in an ordered reference. All the places of a list share its two lists. */
  private record Seat(
      int owner, EReference reference, List<Integer> targets, List<Integer> seated) {}

  private static final List<Slot.Kind> KINDS =
      List.of(
          Slot.Kind.CONTAINER, Slot.Kind.TARGET, Slot.Kind.LINK, Slot.Kind.LENGTH, Slot.Kind.VALUE);

  private final PartialModel draft;
  private final PartialEvaluator evaluator;
  private final Visitor visitor;
  private final List<List<Slot>> stages;
  private final List<EReference> ordered;
  private final int cut;

  public ClassSearch(FixedCountProblem problem, ModelEquivalence equivalence, Visitor visitor) {
    SlotLayout layout = problem.layout();
    this.draft = new PartialModel(layout, equivalence);
    this.evaluator =
        new PartialEvaluator(problem.netlist(), problem.requirements(List.of()), problem.graphs());
    this.visitor = visitor;
    this.stages =
        List.copyOf(
            layout.slots().stream()
                .filter(slot -> KINDS.contains(slot.role().kind()))
                .sorted(
                    Comparator.comparingInt((Slot slot) -> KINDS.indexOf(slot.role().kind()))
                        .thenComparingInt(slot -> slot.role().object()))
                .collect(
                    Collectors.groupingBy(
                        slot -> new Key(slot.role().kind(), slot.role().feature()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values());
    this.ordered =
        layout.atoms().stream()
            .flatMap(
                atom ->
                    atom.type().getEAllReferences().stream()
                        .filter(end -> Features.isStored(atom.type(), end)))
            .distinct()
            .filter(end -> equivalence.ordered(end) && layout.candidates(end).size() > 1)
            .toList();
    this.cut =
        ordered.isEmpty()
            ? IntStream.range(0, stages.size())
                .filter(
                    stage -> stages.get(stage).stream().anyMatch(slot -> slot.options().size() > 1))
                .max()
                .orElse(0)
            : stages.size();
  }

  public void run() {
    if (evaluator.mayHold(draft.values)) {
      stage(0);
    }
  }

  private void stage(int stage) {
    if (stage == cut && !visitor.enters()) {
      return;
    }
    if (stage < stages.size()) {
      decide(
          stages.get(stage).stream().filter(draft::isUsed).toList(),
          new HashSet<>(),
          () -> stage(stage + 1));
    } else {
      List<Seat> seats = seats();
      seat(seats, new HashSet<>(), () -> finish(seats));
    }
  }

  private void decide(List<Slot> slots, Set<UUID> seen, Runnable next) {
    if (slots.isEmpty()) {
      next.run();
      return;
    }
    Slot slot = slots.get(0);
    PartialModel.Mark mark = draft.mark();
    for (int option = 0; option < slot.options().size(); option++) {
      visitor.step();
      if (draft.set(slot, option)
          && (slot.inputs().length == 0 || evaluator.mayHold(draft.values))
          && seen.add(draft.form().digest())) {
        decide(slots.subList(1, slots.size()), seen, next);
      }
      draft.backTo(mark);
    }
    draft.values[slot.id()] = PartialEvaluator.OPEN;
  }

  private List<Seat> seats() {
    List<Seat> seats = new ArrayList<>();
    List<EObject> objects =
        ordered.isEmpty() ? List.of() : ModelDecoder.objects(draft.layout, draft.values);
    for (EReference reference : ordered) {
      for (EObject owner : objects) {
        if (reference.getEContainingClass().isInstance(owner)
            && Features.isStored(owner.eClass(), reference)) {
          List<Integer> targets =
              Features.values(owner, reference).stream().map(objects::indexOf).toList();
          Seat seat = new Seat(objects.indexOf(owner), reference, targets, new ArrayList<>());
          seats.addAll(Collections.nCopies(targets.size(), seat));
        }
      }
    }
    return seats;
  }

  private void seat(List<Seat> seats, Set<UUID> seen, Runnable next) {
    if (seats.isEmpty()) {
      next.run();
      return;
    }
    Seat seat = seats.get(0);
    PartialModel.Mark mark = draft.mark();
    int position = seat.seated().size();
    for (int target : seat.targets()) {
      if (!seat.seated().contains(target)) {
        visitor.step();
        seat.seated().add(target);
        draft.place(seat.owner(), seat.reference(), position, target);
        if (seen.add(draft.form().digest())) {
          seat(seats.subList(1, seats.size()), seen, next);
        }
        draft.backTo(mark);
        seat.seated().remove(position);
      }
    }
  }

  private void finish(List<Seat> seats) {
    List<EObject> objects = ModelDecoder.objects(draft.layout, draft.values);
    for (Seat seat : new LinkedHashSet<>(seats)) {
      EList<Object> list = Features.list(objects.get(seat.owner()), seat.reference());
      for (int position = 0; position < list.size(); position++) {
        list.move(position, objects.get(seat.seated().get(position)));
      }
    }
    visitor.found(
        objects.stream().filter(object -> object.eContainer() == null).toList(),
        draft.labellings(draft.form()));
  }
}
