package org.tracts.engine.atl;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.RunOptions;
import org.tracts.atl.diagnostic.Diagnostic;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.execution.Shortcut;
import org.tracts.input.Position;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.ocl.Side;
import org.tracts.tract.Tract;

/**
 * An ATL module, as a tract names it.
 *
 * @param inputs from a model's name in the module to a fixed file; empty for the drawn source
 * @param drawn those of the drawn inputs that get a model of their own
 * @param separateOutputs whether each output is a model of its own
 * @param metamodels from a metamodel's name in the module to its files
 * @param interModelReferences whether a binding keeps the objects of other models
 * @param superimposed the modules to superimpose on it, the last on top
 * @param steps as in {@link RunOptions}
 */
public record AtlTransformation(
    Position position,
    Duration timeout,
    Path module,
    List<Path> libraries,
    Charset encoding,
    Map<String, Optional<Path>> inputs,
    List<String> drawn,
    boolean separateOutputs,
    Map<String, List<Path>> metamodels,
    boolean interModelReferences,
    List<Path> superimposed,
    long steps)
    implements DeclaredTransformation, Shortcut.Provider {

  @Override
  public List<String> settings() {
    String limit = steps == RunOptions.GROWING ? "" : " " + steps;
    return List.of(
        interModelReferences
            + " "
            + encoding
            + inputs.keySet()
            + metamodels.keySet()
            + limit
            + (drawn.isEmpty() ? "" : drawn)
            + (separateOutputs ? " separate" : ""));
  }

  @Override
  public Map<String, List<Path>> submodels(Side side, Metamodel metamodel) {
    return (side == Side.SOURCE ? drawn.isEmpty() : !separateOutputs)
        ? Map.of()
        : new AtlSubmodels(
                this, AtlFiles.link(AtlFiles.read(module, libraries, superimposed, encoding)))
            .files(side, metamodel);
  }

  @Override
  public List<Path> files() {
    List<Path> files = new ArrayList<>(List.of(module));
    files.addAll(libraries);
    files.addAll(superimposed);
    inputs.values().forEach(input -> input.ifPresent(files::add));
    metamodels.values().forEach(files::addAll);
    return files;
  }

  @Override
  public CompiledTransformation compile(Tract tract) {
    AtlBinding.BoundModule bound = AtlBinding.bind(tract, this);
    AtlProgram program = bound.load(Metamodels.of(tract)).program();
    return new CompiledTransformation(
        bound,
        bound.units(),
        program.warnings().stream().map(Diagnostic::toString).toList(),
        Optional.of(program.probes()),
        Optional.of(new AtlRuleIndex(program)));
  }

  @Override
  public Shortcut shortcut(Tract tract) {
    return AtlShortcut.of(tract, this);
  }

  /** The module, compiled against the tract's own metamodels. */
  public AtlProgram program(Tract tract) {
    return AtlBinding.bind(tract, this).load(Metamodels.of(tract)).program();
  }

  @Override
  public int defaultSearch() {
    return 20_000;
  }

  @Override
  public boolean isRejection(Model target) {
    return ProblemRejection.first(target).isPresent();
  }
}
