package org.tracts.engine.atl;

import java.io.File;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tracts.atl.ast.Unit;
import org.tracts.collect.Lists;
import org.tracts.engine.Metamodels;
import org.tracts.engine.Program;
import org.tracts.engine.SourceFile;
import org.tracts.engine.TextOutput;
import org.tracts.input.BadInputException;
import org.tracts.input.Spelling;
import org.tracts.model.Metamodel;
import org.tracts.ocl.Side;
import org.tracts.tract.Tract;

/** Decides what each model and metamodel in an ATL module's header stands for in a tract. */
final class AtlBinding {
  /**
   * @param units the module, then its libraries and superimposed modules
   * @param metamodels the files behind each metamodel name of the module
   * @param fixedInputs the inputs that are not the drawn source
   * @param inputModels the submodel of each of the others, if the source has several
   * @param outputModels the same for the outputs
   */
  record BoundModule(
      List<SourceFile> units,
      Map<String, List<File>> metamodels,
      Map<String, File> fixedInputs,
      Map<String, String> inputModels,
      Map<String, String> outputModels,
      boolean interModelReferences,
      long steps,
      boolean givesText)
      implements Program {
    @Override
    public LoadedAtl load(Metamodels loaded) {
      return new LoadedAtl(this, loaded);
    }
  }

  private final Tract tract;
  private final AtlTransformation atl;
  private final List<Unit> units;
  private final Unit module;
  private final Map<String, List<File>> metamodels = new LinkedHashMap<>();

  private AtlBinding(Tract tract, AtlTransformation atl) {
    this.tract = tract;
    this.atl = atl;
    this.units = AtlFiles.read(atl.module(), atl.libraries(), atl.superimposed(), atl.encoding());
    this.module = AtlFiles.link(units);
  }

  static BoundModule bind(Tract tract, AtlTransformation atl) {
    return new AtlBinding(tract, atl).program();
  }

  private BoundModule program() {
    if (module.kind() == Unit.Kind.LIBRARY) {
      throw error("this is a library; name a module under 'atl', and this under 'libraries'");
    }
    boolean givesText = TextOutput.isWanted(tract);
    if (module.kind() == Unit.Kind.QUERY && tract.target().isPresent() && !givesText) {
      throw error("a query makes no model; give the tract 'target: {text: true}', or no target");
    } else if (module.kind() == Unit.Kind.QUERY && module.inputs().isEmpty()) {
      throw error("this query reads no model: it has no allInstances() or allInstancesFrom()");
    }
    Map<String, File> fixed = fixedInputs();
    atl.metamodels().forEach((name, files) -> metamodels.put(name, Metamodels.files(files)));
    bindSide(
        module.inputs().stream().filter(input -> !fixed.containsKey(input.name().text())).toList(),
        tract.source().metamodel());
    tract
        .target()
        .filter(target -> !givesText)
        .ifPresent(target -> bindSide(module.outputs(), target.metamodel()));
    for (String name : module.metamodelNames()) {
      metamodels.computeIfAbsent(name, this::filesOfOther);
    }
    List<SourceFile> texts = Lists.map(units, unit -> new SourceFile(unit.file(), unit.text()));
    AtlSubmodels submodels = new AtlSubmodels(atl, module);
    return new BoundModule(
        texts,
        metamodels,
        fixed,
        new LinkedHashMap<>(submodels.bound(Side.SOURCE, tract.source().metamodel())),
        new LinkedHashMap<>(
            tract
                .target()
                .map(side -> submodels.bound(Side.TARGET, side.metamodel()))
                .orElse(Map.of())),
        atl.interModelReferences(),
        atl.steps(),
        givesText);
  }

  private Map<String, File> fixedInputs() {
    List<String> inputs = AtlFiles.names(module.inputs());
    Map<String, File> fixed = new LinkedHashMap<>();
    for (String name : atl.inputs().keySet()) {
      if (!inputs.contains(name)) {
        throw error("the module has no input '" + name + "'" + Spelling.hint(name, inputs));
      }
      atl.inputs().get(name).ifPresent(path -> fixed.put(name, path.toFile()));
    }
    List<String> drawn = inputs.stream().filter(name -> !fixed.containsKey(name)).toList();
    if (drawn.isEmpty()) {
      throw error("no input is left for the drawn models; under 'inputs', map one to 'source'");
    }
    if (drawn.size() > 1 && !atl.inputs().keySet().containsAll(drawn)) {
      throw error(
          "the module has the inputs "
              + String.join(", ", inputs)
              + "; under 'inputs', map each to 'drawn' for a model of its own, to 'source' or to a model file");
    }
    return fixed;
  }

  /**
   * A side's only metamodel name stands for all of it; of several, each takes the file so named.
   */
  private void bindSide(List<Unit.ModelDeclaration> models, Metamodel side) {
    List<String> names = models.stream().map(m -> m.metamodel().text()).distinct().toList();
    for (String name : names) {
      List<File> whole = Metamodels.files(side.files());
      List<File> files = names.size() == 1 ? whole : filesNamed(name, side).orElse(whole);
      List<File> earlier = metamodels.putIfAbsent(name, files);
      if (earlier != null
          && !atl.metamodels().containsKey(name)
          && Collections.disjoint(earlier, files)) {
        throw error(
            "the module reads and writes the metamodel '"
                + name
                + "', but the tract gives 'source' and 'target' different ones");
      }
    }
  }

  private List<File> filesOfOther(String name) {
    String advice = tract.target().isEmpty() ? "give the tract a 'target', or " : "";
    String unknown =
        "no file is known for the module's metamodel '%1$s'; %2$sname it under 'metamodels', as in '%1$s: %1$s.ecore'";
    return filesNamed(name, tract.source().metamodel())
        .or(() -> tract.target().flatMap(side -> filesNamed(name, side.metamodel())))
        .orElseThrow(() -> error(unknown.formatted(name, advice)));
  }

  private static Optional<List<File>> filesNamed(String name, Metamodel side) {
    return AtlSubmodels.fileNamed(name, side).map(file -> Metamodels.files(List.of(file)));
  }

  private BadInputException error(String message) {
    return new BadInputException(atl.position(), message);
  }
}
