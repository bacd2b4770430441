package org.tracts.engine.etl;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.epsilon.common.module.ModuleElement;
import org.eclipse.epsilon.egl.EglModule;
import org.eclipse.epsilon.egl.EgxModule;
import org.eclipse.epsilon.eol.IEolModule;
import org.eclipse.epsilon.eol.exceptions.EolRuntimeException;
import org.eclipse.epsilon.eol.exceptions.EolUserException;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.CrashLines;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureException;
import org.tracts.engine.JavaCrash;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.engine.TextOutput;
import org.tracts.execution.process.TemporaryFolder;
import org.tracts.io.TextFiles;

/** A template or an EGX module on Epsilon's engine, which parses it anew for each model. */
final class LoadedEgl implements LoadedTransformation {
  private final EglProgram program;
  private final Metamodels metamodels;
  private final Map<File, List<ModuleElement>> parsed;
  private final List<ModuleElement> elements;
  private final CrashLines lines;
  private volatile EglListener running;

  LoadedEgl(EglProgram program, Metamodels metamodels) {
    this.program = program;
    this.metamodels = metamodels;
    parsed = program.parse();
    elements = parsed.values().stream().flatMap(List::stream).toList();
    lines = new CrashLines(program.sources(), program.probes(parsed));
  }

  @Override
  public Result transform(Resource source, Resource target, boolean trace, Consumer<String> log) {
    return run(source, target, false);
  }

  @Override
  public Result transformWithFeedback(Resource source, Resource target, Consumer<String> log) {
    return run(source, target, true);
  }

  private Result run(Resource source, Resource target, boolean feedback) {
    MeasuredRun run = new MeasuredRun(elements, metamodels.source(), source, feedback);
    running = new EglListener(parsed, run.listener());
    try (TemporaryFolder scratch = new TemporaryFolder()) {
      return run.result(execute(source, target, scratch.folder()));
    } catch (IOException e) {
      throw new InfrastructureException("no folder could be made for the output: " + e);
    }
  }

  private Optional<Finding> execute(Resource source, Resource target, Path folder) {
    IEolModule module = parse(new ConfinedTemplates(folder, running::attach));
    EpsilonTools.offerTo(module);

    module
        .getContext()
        .getModelRepository()
        .addModel(LoadedEtl.model(program.sourceName(), source, metamodels.source().packages()));
    try {
      Object printed = module.execute();
      TextFiles.read(folder, target);
      // A template that only drives others prints the blanks between its tags.
      if (module instanceof EglModule
          && (target.getContents().isEmpty() || !printed.toString().isBlank())) {
        TextFiles.add(target, program.outputName(), printed.toString());
      }
      return Optional.empty();
    } catch (EolRuntimeException | RuntimeException | StackOverflowError e) {
      return Optional.of(crash(running.failure().<Throwable>map(first -> first).orElse(e), folder));
    } finally {
      module.getContext().dispose();
    }
  }

  private IEolModule parse(ConfinedTemplates templates) {
    boolean rules = program.main().getName().endsWith(".egx");
    IEolModule module = rules ? new EgxModule(templates) : new EglModule(templates);
    try {
      String text = program.sources().get(0).content();
      if (module instanceof EglModule template) {
        // Of a file, it would make a URI that leaves '%' and '#' as they are.
        template.parse(text, program.main().toURI());
      } else {
        module.parse(text, program.main());
      }
    } catch (Exception e) {
      throw new InfrastructureException(program.main().getName() + " cannot be read: " + e);
    }
    if (rules) {
      running.attach(module);
    }
    return module;
  }

  private Finding crash(Throwable thrown, Path folder) {
    for (Throwable cause : ExceptionUtils.getThrowableList(thrown)) {
      if (cause instanceof TextFiles.RefusedException refusal) {
        return TextOutput.finding(refusal);
      }
      if (cause instanceof VirtualMachineError) {
        return JavaCrash.of(cause, List.of());
      }
    }
    if (!(thrown instanceof EolRuntimeException failure)) {
      return JavaCrash.of(thrown, List.of());
    }
    Map<String, CodeLocation> byRoutine = new LinkedHashMap<>();
    Stream.concat(Stream.ofNullable(failure.getAst()), running.unwound().stream())
        .flatMap(element -> locate(element).stream())
        .forEach(site -> byRoutine.putIfAbsent(site.file() + " " + site.rule(), site));
    List<CodeLocation> stack = List.copyOf(byRoutine.values());
    String place = stack.isEmpty() ? program.main().getName() : stack.get(0).place();
    // The folder has another name each time, and results should not.
    String reason =
        String.valueOf(failure.getReason()).replace(folder + File.separator, "").strip();
    return lines.identify(
        new Finding(Finding.Kind.CRASH, place, reason, stack)
            .asRejection(failure instanceof EolUserException));
  }

  @Override
  public List<CodeLocation> locate(StackTraceElement[] frames) {
    return Optional.ofNullable(running)
        .flatMap(EglListener::active)
        .map(this::locate)
        .orElse(List.of());
  }

  private List<CodeLocation> locate(ModuleElement element) {
    // Epsilon makes up some blocks, which stand on no line.
    return Lists.filter(EtlTree.locate(element, program.main()), site -> site.line() > 0);
  }
}
