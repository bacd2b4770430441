package org.tracts.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAnnotation;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.ExtendedMetaData;
import org.eclipse.emf.ecore.xml.type.XMLTypePackage;

/**
 * How the data types of an XML Schema derive from each other. EMF looks for a type of another
 * namespace in its global registry only, so it misses one in a file that was loaded beside it.
 */
final class SchemaTypes {
  private SchemaTypes() {}

  static boolean isBuiltIn(EDataType type) {
    return type.getEPackage() == XMLTypePackage.eINSTANCE;
  }

  /** Whether it says anything of a base type, items, members or facets. */
  static boolean isDerived(EDataType type) {
    return type.getEAnnotation(ExtendedMetaData.ANNOTATION_URI) != null;
  }

  /** The type, its base type, and so on. */
  static List<EDataType> lineage(EDataType type) {
    List<EDataType> types = new ArrayList<>();
    for (EDataType next = type;
        next != null && !types.contains(next);
        next = named(next, "baseType").findFirst().orElse(null)) {
      types.add(next);
    }
    return types;
  }

  static Optional<EDataType> item(EDataType list) {
    return named(list, "itemType").findFirst();
  }

  static List<EDataType> members(EDataType union) {
    return named(union, "memberTypes").toList();
  }

  private static Stream<EDataType> named(EDataType user, String key) {
    EAnnotation annotation = user.getEAnnotation(ExtendedMetaData.ANNOTATION_URI);
    String names = annotation == null ? null : annotation.getDetails().get(key);
    return names == null
        ? Stream.empty()
        : Arrays.stream(names.strip().split("\\s+"))
            .flatMap(name -> find(user, name).stream())
            .filter(found -> found != user);
  }

  private static Optional<EDataType> find(EDataType user, String name) {
    int mark = name.lastIndexOf('#');
    Stream<EPackage> homes =
        mark < 0 ? Stream.of(user.getEPackage()) : packages(user, name.substring(0, mark));
    return homes
        .map(home -> ExtendedMetaData.INSTANCE.getType(home, name.substring(mark + 1)))
        .filter(EDataType.class::isInstance)
        .map(EDataType.class::cast)
        .findFirst();
  }

  private static Stream<EPackage> packages(EDataType user, String namespace) {
    Resource file = user.eResource();
    if (namespace.equals(XMLTypePackage.eNS_URI)) {
      return Stream.of(XMLTypePackage.eINSTANCE);
    }
    Stream<Resource> files =
        file == null || file.getResourceSet() == null
            ? Stream.ofNullable(file)
            : file.getResourceSet().getResources().stream();
    return Stream.concat(
        files
            .flatMap(each -> Resources.packages(each).stream())
            .flatMap(SchemaTypes::withNested)
            .filter(pack -> namespace.equals(pack.getNsURI())),
        Stream.ofNullable(EPackage.Registry.INSTANCE.getEPackage(namespace)));
  }

  private static Stream<EPackage> withNested(EPackage pack) {
    return Stream.concat(
        Stream.of(pack), pack.getESubpackages().stream().flatMap(SchemaTypes::withNested));
  }
}
