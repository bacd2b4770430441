package org.tracts.tract;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.input.Setting;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.scope.ClassFeature;

/**
 * What a comparison of two models leaves out: the objects of some classes, with all that they
 * contain and the links to them, and the values of some features, at both ends of a link.
 *
 * @param names as the tract lists them
 */
public record IgnoredParts(List<String> names, List<EClass> classes, List<ClassFeature> features) {
  public static final IgnoredParts NONE = new IgnoredParts(List.of(), List.of(), List.of());

  /** Reads a list of {@code Class} and {@code Class.feature}. */
  static IgnoredParts read(Setting list, Metamodel metamodel) {
    List<EClass> classes = new ArrayList<>();
    List<ClassFeature> features = new ArrayList<>();
    for (Setting item : list.list()) {
      if (item.string().contains(".")) {
        features.add(feature(item, metamodel));
      } else {
        classes.add(ClassFeature.parseClass(item.string(), metamodel, item::error));
      }
    }
    return new IgnoredParts(
        Lists.map(list.list(), Setting::string), List.copyOf(classes), List.copyOf(features));
  }

  private static ClassFeature feature(Setting item, Metamodel metamodel) {
    ClassFeature member = ClassFeature.parse(item, metamodel);
    if (!Features.isStored(member.type(), member.feature())
        && !(member.feature() instanceof EReference link && link.getEOpposite() != null)) {
      throw item.error(item.string() + " is not stored in a model, so it is never compared");
    }
    return member;
  }

  /** The objects of a model that are compared. */
  public Model visible(Model model) {
    return names.isEmpty() ? model : model.without(this::hides);
  }

  /** Whether none of them is. */
  public boolean hidesAll(Model model) {
    return model.roots().stream().allMatch(this::hides);
  }

  /** The values of a feature that are compared. */
  public List<?> values(EObject owner, EStructuralFeature feature) {
    if (names.isEmpty()) {
      return Features.values(owner, feature);
    }
    if (covers(owner, feature)) {
      return List.of();
    }
    return Lists.filter(
        Features.values(owner, feature),
        value ->
            !(feature instanceof EReference link
                && value instanceof EObject other
                && (hides(other) || covers(other, link.getEOpposite()))));
  }

  private boolean hides(EObject object) {
    for (EObject part = object; part != null; part = part.eContainer()) {
      EClass type = part.eClass();
      if (classes.stream().anyMatch(ignored -> ignored.isSuperTypeOf(type))
          || part.eContainer() != null && covers(part.eContainer(), part.eContainingFeature())) {
        return true;
      }
    }
    return false;
  }

  private boolean covers(EObject owner, EStructuralFeature feature) {
    return features.stream().anyMatch(member -> member.covers(owner.eClass(), feature));
  }
}
