package org.tracts.population.generative;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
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
  record Result(BuiltModel model, Set<String> unmet) {
    Optional<List<EObject>> rootsIfMet() {
      return unmet.isEmpty() ? Optional.of(model.roots()) : Optional.empty();
    }
  }

  private final Tract tract;
  private final RandomGenerator random;
  private final int size;
  private final DraftBuilder draft;
  private final DraftModel model;
  private final TreeGrower grower;
  private final int patience;
  private final List<TermValue> stratum;
  private BuiltModel built;
  private ConstraintCheck check;

  /** The features that alone have changed since the last check; null if the objects have. */
  private List<EStructuralFeature> changed;

  private int builtVersion;
  private long closest = Long.MAX_VALUE;
  private int round;
  private int idle;

  /** With no term values, any stratum will do. */
  ModelGenerator(
      Tract tract,
      List<TermValue> stratum,
      TypeTable table,
      ExampleGrammar grammar,
      int size,
      RandomGenerator random) {
    this.tract = tract;
    this.stratum = stratum;
    this.random = random;
    this.size = size;
    patience = PATIENCES[random.nextInt(PATIENCES.length)];
    draft = new DraftBuilder(tract, table, grammar, size, random);
    model = draft.model;
    grower = draft.grower(size);
  }

  /** Empty if no tree of this size was found. */
  Optional<Result> generate() {
    return generateAll(List.of(this)).get(0);
  }

  /** The same for a batch, which goes through each step together. */
  static List<Optional<Result>> generateAll(List<ModelGenerator> all) {
    List<ModelGenerator> open = Lists.filter(all, one -> one.draft.grow(one.size));
    while (!open.isEmpty()) {
      TimeLimit.checkInterrupt();
      open.forEach(ModelGenerator::fill);
      open.forEach(ModelGenerator::build);
      open.forEach(ModelGenerator::check);
      open = Lists.filter(open, ModelGenerator::goesOn);
    }
    return Lists.map(
        all,
        one ->
            Optional.ofNullable(one.built)
                .map(last -> new Result(last, one.check == null ? Set.of() : one.check.unmet())));
  }

  private void fill() {
    draft.fill();
    if (built == null) {
      draft.keys.separate(model, draft.values);
    }
  }

  private void build() {
    List<DraftObject> objects = draft.finish();
    boolean sameObjects =
        built != null
            && model.version == builtVersion
            && size < LARGE
            && tract.definitions().held().isEmpty();
    changed = sameObjects ? draft.changedFeatures() : null;
    if (sameObjects && model.relinked.isEmpty()) {
      draft.refresh(built);
      return;
    }
    // The last check holds the last model, for which the heap may have no room.
    check = sameObjects ? check : null;
    built = null;
    built = new BuiltModel(objects, tract.definitions(), random);
    builtVersion = model.version;
    model.relinked.clear();
    draft.values.changes.clear();
  }

  private void check() {
    if (changed != null) {
      check = check.after(built, changed);
    } else if (!stratum.isEmpty() || !tract.source().all().isEmpty()) {
      check = new ConstraintCheck(tract, stratum, built, random);
    }
  }

  /** Resamples what is still unmet. False if the last model is the result. */
  private boolean goesOn() {
    if (check == null || check.unmet().isEmpty()) {
      return false;
    }
    idle = check.distance() < closest ? 0 : idle + 1;
    closest = Math.min(closest, check.distance());
    return idle < IDLE_ROUNDS
        && round++ < MAX_ROUNDS
        && resample(size < LARGE ? check : settleValues());
  }

  /**
   * A round halves the offenders at best, so whole rounds would take a large model more than linear
   * time. These cost only as much as there are offenders. Gives what they left.
   */
  private ConstraintCheck settleValues() {
    ConstraintCheck left = check;
    long least = left.distance();
    for (int vain = 0;
        vain < IDLE_VALUE_ROUNDS && left.canRepeat() && draft.redrawValues(built, left); ) {
      TimeLimit.checkInterrupt();
      left = left.again();
      vain++;
      if (left.distance() < PROGRESS * least) {
        vain = 0;
        least = left.distance();
      }
    }
    return left;
  }

  private boolean resample(ConstraintCheck found) {
    draft.adder.limit = size + SLACK + size / 10;
    int[] before = counts();
    int[] stubborn = new int[before.length];
    for (EObject offender : found.offenders()) {
      DraftObject object = built.draft(offender);
      if (object != null && object.strikes > 0) {
        stubborn[object.type.index]++;
      }
    }
    draft.resample(built, found, patience);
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
}
