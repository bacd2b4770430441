package org.tracts.init;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.emf.ecore.EcorePackage;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.ClassPath;
import org.tracts.io.MetamodelLoader;
import org.tracts.io.MetamodelNames;

/**
 * What a project says of one run of an ATL module. Every file exists.
 *
 * @param origin the launch configuration or Ant script
 * @param metamodels by their names in the module
 * @param inputs the files of the models that it reads
 * @param reads what identifies each model that it reads, among all the project's launches
 * @param writes the same of those that it makes
 * @param superimposed the modules that are laid over it, in order
 * @param missing those that are not there, as the project names them
 */
record Launch(
    Path origin,
    Path module,
    Map<String, Path> metamodels,
    List<Path> libraries,
    List<Path> inputs,
    List<String> reads,
    List<String> writes,
    boolean interModelReferences,
    List<Path> superimposed,
    List<String> missing) {

  /** A module that is laid over itself stays as it is. */
  Launch {
    superimposed = Lists.filter(superimposed, layer -> !layer.equals(module));
  }

  /** The module, and then those laid over it. */
  List<Path> modules() {
    return Lists.concat(List.of(module), superimposed);
  }

  /** The ATL files behind those of the paths that lead to one. */
  static List<Path> sources(Collection<String> paths, Path from) {
    return paths.stream().flatMap(path -> source(path, from).stream()).toList();
  }

  /** The ATL file behind a path, which may be that of its compiled form. */
  static Optional<Path> source(String path, Path from) {
    return NearbyFiles.inWorkspace(path.replaceFirst("\\.(asm|emftvm)$", ".atl"), from)
        .filter(file -> file.toString().endsWith(".atl"));
  }

  /** The file of a metamodel that is named by its path or URI, if it is one that we can read. */
  static Optional<Path> metamodel(String name, Path from) {
    String plain = name.equals("#EMF") ? EcorePackage.eNS_URI : name.replaceFirst("^uri:", "");
    try {
      Optional<Path> file =
          NearbyFiles.inWorkspace(plain, from)
              .filter(any -> !plain.contains("://"))
              .or(
                  () ->
                      new MetamodelNames(ClassPath.OWN).find(plain, from, BadInputException::new));
      file.ifPresent(found -> new MetamodelLoader().load(List.of(found)));
      return file;
    } catch (BadInputException unusable) {
      // One for MDR, say. The module's classes may still tell another file.
      return Optional.empty();
    }
  }
}
