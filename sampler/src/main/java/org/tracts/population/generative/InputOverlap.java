package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.tracts.collect.Lists;
import org.tracts.model.Submodel;

/**
 * Makes inputs of one metamodel alike, since a merge or a diff does its work where they overlap. It
 * grows one, and starts the others as copies with some parts and values changed.
 */
final class InputOverlap {

  /** How many of the models have inputs that are drawn each by itself. */
  private static final double UNRELATED = 0.3;

  /** The chances that a copy lacks an object or has another value. */
  private static final double[] CHANGES = {0, 0.05, 0.15, 0.4};

  /** The shares of the size that are taken up before the inputs grow apart. */
  private static final double[] SHARED = {1, 1, 0.85, 0.6};

  private final DraftBuilder draft;
  private final DraftModel model;
  private final RandomGenerator random;

  InputOverlap(DraftBuilder draft, RandomGenerator random) {
    this.draft = draft;
    this.model = draft.model;
    this.random = random;
  }

  /** For a draft that has its roots and will have this size. It may leave it as it is. */
  void plant(int size) {
    List<Submodel> inputs = model.table.scope.metamodel().submodels();
    List<Submodel> twinned = Lists.filter(inputs, input -> !twins(input).isEmpty());
    if (twinned.isEmpty() || random.nextDouble() < UNRELATED) {
      return;
    }
    Submodel original = Lists.any(twinned, random);
    List<Submodel> twins = twins(original);
    for (ObjectType type : model.table.types) {
      model.barred.set(type.index, twins.contains(Submodel.of(type.eClass)));
    }

    int idle = twins.stream().mapToInt(twin -> objectsOf(twin).size()).sum();
    double share =
        SHARED[random.nextInt(SHARED.length)] * (inputs.size() - twins.size()) / inputs.size();
    int grown = Math.min(size, Math.max(model.size(), idle + (int) (share * size)));
    draft.grower(grown).resize();
    model.barred.clear();
    draft.fill();
    draft.adder.limit = size + model.size();
    for (Submodel twin : twins) {
      double change = CHANGES[random.nextInt(CHANGES.length)];
      model.transaction(() -> replace(twin, original, change) && draft.adder.complete());
    }
  }

  /** The other inputs that can have one of its roots. */
  private List<Submodel> twins(Submodel input) {
    List<ObjectType> roots =
        Lists.filter(
            model.table.types, type -> type.mayBeRoot && Submodel.of(type.eClass) == input);
    return Lists.filter(
        model.table.scope.metamodel().submodels(),
        other ->
            other != input && roots.stream().anyMatch(root -> typeIn(other, root).isPresent()));
  }

  private Optional<ObjectType> typeIn(Submodel input, ObjectType type) {
    return input.classOf(Submodel.declared(type.eClass)).map(model.table::of);
  }

  private List<DraftObject> objectsOf(Submodel input) {
    return model.present().stream()
        .filter(object -> object.container == null && Submodel.of(object.type.eClass) == input)
        .flatMap(root -> root.subtree().stream())
        .toList();
  }

  /** Given objects are in both already, and stay. */
  private boolean replace(Submodel twin, Submodel original, double change) {
    Map<DraftObject, DraftObject> copies = new HashMap<>();
    List<DraftObject> given = new ArrayList<>();
    for (DraftObject old : objectsOf(twin)) {
      if (!old.deleted && !model.delete(old)) {
        given.add(old);
      }
    }
    List<DraftObject> originals = objectsOf(original);
    List<DraftObject> givenOriginals = Lists.filter(originals, object -> object.given != null);
    for (int i = 0; i < given.size() && given.size() == givenOriginals.size(); i++) {
      copies.put(givenOriginals.get(i), given.get(i));
    }
    for (DraftObject object : originals) {
      boolean root = object.container == null;
      if (object.given == null
          && (root && copies.isEmpty()
              || (root || copies.containsKey(object.container)) && random.nextDouble() >= change)) {
        copy(object, twin, copies.get(object.container), change)
            .ifPresent(copy -> copies.put(object, copy));
      }
    }
    Lists.filter(originals, copies::containsKey)
        .forEach(object -> copyLinks(object, copies, change));
    return !copies.isEmpty();
  }

  private Optional<DraftObject> copy(
      DraftObject object, Submodel twin, DraftObject container, double change) {
    LinkType place =
        container == null
            ? null
            : container.type.linksByFeature.get(object.containment.reference());
    DraftObject copy =
        typeIn(twin, object.type)
            .filter(type -> container == null || place != null)
            .map(type -> model.create(type, container, place))
            .orElse(null);
    if (copy == null) {
      return Optional.empty();
    }
    copy.pasted = true;
    copy.salt = object.salt;
    copy.libraryTarget = object.libraryTarget;
    copy.position = random.nextDouble() < change ? copy.position : object.position;
    for (ObjectType.Attribute attribute : copy.type.attributes) {
      ObjectType.Attribute own = object.type.attributesByFeature.get(attribute.feature());
      if (own != null && random.nextDouble() >= change) {
        copy.values[attribute.index()] = sameValues(object.values[own.index()], own, attribute);
      }
    }
    return Optional.of(copy);
  }

  /** Null where the scope of the other input does not allow them, so that they are drawn. */
  private static int[] sameValues(
      int[] indexes, ObjectType.Attribute from, ObjectType.Attribute to) {
    int[] same =
        Arrays.stream(indexes)
            .map(
                index ->
                    from.domain() == to.domain()
                        ? index
                        : to.domain().indexOf(from.domain().value(index)))
            .toArray();
    return Arrays.stream(same).allMatch(index -> index >= 0) && from.entries().equals(to.entries())
        ? same
        : null;
  }

  private void copyLinks(DraftObject object, Map<DraftObject, DraftObject> copies, double change) {
    for (LinkType link : object.type.links) {
      for (DraftObject target :
          link.isContainment() ? List.<DraftObject>of() : List.copyOf(object.targets(link))) {
        if (link.leads(link.opposite(target)) && random.nextDouble() >= change / 2) {
          boolean outside = Submodel.of(target.type.eClass) != Submodel.of(object.type.eClass);
          model.link(copies.get(object), link.reference(), outside ? target : copies.get(target));
        }
      }
    }
  }
}
