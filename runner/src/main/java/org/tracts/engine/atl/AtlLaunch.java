package org.tracts.engine.atl;

import java.nio.charset.Charset;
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
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.AtlRunException;
import org.tracts.atl.RunOptions;
import org.tracts.atl.RunResult;
import org.tracts.atl.ast.Unit;
import org.tracts.engine.SavedTarget;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.Spelling;
import org.tracts.input.TextFile;
import org.tracts.io.MetamodelLoader;
import org.tracts.io.XmiResource;
import org.tracts.model.Metamodel;
import org.tracts.store.OutputFiles;

/**
 * One run of an ATL module on files, outside any tract.
 *
 * @param units the module, then its libraries
 * @param metamodels the files behind each metamodel name of the module
 */
public record AtlLaunch(
    List<Path> units,
    Charset encoding,
    Map<String, List<Path>> metamodels,
    Map<String, Path> inputs,
    Map<String, Path> outputs,
    boolean interModelReferences) {

  /** Writes the outputs, or writes nothing and returns why the module failed. */
  public Optional<String> run(Consumer<String> log, Consumer<String> warnings) {
    List<Unit> parsed = units.stream().map(file -> AtlFiles.read(file, encoding)).toList();
    Unit module = parsed.get(0);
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
      Path file = inputs.get(input.name().text());
      XmiResource resource = new XmiResource(XmiResource.uri(file));
      set.getResources().add(resource);
      loaded.get(input.metamodel().text()).registerIn(set.getPackageRegistry());
      resource.read(TextFile.bytes(file, Limit.XML_BYTES));
      sources.put(input.name().text(), resource);
    }
    Map<String, XmiResource> targets = new LinkedHashMap<>();
    outputs.forEach((name, file) -> targets.put(name, new XmiResource(XmiResource.uri(file))));
    set.getResources().addAll(targets.values());
    try {
      RunOptions options = new RunOptions(false, interModelReferences, log);
      RunResult result = program.run(Map.copyOf(sources), Map.copyOf(targets), options);
      result.warnings().forEach(warning -> warnings.accept(warning.toString()));
      new TreeSet<>(result.files().keySet())
          .forEach(file -> warnings.accept("warning: writeTo('" + file + "') writes no file"));
    } catch (AtlRunException e) {
      return Optional.of(e.describe());
    }
    List<Path> read = new ArrayList<>(units);
    loaded.values().forEach(metamodel -> read.addAll(metamodel.files()));
    set.getResources().stream()
        .filter(resource -> resource.getURI().isFile() && !targets.containsValue(resource))
        .forEach(resource -> read.add(Path.of(resource.getURI().toFileString())));
    requireNoOverwrite(read);
    return save(targets, warnings);
  }

  private Optional<String> save(Map<String, XmiResource> targets, Consumer<String> warnings) {
    Map<Path, byte[]> contents = new LinkedHashMap<>();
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
  private void requireNoOverwrite(List<Path> taken) {
    for (String name : outputs.keySet()) {
      Path file = outputs.get(name);
      if (taken.stream().anyMatch(other -> OutputFiles.isSame(file, other))) {
        throw new BadInputException(
            Position.of(file),
            "--out " + name + " would replace a file that this run reads or writes; name another");
      }
      taken.add(file);
    }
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
    return new BadInputException(Position.of(units.get(0)), message);
  }
}
