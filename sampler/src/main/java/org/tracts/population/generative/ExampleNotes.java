package org.tracts.population.generative;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.collect.Lists;
import org.tracts.concurrent.Parallel;
import org.tracts.input.Position;
import org.tracts.input.Words;
import org.tracts.judge.Judge;
import org.tracts.judge.Violation;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.model.Submodel;
import org.tracts.scope.ClassFeature;
import org.tracts.scope.Examples;
import org.tracts.scope.Range;
import org.tracts.tract.Tract;

/** Tells what was learnt from the examples, and what is wrong with any of them. */
final class ExampleNotes {
  private static final int SHOWN = 8;

  private record Fault(String file, Violation violation) {}

  private final Tract tract;
  private final Metamodel metamodel;
  private final List<EObject> objects;

  private ExampleNotes(Tract tract) {
    this.tract = tract;
    metamodel = tract.source().metamodel();
    objects =
        tract.scope().examples().models().stream()
            .flatMap(model -> model.objects().stream())
            .toList();
  }

  static List<String> of(Tract tract) {
    if (tract.scope().examples().isEmpty()) {
      return List.of();
    }
    ExampleNotes notes = new ExampleNotes(tract);
    return Stream.of(
            Stream.of(notes.sizes(), notes.classes()),
            notes.entries().stream(),
            notes.locality().stream(),
            notes.values().stream(),
            notes.faults())
        .flatMap(some -> some)
        .toList();
  }

  private String sizes() {
    int[] sizes =
        tract.scope().examples().models().stream()
            .mapToInt(model -> model.objects().size())
            .sorted()
            .toArray();
    Range total = tract.scope().total();
    long outside = Arrays.stream(sizes).filter(size -> !total.contains(size)).count();
    return String.format(
        Locale.ROOT,
        "Learnt from %,d %s of %s objects%s%s.",
        sizes.length,
        sizes.length == 1 ? "example" : "examples",
        new Range(sizes[0], sizes[sizes.length - 1]),
        sizes[0] == sizes[sizes.length - 1]
            ? ""
            : String.format(Locale.ROOT, " (median %,d)", sizes[sizes.length / 2]),
        outside == 0
            ? ""
            : String.format(
                Locale.ROOT,
                "; scope.total is %s, too small or large for %,d of them",
                total,
                outside));
  }

  private String classes() {
    Map<String, Double> shares = new TreeMap<>();
    objects.forEach(
        object ->
            shares.merge(metamodel.name(object.eClass()), 100.0 / objects.size(), Double::sum));
    return "Learnt class shares: "
        + largest(shares, "%s %.0f%%").replace(" 0%", " under 1%")
        + ". scope.shares scales them.";
  }

  private Optional<String> entries() {
    Map<String, IntSummaryStatistics> counts = new TreeMap<>();
    for (EObject object : objects) {
      for (EReference reference : object.eClass().getEAllReferences()) {
        if (!reference.isContainer() && Features.isStored(object.eClass(), reference)) {
          counts
              .computeIfAbsent(Features.name(reference), key -> new IntSummaryStatistics())
              .accept(Features.unresolvedValues(object, reference).size());
        }
      }
    }
    Map<String, Double> means = new TreeMap<>();
    counts.forEach((name, count) -> means.put(name, count.getAverage()));
    return Optional.of(
            "Learnt mean entries: " + largest(means, "%s %.1f") + ". scope.links bounds them.")
        .filter(note -> !means.isEmpty());
  }

  /** For each cross-reference, how many of its targets lie in the container of their source. */
  private Optional<String> locality() {
    Map<String, IntSummaryStatistics> near = new TreeMap<>();
    for (EObject object : objects) {
      for (EReference reference : object.eClass().getEAllReferences()) {
        if (reference.isContainment()
            || reference.isContainer()
            || !Features.isStored(object.eClass(), reference)) {
          continue;
        }
        for (Object target : Features.unresolvedValues(object, reference)) {
          near.computeIfAbsent(Features.name(reference), key -> new IntSummaryStatistics())
              .accept(isNear(object, (EObject) target) ? 100 : 0);
        }
      }
    }
    Map<String, Double> shares = new TreeMap<>();
    near.forEach((name, links) -> shares.put(name, links.getAverage()));
    return Optional.of(
            "Learnt links within the source's container: " + largest(shares, "%s %.0f%%") + ".")
        .filter(note -> !shares.isEmpty());
  }

  private static boolean isNear(EObject source, EObject target) {
    return target != null
        && !target.eIsProxy()
        && (source.eContainer() == null || EcoreUtil.isAncestor(source.eContainer(), target));
  }

  /** Those that the examples set, and whose values the scope lets in. */
  private List<String> reusedAttributes() {
    Set<ClassFeature> set = new HashSet<>();
    for (EObject object : objects) {
      for (EAttribute attribute : object.eClass().getEAllAttributes()) {
        if (Features.isStored(object.eClass(), attribute) && object.eIsSet(attribute)) {
          set.add(new ClassFeature(object.eClass(), attribute));
        }
      }
    }
    return set.stream()
        .filter(each -> tract.scope().declared().learns(each.type(), (EAttribute) each.feature()))
        .map(each -> Features.name(each.feature()))
        .distinct()
        .sorted()
        .toList();
  }

  private Optional<String> values() {
    List<String> reused = reusedAttributes();
    return Optional.of(
            "Draws reuse the examples' values of "
                + some(reused)
                + ". To keep an attribute's out, list others under scope.values, without "
                + Examples.VALUES
                + ".")
        .filter(note -> !reused.isEmpty());
  }

  private static String largest(Map<String, Double> numbers, String format) {
    return some(
        numbers.entrySet().stream()
            .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
            .map(entry -> String.format(Locale.ROOT, format, entry.getKey(), entry.getValue()))
            .toList());
  }

  private static String some(List<String> items) {
    return Words.first(items, SHOWN, ", ", " and ");
  }

  /** A message may quote any value, so there is none where the scope keeps some values out. */
  private Stream<String> faults() {
    Examples examples = tract.scope().examples();
    boolean discreet =
        tract.scope().declared().values().values().stream().anyMatch(domain -> !domain.learns());
    Path folder = tract.file().getParent();
    Stream<String> unread =
        examples.unreadable().stream()
            .map(
                error ->
                    "A file among the examples cannot be read, and is left out: "
                        + (discreet
                            ? error.position().map(place -> place.from(folder)).orElse("")
                            : error.getMessage()));
    Judge judge = new Judge(tract);
    List<Fault> faults =
        Parallel.map(
                Runtime.getRuntime().availableProcessors(),
                examples.all(),
                example ->
                    judge.source(example.model()).violations().stream()
                        .findFirst()
                        .map(
                            first ->
                                new Fault(
                                    example.name(file -> Position.path(file, folder)), first)))
            .stream()
            .flatMap(Optional::stream)
            .toList();
    Stream<String> empty =
        tract.scope().metamodel().submodels().stream()
            .filter(
                input ->
                    examples.models().stream()
                        .flatMap(model -> model.roots().stream())
                        .noneMatch(root -> Submodel.of(root.eClass()) == input))
            .filter(input -> !examples.isEmpty())
            .map(
                input ->
                    "No example has a model for the input "
                        + input.name()
                        + ", so they are run with an empty one.");
    return Stream.concat(
        Stream.concat(unread, empty),
        Lists.groupBy(faults, fault -> fault.violation().name()).values().stream()
            .map(alike -> note(alike, discreet)));
  }

  private static String note(List<Fault> alike, boolean discreet) {
    Violation first = alike.get(0).violation();
    String files = String.join(", ", Lists.map(alike, Fault::file));
    return (alike.size() == 1
            ? "Example " + files + " is invalid, and is"
            : "Examples " + files + " are invalid, and are")
        + " learnt from all the same. The cause is "
        + first.name()
        + (discreet ? "." : ": " + first.message());
  }
}
