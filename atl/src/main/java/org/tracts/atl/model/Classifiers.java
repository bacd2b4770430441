package org.tracts.atl.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.ETypedElement;

/**
 * The classifiers of one ATL metamodel, by plain and by {@code package::} qualified name. As in
 * EMFVM they include those of the packages it builds on, and the last of a name wins.
 */
public final class Classifiers {
  private static final Map<String, Class<?>> JAVA_CLASSES =
      Map.ofEntries(
          Map.entry("Boolean", boolean.class),
          Map.entry("Integer", Integer.class),
          Map.entry("Float", Float.class),
          Map.entry("Double", Double.class),
          Map.entry("Real", Double.class),
          Map.entry("String", String.class));

  private final List<EPackage> roots;
  private final Set<EPackage> packages = new HashSet<>();
  private final Map<String, EClassifier> byName = new LinkedHashMap<>();
  private final List<EClassifier> all = new ArrayList<>();

  public Classifiers(List<EPackage> given) {
    roots =
        given.stream()
            .filter(p -> given.stream().noneMatch(outer -> outer == p.getESuperPackage()))
            .toList();
    for (EPackage used : usedBy(roots)) {
      register(used, "");
    }
    for (EPackage root : roots) {
      register(root, "");
    }
  }

  private static Set<EPackage> usedBy(List<EPackage> roots) {
    Set<EPackage> found = new LinkedHashSet<>(roots);
    Deque<EPackage> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      EPackage next = pending.remove();
      pending.addAll(next.getESubpackages());
      next.getEClassifiers().stream()
          .flatMap(Classifiers::dependencies)
          .filter(type -> type != null && type.getEPackage() != null)
          .map(type -> rootOf(type.getEPackage()))
          .filter(found::add)
          .forEach(pending::add);
    }
    roots.forEach(found::remove);
    return found;
  }

  private static Stream<EClassifier> dependencies(EClassifier classifier) {
    return classifier instanceof EClass type
        ? Stream.concat(
            type.getESuperTypes().stream(),
            type.getEStructuralFeatures().stream().map(ETypedElement::getEType))
        : Stream.of();
  }

  private static EPackage rootOf(EPackage inner) {
    return inner.getESuperPackage() == null ? inner : rootOf(inner.getESuperPackage());
  }

  private void register(EPackage next, String outer) {
    packages.add(next);
    String prefix = outer + next.getName() + "::";
    for (EClassifier classifier : next.getEClassifiers()) {
      byName.put(String.valueOf(classifier.getName()), classifier);
      byName.put(prefix + classifier.getName(), classifier);
      all.add(classifier);
      if (classifier instanceof EClass type) {
        fillCaches(type);
      } else if (!(classifier instanceof EEnum) && classifier.getInstanceClassName() == null) {
        // EMF cannot store a value whose data type has no Java class.
        classifier.setInstanceClass(JAVA_CLASSES.get(String.valueOf(classifier.getName())));
      }
    }
    next.getESubpackages().forEach(inner -> register(inner, prefix));
  }

  /** Whether Eclipse ATL gives a data type of this name the Java class that it lacks. */
  static boolean getsJavaClass(EClassifier type) {
    return JAVA_CLASSES.containsKey(String.valueOf(type.getName()));
  }

  /** EMF fills these on first use without a lock, and runs may share the class between threads. */
  private static void fillCaches(EClass type) {
    type.getEAllSuperTypes();
    type.getEAllContainments();
    type.getEAllAttributes();
    type.getEStructuralFeature("");
  }

  public Optional<EClassifier> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  public Set<String> names() {
    return Collections.unmodifiableSet(byName.keySet());
  }

  public List<EClassifier> all() {
    return Collections.unmodifiableList(all);
  }

  public List<EPackage> roots() {
    return roots;
  }

  public boolean contains(EClass type) {
    return packages.contains(type.getEPackage());
  }
}
