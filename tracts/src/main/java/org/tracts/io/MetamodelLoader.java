package org.tracts.io;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EGenericType;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.ETypeParameter;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.util.InternalEList;
import org.eclipse.emf.ecore.xml.type.XMLTypePackage;
import org.tracts.builtin.BuiltIn;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.ClassPath;
import org.tracts.input.Position;
import org.tracts.model.EmbeddedOcl;
import org.tracts.model.Metamodel;
import org.tracts.model.ReferenceList;
import org.tracts.model.Resources;

/**
 * Loads metamodels with the files they refer to. Metamodels from one loader share the classes of
 * any file they have in common.
 */
public final class MetamodelLoader {
  private final ResourceSet set = XmiResource.newSet();
  private final Map<Path, Resource> files = new HashMap<>();
  private final Map<Resource, Set<Resource>> imports = new HashMap<>();
  private final Map<Resource, List<EmbeddedOcl>> embedded = new HashMap<>();
  private final Map<Resource, List<String>> notes = new HashMap<>();

  public Metamodel load(List<Path> paths) {
    Set<Resource> reached = new LinkedHashSet<>();
    paths.forEach(path -> reached.add(open(path)));
    Deque<Resource> pending = new ArrayDeque<>(reached);
    while (!pending.isEmpty()) {
      Resource next = pending.remove();
      if (!imports.containsKey(next)) {
        imports.put(next, link(next, reached));
      }
      imports.get(next).stream().filter(reached::add).forEach(pending::add);
    }
    List<Resource> fresh = reached.stream().filter(r -> !embedded.containsKey(r)).toList();
    fresh.forEach(MetamodelNormalizer::checkInheritance);
    fresh.forEach(
        resource -> embedded.put(resource, new ArrayList<>(EmbeddedOcl.takeFrom(resource))));
    fresh.forEach(resource -> notes.put(resource, MetamodelNormalizer.apply(resource)));
    MetamodelNormalizer.separateNamesakes(reached);
    MetamodelNormalizer.separateNamespaces(reached)
        .forEach((file, more) -> notes.merge(file, more, Lists::concat));
    fresh.forEach(
        resource ->
            MetamodelNormalizer.features(resource, EReference.class)
                .forEach(ReferenceList::install));
    fresh.forEach(resource -> embedded.get(resource).addAll(TypeArguments.invariants(resource)));
    Map<EReference, List<EObject>> libraries = new HashMap<>();
    reached.stream()
        .filter(file -> BuiltIn.of(Resources.path(file)).equals(Optional.of(BuiltIn.ECORE)))
        .forEach(
            file -> libraries.putAll(BuiltInCopy.libraryTargets(Resources.packages(file).get(0))));
    return new Metamodel(
        reached.stream().map(Resources::path).toList(),
        reached.stream().flatMap(resource -> Resources.packages(resource).stream()).toList(),
        reached.stream().flatMap(resource -> embedded.get(resource).stream()).toList(),
        reached.stream().flatMap(resource -> notes.get(resource).stream()).toList(),
        libraries);
  }

  private Resource open(Path file) {
    Path path = file.toAbsolutePath().normalize();
    Resource resource = files.get(path);
    if (resource == null) {
      resource = Notations.read(path, set);
      if (Resources.packages(resource).isEmpty()) {
        throw new BadInputException(
            Position.of(path), "this is not a metamodel: it holds no EPackage");
      }
      for (BuiltIn kind : BuiltIn.of(path).stream().toList()) {
        BuiltInCopy.prepare(kind, resource);
      }
      files.put(path, resource);
    }
    return resource;
  }

  /** Resolves the file's references to other files, and returns those files. */
  private Set<Resource> link(Resource resource, Set<Resource> known) {
    Set<Resource> found = new LinkedHashSet<>();
    List<EObject> elements = new ArrayList<>();
    EcoreUtil.<EObject>getAllContents(resource, false).forEachRemaining(elements::add);
    for (EObject element : elements) {
      for (EObject target : targets(element)) {
        Resource home = target.eIsProxy() ? locate(target, element, known) : target.eResource();
        if (home != null && home != resource && home.getResourceSet() == set) {
          found.add(open(Resources.path(home)));
        }
      }
    }
    return found;
  }

  /** What the element's meaning depends on, unresolved. */
  private static List<EObject> targets(EObject element) {
    if (element instanceof EClass type) {
      return List.copyOf(((InternalEList<EClass>) type.getESuperTypes()).basicList());
    }
    if (element instanceof EGenericType type && restrictsModels(type)) {
      return Stream.ofNullable(
              (EObject) type.eGet(EcorePackage.Literals.EGENERIC_TYPE__ECLASSIFIER, false))
          .toList();
    }
    return Stream.of(
            EcorePackage.Literals.ETYPED_ELEMENT__ETYPE,
            EcorePackage.Literals.EREFERENCE__EOPPOSITE)
        .filter(feature -> feature.getEContainingClass().isInstance(element))
        .map(feature -> (EObject) element.eGet(feature, false))
        .filter(Objects::nonNull)
        .toList();
  }

  /** Whether it is a type argument or a bound, of a class or a reference. */
  private static boolean restrictsModels(EGenericType type) {
    EObject user = type.eContainer();
    while (user instanceof EGenericType || user instanceof ETypeParameter) {
      user = user.eContainer();
    }
    return user != type.eContainer() && (user instanceof EClass || user instanceof EReference);
  }

  private Resource locate(EObject proxy, EObject user, Set<Resource> known) {
    URI full = ((InternalEObject) proxy).eProxyURI();
    URI uri = full.trimFragment();
    Resource home = find(uri, Resources.path(user.eResource()), known);
    if (home == null) {
      throw new BadInputException(
          Metamodel.position(user),
          "refers to "
              + (uri.isFile() ? Position.shown(Path.of(uri.toFileString())) : uri)
              + ", which is not there; list its file under 'metamodel', or put it beside this one");
    }
    EObject resolved = home.getEObject(full.fragment());
    if (resolved == null) {
      throw new BadInputException(
          Metamodel.position(user), "refers to " + full + ", but that file has no such element");
    }
    ((InternalEObject) proxy).eSetProxyURI(home.getURI().appendFragment(full.fragment()));
    return home;
  }

  private Resource find(URI uri, Path from, Set<Resource> known) {
    String name = uri.lastSegment() == null ? "" : URI.decode(uri.lastSegment());
    if (uri.toString().equals(EcorePackage.eNS_URI) || name.equals("Ecore.ecore")) {
      return EcorePackage.eINSTANCE.eResource();
    }
    if (uri.toString().equals(XMLTypePackage.eNS_URI) || name.equals("XMLType.ecore")) {
      return XMLTypePackage.eINSTANCE.eResource();
    }
    if (uri.isFile() && ClassPath.isFile(Path.of(uri.toFileString()))) {
      return open(Path.of(uri.toFileString()));
    }
    Optional<Resource> byNamespace =
        known.stream()
            .filter(
                resource ->
                    Resources.packages(resource).stream()
                        .anyMatch(pack -> uri.toString().equals(pack.getNsURI())))
            .findFirst();
    return byNamespace
        .or(() -> PlatformUris.find(uri, from).map(this::open))
        .or(() -> byName(uri, from, known))
        .or(() -> BuiltIn.fileAt(uri.toString()).map(this::open))
        .orElse(null);
  }

  /** Of the files that have the URI's last name, the one whose path ends most like it. */
  private Optional<Resource> byName(URI uri, Path from, Set<Resource> known) {
    List<String> steps = uri.segmentsList().stream().map(URI::decode).toList();
    // The file itself comes last: a link to another project's model.ecore is not one to its own.
    return Stream.concat(
            known.stream().map(Resources::path),
            Stream.ofNullable(uri.lastSegment())
                .map(name -> new File(from.toFile().getParentFile(), URI.decode(name)))
                .filter(File::isFile)
                .map(File::toPath))
        .filter(file -> sharedEnd(file, steps) > 0)
        .max(
            Comparator.comparing((Path file) -> !file.equals(from))
                .thenComparing(file -> sharedEnd(file, steps)))
        .map(this::open);
  }

  private static int sharedEnd(Path file, List<String> steps) {
    int shared = 0;
    while (shared < Math.min(steps.size(), file.getNameCount())
        && file.getName(file.getNameCount() - 1 - shared)
            .toString()
            .equals(steps.get(steps.size() - 1 - shared))) {
      shared++;
    }
    return shared;
  }
}
