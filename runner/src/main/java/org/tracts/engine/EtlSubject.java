package org.tracts.engine;

import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.epsilon.common.module.ModuleElement;
import org.eclipse.epsilon.common.parse.problem.ParseProblem;
import org.eclipse.epsilon.eol.dom.Operation;
import org.eclipse.epsilon.eol.exceptions.EolRuntimeException;
import org.eclipse.epsilon.eol.exceptions.EolUserException;
import org.eclipse.epsilon.erl.dom.NamedRule;
import org.eclipse.epsilon.etl.EtlModule;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.tract.EtlFiles;
import org.tracts.tract.Transformation;

/** An ETL module on Epsilon's engine. It is parsed anew for each model, since it keeps state. */
final class EtlSubject implements LoadedTransformation {
  private final Program.Etl program;
  private final Metamodels metamodels;
  private volatile EtlModule running;

  private EtlSubject(Program.Etl program, Metamodels metamodels) {
    this.program = program;
    this.metamodels = metamodels;
  }

  static Program.Etl read(Transformation.Etl etl) {
    // Refuses an import that Epsilon would read with changed literals.
    EtlFiles.of(etl);
    TextFile text =
        TextFile.read(
            etl.module(),
            etl.encoding(),
            "name its encoding in the tract, as in 'encoding: ISO-8859-1'");
    Program.Etl program =
        new Program.Etl(
            etl.module().toAbsolutePath().toFile(),
            text.text(),
            etl.sourceName(),
            etl.targetName());
    EtlModels.check(parse(program), program);
    return program;
  }

  static LoadedTransformation load(Program.Etl program, Metamodels metamodels) {
    EtlSubject subject = new EtlSubject(program, metamodels);
    // So that the first model's time does not go on loading the engine.
    subject.running = parse(program);
    return subject;
  }

  private static EtlModule parse(Program.Etl program) {
    EtlModule module = new EtlModule();
    try {
      module.parse(program.text(), program.file());
    } catch (Exception e) {
      throw new BadInputException(
          Position.of(program.file().toPath()), "cannot be read as ETL: " + e);
    }
    for (ParseProblem problem : module.getParseProblems()) {
      if (problem.getSeverity() == ParseProblem.ERROR) {
        throw new BadInputException(
            new Position(program.file().toPath(), problem.getLine(), problem.getColumn() + 1),
            problem.getReason());
      }
    }
    return module;
  }

  @Override
  public Effect transform(Resource source, Resource target, boolean trace, Consumer<String> log) {
    EtlModule module = parse(program);
    running = module;
    EpsilonTools.offerTo(module);
    module
        .getContext()
        .getModelRepository()
        .addModels(
            EtlModels.of(program.sourceName(), source, metamodels.sourcePackages()),
            EtlModels.of(program.targetName(), target, metamodels.targetPackages()));
    try {
      module.execute();
      return Effect.of(Optional.empty());
    } catch (EolRuntimeException e) {
      return Effect.of(Optional.of(crash(e)));
    } catch (RuntimeException | StackOverflowError e) {
      return Effect.of(Optional.of(JavaCrash.of(e, List.of())));
    } finally {
      module.getContext().dispose();
    }
  }

  private Finding crash(EolRuntimeException failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof VirtualMachineError) {
        return JavaCrash.of(cause, List.of());
      }
    }
    List<CodeLocation> stack = sites(failure.getAst());
    return new Finding(
        Finding.Kind.CRASH,
        stack.isEmpty()
            ? program.file().getName()
            : stack.get(0).file() + ":" + stack.get(0).line(),
        String.valueOf(failure.getReason()).strip(),
        stack,
        failure instanceof EolUserException);
  }

  @Override
  public List<CodeLocation> sites(StackTraceElement[] frames) {
    return sites(running.getContext().getExecutorFactory().getActiveModuleElement());
  }

  private List<CodeLocation> sites(ModuleElement element) {
    if (element == null || element.getRegion() == null) {
      return List.of();
    }
    File file = element.getFile() == null ? program.file() : element.getFile();
    return List.of(
        new CodeLocation(
            routine(element), file.getName(), element.getRegion().getStart().getLine()));
  }

  private static String routine(ModuleElement element) {
    for (ModuleElement above = element; above != null; above = above.getParent()) {
      if (above instanceof NamedRule rule) {
        return rule.getName();
      }
      if (above instanceof Operation operation) {
        return operation.getName();
      }
    }
    return "module";
  }
}
