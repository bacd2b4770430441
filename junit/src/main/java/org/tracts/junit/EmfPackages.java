package org.tracts.junit;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EGenericType;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.xmi.XMIResource;
import org.eclipse.emf.ecore.xmi.impl.EcoreResourceFactoryImpl;
import org.eclipse.emf.ecore.xml.type.XMLTypePackage;
import org.tracts.builtin.BuiltIn;
import org.tracts.model.Model;

/** Finds the packages behind a test's classes, and writes them as metamodel files. */
final class EmfPackages {
  private EmfPackages() {}

  /** The class that an interface was generated from. */
  static EClass classOf(Class<?> generated) {
    return registered(generated)
        .or(() -> byImplementation(generated))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    generated.getName()
                        + " is no generated class of a known EPackage; read that package's eINSTANCE first"));
  }

  private static Optional<EClass> registered(Class<?> generated) {
    EcorePackage.eINSTANCE.getName();
    return List.copyOf(EPackage.Registry.INSTANCE.values()).stream()
        .flatMap(entry -> entry instanceof EPackage pack ? classes(pack) : Stream.empty())
        .filter(type -> type.getInstanceClass() == generated)
        .findFirst();
  }

  /** A package registers itself when it is first used, which an object of it brings about. */
  private static Optional<EClass> byImplementation(Class<?> generated) {
    for (String place : List.of(".impl.", ".internal.impl.")) {
      try {
        String name = generated.getPackageName() + place + generated.getSimpleName() + "Impl";
        Constructor<?> make =
            Class.forName(name, true, generated.getClassLoader()).getDeclaredConstructor();
        make.setAccessible(true);
        return Optional.of(((EObject) make.newInstance()).eClass());
      } catch (ReflectiveOperationException notThere) {
        // The other place may have it.
      }
    }
    return Optional.empty();
  }

  private static Stream<EClass> classes(EPackage pack) {
    return pack.getEClassifiers().stream().filter(EClass.class::isInstance).map(EClass.class::cast);
  }

  static EPackage root(EPackage pack) {
    return (EPackage) EcoreUtil.getRootContainer(pack);
  }

  /** The roots of these packages and of all that they use, but for EMF's own. */
  static List<EPackage> closure(Collection<EPackage> packages) {
    List<EPackage> found =
        new ArrayList<>(packages.stream().map(EmfPackages::root).distinct().toList());
    found.removeIf(EmfPackages::isBuiltIn);
    for (int i = 0; i < found.size(); i++) {
      for (EObject element : new Model(List.of(found.get(i))).objects()) {
        if (element instanceof EGenericType type && type.getEClassifier() != null) {
          Optional.ofNullable(type.getEClassifier().getEPackage())
              .map(EmfPackages::root)
              .filter(used -> !isBuiltIn(used) && !found.contains(used))
              .ifPresent(found::add);
        }
      }
    }
    return found;
  }

  /** EMF would read each value of a data type with no Java class as null. */
  static List<EPackage> requireReadable(List<EPackage> packages) {
    for (EPackage pack : packages) {
      for (EObject element : new Model(List.of(pack)).objects()) {
        if (element instanceof EAttribute attribute
            && !attribute.isTransient()
            && attribute.getEType() instanceof EDataType type
            && !(type instanceof EEnum)
            && !type.eIsProxy()
            && type.getInstanceClass() == null) {
          throw new IllegalArgumentException(
              "the data type '%s' has no Java class, so '%s' would lose its values; set its instanceClassName, or name the .ecore file in a tract file"
                  .formatted(type.getName(), attribute.getName()));
        }
      }
    }
    return packages;
  }

  private static boolean isBuiltIn(EPackage pack) {
    return pack == XMLTypePackage.eINSTANCE
        || BuiltIn.fileAt(String.valueOf(pack.getNsURI())).isPresent();
  }

  /** The file of each root, by a name under which the others refer to it. */
  static Map<EPackage, Map.Entry<String, String>> files(List<EPackage> roots) {
    EcoreUtil.Copier copier = new EcoreUtil.Copier();
    Map<EPackage, XMIResource> copies = new LinkedHashMap<>();
    Set<String> namespaces = new HashSet<>();
    for (EPackage root : roots) {
      requireNames(root, namespaces);
      String name = (copies.size() + 1) + "-" + root.getName().replaceAll("\\W", "_") + ".ecore";
      XMIResource file =
          (XMIResource)
              new EcoreResourceFactoryImpl().createResource(URI.createURI("file:/" + name));
      file.getContents().add(copier.copy(root));
      copies.put(root, file);
    }
    copier.copyReferences();
    Map<EPackage, Map.Entry<String, String>> files = new LinkedHashMap<>();
    copies.forEach(
        (root, file) -> files.put(root, Map.entry(file.getURI().lastSegment(), text(file))));
    return files;
  }

  private static void requireNames(EPackage pack, Set<String> namespaces) {
    if (pack.getName() == null || pack.getNsURI() == null || !namespaces.add(pack.getNsURI())) {
      throw new IllegalArgumentException(
          "the EPackage '%s' needs a name and a namespace URI of its own; a tract file can name its .ecore file as it is"
              .formatted(Objects.toString(pack.getName(), pack.getNsURI())));
    }
    pack.getESubpackages().forEach(inner -> requireNames(inner, namespaces));
  }

  private static String text(XMIResource file) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      file.save(out, Map.of(XMIResource.OPTION_ENCODING, "UTF-8"));
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "the EPackage " + file.getURI().lastSegment() + " is not whole: " + e.getMessage(), e);
    }
    return out.toString(StandardCharsets.UTF_8);
  }
}
