package org.tracts.scope;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.input.BadInputException;
import org.tracts.input.Setting;
import org.tracts.input.Spelling;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;

/** A feature, on the objects of a class that has it, and of that class's subclasses. */
public record ClassFeature(EClass type, EStructuralFeature feature) {
  public static ClassFeature of(EStructuralFeature feature) {
    return new ClassFeature(feature.getEContainingClass(), feature);
  }

  /** Reads {@code Class.feature}. */
  public static ClassFeature parse(Setting key, Metamodel metamodel) {
    String text = key.string();
    int dot = text.lastIndexOf('.');
    if (dot < 0) {
      throw key.error("expected Class.feature, not '" + text + "'");
    }
    EClass type = parseClass(text.substring(0, dot), metamodel, key::error);
    String name = text.substring(dot + 1).strip();
    // Where a class repeats the name of a feature that it inherits, EMF finds the inherited one.
    EStructuralFeature feature =
        type.getEStructuralFeatures().stream()
            .filter(own -> name.equals(own.getName()) && Features.isStored(type, own))
            .findFirst()
            .orElse(type.getEStructuralFeature(name));
    if (feature == null) {
      List<String> known =
          type.getEAllStructuralFeatures().stream().map(EStructuralFeature::getName).toList();
      throw key.error(
          type.getName() + " has no feature '" + name + "'" + Spelling.hint(name, known));
    }
    return new ClassFeature(type, feature);
  }

  /** Reads {@code Class} or {@code package::Class}. */
  public static EClass parseClass(
      String name, Metamodel metamodel, Function<String, BadInputException> error) {
    List<String> path = List.of(name.strip().split("::", -1));
    List<EClassifier> found =
        metamodel.find(path).stream().filter(EClass.class::isInstance).toList();
    if (found.size() > 1) {
      throw error.apply(
          "'"
              + name
              + "' is ambiguous; write "
              + found.stream().map(metamodel::name).collect(Collectors.joining(" or ")));
    }
    if (found.isEmpty()) {
      throw error.apply(
          "unknown class '"
              + name
              + "'"
              + Spelling.hint(name, metamodel.classes().stream().map(metamodel::name).toList()));
    }
    return (EClass) found.get(0);
  }

  public boolean covers(EClass other, EStructuralFeature otherFeature) {
    return feature == otherFeature && type.isSuperTypeOf(other);
  }

  public String name(Metamodel metamodel) {
    return metamodel.name(type) + "." + feature.getName();
  }

  /** Of the members that cover a class's feature, the one on the nearest class. */
  static Optional<ClassFeature> nearest(
      Collection<ClassFeature> members, EClass type, EStructuralFeature feature) {
    return members.stream()
        .filter(member -> member.covers(type, feature))
        .reduce((one, other) -> one.type().isSuperTypeOf(other.type()) ? other : one);
  }
}
