package org.tracts.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.graph.Graph;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.tract.IgnoredParts;

/**
 * Compares two models of one metamodel up to object identity, the order of their roots, and the
 * order within features that are not ordered.
 */
public final class ModelComparison {
  private static final int MAX_ENTRIES = 6;

  private final Model actual;
  private final Model expected;
  private final IgnoredParts ignored;
  private final Alignment alignment;
  private final List<Difference> objects = new ArrayList<>();
  private final List<Difference> values = new ArrayList<>();
  private final List<Difference> links = new ArrayList<>();

  private ModelComparison(Model actual, Model expected, Graph both, IgnoredParts ignored) {
    this.ignored = ignored;
    this.actual = actual;
    this.expected = expected;
    alignment = new Alignment(actual, expected, both, ignored);
  }

  /** Empty exactly if the models are the same. */
  public static List<Difference> of(Model actual, Model expected) {
    return of(actual, expected, IgnoredParts.NONE);
  }

  /** Empty exactly if they are the same but for what is ignored. */
  public static List<Difference> of(Model whole, Model wholeExpected, IgnoredParts ignored) {
    if (ignored.names().isEmpty() && TextComparison.appliesTo(whole, wholeExpected)) {
      return TextComparison.of(whole, wholeExpected);
    }
    Model actual = ignored.visible(whole);
    Model expected = ignored.visible(wholeExpected);
    ModelGraphs graphs = new ModelGraphs(ignored);
    Graph left = graphs.graph(actual);
    Graph right = graphs.graph(expected);
    return left.isIsomorphicTo(right)
        ? List.of()
        : new ModelComparison(actual, expected, left.beside(right), ignored).differences();
  }

  /** Links are told only where all else agrees, since a wrong object or value often moves some. */
  private List<Difference> differences() {
    for (EObject object : expected.objects()) {
      if (alignment.toLeft(expected.indexOf(object)) < 0
          && isOutermost(object, expected, alignment::toLeft)) {
        objects.add(missing(object));
      }
    }
    for (EObject object : actual.objects()) {
      int partner = alignment.toRight(actual.indexOf(object));
      if (partner >= 0) {
        Features.stored(object.eClass())
            .forEach(feature -> compare(object, expected.objects().get(partner), feature));
      } else if (isOutermost(object, actual, alignment::toRight)) {
        Function<String, String> extra =
            other -> "the " + other + " has no " + withAttributes(actual, object);
        String type = object.eClass().getName();
        objects.add(
            new Difference(type, Optional.of(object), Optional.empty(), Optional.empty(), extra));
      }
    }
    objects.addAll(values);
    return objects.isEmpty() ? links : objects;
  }

  private Difference missing(EObject object) {
    int container = expected.indexOf(object.eContainer());
    return new Difference(
        object.eClass().getName(),
        Optional.ofNullable(object.eContainer())
            .map(in -> actual.objects().get(alignment.toLeft(container))),
        Optional.ofNullable(object.eContainingFeature()),
        Optional.of(object),
        other -> "the target lacks the " + other + "'s " + withAttributes(expected, object));
  }

  private static boolean isOutermost(EObject object, Model model, IntUnaryOperator partner) {
    int container = model.indexOf(object.eContainer());
    return container < 0 || partner.applyAsInt(container) >= 0;
  }

  private void compare(EObject object, EObject partner, EStructuralFeature feature) {
    List<FeatureValue> mine = FeatureValue.of(actual, object, feature, ignored);
    List<FeatureValue> theirs =
        FeatureValue.of(expected, partner, feature, ignored, alignment::toLeft);
    if (FeatureValue.normal(mine, feature).equals(FeatureValue.normal(theirs, feature))) {
      return;
    }
    boolean reordered = mine.stream().sorted().toList().equals(theirs.stream().sorted().toList());
    int from = 0;
    while (mine.size() > MAX_ENTRIES
        && from < Math.min(mine.size(), theirs.size())
        && mine.get(from).equals(theirs.get(from))) {
      from++;
    }
    int start = from;
    Function<String, String> message =
        other ->
            String.format(
                "'%s' of %s is %s, and in the %s %s%s",
                feature.getName(),
                Model.describe(object),
                show(mine, start, feature),
                other,
                show(theirs, start, feature),
                reordered ? "; only the order differs, and the feature is ordered" : "");
    List<Difference> kind = feature instanceof EAttribute ? values : links;
    kind.add(
        new Difference(
            Features.name(feature),
            Optional.of(object),
            Optional.of(feature),
            Optional.empty(),
            message));
  }

  /** A linked object goes by its place in the target, on both sides. */
  private String show(List<FeatureValue> entries, int from, EStructuralFeature feature) {
    StringJoiner shown =
        new StringJoiner(
            ", ", from > 0 ? "..., " : "", entries.size() > from + MAX_ENTRIES ? ", ..." : "");
    for (FeatureValue entry : entries.stream().skip(from).limit(MAX_ENTRIES).toList()) {
      shown.add(
          entry.isLink() ? Model.describe(actual.objects().get(entry.object())) : entry.text());
    }
    return feature.isMany() ? "[" + shown + "]" : entries.isEmpty() ? "unset" : shown.toString();
  }

  private String withAttributes(Model model, EObject object) {
    String attributes =
        Features.stored(object.eClass()).stream()
            .filter(feature -> feature instanceof EAttribute && object.eIsSet(feature))
            .filter(feature -> !ignored.values(object, feature).isEmpty())
            .limit(MAX_ENTRIES)
            .map(
                one ->
                    one.getName()
                        + " = "
                        + show(FeatureValue.of(model, object, one, ignored), 0, one))
            .collect(Collectors.joining(", "));
    return Model.describe(object) + (attributes.isEmpty() ? "" : " (" + attributes + ")");
  }
}
