package org.tracts.engine.atl;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.ecore.EPackage;
import org.tracts.atl.ast.Unit;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.model.Metamodel;
import org.tracts.model.Submodel;
import org.tracts.ocl.Side;

/** Says which of a module's inputs and outputs are models of their own. */
record AtlSubmodels(AtlTransformation atl, Unit module) {

  /** By the name of an input or an output, that of its submodel. Empty if the side is one model. */
  Map<String, String> names(Side side) {
    Map<String, String> names = new LinkedHashMap<>();
    if (side == Side.TARGET && atl.separateOutputs()) {
      AtlFiles.names(module.outputs()).forEach(name -> names.put(name, name));
    } else if (side == Side.SOURCE) {
      List<String> inputs =
          Lists.filter(
              AtlFiles.names(module.inputs()),
              name -> atl.inputs().getOrDefault(name, Optional.empty()).isEmpty());
      List<String> shared = Lists.filter(inputs, name -> !atl.drawn().contains(name));
      inputs.forEach(name -> names.put(name, shared.contains(name) ? shared.get(0) : name));
    }
    return names.values().stream().distinct().count() > 1 ? names : Map.of();
  }

  /** As {@link org.tracts.tract.Transformation#submodels} gives them. */
  Map<String, List<Path>> files(Side side, Metamodel metamodel) {
    Map<String, String> names = names(side);
    Map<String, List<Path>> files = new LinkedHashMap<>();
    for (Unit.ModelDeclaration model : models(side)) {
      String name = names.get(model.name().text());
      if (name == null) {
        continue;
      } else if (!name.matches("[\\p{L}\\p{N}_]+")) {
        throw error("'" + name + "' cannot name a model of its own; use letters, digits and _");
      }
      String own = model.metamodel().text();
      List<Path> named =
          atl.metamodels().getOrDefault(own, fileNamed(own, metamodel).stream().toList());
      files.merge(name, Lists.map(named, path -> path.toAbsolutePath().normalize()), Lists::union);
    }
    return files;
  }

  /**
   * The {@link #names} for a side that a tract has divided already, by the transformation. A
   * reference or an inverse must call those models the same.
   */
  Map<String, String> bound(Side side, Metamodel metamodel) {
    List<String> wanted = Lists.map(metamodel.submodels(), Submodel::name);
    Map<String, String> names = new LinkedHashMap<>(names(side));
    if (names.isEmpty() && !wanted.isEmpty()) {
      Lists.filter(AtlFiles.names(models(side)), wanted::contains)
          .forEach(name -> names.put(name, name));
    }
    if (wanted.isEmpty() && !names.isEmpty()) {
      throw error(
          "the %s is one model here; only the transformation, or the %s step of its chain, can divide it"
              .formatted(side.key(), side == Side.SOURCE ? "first" : "last"));
    }
    // A module with one input may read all the models together.
    if (!Set.copyOf(names.values()).equals(Set.copyOf(wanted))
        && (side == Side.TARGET || models(side).size() > 1)) {
      throw error(
          "the %s has the models %s, and this module's %s must have those names"
              .formatted(
                  side.key(),
                  String.join(", ", wanted),
                  side == Side.SOURCE ? "inputs" : "outputs"));
    }
    return models(side).size() > 1 ? names : Map.of();
  }

  private List<Unit.ModelDeclaration> models(Side side) {
    return side == Side.SOURCE ? module.inputs() : module.outputs();
  }

  /** The file that is called so, or that holds a root package called so. */
  static Optional<Path> fileNamed(String name, Metamodel side) {
    for (EPackage root : side.roots()) {
      Path file = Metamodel.position(root).file();
      if (name.equalsIgnoreCase(root.getName())
          || name.equalsIgnoreCase(file.getFileName().toString().replaceFirst("\\.\\w+$", ""))) {
        return Optional.of(file);
      }
    }
    return Optional.empty();
  }

  private BadInputException error(String message) {
    return new BadInputException(atl.position(), message);
  }
}
