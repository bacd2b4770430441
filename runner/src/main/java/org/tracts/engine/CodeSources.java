package org.tracts.engine;

import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.eclipse.emf.common.notify.Notifier;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.xmi.XMIResource;

/** The jars or folders from which this JVM loaded its classes. */
public final class CodeSources {
  private CodeSources() {}

  public static File of(Class<?> type) {
    return new File(Failable.get(type.getProtectionDomain().getCodeSource().getLocation()::toURI));
  }

  public static List<File> emf() {
    return Stream.of(Notifier.class, Resource.class, XMIResource.class)
        .map(CodeSources::of)
        .distinct()
        .toList();
  }
}
