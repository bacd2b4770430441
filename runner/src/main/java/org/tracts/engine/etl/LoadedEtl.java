package org.tracts.engine.etl;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.impl.EPackageRegistryImpl;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.epsilon.common.module.IModule;
import org.eclipse.epsilon.common.module.ModuleElement;
import org.eclipse.epsilon.emc.emf.InMemoryEmfModel;
import org.eclipse.epsilon.eol.exceptions.EolRuntimeException;
import org.eclipse.epsilon.eol.exceptions.EolUserException;
import org.eclipse.epsilon.eol.models.IModel;
import org.eclipse.epsilon.etl.EtlModule;
import org.tracts.atl.trace.Probe;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.CrashLines;
import org.tracts.engine.Finding;
import org.tracts.engine.JavaCrash;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.engine.SourceFile;
import org.tracts.input.Limit;
import org.tracts.model.Metamodel;

/** An ETL module on Epsilon's engine. It is parsed anew for each model, since it keeps state. */
final class LoadedEtl implements LoadedTransformation {
  private final EtlProgram program;
  private final Metamodels metamodels;
  private final CrashLines lines;
  private volatile EtlModule running;

  LoadedEtl(EtlProgram program, Metamodels metamodels) {
    this.program = program;
    this.metamodels = metamodels;
    // So that the first model's time does not go on loading the engine.
    running = program.parse();
    Map<File, SourceFile> sources = new LinkedHashMap<>();
    sources.put(program.file(), new SourceFile(program.file().getPath(), program.text()));
    List<Probe> probes =
        new EtlPoints(EtlTree.elements(running))
            .probes(
                file ->
                    sources.computeIfAbsent(
                        Objects.requireNonNullElse(file, program.file()),
                        imported ->
                            SourceFile.read(
                                imported.toPath(), StandardCharsets.UTF_8, Limit.TEXT_BYTES)));
    lines = new CrashLines(List.copyOf(sources.values()), probes);
  }

  /**
   * A model that knows only its own side's classes, since the other may have some of the same name.
   */
  static IModel model(String name, Resource resource, List<EPackage> packages) {
    EPackage.Registry own = new EPackageRegistryImpl();
    packages.forEach(pack -> own.put(pack.getNsURI(), pack));
    InMemoryEmfModel model =
        new InMemoryEmfModel(name, resource, packages) {
          @Override
          protected EPackage.Registry getPackageRegistry() {
            return own;
          }
        };
    model.setExpand(false);
    return model;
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
    EtlModule module = program.parse();
    MeasuredRun run =
        new MeasuredRun(EtlTree.elements(module), metamodels.source(), source, feedback);
    module.getContext().getExecutorFactory().addExecutionListener(run.listener());
    return run.result(execute(module, source, target));
  }

  private Optional<Finding> execute(EtlModule module, Resource source, Resource target) {
    running = module;
    EpsilonTools.offerTo(module);
    Metamodel written = metamodels.target().orElse(metamodels.source());
    IModel in = model(program.sourceName(), source, metamodels.source().packages());
    IModel out = model(program.targetName(), target, written.packages());
    module.getContext().getModelRepository().addModels(in, out);
    try {
      module.execute();
      return Optional.empty();
    } catch (EolRuntimeException e) {
      return Optional.of(lines.identify(crash(e)));
    } catch (RuntimeException | StackOverflowError e) {
      return Optional.of(JavaCrash.of(e, List.of()));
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
    List<CodeLocation> stack = withCallers(locate(failure.getAst()));
    String place = stack.isEmpty() ? program.file().getName() : stack.get(0).place();
    return new Finding(
            Finding.Kind.CRASH, place, String.valueOf(failure.getReason()).strip(), stack)
        .asRejection(failure instanceof EolUserException);
  }

  @Override
  public List<CodeLocation> locate(StackTraceElement[] frames) {
    return locate(running.getContext().getExecutorFactory().getActiveModuleElement());
  }

  /** Epsilon keeps the elements that had begun when a run failed, the innermost first. */
  private List<CodeLocation> withCallers(List<CodeLocation> innermost) {
    List<CodeLocation> stack = new ArrayList<>(innermost);
    for (ModuleElement element :
        running.getContext().getExecutorFactory().getStackTraceManager().getStackTrace()) {
      for (CodeLocation site : locate(element)) {
        if (!innermost.isEmpty()
            && !(element instanceof IModule)
            && stack.stream().noneMatch(inner -> inner.rule().equals(site.rule()))) {
          stack.add(site);
        }
      }
    }
    return stack;
  }

  private List<CodeLocation> locate(ModuleElement element) {
    return EtlTree.locate(element, program.file());
  }
}
