package org.tracts.scope;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.input.BadInputException;
import org.tracts.input.Digest;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.Setting;
import org.tracts.input.TextFile;
import org.tracts.io.ModelFiles;
import org.tracts.io.SubmodelFiles;
import org.tracts.model.Conformance;
import org.tracts.model.Features;
import org.tracts.model.JavaValues;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;

/** The partial model under {@code scope.given}, which every model in scope contains. */
public record GivenObjects(Position position, Path file, Model model, String digest) {
  static GivenObjects read(Setting setting, Metamodel metamodel) {
    Path file = setting.existing();
    byte[] bytes = TextFile.bytes(file, Limit.XML_BYTES);
    Model plain = ModelFiles.read(metamodel.undivided(), file, bytes);
    int copies = Math.max(1, SubmodelFiles.fitting(metamodel, plain).size());
    Model model =
        metamodel.submodels().isEmpty()
            ? plain
            : SubmodelFiles.together(
                SubmodelFiles.read(metamodel, Collections.nCopies(copies, file)));
    for (Conformance.Fault fault : Conformance.check(model)) {
      // Draws add what a lower bound asks for.
      if (fault
          .multiplicity()
          .filter(
              feature ->
                  !feature.isMany()
                      || Features.values(fault.object(), feature).size() < feature.getLowerBound())
          .isEmpty()) {
        throw new BadInputException(Metamodel.position(fault.object()), fault.message());
      }
    }
    for (EObject object : model.objects()) {
      for (EStructuralFeature feature : Features.stored(object.eClass())) {
        // Reading each feature also fills EMF's lazy lists, before threads share the model.
        if (Features.values(object, feature).stream()
            .anyMatch(
                value ->
                    feature instanceof EReference
                        && model.indexOf((EObject) value) < 0
                        && !metamodel.libraryTargets(object.eClass(), feature).contains(value))) {
          throw new BadInputException(
              Metamodel.position(object),
              Features.name(feature)
                  + " points out of this file, and a given model must hold its own targets");
        }
      }
    }
    return new GivenObjects(setting.position(), file, model, Digest.ofText(bytes));
  }

  /** The objects of a model that stand for the given ones. */
  public List<EObject> within(Model whole) {
    Map<EObject, EObject> matches = matches(whole);
    return model.objects().stream().filter(matches::containsKey).map(matches::get).toList();
  }

  /** A given object that the model lacks, or whose values or links it lacks. */
  Optional<EObject> missingFrom(Model whole) {
    Map<EObject, EObject> matches = matches(whole);
    return model.objects().stream()
        .filter(given -> !matches.containsKey(given))
        .findFirst()
        .or(
            () ->
                model.objects().stream().filter(given -> !hasLinksOf(given, matches)).findFirst());
  }

  /**
   * Matches each with the first free object in its place that has its values, until one has none.
   */
  private Map<EObject, EObject> matches(Model whole) {
    Map<EObject, EObject> matches = new HashMap<>();
    Map<List<?>, Deque<EObject>> free = new IdentityHashMap<>();
    for (EObject given : model.objects()) {
      EObject container = matches.get(given.eContainer());
      List<?> siblings =
          container == null
              ? whole.roots()
              : Features.values(container, given.eContainmentFeature());
      Deque<EObject> left =
          free.computeIfAbsent(
              siblings,
              key ->
                  key.stream()
                      .map(EObject.class::cast)
                      .collect(Collectors.toCollection(ArrayDeque::new)));
      Optional<EObject> match =
          left.stream().filter(other -> hasValuesOf(given, other)).findFirst();
      if (match.isEmpty()) {
        break;
      }
      left.remove(match.get());
      matches.put(given, match.get());
    }
    return matches;
  }

  private static boolean hasValuesOf(EObject given, EObject other) {
    return given.eClass() == other.eClass()
        && Features.stored(given.eClass()).stream()
            .filter(feature -> feature instanceof EAttribute && given.eIsSet(feature))
            .allMatch(attribute -> keys(given, attribute).equals(keys(other, attribute)));
  }

  private static List<Object> keys(EObject object, EStructuralFeature attribute) {
    return Features.values(object, attribute).stream().map(JavaValues::key).toList();
  }

  private static boolean hasLinksOf(EObject given, Map<EObject, EObject> matches) {
    return Features.stored(given.eClass()).stream()
        .filter(EReference.class::isInstance)
        .allMatch(
            reference ->
                Features.values(matches.get(given), reference)
                    .containsAll(
                        Features.values(given, reference).stream()
                            .map(target -> matches.getOrDefault(target, (EObject) target))
                            .toList()));
  }
}
