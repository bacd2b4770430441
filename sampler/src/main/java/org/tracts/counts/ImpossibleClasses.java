package org.tracts.counts;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.tracts.model.Features;
import org.tracts.scope.Scope;

/** Finds the classes that the multiplicities alone keep out of every model in a scope. */
public final class ImpossibleClasses {
  private static final int REASONS_SHOWN = 5;
  private static final int NAMES_SHOWN = 12;

  private final ClassGraph graph;
  private final BitSet left = new BitSet();
  private final Map<Integer, String> reasons = new LinkedHashMap<>();

  private ImpossibleClasses(ClassGraph graph) {
    this.graph = graph;
  }

  /** Each such class with the reason, causes before their consequences. */
  static Map<Integer, String> classes(ClassGraph graph) {
    ImpossibleClasses search = new ImpossibleClasses(graph);
    IntStream.range(0, graph.classes.size())
        .filter(type -> graph.scope.objects(graph.classes.get(type)).max() > 0)
        .forEach(search.left::set);
    search.drop(search::ownFault);
    for (int before = -1; before != search.left.cardinality(); ) {
      before = search.left.cardinality();
      search.drop(search::missingTarget);
      BitSet finite = search.finite();
      search.drop(
          type ->
              finite.get(type) ? Optional.empty() : Optional.of("its mandatory parts never end"));
      BitSet rooted = graph.rooted(search.left);
      search.drop(
          type ->
              rooted.get(type)
                  ? Optional.empty()
                  : Optional.of("nothing can contain it, and scope.roots leaves it out"));
    }
    return search.reasons;
  }

  /** The same in words, with the classes that have one reason together. */
  public static List<String> notes(Scope scope) {
    Map<String, List<String>> byReason = new LinkedHashMap<>();
    classes(new ClassGraph(scope))
        .forEach(
            (type, reason) ->
                byReason
                    .computeIfAbsent(reason, r -> new ArrayList<>())
                    .add(scope.metamodel().name(scope.classes().get(type))));
    List<String> notes = new ArrayList<>();
    byReason.entrySet().stream()
        .limit(REASONS_SHOWN)
        .forEach(e -> notes.add(note(e.getValue(), e.getKey())));
    List<String> rest =
        byReason.values().stream().skip(REASONS_SHOWN).flatMap(List::stream).toList();
    if (!rest.isEmpty()) {
      notes.add("Nor does any have " + some(rest) + ".");
    }
    return notes;
  }

  public static String note(List<String> classes, String reason) {
    return "No valid model has " + some(classes) + ": " + reason + ".";
  }

  private static String some(List<String> classes) {
    return "an instance of "
        + classes.stream().limit(NAMES_SHOWN).collect(Collectors.joining(", "))
        + (classes.size() > NAMES_SHOWN
            ? " or " + (classes.size() - NAMES_SHOWN) + " more classes"
            : "");
  }

  private void drop(IntFunction<Optional<String>> fault) {
    for (int type : left.stream().toArray()) {
      fault.apply(type).ifPresent(reason -> reasons.put(type, reason));
      left.set(type, !reasons.containsKey(type));
    }
  }

  private Optional<String> ownFault(int index) {
    EClass type = graph.classes.get(index);
    if (!Features.isXmlName(type.getName())) {
      return Optional.of("XMI cannot write its name");
    }
    List<String> containers =
        graph
            .containerReferences(type)
            .filter(back -> graph.scope.links(type, back).min() > 0)
            .map(Features::name)
            .toList();
    if (containers.size() > 1) {
      return Optional.of(
          String.join(" and ", containers)
              + " each make a container mandatory, and an object has only one; list them under source.ignore");
    }
    return type.getEAllAttributes().stream()
        .filter(
            a ->
                Features.isStored(type, a)
                    && graph.scope.links(type, a).min() > 0
                    && graph.scope.values(type, a).size() == 0)
        .map(attribute -> "no model file can hold a value for " + Features.name(attribute))
        .findFirst();
  }

  private Optional<String> missingTarget(int type) {
    return Stream.concat(Stream.of(graph.mandatory[type]), Stream.of(graph.containments[type]))
        .filter(end -> end.range().min() > 0 && !end.targets().intersects(left))
        .map(end -> "nothing can fill its mandatory " + Features.name(end.reference()))
        .findFirst();
  }

  private BitSet finite() {
    BitSet finite = new BitSet();
    for (int before = -1; before != finite.cardinality(); ) {
      before = finite.cardinality();
      left.stream()
          .filter(
              type ->
                  Stream.of(graph.containments[type])
                      .allMatch(end -> end.range().min() == 0 || end.targets().intersects(finite)))
          .forEach(finite::set);
    }
    return finite;
  }
}
