package org.tracts.engine;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.ETypedElement;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.diagnostic.Diagnostic;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.tract.Tract;
import org.tracts.tract.Transformation;

/**
 * A tract's transformation, compiled and checked without running any of it.
 *
 * @param load what to send to each worker
 * @param atl the compiled module, for its warnings, text and probes
 */
public record CompiledTransformation(WorkerRequest.Load load, Optional<AtlProgram> atl) {
  public static Transformation transformationOf(Tract tract) {
    return tract
        .transformation()
        .orElseThrow(
            () ->
                new BadInputException(
                    Position.of(tract.file()),
                    "there is nothing to run: add a 'transformation' with 'atl', 'java', 'etl', 'command' or 'http'"));
  }

  public static CompiledTransformation of(Tract tract) {
    return of(tract, transformationOf(tract));
  }

  public static CompiledTransformation of(Tract tract, Transformation transformation) {
    Program program = program(tract, transformation);
    return new CompiledTransformation(
        new WorkerRequest.Load(
            Metamodels.files(tract.source().metamodel().files()),
            Metamodels.files(
                tract.target().map(side -> side.metamodel().files()).orElse(List.of())),
            derives(tract) ? List.of(tract.file().toFile()) : List.of(),
            program,
            transformation.timeout()),
        program instanceof Program.Atl module
            ? Optional.of(new AtlSubject(module, Metamodels.of(tract)).program())
            : Optional.empty());
  }

  public List<String> warnings() {
    return atl.stream().flatMap(p -> p.warnings().stream()).map(Diagnostic::toString).toList();
  }

  private static Program program(Tract tract, Transformation transformation) {
    if (transformation instanceof Transformation.Atl atl) {
      return AtlBinding.bind(tract, atl);
    }
    if (transformation instanceof Transformation.JavaSource sources) {
      return JavaSources.compile(sources);
    }
    if (transformation instanceof Transformation.Etl etl) {
      return EtlSubject.read(etl);
    }
    if (transformation instanceof Transformation.Command command) {
      return CommandLookup.resolve(command, tract.target().isPresent());
    }
    if (transformation instanceof Transformation.Http http) {
      return new Program.Http(http.url(), http.rejects());
    }
    if (transformation instanceof Transformation.Callback) {
      return new Program.Callback();
    }
    Transformation.JavaClass named = (Transformation.JavaClass) transformation;
    return new Program.Java(named.name(), Map.of(), Metamodels.files(named.classpath()));
  }

  /** Reading the OCL takes a worker a second, so it does so only where a feature depends on it. */
  private static boolean derives(Tract tract) {
    return Stream.concat(Stream.of(tract.source()), tract.target().stream())
        .flatMap(side -> side.metamodel().classes().stream())
        .flatMap(
            type ->
                Stream.<ETypedElement>concat(
                    type.getEStructuralFeatures().stream(), type.getEOperations().stream()))
        .anyMatch(tract.definitions()::defines);
  }
}
