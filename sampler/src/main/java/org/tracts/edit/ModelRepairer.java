package org.tracts.edit;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.counts.CountSpace;
import org.tracts.counts.Counts;
import org.tracts.encoding.EncodingCache;
import org.tracts.model.Model;
import org.tracts.scope.Range;
import org.tracts.scope.Scope;
import org.tracts.strata.FixedCountProblem;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;
import org.tracts.universe.ModelDecoder;
import org.tracts.universe.ModelEncoder;

/**
 * Finds valid models with the solver: one near a broken model, or any of a given size. They are no
 * fair draws, and the judge may still turn one down for an invariant that has no encoding. For one
 * thread.
 */
public final class ModelRepairer {
  /** A circuit has a variable for each possible link, so a larger model is not repaired. */
  public static final int MAX_OBJECTS = 100;

  private static final int KEPT_PROBLEMS = 16;

  /** Makes the assembler's shuffles change nothing, since a failure may depend on an order. */
  private static final RandomGenerator IN_ORDER =
      new RandomGenerator() {
        @Override
        public long nextLong() {
          throw new UnsupportedOperationException("only for shuffles");
        }

        @Override
        public int nextInt(int bound) {
          return bound - 1;
        }
      };

  private final Tract tract;
  private final List<TermValue> stratum;
  private final SplittableRandom random;
  private final EncodingCache encodings;
  private CountSpace space;
  private final Map<Counts, NearestSolution> problems =
      new LinkedHashMap<>(KEPT_PROBLEMS, 0.75f, true);

  /** For valid models of any stratum. */
  public ModelRepairer(Tract tract, SplittableRandom random) {
    this(tract, List.of(), new EncodingCache(), random);
  }

  public ModelRepairer(
      Tract tract, List<TermValue> stratum, EncodingCache encodings, SplittableRandom random) {
    this.tract = tract;
    this.stratum = stratum;
    this.encodings = encodings;
    this.random = random;
  }

  /** The numbers of objects, up to {@link #MAX_OBJECTS}, that the scope allows. */
  public Range totals() {
    return space().totals();
  }

  private CountSpace space() {
    if (space == null) {
      space =
          new CountSpace(
              tract
                  .scope()
                  .part(tract.scope().total().within(new Range(0, MAX_OBJECTS)), MAX_OBJECTS));
    }
    return space;
  }

  /**
   * The roots of a model with the same objects, and with as many of the same links and values as
   * come easily. Each call may give up different ones.
   *
   * @param settled the features of objects that must stay as they are
   */
  public Optional<List<EObject>> repair(
      Model broken, BiPredicate<EObject, EStructuralFeature> settled) {
    Scope scope = tract.scope();
    int[] counts = new int[scope.classes().size()];
    broken.objects().forEach(object -> counts[scope.classes().indexOf(object.eClass())]++);
    if (broken.objects().size() > MAX_OBJECTS
        || !scope.total().contains(broken.objects().size())
        || IntStream.range(0, counts.length)
            .anyMatch(i -> !scope.objects(scope.classes().get(i)).contains(counts[i]))) {
      return Optional.empty();
    }
    NearestSolution nearest = problem(counts);
    ModelEncoder parts = new ModelEncoder(nearest.layout(), broken);
    return nearest
        .to(parts.values(), slot -> settled.test(parts.owner(slot), slot.role().feature()), random)
        .map(values -> ModelDecoder.assemble(nearest.layout(), values, IN_ORDER));
  }

  /** The roots of some model with this many objects, if one try finds one. */
  public Optional<List<EObject>> invent(int total) {
    return totals().contains(total)
        ? space().grow(total, random).flatMap(this::invent)
        : Optional.empty();
  }

  /** The same with this many objects of each of the scope's classes. */
  public Optional<List<EObject>> invent(int[] counts) {
    NearestSolution nearest = problem(counts);
    return nearest
        .to(nearest.layout().draw(random), slot -> false, random)
        .map(values -> ModelDecoder.assemble(nearest.layout(), values, random));
  }

  private NearestSolution problem(int[] counts) {
    NearestSolution nearest =
        problems.computeIfAbsent(
            new Counts(counts),
            key ->
                new NearestSolution(
                    new FixedCountProblem(
                        tract, encodings, counts, stratum.stream().map(List::of).toList()),
                    stratum));
    if (problems.size() > KEPT_PROBLEMS) {
      problems.remove(problems.keySet().iterator().next());
    }
    return nearest;
  }
}
