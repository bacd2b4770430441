package org.tracts.engine.atl;

import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.emf.ecore.resource.impl.ResourceImpl;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.AtlRunException;
import org.tracts.atl.RunOptions;
import org.tracts.atl.RunResult;
import org.tracts.atl.ast.Unit;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.engine.SavedTarget;
import org.tracts.engine.TextOutput;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.Spelling;
import org.tracts.input.TextFile;
import org.tracts.io.MetamodelLoader;
import org.tracts.io.TextFiles;
import org.tracts.io.XmiResource;
import org.tracts.model.Metamodel;
import org.tracts.store.OutputFiles;

/**
 * One run of an ATL module on files, outside any tract.
 *
 * @param folder where to write the files of {@code writeTo()}
 * @param steps the limit, unless it is to grow with the inputs
 * @param metamodels the files behind each metamodel name of the module
 */
public record AtlLaunch(
    Path file,
    List<Path> libraries,
    List<Path> superimposed,
    Charset encoding,
    Map<String, List<Path>> metamodels,
    Map<String, Path> inputs,
    Map<String, Path> outputs,
    Optional<Path> folder,
    boolean interModelReferences,
    Optional<Long> steps) {

  /**
   * Writes the outputs and logs the value of a query, or writes nothing and returns why the module
   * failed.
   */
  public Optional<String> run(Consumer<String> log, Consumer<String> warnings) {
    List<Unit> parsed = AtlFiles.read(file, libraries, superimposed, encoding);
    Unit module = AtlFiles.link(parsed);
    require("--in", AtlFiles.names(module.inputs()), inputs.keySet());
    require("--out", AtlFiles.names(module.outputs()), outputs.keySet());
    MetamodelLoader loader = new MetamodelLoader();
    Map<String, Metamodel> loaded = new LinkedHashMap<>();
    metamodels.forEach((name, files) -> loaded.put(name, loader.load(files).generated()));
    requireAll("--metamodel", module.metamodelNames(), loaded.keySet());
    Map<String, List<EPackage>> packages = new HashMap<>();
    loaded.forEach((name, metamodel) -> packages.put(name, metamodel.roots()));
    AtlProgram program = AtlFiles.compile(parsed, packages);
    program.warnings().forEach(warning -> warnings.accept(warning.toString()));

    ResourceSet set = XmiResource.newSet();
    loaded.values().forEach(metamodel -> metamodel.registerIn(set.getPackageRegistry()));
    Map<String, XmiResource> sources = new HashMap<>();
    for (Unit.ModelDeclaration input : module.inputs()) {
      Path model = inputs.get(input.name().text());
      XmiResource resource = new XmiResource(XmiResource.uri(model));
      set.getResources().add(resource);
      loaded.get(input.metamodel().text()).registerIn(set.getPackageRegistry());
      resource.read(TextFile.bytes(model, Limit.XML_BYTES));
      sources.put(input.name().text(), resource);
    }
    Map<String, XmiResource> targets = new LinkedHashMap<>();
    outputs.forEach((name, path) -> targets.put(name, new XmiResource(XmiResource.uri(path))));
    set.getResources().addAll(targets.values());
    RunResult result;
    try {
      result =
          program.run(
              Map.copyOf(sources),
              Map.copyOf(targets),
              new RunOptions(false, interModelReferences, log, steps.orElse(RunOptions.GROWING)));
    } catch (AtlRunException e) {
      return Optional.of(
          e.describe() + (e.isOutOfSteps() ? "\nif it is only slow, raise --steps" : ""));
    }
    result.warnings().forEach(warning -> warnings.accept(warning.toString()));
    Map<Path, byte[]> contents = new LinkedHashMap<>();
    Optional<Finding> refusal = TextOutput.collect(() -> addText(result, contents, warnings));
    if (refusal.isPresent()) {
      return refusal.map(Finding::message);
    }
    List<Path> read = new ArrayList<>(Lists.concat(libraries, superimposed));
    read.add(file);
    loaded.values().forEach(metamodel -> read.addAll(metamodel.files()));
    set.getResources().stream()
        .filter(resource -> resource.getURI().isFile() && !targets.containsValue(resource))
        .forEach(resource -> read.add(Path.of(resource.getURI().toFileString())));
    outputs.forEach((name, path) -> requireNoOverwrite("--out " + name, path, read));
    contents.keySet().forEach(path -> requireNoOverwrite("--text", path, read));
    Optional<String> failure = save(targets, contents, warnings);
    result.value().filter(value -> failure.isEmpty()).ifPresent(log);
    return failure;
  }

  private void addText(RunResult result, Map<Path, byte[]> contents, Consumer<String> warnings) {
    if (folder.isEmpty()) {
      new TreeSet<>(result.files().keySet())
          .forEach(
              path ->
                  warnings.accept(
                      "warning: writeTo('" + path + "') writes no file without --text"));
      return;
    }
    Resource text = new ResourceImpl();
    AtlText.files(result).forEach((path, content) -> TextFiles.add(text, path, content));
    try {
      TextFiles.bytes(text.getContents())
          .forEach((path, bytes) -> contents.put(folder.get().resolve(path), bytes));
    } catch (InvalidPathException e) {
      throw error("writeTo() names a file that this system cannot have: " + e.getMessage());
    }
  }

  private Optional<String> save(
      Map<String, XmiResource> targets, Map<Path, byte[]> contents, Consumer<String> warnings) {
    for (Map.Entry<String, XmiResource> target : targets.entrySet()) {
      SavedTarget saved = SavedTarget.of(target.getValue());
      if (saved.bytes().length == 0) {
        return Optional.of(saved.findings().get(0).message());
      }
      saved.findings().forEach(finding -> warnings.accept("warning: " + finding.message()));
      contents.put(outputs.get(target.getKey()), saved.bytes());
    }
    OutputFiles.write(contents);
    return Optional.empty();
  }

  /** Only after the run is it known which files the inputs refer to. */
  private static void requireNoOverwrite(String option, Path output, List<Path> taken) {
    if (taken.stream().anyMatch(other -> OutputFiles.isSame(output, other))) {
      throw new BadInputException(
          Position.of(output),
          option + " would replace a file that this run reads or writes; name another");
    }
    taken.add(output);
  }

  private void require(String option, List<String> declared, Set<String> given) {
    for (String name : given) {
      if (!declared.contains(name)) {
        throw error(
            "%s names '%s', which the header lacks%s"
                .formatted(option, name, Spelling.hint(name, declared)));
      }
    }
    requireAll(option, declared, given);
  }

  private void requireAll(String option, List<String> declared, Set<String> given) {
    for (String name : declared) {
      if (!given.contains(name)) {
        throw error("the module needs " + option + " " + name + "=FILE");
      }
    }
  }

  private BadInputException error(String message) {
    return new BadInputException(Position.of(file), message);
  }
}
