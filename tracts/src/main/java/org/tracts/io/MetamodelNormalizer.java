package org.tracts.io;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EAnnotation;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.eclipse.emf.ecore.ENamedElement;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcoreFactory;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.util.ExtendedMetaData;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.model.ModelFactory;
import org.tracts.model.Resources;

/** Fills in what metamodels in the wild leave out, so that EMF can instantiate and store them. */
final class MetamodelNormalizer {
  private static final Map<Pattern, Class<?>> JAVA_CLASSES =
      Map.of(
          Pattern.compile("e?bool(ean)?"),
          boolean.class,
          Pattern.compile("e?bool(ean)?object"),
          Boolean.class,
          Pattern.compile("e?float(object)?"),
          Float.class,
          Pattern.compile("e?(int(eger)?|short|byte|unlimitednatural)(object)?"),
          Integer.class,
          Pattern.compile("e?long(object)?"),
          Long.class,
          Pattern.compile("e?(double|real|decimal)(object)?"),
          Double.class);

  private MetamodelNormalizer() {}

  static void checkInheritance(Resource resource) {
    for (EClass type : Resources.all(resource, EClass.class)) {
      if (type.getEAllSuperTypes().contains(type)) {
        throw new BadInputException(
            Metamodel.position(type), "class " + type.getName() + " inherits from itself");
      }
    }
  }

  /** Returns a note for each repair that changes what the file says. */
  static List<String> apply(Resource resource) {
    for (ENamedElement element : Resources.all(resource, ENamedElement.class)) {
      if (element.getName() == null
          && (element instanceof EClassifier || element instanceof EStructuralFeature)) {
        throw new BadInputException(
            Metamodel.position(element), "this " + element.eClass().getName() + " has no name");
      }
    }
    Set<String> namespaces = new HashSet<>();
    boolean fromSchema =
        Resources.all(resource, EAnnotation.class).stream()
            .anyMatch(annotation -> ExtendedMetaData.ANNOTATION_URI.equals(annotation.getSource()));
    for (EPackage pack : Resources.all(resource, EPackage.class)) {
      name(pack, namespaces);
      pack.setEFactoryInstance(new ModelFactory(fromSchema));
    }
    Resources.all(resource, EDataType.class).forEach(MetamodelNormalizer::giveJavaClass);
    for (EClass type : Resources.all(resource, EClass.class)) {
      if (!Features.isMapEntry(type)) {
        type.setInstanceClassName(null);
      }
    }
    features(resource, EStructuralFeature.class).forEach(MetamodelNormalizer::type);
    List<String> notes = new ArrayList<>();
    features(resource, EReference.class).forEach(reference -> pair(reference, notes));
    return notes;
  }

  /** A package without a namespace goes by its bare name, as it does in ATL. */
  private static void name(EPackage pack, Set<String> namespaces) {
    if (pack.getName() == null || pack.getName().isEmpty()) {
      pack.setName("package");
    }
    if (pack.getNsURI() == null || pack.getNsURI().isBlank()) {
      pack.setNsURI(pack.getName());
    }
    while (!namespaces.add(pack.getNsURI())) {
      pack.setNsURI(pack.getNsURI() + "/" + pack.getName());
    }
    String prefix = pack.getNsPrefix();
    if (prefix == null || !Features.isXmlName(prefix)) {
      prefix = Features.isXmlName(pack.getName()) ? pack.getName() : "model";
    }

    pack.setNsPrefix(prefix.matches("xml.*|xmi|xsi") ? "_" + prefix : prefix);
  }

  /**
   * Packages of several files that go by one bare name get their file's name too, or a model could
   * not say whose class it means. All of them do, so the order of loading plays no part.
   */
  static void separateNamesakes(Collection<Resource> resources) {
    Map<String, List<EPackage>> byName =
        resources.stream()
            .flatMap(resource -> Resources.all(resource, EPackage.class).stream())
            .filter(pack -> pack.getNsURI().equals(pack.getName()))
            .filter(pack -> pack.getEClassifiers().stream().anyMatch(EClass.class::isInstance))
            .collect(Collectors.groupingBy(EPackage::getName));
    for (List<EPackage> namesakes : Lists.filter(byName.values(), same -> same.size() > 1)) {
      Set<String> taken = new HashSet<>();
      namesakes.forEach(pack -> qualify(pack, taken));
    }
  }

  /**
   * Of packages that declare one namespace, the last with a class to instantiate keeps it, and
   * those in its way get their file's name too.
   *
   * @return a note on each that was given another, by its file
   */
  static Map<Resource, List<String>> separateNamespaces(Collection<Resource> resources) {
    Map<Resource, List<String>> notes = new HashMap<>();
    List<EPackage> all =
        resources.stream()
            .flatMap(resource -> Resources.all(resource, EPackage.class).stream())
            .toList();
    Set<String> taken = new HashSet<>(Lists.map(all, EPackage::getNsURI));
    for (List<EPackage> sharing : Lists.groupBy(all, EPackage::getNsURI).values()) {
      List<EPackage> inUse = Lists.filter(sharing, MetamodelNormalizer::hasConcreteClass);
      if (inUse.isEmpty()) {
        continue;
      }
      EPackage keeper = inUse.get(inUse.size() - 1);
      List<EPackage> later = sharing.subList(sharing.indexOf(keeper) + 1, sharing.size());
      for (EPackage pack : Lists.concat(inUse.subList(0, inUse.size() - 1), later)) {
        EcoreUtil.setAnnotation(pack, Metamodel.DECLARED, Metamodel.DECLARED, pack.getNsURI());
        qualify(pack, taken);
        notes
            .computeIfAbsent(pack.eResource(), key -> new ArrayList<>())
            .add(
                "%s: this package has the namespace of the one at %s, so in models its own is '%s'."
                    .formatted(
                        Metamodel.position(pack), Metamodel.position(keeper), pack.getNsURI()));
      }
    }
    return notes;
  }

  /** Puts its file's name before its namespace, until that is not taken. */
  private static void qualify(EPackage pack, Set<String> taken) {
    do {
      pack.setNsURI(Metamodel.inFile(pack));
    } while (!taken.add(pack.getNsURI()));
  }

  private static boolean hasConcreteClass(EPackage pack) {
    return pack.getEClassifiers().stream()
        .anyMatch(type -> type instanceof EClass own && Metamodel.isConcrete(own));
  }

  /** A type whose Java class is missing, or is not one that XMI can hold, is text or its name. */
  private static void giveJavaClass(EDataType type) {
    if (type instanceof EEnum) {
      type.setInstanceClassName(null);
      for (EEnumLiteral literal : ((EEnum) type).getELiterals()) {
        if (literal.getName() == null) {
          literal.setName(literal.getLiteral() == null ? "" : literal.getLiteral());
        }
      }
      return;
    }
    String declared = type.getInstanceClassName();
    if (declared != null
        && declared.matches("[a-z]+(\\[])?|java\\..*|org\\.eclipse\\.emf\\.(ecore|common)\\..*")
        && loads(type)) {
      return;
    }
    String name = type.getName().toLowerCase(Locale.ROOT);
    Class<?> javaClass = String.class;
    for (Map.Entry<Pattern, Class<?>> rule : JAVA_CLASSES.entrySet()) {
      if (rule.getKey().matcher(name).matches()) {
        javaClass = rule.getValue();
      }
    }
    type.setInstanceClass(javaClass);
    if (declared == null) {
      // Eclipse ATL cannot use such a type, so our engine for it has to know.
      EAnnotation mark = EcoreFactory.eINSTANCE.createEAnnotation();
      mark.setSource("urn:tracts:no-java-class");
      type.getEAnnotations().add(mark);
    }
  }

  private static boolean loads(EDataType type) {
    try {
      return type.getInstanceClass() != null;
    } catch (RuntimeException e) {
      return false;
    }
  }

  private static void type(EStructuralFeature feature) {
    boolean isReference = feature instanceof EReference;
    if (feature.getEType() == null) {
      feature.setEType(isReference ? EcorePackage.Literals.EOBJECT : EcorePackage.Literals.ESTRING);
    }
    if (isReference != feature.getEType() instanceof EClass) {
      throw new BadInputException(
          Metamodel.position(feature),
          Features.name(feature)
              + (isReference
                  ? " is a reference to a data type"
                  : " is an attribute of a class type"));
    }
    if (feature.getUpperBound() > 0 && feature.getLowerBound() > feature.getUpperBound()) {
      throw new BadInputException(
          Metamodel.position(feature),
          Features.name(feature) + " has a lower bound above its upper bound");
    }
    // XMI has no way to write a name such as xml:lang.
    if (!Features.isXmlName(feature.getName())) {
      feature.setTransient(true);
    }
  }

  /**
   * Opposites must name each other; a one-sided declaration is completed, or else dropped. Two
   * containments cannot be opposites, since two objects cannot contain each other.
   */
  private static void pair(EReference reference, List<String> notes) {
    EReference opposite = reference.getEOpposite();
    if (opposite == null) {
      return;
    }
    if (opposite.getEContainingClass() == null) {
      // UML2 keeps a redefined end in an annotation, where no object has it.
      reference.setEOpposite(null);
      return;
    }
    if (opposite.getEOpposite() == null) {
      opposite.setEOpposite(reference);
    } else if (opposite.getEOpposite() != reference) {
      reference.setEOpposite(null);
      return;
    }
    if (reference.isContainment() && opposite.isContainment()) {
      reference.setEOpposite(null);
      opposite.setEOpposite(null);
      notes.add(
          Features.name(reference)
              + " and its opposite "
              + Features.name(opposite)
              + " are both containments, so they are not taken as opposites.");
      return;
    }
    if (opposite.isContainment() && reference.isMany()) {
      reference.setUpperBound(1);
    }
    if (!reference.isChangeable()
        && !reference.isContainment()
        && !reference.isDerived()
        && Features.isWritten(opposite)) {
      // It follows the other end. EMF would write it, and then refuse to read it.
      reference.setChangeable(true);
      reference.setTransient(true);
    }
  }

  /** Those of classes, without the ones that annotations hold. */
  static <T extends EStructuralFeature> List<T> features(Resource resource, Class<T> kind) {
    return Resources.all(resource, kind).stream()
        .filter(feature -> feature.getEContainingClass() != null)
        .toList();
  }
}
