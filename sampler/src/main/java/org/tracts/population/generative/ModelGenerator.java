package org.tracts.population.generative;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.eclipse.emf.ecore.EObject;
import org.tracts.concurrent.TimeLimit;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/**
 * Makes one model of a given size: it grows the tree, draws links and values, and then resamples
 * what breaks an invariant or a term. The result depends on the random numbers alone, and is still
 * to be judged.
 */
final class ModelGenerator {
  private static final int MAX_ROUNDS = 100;

  /** It gives up after so many rounds that came no closer. */
  private static final int IDLE_ROUNDS = 12;

  /** Values are drawn in place until so many rounds have not cut the distance to this share. */
  private static final int IDLE_VALUE_ROUNDS = 4;

  private static final double PROGRESS = 0.75;

  /** From this size on, values are settled in place before each round. */
  private static final int LARGE = 500;

  /** How many objects a change may add before others are pruned, beyond a tenth of the size. */
  private static final int SLACK = 12;

  /**
   * Most models soon give up on an object, and a few keep at it, so that hard classes occur too.
   */
  private static final int[] PATIENCES = {4, 4, 4, 4, 6, 6, 10, 24};

  /**
   * A model that keeps its multiplicities and has its size.
   *
   * @param unmet the invariants and terms that it does not meet
   */
  record Result(BuiltModel model, Set<String> unmet) {}

  private final Tract tract;
  private final RandomGenerator random;
  private final int size;
  private final DraftBuilder draft;
  private final DraftModel model;
  private final TreeGrower grower;
  private final int patience;

  ModelGenerator(
      Tract tract, TypeTable table, ExampleGrammar grammar, int size, RandomGenerator random) {
    this.tract = tract;
    this.random = random;
    this.size = size;
    patience = PATIENCES[random.nextInt(PATIENCES.length)];
    draft = new DraftBuilder(tract, table, grammar, size, random);
    model = draft.model;
    grower = draft.grower(size);
  }

  /** Empty if no tree of this size was found. With no term values, any stratum will do. */
  Optional<Result> generate(List<TermValue> stratum) {
    if (!draft.grow(size)) {
      return Optional.empty();
    }
    BuiltModel built = build(draft.finish());
    if (stratum.isEmpty() && tract.source().all().isEmpty()) {
      return Optional.of(new Result(built, Set.of()));
    }
    long closest = Long.MAX_VALUE;
    ConstraintCheck check = new ConstraintCheck(tract, stratum, built, random);
    for (int round = 0, idle = 0; ; round++) {
      TimeLimit.checkInterrupt();
      int version = model.version;
      idle = check.distance() < closest ? 0 : idle + 1;
      closest = Math.min(closest, check.distance());
      Result result = new Result(built, check.unmet());
      if (check.unmet().isEmpty()
          || idle == IDLE_ROUNDS
          || round == MAX_ROUNDS
          || !resample(built, size < LARGE ? check : settleValues(built, check))) {
        return Optional.of(result);
      }
      List<DraftObject> objects = draft.finish();
      if (model.version == version && size < LARGE && tract.definitions().held().isEmpty()) {
        check = check.after(draft.refresh(built));
      } else {
        built = build(objects);
        check = new ConstraintCheck(tract, stratum, built, random);
      }
    }
  }

  /**
   * A round halves the offenders at best, so whole rounds would take a large model more than linear
   * time. These cost only as much as there are offenders. Gives what they left.
   */
  private ConstraintCheck settleValues(BuiltModel built, ConstraintCheck whole) {
    ConstraintCheck check = whole;
    long closest = check.distance();
    for (int idle = 0;
        idle < IDLE_VALUE_ROUNDS && check.canRepeat() && draft.redrawValues(built, check); ) {
      TimeLimit.checkInterrupt();
      check = check.again();
      idle++;
      if (check.distance() < PROGRESS * closest) {
        idle = 0;
        closest = check.distance();
      }
    }
    return check;
  }

  private boolean resample(BuiltModel built, ConstraintCheck check) {
    draft.adder.limit = size + SLACK + size / 10;
    int[] before = counts();
    int[] stubborn = new int[before.length];
    for (EObject offender : check.offenders()) {
      DraftObject object = built.draft(offender);
      if (object != null && object.strikes > 0) {
        stubborn[object.type.index]++;
      }
    }
    draft.resample(built, check, patience);
    // Or growth would put back what a constraint wanted gone.
    for (ObjectType type : model.table.types) {
      double had = before[type.index] + 0.3;
      draft.shares.scale(type, (model.count(type) + 0.3) / had * (1 - stubborn[type.index] / had));
    }
    boolean resized = grower.resize();
    if (!resized && !model.barred.isEmpty()) {
      model.barred.clear();
      resized = grower.resize();
    }
    model.spare(null);
    return resized;
  }

  private int[] counts() {
    int[] counts = new int[model.table.types.size()];
    for (ObjectType type : model.table.types) {
      counts[type.index] = model.count(type);
    }
    return counts;
  }

  private BuiltModel build(List<DraftObject> objects) {
    draft.values.changes.clear();
    return new BuiltModel(objects, tract.definitions(), random);
  }
}
