package org.tracts.results;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.eclipse.emf.ecore.ENamedElement;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;

/**
 * The parts of a metamodel that no model used, by name.
 *
 * @param total how many concrete classes, stored features and literals there are in all
 */
public record Unused(
    List<String> classes, List<String> features, List<String> literals, int total) {
  /** The models' classes, the features that have a value, and the literals among those values. */
  public static Set<ENamedElement> usedBy(List<Model> models) {
    Set<ENamedElement> used = new HashSet<>();
    Map<EClass, List<EStructuralFeature>> open = new HashMap<>();
    for (Model model : models) {
      for (EObject object : model.objects()) {
        List<EStructuralFeature> features =
            open.computeIfAbsent(object.eClass(), type -> new ArrayList<>(Features.stored(type)));
        features.removeIf(feature -> enter(object, feature, used));
      }
    }
    used.addAll(open.keySet());
    return used;
  }

  /** True if other objects can add nothing by this feature. */
  private static boolean enter(
      EObject object, EStructuralFeature feature, Set<ENamedElement> used) {
    List<?> values = Features.values(object, feature);
    if (!values.isEmpty()) {
      used.add(feature);
    }
    if (!(feature.getEType() instanceof EEnum)) {
      return !values.isEmpty();
    }
    for (Object value : values) {
      if (value instanceof EEnumLiteral literal) {
        used.add(literal);
      }
    }
    return false;
  }

  public static Unused of(Metamodel metamodel, Set<ENamedElement> used) {
    List<EClass> classes = metamodel.concreteClasses();
    List<EStructuralFeature> features =
        classes.stream().flatMap(type -> Features.stored(type).stream()).distinct().toList();
    List<EEnumLiteral> literals =
        features.stream()
            .map(EStructuralFeature::getEType)
            .distinct()
            .flatMap(type -> type instanceof EEnum kind ? kind.getELiterals().stream() : null)
            .toList();
    return new Unused(
        missing(classes, used, metamodel::name),
        missing(features, used, Features::name),
        missing(literals, used, literal -> literal.getEEnum().getName() + "::" + literal.getName()),
        classes.size() + features.size() + literals.size());
  }

  private static <T extends ENamedElement> List<String> missing(
      List<T> all, Set<ENamedElement> used, Function<T, String> name) {
    return all.stream().filter(element -> !used.contains(element)).map(name).toList();
  }

  /** What the models behind neither of the two used. */
  public Unused inBoth(Unused other) {
    return new Unused(
        classes.stream().filter(other.classes::contains).toList(),
        features.stream().filter(other.features::contains).toList(),
        literals.stream().filter(other.literals::contains).toList(),
        total);
  }

  public int count() {
    return classes.size() + features.size() + literals.size();
  }
}
