package org.tracts.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.tracts.collect.Lists;
import org.tracts.edit.Hint;
import org.tracts.feedback.Feedback;
import org.tracts.population.generative.EditedModel;
import org.tracts.population.generative.ModelMutator;
import org.tracts.population.generative.Snapshot;

/**
 * Chooses the models to edit, and the edits, from an archive as it is at the start of a batch. As
 * in Arcuri's MIO, a goal gets less effort the longer it has not come nearer.
 *
 * <p>The archive has a small model for each goal, and so seldom one for two. For the faults that
 * need both, a model that reaches its goal is also steered to a rare one that only others reach.
 */
final class Scheduler {
  private static final double FRESH = 0.03;
  private static final double DIRECTED = 0.65;

  /** The share of the edits that are for a second goal. */
  private static final double PAIRED = 0.12;

  /** The effort for a goal that no edit is known for, against one with hints. */
  private static final double UNGUIDED = 0.1;

  private static final int MAX_HINTS = 4;

  /** A model whose run is more work than this is edited less often. */
  private static final double CHEAP = 100;

  /** Half of the edits of a model with more objects only cut it down. */
  private static final int LARGE = 60;

  /**
   * How to make one model, on any thread.
   *
   * @param aim the open goal that it is made for, with that goal's model
   */
  record Job(Kind kind, Supplier<Optional<EditedModel>> make, Optional<Aim> aim) {
    enum Kind {
      SEED,
      EDIT,
      REPAIR
    }

    Job(Kind kind, Supplier<Optional<EditedModel>> make) {
      this(kind, make, Optional.empty());
    }
  }

  /** A goal, and how near its model of this size is. */
  record Aim(int goal, double distance, int size) {}

  private final Archive archive;
  private final ModelMutator mutator;
  private final List<Archive.Target> all;
  private final Lottery<Archive.Target> open = new Lottery<>();
  private final Lottery<Archive.Target> reached = new Lottery<>();

  /** Those of the reached whose model missed a goal that another reaches. */
  private final Lottery<Archive.Target> pairable = new Lottery<>();

  Scheduler(Archive archive, ModelMutator mutator) {
    this.archive = archive;
    this.mutator = mutator;
    all = archive.targets();
    for (Archive.Target target : all) {
      double weight = target.goal.weight();
      double effort =
          weight
              * Math.sqrt(weight)
              / (2 + target.tries)
              / Math.sqrt(1 + target.entry.work() / CHEAP);
      if (!target.isOpen()) {
        reached.add(target, effort);
        if (target.entry.misses().stream().anyMatch(miss -> archive.rarity(miss.id()) > 0)) {
          pairable.add(target, effort);
        }
      } else if (target.goal.distance() > 0 || weight >= Feedback.POINT) {
        open.add(target, hints(target).isEmpty() ? UNGUIDED * effort : effort);
      }
    }
  }

  private static List<Hint> hints(Archive.Target target) {
    return target.goal.distance() > 0 ? target.goal.hints() : target.entry.escapes();
  }

  Job next(SplittableRandom random) {
    double choice = random.nextDouble();
    boolean pairs = !pairable.isEmpty() && random.nextDouble() < PAIRED;
    Lottery<Archive.Target> pool =
        pairs
            ? pairable
            : choice < DIRECTED && !open.isEmpty() || reached.isEmpty() ? open : reached;
    if (pool.isEmpty() || choice > 1 - FRESH) {
      return new Job(Job.Kind.EDIT, () -> mutator.generate(random));
    }
    Archive.Target target = pool.draw(random);
    target.tries++;
    Archive.Entry parent = target.entry;
    if (parent.model().size() > LARGE && random.nextBoolean()) {
      target.tries--;
      return new Job(Job.Kind.EDIT, () -> trim(parent.model(), random));
    }
    Snapshot donor = Lists.any(all, random).entry.model();
    List<Hint> hints = new ArrayList<>();
    int blind = 0;
    Optional<Hint> second = pairs ? toSecondGoal(parent, random) : Optional.empty();
    if (second.isPresent()) {
      hints.add(second.get());
    } else if (pool == open && !hints(target).isEmpty() && random.nextInt(8) > 0) {
      do {
        hints.add(Lists.any(hints(target), random));
      } while (hints.size() < Math.min(MAX_HINTS, hints(target).size()) && random.nextInt(3) == 0);
    } else if (!parent.escapes().isEmpty() && random.nextBoolean()) {
      hints.add(Lists.any(parent.escapes(), random));
    } else if (!parent.reads().isEmpty() && random.nextBoolean()) {
      hints.add(Lists.any(parent.reads(), random));
    } else {
      blind++;
    }
    while (random.nextInt(4) == 0) {
      blind++;
    }
    int edits = blind;
    return new Job(
        Job.Kind.EDIT,
        () -> mutator.mutate(parent.model(), hints, edits, donor, random),
        Optional.of(new Aim(target.goal.id(), target.goal.distance(), parent.model().size()))
            .filter(aim -> aim.distance() > 0));
  }

  private Optional<Hint> toSecondGoal(Archive.Entry parent, RandomGenerator random) {
    Lottery<Feedback.Miss> misses = new Lottery<>();
    for (Feedback.Miss miss : parent.misses()) {
      double rarity = archive.rarity(miss.id());
      if (rarity > 0) {
        misses.add(miss, rarity);
      }
    }
    List<Hint> hints = misses.draw(random).distance().hints();
    if (hints.isEmpty()) {
      return Optional.empty();
    }
    Hint hint = Lists.any(hints, random);
    // A run tells only of the object that came nearest, and the others may have other roles.
    return Optional.of(
        hint instanceof Hint.Replace replace && replace.slot().object() >= 0 && random.nextBoolean()
            ? new Hint.Replace(Hint.Slot.ofAny(replace.slot().feature()), null, replace.wanted())
            : hint);
  }

  private Optional<EditedModel> trim(Snapshot model, SplittableRandom random) {
    int length = Math.max(1, (int) (model.size() * Math.pow(0.5, 4 * random.nextDouble())));
    int from = random.nextInt(model.size() - length + 1);
    return mutator.without(model, model.subtreesWithin(from, from + length), random);
  }

  /** Draws targets by their weights. */
  private static final class Lottery<T> {
    private final List<T> targets = new ArrayList<>();
    private double[] cumulative = new double[64];
    private double sum;

    void add(T target, double weight) {
      if (targets.size() == cumulative.length) {
        cumulative = Arrays.copyOf(cumulative, 2 * cumulative.length);
      }
      sum += weight;
      cumulative[targets.size()] = sum;
      targets.add(target);
    }

    boolean isEmpty() {
      return targets.isEmpty();
    }

    T draw(RandomGenerator random) {
      int found = Arrays.binarySearch(cumulative, 0, targets.size(), random.nextDouble() * sum);
      return targets.get(Math.min(targets.size() - 1, found < 0 ? -found - 1 : found));
    }
  }
}
