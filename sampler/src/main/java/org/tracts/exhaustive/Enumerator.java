package org.tracts.exhaustive;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.tracts.concurrent.LargeStack;
import org.tracts.concurrent.Parallel;
import org.tracts.counts.CountSpace;
import org.tracts.encoding.EncodingCache;
import org.tracts.input.Shard;
import org.tracts.model.Features;
import org.tracts.ocl.Invariant;
import org.tracts.sampling.SampleValidator;
import org.tracts.sampling.SamplingOptions;
import org.tracts.scope.Scope;
import org.tracts.strata.FixedCountProblem;
import org.tracts.suite.Enumeration;
import org.tracts.symmetry.ModelEquivalence;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/** Lists one judged model of each isomorphism class in a tract's scope, fewer objects first. */
public final class Enumerator {
  private static final int BATCH = 256;
  private static final int STEPS_PER_CONFLICT = 20;
  private static final int MANY_VALUES = 20;

  /**
   * The model that stands for a class.
   *
   * @param unit of the search, by which shards put their classes in order
   * @param breaks the names of the invariants that it breaks
   * @param labellings the models in the class, if objects and values are told apart
   */
  public record Member(
      long unit, byte[] xmi, List<String> breaks, List<TermValue> terms, BigInteger labellings) {}

  /** Whether every class was listed, and what the user should know of them. */
  public record Outcome(Enumeration.End end, List<String> notes) {}

  private record Candidate(long unit, List<EObject> roots, BigInteger labellings) {}

  private static final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final Enumeration.End end;

    Stop(Enumeration.End end) {
      this.end = end;
    }
  }

  private final Tract tract;
  private final SamplingOptions options;
  private final Shard shard;
  private final Predicate<List<String>> wanted;
  private final Consumer<Member> sink;
  private final SampleValidator validator;
  private final List<Candidate> pending = new ArrayList<>();
  private long units;
  private long idleSteps;
  private int listed;

  /** {@code wanted} is asked about the invariants that a class breaks. */
  public Enumerator(
      Tract tract,
      SamplingOptions options,
      Shard shard,
      Predicate<List<String>> wanted,
      Consumer<Member> sink) {
    this.tract = tract.uniform();
    this.options = options;
    this.shard = shard;
    this.wanted = wanted;
    this.sink = sink;
    this.validator = new SampleValidator(this.tract);
  }

  /** What is likely to make the classes far too many. */
  public static Optional<String> warning(Tract tract) {
    Scope scope = tract.scope().uniform();
    List<String> wide =
        attributes(
            scope,
            (type, attribute) ->
                scope.hasSampleValues(attribute)
                    && scope.values(type, attribute).size() > MANY_VALUES);
    return Optional.of(
            "Each default value makes classes of its own; under scope.values, give a short list or {any: N} to "
                + String.join(", ", wide)
                + ".")
        .filter(text -> !wide.isEmpty());
  }

  private Optional<String> unsetNote() {
    Scope scope = tract.scope();
    List<String> both =
        attributes(scope, (type, attribute) -> scope.values(type, attribute).hasTwoForms());
    return Optional.of(
            "Unset and set to the default count as one value, and are listed unset, for "
                + String.join(", ", both)
                + ".")
        .filter(text -> !both.isEmpty());
  }

  private static List<String> attributes(Scope scope, BiPredicate<EClass, EAttribute> wanted) {
    return scope.classes().stream()
        .filter(type -> scope.objects(type).max() > 0)
        .flatMap(
            type ->
                type.getEAllAttributes().stream()
                    .filter(each -> Features.isStored(type, each) && wanted.test(type, each)))
        .map(Features::name)
        .distinct()
        .toList();
  }

  /**
   * {@code held} are invariants that every wanted class keeps, which spares the search the rest.
   */
  public Outcome run(List<Invariant> held) {
    ModelEquivalence equivalence = new ModelEquivalence(tract, options.enumerating().orders());
    Enumeration.End end =
        LargeStack.WORKER.call("enumerator", () -> search(tract.holding(held), equivalence));
    return new Outcome(
        end,
        Stream.of(warning(tract).stream(), unsetNote().stream(), equivalence.notes().stream())
            .flatMap(notes -> notes)
            .toList());
  }

  private Enumeration.End search(Tract rules, ModelEquivalence equivalence) {
    EncodingCache encodings = new EncodingCache();
    Listener listener = new Listener();
    try {
      new CountSpace(tract.scope())
          .forEach(
              (counts, allowed) -> {
                listener.step();
                if (allowed) {
                  new ClassSearch(
                          new FixedCountProblem(rules, encodings, counts.toArray(), List.of()),
                          equivalence,
                          listener)
                      .run();
                }
              });
      judge();
      return Enumeration.End.COMPLETE;
    } catch (Stop stop) {
      return stop.end;
    }
  }

  private final class Listener implements ClassSearch.Visitor {
    @Override
    public boolean enters() {
      boolean own = shard.owns(units++);
      // What lies in other shards' units is no sign of a fruitless search.
      idleSteps = own ? idleSteps : 0;
      return own;
    }

    @Override
    public void step() {
      if (++idleSteps / STEPS_PER_CONFLICT > options.solverBudget()) {
        judge();
        if (idleSteps > 0) {
          throw new Stop(Enumeration.End.BUDGET);
        }
      }
    }

    @Override
    public void found(List<EObject> roots, BigInteger labellings) {
      pending.add(new Candidate(units, roots, labellings));
      if (pending.size() == BATCH) {
        judge();
      }
    }
  }

  private void judge() {
    List<Optional<Member>> judged = Parallel.map(options.threads(), pending, this::judge);
    pending.clear();
    for (Member member : judged.stream().flatMap(Optional::stream).toList()) {
      if (listed++ == options.enumerating().limit()) {
        throw new Stop(Enumeration.End.LIMIT);
      }
      idleSteps = 0;
      sink.accept(member);
    }
  }

  /** A model that breaks its metamodel, its scope or an assumption belongs to no class. */
  private Optional<Member> judge(Candidate candidate) {
    SampleValidator.Validation validation = validator.validate(candidate.roots(), List.of());
    List<String> breaks =
        tract.source().invariants().stream()
            .map(Invariant::name)
            .filter(validation.objections()::containsKey)
            .toList();
    return breaks.size() == validation.objections().size() && wanted.test(breaks)
        ? Optional.of(
            new Member(
                candidate.unit(),
                validation.xmi(),
                breaks,
                validation.terms(),
                candidate.labellings()))
        : Optional.empty();
  }
}
