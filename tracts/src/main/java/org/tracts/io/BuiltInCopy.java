package org.tracts.io;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EModelElement;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.builtin.BuiltIn;
import org.tracts.model.Features;
import org.tracts.model.Resources;

/** Fits the file of a built-in metamodel for dynamic objects. */
final class BuiltInCopy {
  /** Of Ecore's data types, those that most attributes have. */
  private static final List<String> COMMON =
      List.of("EString", "EString", "EString", "EInt", "EInt", "EBoolean", "EDouble");

  private static final int COMMON_WEIGHT = 15;

  private BuiltInCopy() {}

  /** Call it before the file's references are followed. */
  static void prepare(BuiltIn kind, Resource file) {
    Map<EReference, List<EReference>> supersets = new LinkedHashMap<>();
    MetamodelNormalizer.features(file, EReference.class)
        .forEach(reference -> supersets.put(reference, storedSupersets(reference)));
    // They are for code generation and XML Schema, apart from the names of Ecore's constraints.
    for (EModelElement element : Resources.all(file, EModelElement.class)) {
      element.getEAnnotations().removeIf(note -> !EcorePackage.eNS_URI.equals(note.getSource()));
    }
    supersets.forEach((subset, all) -> all.forEach(superset -> state(subset, superset)));
    if (kind == BuiltIn.ECORE) {
      prepareEcore(file);
    }
  }

  private static List<EReference> storedSupersets(EReference subset) {
    EClass owner = subset.getEContainingClass();
    return Stream.ofNullable(subset.getEAnnotation("subsets"))
        .flatMap(note -> note.getReferences().stream())
        .map(EReference.class::cast)
        .filter(
            superset ->
                Features.isStored(owner, subset)
                    && owner.getEAllReferences().contains(superset)
                    && Features.isStored(owner, superset))
        .toList();
  }

  /** UML2 keeps a subset in its superset when it edits a model, and does not check it in a file. */
  private static void state(EReference subset, EReference superset) {
    Features.addSuperset(subset, superset);
    EcoreUtil.setAnnotation(
        subset.getEContainingClass(),
        EcorePackage.eNS_URI + "/OCL",
        subset.getName() + "_subsets_" + superset.getName(),
        "self._'%s'->forAll(entry | self._'%s'->includes(entry))"
            .formatted(subset.getName(), superset.getName()));
  }

  private static void prepareEcore(Resource file) {
    EPackage ecore = Resources.packages(file).get(0);
    EClass object = (EClass) ecore.getEClassifier("EObject");
    object.setAbstract(true);
    MetamodelNormalizer.features(file, EReference.class).stream()
        .filter(reference -> reference.getEType() == object)
        .forEach(reference -> reference.setEType(EcorePackage.Literals.EOBJECT));
    // A link that is drawn is then mutual, as it has to be.
    EReference opposite = reference(ecore, "EReference", "eOpposite");
    opposite.setEOpposite(opposite);
    EReference type = reference(ecore, "ETypedElement", "eType");
    Features.narrow(type, "EAttribute", "EDataType");
    Features.narrow(type, "EReference", "EClass");
  }

  /** What an attribute, operation or parameter may have as its type: Ecore's own data types. */
  static Map<EReference, List<EObject>> libraryTargets(EPackage ecore) {
    EObject library = Libraries.ecore(ecore).getContents().get(0);
    List<EObject> types = new ArrayList<>();
    for (EObject type : library.eContents()) {
      if (type.eClass().getName().equals("EDataType")
          && (Boolean) type.eGet(type.eClass().getEStructuralFeature("serializable"))) {
        Object name = type.eGet(type.eClass().getEStructuralFeature("name"));
        types.addAll(
            Collections.nCopies(1 + COMMON_WEIGHT * Collections.frequency(COMMON, name), type));
      }
    }
    return Map.of(reference(ecore, "ETypedElement", "eType"), List.copyOf(types));
  }

  private static EReference reference(EPackage pack, String owner, String name) {
    return (EReference) ((EClass) pack.getEClassifier(owner)).getEStructuralFeature(name);
  }
}
