package org.tracts.io;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EGenericType;
import org.eclipse.emf.ecore.ENamedElement;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.ETypeParameter;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.model.EmbeddedOcl;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.model.Resources;

/**
 * States as invariants what a type argument asks at the place of its use. No class says that a box
 * in a {@code Box<Apple>} reference holds apples: only the way to it does.
 */
final class TypeArguments {
  private TypeArguments() {}

  static List<EmbeddedOcl> invariants(Resource resource) {
    List<EmbeddedOcl> found = new ArrayList<>();
    for (EClass type : Resources.all(resource, EClass.class)) {
      boolean binds =
          type.getEGenericSuperTypes().stream()
              .anyMatch(parent -> !parent.getETypeArguments().isEmpty());
      for (EReference reference : binds ? type.getEAllReferences() : type.getEReferences()) {
        if (Features.isGeneric(reference) && Features.isStored(type, reference)) {
          all(
                  "self." + quoted(reference),
                  type.getFeatureType(reference),
                  new HashMap<>(),
                  List.of())
              .ifPresent(
                  text ->
                      found.add(
                          new EmbeddedOcl(
                              type,
                              type.getName() + "." + reference.getName(),
                              text,
                              Metamodel.position(type))));
        }
      }
    }
    return found;
  }

  /**
   * What the objects must meet that are given a generic type, whose parameters have these classes.
   */
  private static Optional<String> all(
      String objects, EGenericType use, Map<ETypeParameter, EClass> outer, List<EClass> path) {
    if (!(use.getEClassifier() instanceof EClass generic) || path.contains(generic)) {
      return Optional.empty();
    }
    Map<ETypeParameter, EClass> bound = bind(generic, use, outer);
    String each = "held_" + path.size();
    List<String> claims = new ArrayList<>();
    List<String> recursions = new ArrayList<>();
    for (EReference reference :
        bound.isEmpty() ? List.<EReference>of() : generic.getEAllReferences()) {
      EGenericType type = generic.getFeatureType(reference);
      String values = each + "." + quoted(reference);
      if (!Features.isStored(generic, reference)) {
        continue;
      }
      if (bound.containsKey(type.getETypeParameter())) {
        claims.add(
            values
                + "->forAll(held | held.oclIsKindOf("
                + qualified(bound.get(type.getETypeParameter()))
                + "))");
      } else if (type.getEClassifier() == generic && bind(generic, type, bound).equals(bound)) {
        recursions.add(values + "->asSet()");
      } else {
        all(values, type, bound, Stream.concat(path.stream(), Stream.of(generic)).toList())
            .ifPresent(claims::add);
      }
    }
    String reached =
        recursions.stream()
            .reduce((some, more) -> some + "->union(" + more + ")")
            .map(next -> objects + "->closure(" + each + " | " + next + ")")
            .orElse(objects);
    return Optional.of(reached + "->forAll(" + each + " | " + String.join(" and ", claims) + ")")
        .filter(text -> !claims.isEmpty());
  }

  private static Map<ETypeParameter, EClass> bind(
      EClass generic, EGenericType use, Map<ETypeParameter, EClass> outer) {
    Map<ETypeParameter, EClass> bound = new HashMap<>();
    for (int i = 0;
        i < Math.min(generic.getETypeParameters().size(), use.getETypeArguments().size());
        i++) {
      EGenericType argument =
          Objects.requireNonNullElse(
              use.getETypeArguments().get(i).getEUpperBound(), use.getETypeArguments().get(i));
      EClassifier given =
          argument.getETypeParameter() == null
              ? argument.getEClassifier()
              : outer.get(argument.getETypeParameter());
      if (given instanceof EClass type && type.getEPackage() != EcorePackage.eINSTANCE) {
        bound.put(generic.getETypeParameters().get(i), type);
      }
    }
    return bound;
  }

  private static String qualified(EClass type) {
    return quoted(type.getEPackage()) + "::" + quoted(type);
  }

  private static String quoted(ENamedElement element) {
    return "_'" + element.getName().replaceAll("['\\\\]", "\\\\$0") + "'";
  }
}
