package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.tract.Tract;

/** One draft, with the tools that grow it, fill it in and resample it. For one thread. */
final class DraftBuilder {
  final DraftModel model;
  final ClassShares shares;
  final ObjectAdder adder;
  final LinkDrawer links;
  final ValueDrawer values;
  final UniqueKeys keys;
  private final Tract tract;
  private final ExampleFollower examples;
  private final RandomGenerator random;
  private int filled;

  /** {@code size} is about what the draft will have. */
  DraftBuilder(
      Tract tract, TypeTable table, ExampleGrammar grammar, int size, RandomGenerator random) {
    this.tract = tract;
    this.random = random;
    model = new DraftModel(table, random);
    shares = new ClassShares(table.types, grammar, random);
    adder = new ObjectAdder(model, shares, random);
    examples = new ExampleFollower(grammar, model, adder, size, random);
    links = new LinkDrawer(model, examples, random);
    values = new ValueDrawer(examples, random);
    keys = new UniqueKeys(tract);
  }

  TreeGrower grower(int size) {
    return new TreeGrower(model, adder, shares, examples, random, size);
  }

  /** Grows an empty draft, from the given part on. False if no tree of this size was found. */
  boolean grow(int size) {
    TreeGrower grower = grower(size);
    if (!GivenModel.copy(model.table.scope, model) || !grower.start()) {
      return false;
    }
    new InputOverlap(this, random).plant(size);
    return grower.resize();
  }

  /** Draws the links and values of the objects that are new. A pasted one keeps its links. */
  void fill() {
    int old = filled;
    for (; filled < model.objects.size(); filled++) {
      DraftObject object = model.objects.get(filled);
      if (!object.deleted) {
        if (!object.pasted) {
          links.draw(object);
        }
        values.draw(object);
      }
    }
    if (!tract.source().metamodel().builtIns().isEmpty()) {
      List<DraftObject> fresh =
          Lists.filter(model.objects.subList(old, filled), object -> !object.pasted);
      values.separateNames(fresh);
      links.builtIn.faceOpposites(fresh);
    }
  }

  /** Fills the draft in, and gives its objects. */
  List<DraftObject> finish() {
    fill();
    List<DraftObject> objects = model.present();
    links.builtIn.completeSupersets(objects);
    if (model.table.hasKeys) {
      values.separateKeys(objects);
    }
    return objects;
  }

  /** Draws blamed values again, in the draft and in its model. False if there are none. */
  boolean redrawValues(BuiltModel built, ConstraintCheck check) {
    new Resampler(this, built, check, 0, random).redrawValues();
    boolean any = !values.changes.isEmpty();
    refresh(built);
    return any;
  }

  /** The features that may differ from those of the last model. */
  List<EStructuralFeature> changedFeatures() {
    List<EStructuralFeature> changed = new ArrayList<>();
    values.changes.forEach(change -> changed.add(change.attribute().feature()));
    for (EReference end : model.relinked) {
      changed.add(end);
      changed.add(Objects.requireNonNullElse(end.getEOpposite(), end));
    }
    return changed;
  }

  /** Passes the values that were drawn again on to the last model. */
  void refresh(BuiltModel built) {
    values.changes.forEach(change -> built.refresh(change.object(), change.attribute()));
    values.changes.clear();
  }

  void resample(BuiltModel built, ConstraintCheck check, int patience) {
    new Resampler(this, built, check, patience, random).run();
  }
}
