package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EReference;
import org.tracts.collect.Lists;

/**
 * Steers one draft by the {@link ExampleGrammar}. Most drafts keep to the examples in every choice.
 * The others leave some choices to the defaults, so that every valid model stays possible. Without
 * examples it leaves all.
 */
final class ExampleFollower {
  /** The share of drafts that depart from a few examples, and from very many. */
  private static final double MOST_DEPARTING = 0.2;

  private static final double LEAST_DEPARTING = 0.05;

  /** The share of such a draft's choices that depart. */
  private static final double NOVELTY = 0.1;

  private static final double RECOMBINED = 0.25;
  private static final int TRIES = 24;
  private static final int PROBES = 12;

  /** How many of the latest wishes are looked through for one that a new object can meet. */
  private static final int RECENT = 512;

  private static final int MOST_COPIES = 20;

  /** What came of a step of growth. */
  enum Step {
    TAKEN,
    /** It is left to the defaults. */
    DECLINED,
    /** Nothing that the examples have fits. */
    STUCK
  }

  /** A part that an object's prototype has, and that it may get too. */
  private record Wish(DraftObject container, Prototype part) {
    static final Wish GRANTED = new Wish(null, null);
  }

  /** A value that some object in a container has. */
  private record Taken(DraftObject container, EAttribute attribute, int index) {}

  private final ExampleGrammar grammar;
  private final DraftModel model;
  private final ObjectAdder adder;
  private final RandomGenerator random;
  private final int size;
  private final double novelty;
  private final List<Wish> wishes = new ArrayList<>();
  private final Set<DraftObject> expanded = new HashSet<>();
  private final Set<Taken> taken = new HashSet<>();

  /** By container and prototype, the latest part that takes after it. */
  private final Map<Wish, DraftObject> twins = new HashMap<>();

  private boolean keepsCustoms = true;

  /** Whether this draft takes listed values beside the examples'. Null until it matters. */
  private Boolean mixes;

  ExampleFollower(
      ExampleGrammar grammar,
      DraftModel model,
      ObjectAdder adder,
      int size,
      RandomGenerator random) {
    this.grammar = grammar;
    this.model = model;
    this.adder = adder;
    this.random = random;
    this.size = size;
    int seen = grammar.examples.size();
    // The more examples there are, the less often the next real model has something new.
    double departing = Math.max(LEAST_DEPARTING, Math.min(MOST_DEPARTING, 2.0 / seen));
    this.novelty = seen == 0 ? 1 : random.nextDouble() < departing ? NOVELTY : 0;
    adder.follow(this);
  }

  private boolean departs() {
    return novelty == 1 || novelty > 0 && random.nextDouble() < novelty;
  }

  /**
   * Gives the draft the first root of an example of about its size, in the current transaction.
   *
   * @param strict whether each object must get its customary parts, for which there may be no room
   */
  void start(boolean strict) {
    keepsCustoms = strict;
    if (departs()) {
      return;
    }
    List<Prototype> roots = grammar.near(size, random).roots();
    Optional<DraftObject> given =
        model.objects.stream()
            .filter(object -> object.container == null && object.type == roots.get(0).type)
            .findFirst();
    if (given.isPresent()) {
      given.get().prototype = roots.get(0);
      expanded.remove(given.get());
    } else {
      create(null, roots.get(0), roots.get(0));
    }
    for (Prototype root : roots.subList(1, roots.size())) {
      if (root.type.rootBounds.stream()
          .anyMatch(bound -> model.roots(bound) < bound.range().min())) {
        create(null, root, root);
      } else {
        wish(null, root);
      }
    }
  }

  private void wish(DraftObject container, Prototype part) {
    wishes.add(new Wish(container, part));
    model.onUndo(() -> wishes.remove(wishes.size() - 1));
  }

  /** A new object in the place of {@code part}, which takes after {@code prototype}. */
  private DraftObject create(DraftObject container, Prototype part, Prototype prototype) {
    DraftObject object =
        adder.create(
            part.type,
            container,
            container == null ? null : container.type.linksByFeature.get(part.containment));
    if (object != null) {
      object.prototype = prototype;
      object.position = part.position;
      twins.put(new Wish(container, prototype), object);
    }
    return object;
  }

  private DraftObject create(DraftObject container, Prototype part) {
    // Examples differ in style, and a large one would lend its own to every draft.
    List<Prototype> choices = departs() ? part.context.members : part.peers;
    return create(container, part, random.nextBoolean() ? part : Lists.any(choices, random));
  }

  /** Gives a new object its customary parts, and notes the others. False if there is no room. */
  boolean expand(DraftObject object) {
    if (grammar.examples.isEmpty() || !expanded.add(object)) {
      return true;
    }
    // One that the defaults made may be the last for which there is room.
    boolean strict = keepsCustoms && object.prototype != null;
    if (object.prototype == null && !adopt(object)) {
      return true;
    }
    for (Prototype part : object.prototype.parts) {
      int copies = departs() ? 0 : copies(part.type.share);
      for (int copy = 0; copy < copies; copy++) {
        if (!part.customary || !strict || copy > 0) {
          wish(object, part);
        } else if (create(object, part) == null && model.size() + part.type.cost > adder.limit) {
          return false;
        }
      }
    }
    return true;
  }

  /** On average as many as the share says. */
  private int copies(double share) {
    return share == 1 ? 1 : (int) Math.min(MOST_COPIES, share + random.nextDouble());
  }

  /**
   * Lets an object that the defaults made take after one of its class, if the examples have any.
   */
  private boolean adopt(DraftObject object) {
    List<Prototype> all = grammar.prototypes(object.type);
    if (all.isEmpty() || object.given != null || departs()) {
      return false;
    }
    EReference place = place(object);
    Wish met =
        claim(
            wish ->
                wish.container() == object.container
                    && wish.part().type == object.type
                    && wish.part().containment == place);
    object.prototype = met == null ? Lists.any(all, random) : met.part();
    for (int probe = 0; probe < PROBES && object.prototype.containment != place; probe++) {
      object.prototype = Lists.any(all, random);
    }
    return true;
  }

  /** Takes a recent wish off the list, in the current transaction; null if none passes. */
  private Wish claim(Predicate<Wish> test) {
    for (int i = wishes.size() - 1; i >= Math.max(0, wishes.size() - RECENT); i--) {
      Wish wish = wishes.get(i);
      if (wish != Wish.GRANTED && test.test(wish)) {
        int index = i;
        wishes.set(index, Wish.GRANTED);
        model.onUndo(() -> wishes.set(index, wish));
        return wish;
      }
    }
    return null;
  }

  /**
   * A new object for a mandatory link to point at: one that is wished for anyway, or at least of
   * the class that the source's prototype points at. Null if there is no place for it.
   */
  DraftObject addTarget(DraftObject source, LinkType link, TypeSet among) {
    List<Prototype.Route> routes = routes(source, link).orElse(List.of());
    ObjectType type = routes.isEmpty() ? null : Lists.any(routes, random).target().type;
    if (type == null || !among.contains(type)) {
      return adder.place(among);
    }
    Wish wish =
        claim(
            each ->
                each.part().type == type
                    && (each.container() == null || !each.container().deleted));
    DraftObject target = wish == null ? adder.place(type) : create(wish.container(), wish.part());
    return target == null ? adder.place(among) : target;
  }

  /** A part like one that the owner's prototype has in this containment, or null. */
  DraftObject addPart(DraftObject owner, LinkType containment) {
    if (owner.prototype == null || departs()) {
      return null;
    }
    List<Prototype> parts =
        owner.prototype.parts.stream()
            .filter(part -> part.containment == containment.reference())
            .toList();
    if (parts.isEmpty()) {
      return null;
    }
    Prototype part = Lists.any(parts, random);
    claim(wish -> wish.container() == owner && wish.part() == part);
    return create(owner, part);
  }

  /** Grants a wish, or when none is left repeats a part of a kind that repeats. */
  Step grow() {
    if (departs()) {
      return Step.DECLINED;
    }
    while (!wishes.isEmpty()) {
      Collections.swap(wishes, random.nextInt(wishes.size()), wishes.size() - 1);
      Wish wish = wishes.remove(wishes.size() - 1);
      if (wish != Wish.GRANTED && add(wish.container(), wish.part())) {
        return Step.TAKEN;
      }
    }
    for (int i = 0; i < TRIES && !model.objects.isEmpty(); i++) {
      DraftObject object = Lists.any(model.objects, random);
      if (object.deleted || object.prototype == null) {
        continue;
      }
      // Or a part that it lacks, since pruning may have taken all of a kind.
      List<Prototype> parts = object.prototype.parts;
      Prototype part = parts.isEmpty() || random.nextInt(4) > 0 ? null : Lists.any(parts, random);
      if (part == null
          ? repeats(object) && add(object.container, object.prototype)
          : (part.context.repeats || !has(object, part)) && add(object, part)) {
        return Step.TAKEN;
      }
    }
    return Step.STUCK;
  }

  /** One that the defaults made may take after an object that lies in another containment. */
  private static boolean repeats(DraftObject object) {
    return object.prototype.context.repeats && object.prototype.containment == place(object);
  }

  private static EReference place(DraftObject object) {
    return object.container == null ? null : object.containment.reference();
  }

  private static boolean has(DraftObject container, Prototype part) {
    return container.targets(container.type.linksByFeature.get(part.containment)).stream()
        .anyMatch(own -> own.prototype != null && own.prototype.context == part.context);
  }

  private boolean add(DraftObject container, Prototype part) {
    return (container == null || !container.deleted)
        && model.transaction(() -> create(container, part) != null && adder.complete());
  }

  /** The values for an attribute, or null to leave them to the domain. */
  int[] values(DraftObject object, ObjectType.Attribute attribute) {
    if (object.prototype == null || departs()) {
      return null;
    }
    ValueUsage usage = grammar.usage(object.type, attribute);
    if (usage.reuse() == ValueUsage.Reuse.NEVER) {
      return null;
    }
    if (usage.listed() > 0 && mixes() && random.nextDouble() < usage.listed()) {
      return attribute.feature().isMany()
          ? null
          : new int[] {random.nextInt(attribute.domain().unlearnt())};
    }
    Prototype lender =
        random.nextBoolean()
            ? object.prototype
            : Lists.any(object.prototype.context.members, random);
    int[] lent = lender.values[attribute.index()];
    if (lent == null || lent.length != 1 || attribute.domain().isBlank(lent[0])) {
      return lent;
    }
    boolean recombines = usage.reuse() == ValueUsage.Reuse.RECOMBINED;
    int index =
        recombines && random.nextDouble() < RECOMBINED ? other(attribute, lent[0]) : lent[0];
    for (int i = 0; i < TRIES && usage.distinct(); i++) {
      if (taken.add(new Taken(object.container, attribute.feature(), index))) {
        break;
      }
      int[] next = Lists.any(object.prototype.context.members, random).values[attribute.index()];
      boolean near = next != null && !attribute.domain().isBlank(next[0]);
      index = near && i < TRIES / 4 ? next[0] : other(attribute, index);
    }
    return new int[] {index};
  }

  private boolean mixes() {
    if (mixes == null) {
      mixes = random.nextBoolean();
    }
    return mixes;
  }

  /** Any value of the examples, or one that is made of theirs. */
  private int other(ObjectType.Attribute attribute, int fallback) {
    int index = attribute.domain().drawLearnt(random);
    return index < 0 ? fallback : index;
  }

  /** One route for each link that the object should have; empty to leave them to the defaults. */
  Optional<List<Prototype.Route>> routes(DraftObject source, LinkType link) {
    return source.prototype == null || departs()
        ? Optional.empty()
        : Optional.of(source.prototype.routes.getOrDefault(link.reference(), List.of()));
  }

  /**
   * An object that passes the test and lies from the source as the route says. Failing that, and
   * where the route leads to another root, it is of the class that the route ends at.
   */
  Optional<DraftObject> follow(
      DraftObject source, LinkType link, Prototype.Route route, Predicate<DraftObject> test) {
    Predicate<DraftObject> lacking = target -> lacksReferrers(target, link) && test.test(target);
    return locate(source, route, lacking)
        .or(() -> locate(source, route, test))
        .or(
            () ->
                Optional.ofNullable(
                    model.find(
                        route.target().type.alone,
                        PROBES,
                        each -> route.isLoop() == (each == source) && test.test(each))));
  }

  /** Whether fewer objects point at it than at its prototype. */
  private static boolean lacksReferrers(DraftObject target, LinkType link) {
    if (target.prototype == null) {
      return false;
    }
    LinkType opposite = link.opposite(target);
    long now =
        opposite != null
            ? target.targets(opposite).size()
            : target.referrers.stream()
                .limit(RECENT)
                .filter(each -> each.link().reference() == link.reference())
                .count();
    return now < target.prototype.referrers.getOrDefault(link.reference(), 0);
  }

  private Optional<DraftObject> locate(
      DraftObject source, Prototype.Route route, Predicate<DraftObject> test) {
    DraftObject top = source;
    for (int i = 0; i < route.up() && top != null; i++) {
      top = top.container;
    }

    for (int probe = 0; probe < PROBES && top != null; probe++) {
      DraftObject at = top;
      for (Prototype step : route.down()) {
        at = at == null ? null : descend(at, step, probe);
      }
      if (at != null && route.isLoop() == (at == source) && test.test(at)) {
        return Optional.of(at);
      }
    }
    return Optional.empty();
  }

  /** A part that is like the step: less so, the more attempts have failed. */
  private DraftObject descend(DraftObject container, Prototype step, int attempt) {
    // Links that fit each other in the example mostly do so among the same prototypes.
    DraftObject twin = attempt == 0 ? twins.get(new Wish(container, step)) : null;
    if (twin != null && !twin.deleted) {
      return twin;
    }
    boolean sameContext = attempt < PROBES / 2;
    LinkType containment = container.type.linksByFeature.get(step.containment);
    List<DraftObject> parts = containment == null ? List.of() : container.targets(containment);
    for (int probe = 0; probe < PROBES && !parts.isEmpty(); probe++) {
      DraftObject part = Lists.any(parts, random);
      if (sameContext
          ? part.prototype != null && part.prototype.context == step.context
          : part.type == step.type) {
        return part;
      }
    }
    return null;
  }
}
