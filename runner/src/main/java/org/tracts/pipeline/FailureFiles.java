package org.tracts.pipeline;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.Finding;
import org.tracts.engine.TextOutput;
import org.tracts.harness.TestExecutor;
import org.tracts.io.ModelFiles;
import org.tracts.io.SubmodelFiles;
import org.tracts.io.TextFiles;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.progress.Progress;
import org.tracts.results.Failure;
import org.tracts.results.Run;
import org.tracts.store.OutputFolder;
import org.tracts.tract.Tract;

/** Stores the smallest model of a failure, with what was made of it, in the failure's folder. */
record FailureFiles(OutputFolder output, Progress progress, TestExecutor executor) {

  void store(Failure failure, Run run) {
    Tract tract = executor.tract();
    Run.Example example = run.examples().get(failure.id());
    Path source = Path.of(failure.minimal());
    output.write(source, example.source());
    Metamodel metamodel = tract.source().metamodel();
    if (!metamodel.submodels().isEmpty()) {
      SubmodelFiles.split(metamodel, tract.file().resolveSibling(Failure.SOURCE), example.source())
          .forEach(
              (name, xmi) ->
                  output.write(source.resolveSibling("inputs").resolve(name + ".xmi"), xmi));
    }
    if (example.target().length > 0) {
      store(source.resolveSibling("target.xmi"), example.target());
    }
    executor
        .workers()
        .reference()
        .filter(pool -> failure.kind() == Finding.Kind.DIFFERENCE)
        .map(pool -> pool.transform(TestExecutor.request(tract, example.source(), false)).target())
        .filter(expected -> expected.length > 0)
        .ifPresent(expected -> store(source.resolveSibling("reference.xmi"), expected));
    if (!example.finding().hangs()
        && (tract.expectations().needRuns()
            || !DeclaredTransformation.of(tract).intermediates().isEmpty())) {
      executor
          .execute(run.validity(example), TestExecutor.request(tract, example.source(), false))
          .otherModels(failure.id())
          .forEach((name, xmi) -> output.write(source.resolveSibling(name), xmi));
    }
  }

  /** Text is also stored as files, in a folder of the same name. */
  private void store(Path file, byte[] xmi) {
    output.write(file, xmi);
    if (TextOutput.isWanted(executor.tract())) {
      Path folder = file.resolveSibling(file.getFileName().toString().replace(".xmi", ""));
      Model made = ModelFiles.read(executor.tract().target().orElseThrow().metamodel(), file, xmi);
      TextFiles.bytes(made.roots())
          .forEach(
              (path, bytes) -> {
                try {
                  output.write(folder.resolve(TextFiles.checked(path)), bytes);
                } catch (InvalidPathException | TextFiles.RefusedException e) {
                  progress.warn(
                      "warning: a generated file is only in " + file + ": " + e.getMessage());
                }
              });
    }
  }
}
