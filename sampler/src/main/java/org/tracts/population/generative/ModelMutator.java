package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EObject;
import org.tracts.collect.Lists;
import org.tracts.counts.ClassGraph;
import org.tracts.edit.Hint;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Invariant;
import org.tracts.scope.DeclaredScope;
import org.tracts.scope.Literals;
import org.tracts.scope.Range;
import org.tracts.scope.SearchBounds;
import org.tracts.tract.Tract;

/**
 * Makes models from others by small edits, within the bounds of a search. Each result depends on
 * its arguments alone. Threads may share it.
 */
public final class ModelMutator {
  /** How many objects the edits of one model may add. */
  private static final int GROWTH = 80;

  private static final int TRIES = 8;
  private static final int REPAIR_ROUNDS = 6;
  private static final int PATIENCE = 3;
  private static final int FRESH_SIZES = 24;

  private final Tract tract;
  private final DeclaredScope sampled;
  private final TypeTable table;
  private final ExampleGrammar grammar;
  private final boolean unbounded;

  public ModelMutator(Tract tract, SearchBounds bounds) {
    this.tract = tract.drawnFrom(tract.population(), bounds.scope());
    sampled = tract.scope().declared();
    table = new TypeTable(new ClassGraph(bounds.scope()));
    grammar = new ExampleGrammar(table);
    unbounded = !checksReals(tract);
  }

  /**
   * OCL has no NaN and no infinity, so with them such a contract would fail a correct
   * transformation: even a copy of NaN is not equal to it.
   */
  private static boolean checksReals(Tract tract) {
    return tract.definitions().reachable(Lists.map(tract.checks(), Invariant::body)).stream()
        .flatMap(body -> Expression.nodes(body.tree()).stream())
        .anyMatch(
            node ->
                Definitions.member(node) instanceof EAttribute read
                    && read.getEType() instanceof EDataType type
                    && Literals.isReal(type));
  }

  private ModelMutator(ModelMutator like, Tract other) {
    tract = other.drawnFrom(other.population(), like.tract.scope());
    sampled = like.sampled;
    unbounded = like.unbounded;
    table = like.table;
    grammar = like.grammar;
  }

  /** The same for a tract that differs only in its invariants and assumptions. */
  public ModelMutator with(Tract other) {
    return new ModelMutator(this, other);
  }

  /**
   * A model as the start of edits; empty if it is out of bounds. It loses its links to other files,
   * and the values that the tract keeps out of the draws.
   */
  public Optional<EditedModel> adopt(Model model, RandomGenerator random) {
    DraftBuilder draft = draft(model.objects().size(), random);
    Map<EObject, DraftObject> copies = GivenModel.copyStructure(model.objects(), draft.model);
    if (copies.isEmpty()) {
      return Optional.empty();
    }
    List<EObject> own =
        table.scope.declared().given().map(all -> all.within(model)).orElse(List.of());
    for (int i = 0; i < own.size(); i++) {
      copies.get(own.get(i)).given = table.scope.given().orElseThrow().objects().get(i);
    }
    copies.forEach(this::adoptValues);
    return finish(draft);
  }

  private void adoptValues(EObject original, DraftObject copy) {
    copy.pasted = true;

    for (ObjectType.Attribute attribute : copy.type.attributes) {
      List<Object> values =
          original.eIsSet(attribute.feature())
              ? new ArrayList<>(Features.values(original, attribute.feature()))
              : List.of();
      if (sampled.learns(copy.type.eClass, attribute.feature())
          || values.stream().allMatch(attribute.domain()::admits)) {
        copy.setValues(attribute, values);
      }
    }
  }

  /** A small model from nothing. */
  public Optional<EditedModel> generate(RandomGenerator random) {
    Range sizes = table.sizes();
    int size = Math.min(sizes.max(), sizes.min() + random.nextInt(FRESH_SIZES));
    DraftBuilder draft = draft(size, random);
    return draft.grow(size) ? finish(draft) : Optional.empty();
  }

  /**
   * Follows the hints, and then makes so many blind edits, or one if nothing has changed yet.
   *
   * @param donor lends the subtrees that are spliced in
   */
  public Optional<EditedModel> mutate(
      Snapshot parent, List<Hint> hints, int blind, Snapshot donor, RandomGenerator random) {
    DraftBuilder draft = draft(parent.size(), random);
    List<DraftObject> originals = parent.restore(draft.model);
    if (!table.scope.acyclic().isEmpty()) {
      // Their ranks would otherwise bar the same links for good.
      originals.forEach(object -> object.salt = random.nextLong());
    }
    draft.fill();
    DraftEditor editor = new DraftEditor(draft, originals, unbounded, random);
    boolean changed = false;
    for (Hint hint : hints) {
      changed |= editor.follow(hint);
    }
    int left = changed ? blind : Math.max(1, blind);
    for (int tries = TRIES * left; tries > 0 && left > 0; tries--) {
      left -= editor.editBlindly(donor) ? 1 : 0;
    }
    return finish(draft);
  }

  /** The model without these objects, as far as they can go. Empty if it gets no smaller. */
  public Optional<EditedModel> without(
      Snapshot parent, List<Integer> objects, RandomGenerator random) {
    DraftBuilder draft = draft(parent.size(), random);
    DraftEditor editor = new DraftEditor(draft, parent.restore(draft.model), unbounded, random);
    objects.forEach(index -> editor.follow(new Hint.Delete(index)));
    return finish(draft).filter(smaller -> draft.model.size() < parent.size());
  }

  /** Resamples what breaks an invariant. Empty if that does not help, or nothing does. */
  public Optional<EditedModel> repair(Snapshot broken, RandomGenerator random) {
    DraftBuilder draft = draft(broken.size(), random);
    broken.restore(draft.model);
    for (int round = 0; round <= REPAIR_ROUNDS; round++) {
      Optional<EditedModel> model = finish(draft);
      if (model.isEmpty()) {
        break;
      }
      ConstraintCheck check = new ConstraintCheck(tract, List.of(), model.get().built(), random);
      if (check.unmet().isEmpty()) {
        return round == 0 ? Optional.empty() : model;
      }
      draft.resample(model.get().built(), check, PATIENCE);
    }
    return Optional.empty();
  }

  /** The very model of a snapshot, in objects that nothing else has touched. */
  public EditedModel build(Snapshot snapshot) {
    return new EditedModel(
        snapshot.restore(new DraftModel(table, new SplittableRandom(0))), tract.definitions());
  }

  private DraftBuilder draft(int size, RandomGenerator random) {
    DraftBuilder draft = new DraftBuilder(tract, table, grammar, size, random);
    draft.adder.limit = size + GROWTH;
    return draft;
  }

  private Optional<EditedModel> finish(DraftBuilder draft) {
    Range total = table.scope.total();
    int size = Math.max(total.min(), Math.min(total.max(), draft.model.size()));
    return size == draft.model.size() || draft.grower(size).resize()
        ? Optional.of(new EditedModel(draft.finish(), tract.definitions()))
        : Optional.empty();
  }
}
