package org.tracts.precondition;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.tracts.collect.Lists;
import org.tracts.model.Model;
import org.tracts.ocl.print.Implication;
import org.tracts.precondition.Candidate.Origin;

/**
 * The invariants that may avoid one cause. Each has a conclusion from the code or from a template,
 * and some of the premises that the code has on the way there, or one from elsewhere.
 */
final class CandidateSpace {
  private static final double FOREIGN_PREMISE = 4;
  private static final double NARROWED = 0.25;
  private static final int PAIRED_PREMISES = 6;
  private static final int FOREIGN_PREMISES = 40;

  private final ConditionParser parser;
  private final Function<Model, List<Template>> templates;
  private final List<Implication> suggested;
  private final List<Specimen> kept;
  private final Map<Specimen, List<Candidate>> byPivot = new IdentityHashMap<>();
  private final Map<Implication, Candidate> made = new LinkedHashMap<>();

  /** {@code kept} are the models that no candidate may exclude. */
  CandidateSpace(
      ConditionParser parser,
      Function<Model, List<Template>> templates,
      List<Implication> suggested,
      List<Specimen> kept) {
    this.parser = parser;
    this.templates = templates;
    this.suggested = suggested;
    this.kept = kept;
  }

  /** Those that this model breaks. */
  List<Candidate> against(Specimen pivot) {
    return byPivot.computeIfAbsent(pivot, this::enumerate);
  }

  private List<Candidate> enumerate(Specimen pivot) {
    List<Template> general = templates.apply(pivot.model);
    Set<SourceCondition> premises = new LinkedHashSet<>();
    for (Implication one : suggested) {
      one.premises().forEach(premise -> premises.add(parser.parse(one.context(), premise)));
    }
    for (Template one : Lists.filter(general, each -> each.kind() == Template.Kind.CASE)) {
      premises.add(parser.parse(one.invariant().context(), one.invariant().conclusion()));
    }
    premises.removeIf(premise -> premise.parsed.isEmpty());
    Set<Candidate> found = new LinkedHashSet<>();
    suggested.forEach(one -> variants(one, Origin.CODE, premises, pivot).forEach(found::add));
    for (Implication one : suggested) {
      one.premises().stream()
          .map(premise -> new Implication(one.context(), premise.not()))
          .flatMap(never -> variants(never, Origin.CODE, Set.of(), pivot))
          .forEach(found::add);
    }
    Vocabulary near =
        new Vocabulary(Lists.map(suggested, one -> one.context().getName() + " " + one.body()));
    for (Template one : general) {
      // That a class has an instance is true of most models, and the code tells where it matters.
      if (one.kind() == Template.Kind.EXISTENCE && !suggested.isEmpty()) {
        continue;
      }
      boolean close =
          one.kind() != Template.Kind.EXISTENCE && (suggested.isEmpty() || near.has(one.subject()));
      Origin plain =
          one.kind().isCommon()
              ? Origin.COMMON
              : one.subject() instanceof EClass ? Origin.FAR : Origin.NEAR;
      variants(one.invariant(), close ? plain : Origin.FAR, premises, pivot).forEach(found::add);
    }
    return List.copyOf(found);
  }

  private Stream<Candidate> variants(
      Implication base, Origin origin, Set<SourceCondition> foreign, Specimen pivot) {
    if (pivot.instances(base.context()).isEmpty()) {
      return Stream.empty();
    }
    SourceCondition conclusion = parser.parse(base.context(), base.conclusion());
    if (conclusion.parsed.isEmpty()) {
      return Stream.empty();
    }
    BitSet culprits = pivot.breaking(base.context(), conclusion);
    List<SourceCondition> own =
        base.premises().stream()
            .map(premise -> parser.parse(base.context(), premise))
            .filter(premise -> premise.parsed.isPresent())
            .toList();
    List<Candidate> all = new ArrayList<>();
    for (EClass context : contexts(base.context(), culprits, pivot)) {
      double charge = context == base.context() ? 0 : NARROWED;
      // The code may fail in the same way on the other subclasses.
      Origin narrowed = origin == Origin.CODE && context != base.context() ? Origin.NEAR : origin;
      Origin mixed = origin == Origin.FAR ? origin : Origin.NEAR;
      subsets(own).forEach(some -> all.add(candidate(context, some, conclusion, narrowed, charge)));
      foreign.stream()
          .filter(premise -> premise.context.isSuperTypeOf(context) && !own.contains(premise))
          .filter(premise -> pivot.truth(premise).holds().intersects(culprits))
          .limit(FOREIGN_PREMISES)
          .forEach(
              premise ->
                  all.add(
                      candidate(
                          context, List.of(premise), conclusion, mixed, charge + FOREIGN_PREMISE)));
    }
    return all.stream()
        .filter(one -> one.excludes(pivot) && kept.stream().noneMatch(one::excludes));
  }

  /** The class itself, and those of the objects that break the conclusion. */
  private static List<EClass> contexts(EClass general, BitSet culprits, Specimen pivot) {
    Stream<EClass> classes =
        culprits.stream().mapToObj(pivot.model.objects()::get).map(EObject::eClass);
    return culprits.isEmpty()
        ? List.of()
        : Stream.concat(Stream.of(general), classes).distinct().toList();
  }

  /** None, each, each pair and all. */
  private static Set<List<SourceCondition>> subsets(List<SourceCondition> premises) {
    Set<List<SourceCondition>> subsets = new LinkedHashSet<>(List.of(List.of()));
    for (int i = 0; i < premises.size(); i++) {
      subsets.add(List.of(premises.get(i)));
      for (int j = 0; j < i && i < PAIRED_PREMISES; j++) {
        subsets.add(List.of(premises.get(j), premises.get(i)));
      }
    }
    subsets.add(premises);
    return subsets;
  }

  private Candidate candidate(
      EClass context,
      List<SourceCondition> premises,
      SourceCondition conclusion,
      Origin origin,
      double surcharge) {
    Candidate fresh = new Candidate(context, premises, conclusion, origin, surcharge);
    return made.merge(
        fresh.implication(), fresh, (old, same) -> old.cost <= same.cost ? old : same);
  }
}
