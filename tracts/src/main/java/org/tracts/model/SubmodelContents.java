package org.tracts.model;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EcorePackage;
import org.tracts.collect.Lists;
import org.tracts.graph.Reachability;

/** Works out which concrete classes each of several models of one metamodel can have. */
final class SubmodelContents {

  private SubmodelContents() {}

  /**
   * A model has the classes of its own files, what those contain, and what they refer to outside
   * the files of the other models. One that has no files of its own gets all that is left.
   */
  static Map<String, List<EClass>> of(Metamodel metamodel, Map<String, List<Path>> files) {
    // Annotations keep their generated classes, and are in no submodel.
    List<EClass> all =
        Lists.filter(
            metamodel.concreteClasses(), type -> type.getEPackage() != EcorePackage.eINSTANCE);
    Map<String, List<EClass>> own = new LinkedHashMap<>();
    files.forEach(
        (name, paths) ->
            own.put(
                name, Lists.filter(all, type -> paths.contains(Metamodel.position(type).file()))));
    Set<EClass> claimed = new HashSet<>();
    own.values().forEach(claimed::addAll);
    List<EClass> left = Lists.filter(all, type -> !claimed.contains(type));
    own.replaceAll(
        (name, classes) -> {
          List<EClass> start = !classes.isEmpty() ? classes : left.isEmpty() ? all : left;
          Set<EClass> held = Reachability.from(start, type -> next(metamodel, type, claimed));
          return Lists.filter(all, held::contains);
        });
    return own;
  }

  private static Stream<EClass> next(Metamodel metamodel, EClass type, Set<EClass> claimed) {
    return type.getEAllReferences().stream()
        .filter(link -> Features.isStored(type, link))
        .flatMap(
            link ->
                metamodel.concreteKindsOf(link.getEReferenceType()).stream()
                    .filter(kind -> Features.accepts(type, link, kind))
                    .filter(kind -> link.isContainment() || !claimed.contains(kind)));
  }
}
