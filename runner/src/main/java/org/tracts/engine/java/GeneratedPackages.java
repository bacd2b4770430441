package org.tracts.engine.java;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Opcodes;
import org.tracts.builtin.BuiltIn;
import org.tracts.collect.Lists;
import org.tracts.engine.Metamodels;
import org.tracts.input.BadInputException;
import org.tracts.input.ClassPath;
import org.tracts.input.ProjectClassPath;
import org.tracts.model.Metamodel;
import org.tracts.tract.Tract;

/**
 * Finds the generated classes of a tract's packages among those that a transformation sees. EMF
 * gives each package a class with the constant {@code eNS_URI}, which is read from the class file:
 * so no {@code plugin.xml} or genmodel need be there, and no other package is initialised.
 */
public final class GeneratedPackages {

  private static final String UML_PACKAGE = "org.eclipse.uml2.uml.UMLPackage";

  private final List<EPackage> packages;

  /** By namespace. */
  private final Map<String, String> classes = new LinkedHashMap<>();

  /** Those that the running test sees. */
  public static List<EPackage> seenByTest(Tract tract) {
    ClassLoader loader =
        Objects.requireNonNullElse(
            Thread.currentThread().getContextClassLoader(),
            GeneratedPackages.class.getClassLoader());
    return new GeneratedPackages(
            Metamodels.of(tract).withGeneratedBuiltIns(),
            new LoadedJava.Classes("", Map.of(), Metamodels.files(ProjectClassPath.entries())),
            loader)
        .load(loader);
  }

  /** It lists the whole class path, so it is kept for a later loader of the same classes. */
  GeneratedPackages(Metamodels metamodels, LoadedJava.Classes program, ClassLoader loader) {
    List<Metamodel> sides =
        Stream.concat(Stream.of(metamodels.source()), metamodels.target().stream()).toList();
    packages = sides.stream().flatMap(side -> side.packages().stream()).distinct().toList();
    classes.put(EcorePackage.eNS_URI, EcorePackage.class.getName());
    if (BuiltIn.UML.file().isPresent()) {
      classes.put(BuiltIn.UML_NAMESPACE, UML_PACKAGE);
    }
    if (!classes.keySet().containsAll(Lists.map(packages, EPackage::getNsURI))) {
      candidates(program)
          .forEach(
              name -> namespace(name, loader).ifPresent(uri -> classes.putIfAbsent(uri, name)));
    }
  }

  /**
   * Those that the metamodels do not have already, as the built-in ones do.
   *
   * @throws BadInputException if the classes are there and cannot be used
   */
  List<EPackage> load(ClassLoader loader) {
    return withoutThoseThatDynamicOnesUse(packages, classes.keySet()).stream()
        .map(uri -> instance(classes.get(uri), uri, loader))
        .filter(pack -> !packages.contains(pack))
        .toList();
  }

  private static Stream<String> candidates(LoadedJava.Classes program) {
    return Stream.concat(
            program.compiled().keySet().stream().map(name -> name.replace('.', '/') + ".class"),
            new ClassPath(Lists.map(program.classpath(), File::toPath)).names())
        .filter(
            file ->
                file.endsWith(".class") && file.indexOf("Package", file.lastIndexOf('/') + 1) >= 0)
        .map(file -> file.replaceFirst("\\.class$", "").replace('/', '.'))
        .distinct();
  }

  private static Optional<String> namespace(String className, ClassLoader loader) {
    List<String> found = new ArrayList<>();
    ClassVisitor constants =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public FieldVisitor visitField(
              int access, String name, String descriptor, String signature, Object value) {
            if (name.equals("eNS_URI") && value instanceof String uri) {
              found.add(uri);
            }
            return null;
          }
        };
    try (InputStream file = loader.getResourceAsStream(className.replace('.', '/') + ".class")) {
      new ClassReader(file).accept(constants, ClassReader.SKIP_CODE);
    } catch (IOException | RuntimeException noClass) {
      // The JVM could not load it either.
      return Optional.empty();
    }
    return found.stream().findFirst();
  }

  /**
   * A dynamic class is linked with the dynamic copies of its supertypes and its features' types.
   */
  private static List<String> withoutThoseThatDynamicOnesUse(
      List<EPackage> packages, Set<String> generated) {
    List<String> kept =
        packages.stream()
            .map(EPackage::getNsURI)
            .filter(generated::contains)
            .distinct()
            .collect(Collectors.toList());
    boolean changed = true;
    while (changed) {
      changed =
          kept.removeAll(
              packages.stream()
                  .filter(pack -> !kept.contains(pack.getNsURI()))
                  .flatMap(GeneratedPackages::usedBy)
                  .filter(used -> used != EcorePackage.eINSTANCE && packages.contains(used))
                  .map(EPackage::getNsURI)
                  .toList());
    }
    return kept;
  }

  private static Stream<EPackage> usedBy(EPackage pack) {
    return pack.getEClassifiers().stream()
        .filter(EClass.class::isInstance)
        .map(EClass.class::cast)
        .flatMap(
            type ->
                Stream.concat(
                    type.getESuperTypes().stream(),
                    type.getEReferences().stream().map(EStructuralFeature::getEType)))
        .map(EClassifier::getEPackage);
  }

  private static EPackage instance(String className, String uri, ClassLoader loader) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    // A package enters itself in the registry that EMF keeps for this class loader.
    thread.setContextClassLoader(loader);
    try {
      Field constant = Class.forName(className, true, loader).getField("eINSTANCE");
      constant.setAccessible(true);
      EPackage pack = (EPackage) constant.get(null);
      if (!uri.equals(pack.getNsURI())) {
        throw new BadInputException(
            "%s on the class path is of the namespace %s, and the tract's metamodel of %s"
                .formatted(className, pack.getNsURI(), uri));
      }
      // A large package looks its classes up in that registry on first use, which may be ours.
      for (Method getter : constant.getDeclaringClass().getDeclaredMethods()) {
        if (EClassifier.class.isAssignableFrom(getter.getReturnType())
            && getter.getParameterCount() == 0
            && getter.trySetAccessible()) {
          getter.invoke(pack);
        }
      }
      EcoreUtil.resolveAll(pack);
      return pack;
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new BadInputException(
          "%s, the generated package of %s, cannot be loaded; is the 'classpath' complete? %s"
              .formatted(className, uri, e.getCause() == null ? e : e.getCause()));
    } finally {
      thread.setContextClassLoader(before);
    }
  }
}
