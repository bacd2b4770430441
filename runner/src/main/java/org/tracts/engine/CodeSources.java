package org.tracts.engine;

import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.eclipse.emf.common.notify.Notifier;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.xmi.XMIResource;

/** The jars or folders from which this JVM loaded its classes. */
public final class CodeSources {
  private static final List<String> UML2 =
      List.of(
          "org.eclipse.uml2.uml.Element",
          "org.eclipse.uml2.types.TypesPackage",
          "org.eclipse.uml2.common.util.UML2Util");

  private CodeSources() {}

  private static Optional<Class<?>> find(String name) {
    try {
      return Optional.of(Class.forName(name, false, CodeSources.class.getClassLoader()));
    } catch (ClassNotFoundException absent) {
      return Optional.empty();
    }
  }

  public static File of(Class<?> type) {
    return new File(Failable.get(type.getProtectionDomain().getCodeSource().getLocation()::toURI));
  }

  /** Those of EMF, and of Eclipse UML2 if this JVM has it. */
  public static List<File> emf() {
    return Stream.concat(
            Stream.of(Notifier.class, Resource.class, XMIResource.class),
            UML2.stream().flatMap(name -> find(name).stream()))
        .map(CodeSources::of)
        .distinct()
        .toList();
  }
}
