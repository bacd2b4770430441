package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/** Draws the cross-references of a draft whose objects are all there. */
final class LinkDrawer {
  /** At the greatest density, the chance that a many-valued reference gets one more target. */
  private static final double ONE_MORE = 0.75;

  private static final int SCANNED = 8;

  /** A mandatory link stays at a target with more, whose list would be searched for it. */
  private static final int CROWDED = 2_000;

  final BuiltInLinks builtIn;

  private final DraftModel model;
  private final ExampleFollower examples;
  private final RandomGenerator random;

  /** The chance that an optional single reference is set, which differs from model to model. */
  private final double density;

  LinkDrawer(DraftModel model, ExampleFollower examples, RandomGenerator random) {
    this.model = model;
    builtIn = new BuiltInLinks(model, this, random);
    this.examples = examples;
    this.random = random;
    this.density = random.nextDouble();
  }

  /**
   * Gives the object its optional links. Its mandatory ones are drawn again, since growth could
   * only choose among the objects that were there before.
   */
  void draw(DraftObject source) {
    for (LinkType link : source.type.links) {
      if (link == source.type.libraryLink && builtIn.drawFromLibrary(source)) {
        continue;
      }
      if (link.isContainment() || !link.drawn() || link.targets().members.isEmpty()) {
        continue;
      }
      Optional<List<Prototype.Route>> routes = examples.routes(source, link);
      List<DraftObject> mandatory = new ArrayList<>(source.targets(link));
      int kept = Math.min(mandatory.size(), link.entries().min());
      int wanted =
          routes.isPresent()
              ? routes.get().size() + source.prototype.outward.getOrDefault(link.reference(), 0)
              : entries(link);
      for (int i = 0; i < Math.max(kept, wanted - mandatory.size() + kept); i++) {
        boolean replaces = i < kept;
        Predicate<DraftObject> fits = target -> replaces || model.mayLink(source, link, target);
        DraftObject target =
            routes.isPresent() && i < routes.get().size()
                ? examples.follow(source, link, routes.get().get(i), fits).orElse(null)
                : null;
        target = target != null ? target : builtIn.sibling(source, link, fits).orElse(null);
        target = target != null ? target : model.find(link.targets(), SCANNED, fits);
        if (target != null && replaces && !isCrowded(link, mandatory.get(i))) {
          retarget(source, link, mandatory.get(i), target);
        } else if (target != null && !replaces) {
          DraftObject chosen = target;
          model.transaction(() -> model.link(source, link, chosen));
        }
      }
      if (link == source.type.libraryLink && wanted > 0 && source.targets(link).isEmpty()) {
        builtIn.pointToLibrary(source);
      }
    }
  }

  /** The lower bound and a geometric number more, which keeps large models sparse. */
  private int entries(LinkType link) {
    double chance = link.reference().isMany() ? ONE_MORE * density : density;
    int entries = link.entries().min();
    while (entries < link.entries().max() && random.nextDouble() < chance) {
      entries++;
    }
    return entries;
  }

  /**
   * Points a link at another target, if all bounds then hold. Where the opposite end asks for it,
   * one of that target's sources gets the old target in exchange.
   */
  boolean retarget(DraftObject source, LinkType link, DraftObject old, DraftObject target) {
    return old != target
        && source.targets(link).contains(old)
        && model.transaction(
            () -> {
              if (!model.unlink(source, link, old)) {
                return false;
              }
              LinkType opposite = link.opposite(target);
              List<DraftObject> rivals = opposite == null ? List.of() : target.targets(opposite);
              if (!rivals.isEmpty() && (!target.hasRoom(opposite) || isShort(old))) {
                DraftObject rival = rivals.get(random.nextInt(rivals.size()));
                if (!model.unlink(target, opposite, rival)) {
                  return false;
                }
                model.link(rival, opposite.opposite(rival), old);
              }
              return model.link(source, link, target) && !isAnyShort(model.incomplete);
            });
  }

  private static boolean isCrowded(LinkType link, DraftObject target) {
    LinkType opposite = link.opposite(target);
    return opposite != null && target.targets(opposite).size() > CROWDED;
  }

  private static boolean isShort(DraftObject object) {
    for (LinkType link : object.type.mandatoryTargets) {
      if (object.needs(link)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isAnyShort(Collection<DraftObject> objects) {
    for (DraftObject object : objects) {
      if (isShort(object)) {
        return true;
      }
    }
    return false;
  }
}
