package org.tracts.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.ENamedElement;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.builtin.BuiltIn;
import org.tracts.input.Position;

/**
 * The packages of one or more Ecore files and of the files they refer to. Every package has a
 * namespace, every data type a Java class, and no proxy is left. Nothing changes it once the tract
 * is read, so threads share it.
 */
public final class Metamodel {
  /**
   * The source and key of the annotation with a package's own namespace, if it was given another.
   */
  public static final String DECLARED = "urn:tracts:declared-namespace";

  private static final String OLD_ATL_NAMESPACE = "http://www.eclipse.org/gmt/2005/";

  private final List<Path> files;
  private final List<EPackage> roots;
  private final List<EmbeddedOcl> ocl;
  private final List<String> notes;
  private final List<EPackage> packages = new ArrayList<>();
  private final List<EClass> classes = new ArrayList<>();
  private final Map<String, List<EClassifier>> byName = new LinkedHashMap<>();

  private final Map<EReference, List<EObject>> libraries;
  private final List<BuiltIn> builtIns;
  private final Optional<BuiltIn> builtIn;
  private final List<Submodel> submodels = new ArrayList<>();
  private Metamodel undivided = this;
  private volatile Map<String, EPackage> namespaces;

  /** {@code libraries} has the {@link #libraryTargets} of each reference that has any. */
  public Metamodel(
      List<Path> files,
      List<EPackage> roots,
      List<EmbeddedOcl> ocl,
      List<String> notes,
      Map<EReference, List<EObject>> libraries) {
    this.libraries = libraries;
    this.files = files;
    this.roots = roots;
    this.ocl = ocl;
    this.notes = notes;
    builtIns = files.stream().flatMap(file -> BuiltIn.of(file).stream()).distinct().toList();
    builtIn =
        builtIns.size() == 1 && files.stream().allMatch(file -> BuiltIn.of(file).isPresent())
            ? Optional.of(builtIns.get(0))
            : Optional.empty();
    roots.forEach(this::index);
    if (classes.stream()
        .anyMatch(
            type -> isConcrete(type) && EcorePackage.Literals.EMODEL_ELEMENT.isSuperTypeOf(type))) {
      // Such objects inherit annotations, which are then a part of the models.
      Stream.of(
              EcorePackage.Literals.EANNOTATION, EcorePackage.Literals.ESTRING_TO_STRING_MAP_ENTRY)
          .filter(type -> !byName.containsKey(type.getName()))
          .forEach(this::index);
    }
  }

  /** A package that was built in memory, and so has no file. */
  public static Metamodel of(EPackage root) {
    return new Metamodel(List.of(), List.of(root), List.of(), List.of(), Map.of());
  }

  /**
   * The same for models that consist of several.
   *
   * @param files by the name of each, those files that are its own metamodel, if that is known
   * @param crossing whether a reference on a class may point to another model of the same classes
   */
  public Metamodel divided(
      Map<String, List<Path>> files, BiPredicate<EClass, EReference> crossing) {
    Metamodel divided = new Metamodel(this.files, roots, ocl, notes, libraries);
    divided.undivided = this;
    SubmodelContents.of(this, files)
        .forEach((name, held) -> divided.submodels.add(new Submodel(name, held, crossing)));
    return divided;
  }

  /** The same with its declared classes alone, as a transformation sees it. */
  public Metamodel undivided() {
    return undivided;
  }

  /** Empty unless it is {@link #divided}. */
  public List<Submodel> submodels() {
    return Collections.unmodifiableList(submodels);
  }

  /** The classes that stand for this one in the submodels, or else the class itself. */
  public List<EClass> classesOf(EClass type) {
    List<EClass> own = submodels.stream().flatMap(one -> one.classOf(type).stream()).toList();
    return own.isEmpty() ? List.of(type) : own;
  }

  /** The built-in metamodels among its files. */
  public List<BuiltIn> builtIns() {
    return builtIns;
  }

  /** The built-in metamodel that it is, with nothing added. */
  public Optional<BuiltIn> builtIn() {
    return builtIn;
  }

  /** The same undivided, and with generated classes if it is built in. */
  public Metamodel generated() {
    return builtIn()
        .map(
            kind -> new Metamodel(files, List.of(kind.generated()), List.of(), List.of(), Map.of()))
        .orElse(undivided);
  }

  /**
   * What a single reference may point to outside the model, as well as to the model's own objects:
   * Ecore's data types, for the type of an attribute. The likelier ones are listed several times.
   */
  public List<EObject> libraryTargets(EClass owner, EStructuralFeature feature) {
    List<EObject> targets = libraries.getOrDefault(feature, List.of());
    return targets.isEmpty()
            || Features.accepts(owner, (EReference) feature, targets.get(0).eClass())
        ? targets
        : List.of();
  }

  private void index(EPackage pack) {
    packages.add(pack);
    pack.getEClassifiers().forEach(this::index);
    pack.getESubpackages().forEach(this::index);
  }

  private void index(EClassifier type) {
    byName.computeIfAbsent(type.getName(), name -> new ArrayList<>()).add(type);
    if (type instanceof EClass modelClass) {
      classes.add(modelClass);
    }
  }

  /** EMF fills its caches on first use and without locks, so one thread does that up front. */
  public void prepareForThreads() {
    for (EPackage pack : packages) {
      pack.getEClassifier("");
    }
    for (EClass type : concreteClasses()) {
      EObject object = EcoreUtil.create(type);
      type.getEAllOperations();
      type.getEAllContainments();
      type.getEAllAttributes();
      type.getEIDAttribute();
      object.eContents();
      object.eCrossReferences();
      for (EStructuralFeature feature : type.getEAllStructuralFeatures()) {
        type.getEStructuralFeature(feature.getName());
        type.getFeatureID(feature);
        ((EStructuralFeature.Internal) feature).getSettingDelegate();
        Features.isStored(type, feature);
      }
    }
  }

  /** Every file read: those named, then those they refer to. */
  public List<Path> files() {
    return files;
  }

  public List<EPackage> roots() {
    return roots;
  }

  /** Root packages and subpackages. */
  public List<EPackage> packages() {
    return Collections.unmodifiableList(packages);
  }

  /** Those that its packages declare. */
  public List<EClass> classes() {
    return Collections.unmodifiableList(classes);
  }

  /** The classes that objects have. Where it is divided, those are the submodels' own. */
  public List<EClass> concreteClasses() {
    return concrete().toList();
  }

  private Stream<EClass> concrete() {
    Stream<EClass> declared = classes.stream().filter(Metamodel::isConcrete);
    return submodels.isEmpty()
        ? declared
        : Stream.concat(
                submodels.stream().flatMap(one -> one.classes().stream()),
                declared.filter(type -> type.getEPackage() == EcorePackage.eINSTANCE))
            .filter(Metamodel::isConcrete);
  }

  /** The concrete classes whose objects may stand where {@code type} is declared. */
  public List<EClass> concreteKindsOf(EClass type) {
    return concrete().filter(kind -> Features.conforms(kind, type)).toList();
  }

  public static boolean isConcrete(EClass type) {
    return !type.isAbstract() && !type.isInterface();
  }

  public List<EmbeddedOcl> embeddedOcl() {
    return ocl;
  }

  /** The flaws in its files that were worked around. */
  public List<String> notes() {
    return notes;
  }

  public boolean contains(EClassifier type) {
    return type instanceof SubmodelClass own
        ? submodels.contains(own.submodel)
        : byName.getOrDefault(type.getName(), List.of()).contains(type);
  }

  public Set<String> classifierNames() {
    return Collections.unmodifiableSet(byName.keySet());
  }

  /**
   * The classifiers that a name could mean, given with any number of its enclosing packages, and
   * perhaps a submodel before those. A package hides a submodel of its name where that tells
   * nothing more.
   */
  public List<EClassifier> find(List<String> path) {
    List<EClassifier> declared = findDeclared(path);
    for (Submodel one : submodels) {
      if (path.size() > 1 && one.name().equals(path.get(0))) {
        List<EClassifier> own =
            findDeclared(path.subList(1, path.size())).stream()
                .<EClassifier>flatMap(
                    type ->
                        type instanceof EClass kind
                                && (!declared.contains(kind) || classesOf(kind).size() > 1)
                            ? one.classOf(kind).stream()
                            : Stream.empty())
                .toList();
        return own.isEmpty() ? declared : own;
      }
    }
    return declared;
  }

  private List<EClassifier> findDeclared(List<String> path) {
    return byName.getOrDefault(path.get(path.size() - 1), List.of()).stream()
        .filter(type -> isIn(type.getEPackage(), path.subList(0, path.size() - 1)))
        .toList();
  }

  private static boolean isIn(EPackage pack, List<String> path) {
    if (path.isEmpty()) {
      return true;
    }
    String last = path.get(path.size() - 1);
    return pack != null
        && (last.equals(pack.getName()) || last.equals(pack.getNsPrefix()))
        && isIn(pack.getESuperPackage(), path.subList(0, path.size() - 1));
  }

  /** The classifier's name, with as many packages before it as make it unique. */
  public String name(EClassifier type) {
    if (type instanceof SubmodelClass own) {
      return own.submodel.name() + "::" + name(own.declared);
    }
    if (byName.getOrDefault(type.getName(), List.of()).size() == 1) {
      return type.getName();
    }
    List<String> path = new ArrayList<>(List.of(type.getName()));
    EPackage pack = type.getEPackage();
    for (; pack != null && findDeclared(path).size() > 1; pack = pack.getESuperPackage()) {
      path.add(0, pack.getName());
    }
    return String.join("::", path);
  }

  /** Makes the packages known under their namespaces and, as old ATL models do, their names. */
  public void registerIn(EPackage.Registry registry) {
    if (namespaces == null) {
      namespaces = namespaces();
    }
    registry.putAll(namespaces);
  }

  private Map<String, EPackage> namespaces() {
    Map<String, EPackage> registry = new HashMap<>();
    packages.forEach(pack -> registry.put(pack.getName(), pack));
    packages.forEach(pack -> registry.put(OLD_ATL_NAMESPACE + pack.getName(), pack));
    packages.stream()
        .filter(pack -> pack.getNsURI().equals(BuiltIn.UML_NAMESPACE))
        .forEach(pack -> BuiltIn.OLD_UML_NAMESPACES.forEach(old -> registry.put(old, pack)));
    for (EPackage pack : packages) {
      // A namespace that two packages share gives way only where both are loaded.
      registry.put(inFile(pack), pack);
      Optional.ofNullable(EcoreUtil.getAnnotation(pack, DECLARED, DECLARED))
          .ifPresent(own -> registry.put(own, pack));
    }
    packages.forEach(pack -> registry.put(pack.getNsURI(), pack));
    return registry;
  }

  /** The namespace that tells a package from one in another file. */
  public static String inFile(EPackage pack) {
    Resource file = pack.eResource();
    return (file == null ? "" : file.getURI().lastSegment() + "/") + pack.getNsURI();
  }

  /** Where an element of a metamodel or model stands in its file. */
  public static Position position(EObject element) {
    if (element instanceof SubmodelClass own) {
      return position(own.declared);
    }
    if (element instanceof EClassifier type && type.getEPackage() == EcorePackage.eINSTANCE) {
      // EMF's own classes, such as that of annotations, come from no file.
      return Position.of(Path.of("Ecore.ecore"));
    }
    return element.eResource() instanceof ModelResource file
        ? file.position(element)
        : Position.of(Resources.path(element.eResource()));
  }

  /**
   * What a mandatory reference to one of Ecore's own classes, such as {@code EClassifier}, can
   * point to where no model holds such objects: Ecore's own elements. Empty for any other feature.
   */
  public List<EObject> externalTargets(EStructuralFeature feature) {
    if (feature instanceof EReference reference
        && reference.isRequired()
        && reference.getEReferenceType().getEPackage() == EcorePackage.eINSTANCE
        && !reference.isContainment()
        && concreteKindsOf(reference.getEReferenceType()).stream()
            .allMatch(type -> type.getEPackage() == EcorePackage.eINSTANCE)) {
      return EcorePackage.eINSTANCE.getEClassifiers().stream()
          .flatMap(
              type ->
                  Stream.concat(Stream.of(EcorePackage.eINSTANCE, type), type.eContents().stream()))
          .filter(
              element ->
                  element instanceof ENamedElement
                      && !(element instanceof EOperation)
                      && reference.getEType().isInstance(element))
          .distinct()
          .toList();
    }
    return List.of();
  }
}
