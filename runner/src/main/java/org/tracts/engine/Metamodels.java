package org.tracts.engine;

import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.builtin.BuiltIn;
import org.tracts.input.BadInputException;
import org.tracts.io.MetamodelLoader;
import org.tracts.io.ModelFiles;
import org.tracts.io.XmiResource;
import org.tracts.judge.Derivations;
import org.tracts.model.Metamodel;
import org.tracts.tract.Contract;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/**
 * The metamodels that a transformation works with. A file has one set of classes among them.
 *
 * @param judging whether targets are read for the judge, who reports their flaws. Others refuse
 *     such a file.
 */
public record Metamodels(
    Metamodel source,
    Optional<Metamodel> target,
    MetamodelLoader loader,
    List<EPackage> generated,
    boolean judging) {

  /**
   * Where a worker finds a tract's metamodels.
   *
   * @param target empty if the tract has no target
   * @param derives whether the tract's OCL defines features or operations of the metamodels.
   *     Reading it takes a worker a second, so it does so only then.
   */
  public record Locations(File tract, List<File> source, List<File> target, boolean derives)
      implements Serializable {

    public static Locations of(Tract tract) {
      Metamodels own = Metamodels.of(tract);
      List<ETypedElement> members = new ArrayList<>();
      // The generated classes of a built-in metamodel compute their features themselves.
      for (EClass type :
          own.sides()
              .filter(side -> side.builtIn().isEmpty())
              .flatMap(side -> side.classes().stream())
              .toList()) {
        members.addAll(type.getEStructuralFeatures());
        members.addAll(type.getEOperations());
      }
      boolean derives = members.stream().anyMatch(tract.definitions()::defines);
      List<File> target = files(own.target.map(Metamodel::files).orElse(List.of()));
      return new Locations(tract.file().toFile(), files(own.source.files()), target, derives);
    }
  }

  public static Metamodels of(Tract tract) {
    return of(tract, true);
  }

  private static Metamodels of(Tract tract, boolean judging) {
    Optional<Metamodel> target = tract.target().map(Contract::metamodel);
    return new Metamodels(
        tract.source().metamodel(), target, new MetamodelLoader(), List.of(), judging);
  }

  /** Classes of their own for a transformation, on which what the OCL defines can be read. */
  public static Metamodels load(Locations files) {
    if (files.derives()) {
      Tract tract = TractReader.read(files.tract().toPath());
      Derivations.install(tract);
      Metamodels own = of(tract, false).withGeneratedBuiltIns();
      // The inverse reads the tract's targets.
      return files(tract.source().metamodel().files()).equals(files.source())
          ? own
          : own.between(own.target.orElseThrow(), Optional.of(own.source));
    }
    MetamodelLoader loader = new MetamodelLoader();
    Metamodel source = loader.load(paths(files.source()));
    Optional<Metamodel> target =
        files.target().isEmpty()
            ? Optional.empty()
            : Optional.of(loader.load(paths(files.target())));
    return new Metamodels(source, target, loader, List.of(), false).withGeneratedBuiltIns();
  }

  /** The same undivided, and with the generated classes of a side that is Ecore or UML. */
  public Metamodels withGeneratedBuiltIns() {
    return new Metamodels(
        source.generated(), target.map(Metamodel::generated), loader, generated, judging);
  }

  /** For a transformation between other metamodels. */
  public Metamodels between(Metamodel from, Optional<Metamodel> to) {
    return new Metamodels(from, to, loader, generated, judging);
  }

  public boolean hasTarget() {
    return target.isPresent();
  }

  public XmiResource readSource(Path file, byte[] bytes) {
    XmiResource resource = resource(file, source).keepingFlaws();
    resource.read(bytes);
    return resource;
  }

  /**
   * A source that the judge's dynamic classes have read. Generated ones have code of their own.
   *
   * @throws InfrastructureException if they refuse it
   */
  public XmiResource readToRun(Path file, byte[] bytes) {
    try {
      return readSource(file, bytes);
    } catch (BadInputException | StackOverflowError | LinkageError | AssertionError e) {
      if (generated.isEmpty() && source.builtIn().isEmpty()) {
        throw e;
      }
      String why =
          e instanceof BadInputException
              ? XmiExchange.withoutPosition(e.getMessage())
              : e.toString();
      throw new InfrastructureException(
          new InfrastructureFailure("the generated classes cannot load the source: " + why, true));
    }
  }

  public XmiResource newTarget(Path file) {
    XmiResource resource = resource(file, target.orElse(source));
    return judging ? resource.keepingFlaws() : resource;
  }

  /** An empty resource that knows both metamodels; {@code own} wins a clash of namespaces. */
  private XmiResource resource(Path file, Metamodel own) {
    XmiResource resource = ModelFiles.newResource(source, file);
    registerIn(resource, own);
    resource.submodels().expect(own.submodels());
    return resource;
  }

  /** Makes them known to a target that was made for others. */
  public void registerIn(XmiResource made) {
    source.registerIn(made.getResourceSet().getPackageRegistry());
    registerIn(made, target.orElse(source));
  }

  private void registerIn(XmiResource resource, Metamodel own) {
    EPackage.Registry registry = resource.getResourceSet().getPackageRegistry();
    target.filter(other -> other != own).ifPresent(other -> other.registerIn(registry));
    own.registerIn(registry);
    generated.forEach(pack -> register(pack, resource));
  }

  public static void register(EPackage pack, Resource resource) {
    resource.getResourceSet().getPackageRegistry().put(pack.getName(), pack);
    resource.getResourceSet().getPackageRegistry().put(pack.getNsURI(), pack);
    if (pack.getNsURI().equals(BuiltIn.UML_NAMESPACE)) {
      BuiltIn.OLD_UML_NAMESPACES.forEach(
          old -> resource.getResourceSet().getPackageRegistry().put(old, pack));
    }
    pack.getESubpackages().forEach(inner -> register(inner, resource));
  }

  /** The same, with generated packages standing in for those of their namespaces. */
  public Metamodels with(List<EPackage> packages) {
    Set<String> known = new LinkedHashSet<>();
    sides().forEach(side -> side.packages().forEach(pack -> known.add(pack.getNsURI())));
    for (EPackage pack : packages) {
      if (!known.contains(pack.getNsURI())) {
        throw new BadInputException(
            "the generated package %s is none of the tract's, which are %s"
                .formatted(pack.getNsURI(), String.join(", ", known)));
      }
    }
    return new Metamodels(source, target, loader, packages, judging);
  }

  /** The same with the generated packages that the transformation has found, if any. */
  public Metamodels usedBy(LoadedTransformation transformation) {
    return transformation.foundPackages().isEmpty() ? this : with(transformation.foundPackages());
  }

  /** The root packages in the files and in those that they refer to. */
  public List<EPackage> roots(List<File> files) {
    List<Path> paths = paths(files);
    // The source has its own classes even where the target has generated ones of the same files.
    Optional<Metamodel> whole =
        (source.files().containsAll(paths) ? Stream.of(source) : sides())
            .filter(
                side ->
                    side.files().equals(paths)
                        || side.builtIn().isPresent() && side.files().containsAll(paths))
            .findFirst();
    if (whole.isPresent()) {
      return whole.get().roots();
    }
    Metamodel loaded = loader.load(paths);
    if (loaded.builtIn().isPresent()
        && sides().noneMatch(side -> side.files().containsAll(paths))) {
      return loaded.generated().roots();
    }
    List<EPackage> roots = new ArrayList<>();
    for (Path file : loaded.files()) {
      Metamodel owner =
          sides().filter(side -> side.files().contains(file)).findFirst().orElse(loaded);
      owner.roots().stream()
          .filter(
              root -> owner.builtIn().isPresent() || Metamodel.position(root).file().equals(file))
          .filter(root -> !roots.contains(root))
          .forEach(roots::add);
    }
    return roots;
  }

  private Stream<Metamodel> sides() {
    return Stream.concat(Stream.of(source), target.stream());
  }

  private static List<Path> paths(List<File> files) {
    return files.stream().map(File::toPath).toList();
  }

  public static List<File> files(List<Path> paths) {
    return paths.stream().map(path -> path.toAbsolutePath().normalize().toFile()).toList();
  }
}
