package org.tracts.population.generative;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.tracts.collect.Lists;
import org.tracts.model.Features;

/**
 * What Ecore and UML ask of links, and chance would seldom meet: types from a library, subsets that
 * lie in their supersets, and edges between the nodes of one diagram.
 */
final class BuiltInLinks {
  /** How often a reference that may point to a library does. */
  private static final double LIBRARY = 0.7;

  /** How often a mandatory reference points to a sibling, if one fits. */
  private static final double SIBLING = 0.9;

  private static final int SCANNED = 8;

  private final DraftModel model;
  private final LinkDrawer links;
  private final RandomGenerator random;
  private final boolean applies;

  BuiltInLinks(DraftModel model, LinkDrawer links, RandomGenerator random) {
    this.model = model;
    this.links = links;
    this.random = random;
    applies = !model.table.scope.metamodel().builtIns().isEmpty();
  }

  /**
   * Whether the object's library link points to the library: as its prototype's does, or by chance.
   */
  boolean drawFromLibrary(DraftObject source) {
    Prototype prototype = source.prototype;
    if (source.libraryTarget == null && prototype != null) {
      source.libraryTarget = prototype.libraryTarget;
    }
    if (source.libraryTarget == null
        && (prototype == null
            ? random.nextDouble() < LIBRARY
            : prototype.outward.containsKey(source.type.libraryLink.reference()))) {
      pointToLibrary(source);
    }
    return source.libraryTarget != null;
  }

  void pointToLibrary(DraftObject source) {
    model.note(source.type.libraryLink);
    source.libraryTarget = source.type.library.get(random.nextInt(source.type.library.size()));
  }

  /** Gives each of these that is one of two opposites in Ecore the other's class as its type. */
  void faceOpposites(List<DraftObject> objects) {
    for (DraftObject one : applies ? objects : List.<DraftObject>of()) {
      LinkType opposite = link(one, "eOpposite");
      if (opposite != null && !one.deleted && !one.targets(opposite).isEmpty()) {
        DraftObject other = one.targets(opposite).get(0);
        face(one, other);
        face(other, one);
      }
    }
  }

  private void face(DraftObject reference, DraftObject opposite) {
    LinkType type = link(reference, "eType");
    if (type == null || reference.given != null || opposite.container == null) {
      return;
    }
    if (reference.targets(type).isEmpty()) {
      model.transaction(() -> model.link(reference, type, opposite.container));
    } else {
      links.retarget(reference, type, reference.targets(type).get(0), opposite.container);
    }
  }

  private static LinkType link(DraftObject object, String name) {
    return object.type.linksByFeature.get(object.type.eClass.getEStructuralFeature(name));
  }

  /** Points the object's library link to the library, and to a wanted value's object if one is. */
  boolean redrawFromLibrary(DraftObject source, List<Object> wanted) {
    LinkType link = source.type.libraryLink;
    List<EObject> fitting =
        source.type.library.stream()
            .filter(
                target ->
                    target.eClass().getEAllAttributes().stream()
                        .map(target::eGet)
                        .anyMatch(value -> value instanceof String && wanted.contains(value)))
            .toList();
    List<EObject> choices = fitting.isEmpty() ? source.type.library : fitting;
    if (fitting.isEmpty() && random.nextDouble() >= LIBRARY
        || !model.transaction(
            () ->
                link.entries().min() == 0
                    && List.copyOf(source.targets(link)).stream()
                        .allMatch(old -> model.unlink(source, link, old)))) {
      return false;
    }
    model.note(source.type.libraryLink);
    source.libraryTarget = choices.get(random.nextInt(choices.size()));
    return true;
  }

  /** For a mandatory link, mostly another part of the source's container, or else one like that. */
  Optional<DraftObject> sibling(DraftObject source, LinkType link, Predicate<DraftObject> fits) {
    if (!applies
        || source.container == null
        || link.entries().min() == 0
        || random.nextDouble() >= SIBLING) {
      return Optional.empty();
    }
    List<DraftObject> siblings =
        source.container.type.links.stream()
            .filter(parts -> parts.isContainment() && parts != source.containment)
            .flatMap(parts -> source.container.targets(parts).stream())
            .filter(other -> link.targets().contains(other.type) && fits.test(other))
            .toList();
    if (siblings.isEmpty() && link.targets().contains(source.container.type)) {
      return Optional.ofNullable(
          model.find(
              model.table.set(List.of(source.container.type)),
              SCANNED,
              other -> other != source.container && fits.test(other)));
    }
    return siblings.isEmpty() ? Optional.empty() : Optional.of(Lists.any(siblings, random));
  }

  /** Brings what each subset holds into its superset, as far as the bounds allow. */
  void completeSupersets(List<DraftObject> objects) {
    for (DraftObject object : applies ? objects : List.<DraftObject>of()) {
      for (EReference subset : object.type.eClass.getEAllReferences()) {
        for (EObject superset : Features.supersets(subset)) {
          LinkType whole = object.type.linksByFeature.get(superset);
          if (whole != null) {
            complete(object, subset, whole);
          }
        }
      }
    }
  }

  private void complete(DraftObject object, EReference subset, LinkType whole) {
    LinkType part = object.type.linksByFeature.get(subset);
    List<DraftObject> entries =
        part != null
            ? List.copyOf(object.targets(part))
            : object.container != null && object.containment.reference() == subset.getEOpposite()
                ? List.of(object.container)
                : List.of();
    for (DraftObject entry : entries) {
      if (object.targets(whole).contains(entry)) {
        continue;
      }
      List<DraftObject> others =
          object.targets(whole).stream().filter(other -> !entries.contains(other)).toList();
      if (!whole.isContainment()) {
        if (!model.transaction(() -> model.link(object, whole, entry)) && !others.isEmpty()) {
          links.retarget(object, whole, Lists.any(others, random), entry);
        }
      } else if (part != null
          && !part.isContainment()
          && (others.isEmpty() || !links.retarget(object, part, entry, Lists.any(others, random)))
          && entries.size() > part.entries().min()) {
        model.transaction(() -> model.unlink(object, part, entry) && !object.needs(part));
      }
    }
  }
}
