package org.tracts.engine.etl;

import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.impl.EPackageRegistryImpl;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.epsilon.common.module.ModuleElement;
import org.eclipse.epsilon.emc.emf.InMemoryEmfModel;
import org.eclipse.epsilon.eol.dom.Operation;
import org.eclipse.epsilon.eol.exceptions.EolRuntimeException;
import org.eclipse.epsilon.eol.exceptions.EolUserException;
import org.eclipse.epsilon.eol.models.IModel;
import org.eclipse.epsilon.erl.dom.NamedRule;
import org.eclipse.epsilon.etl.EtlModule;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.Finding;
import org.tracts.engine.JavaCrash;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.model.Metamodel;

/** An ETL module on Epsilon's engine. It is parsed anew for each model, since it keeps state. */
final class LoadedEtl implements LoadedTransformation {
  private final EtlProgram program;
  private final Metamodels metamodels;
  private volatile EtlModule running;

  LoadedEtl(EtlProgram program, Metamodels metamodels) {
    this.program = program;
    this.metamodels = metamodels;
    // So that the first model's time does not go on loading the engine.
    running = program.parse();
  }

  /**
   * A model that knows only its own side's classes, since the other may have some of the same name.
   */
  private static IModel model(String name, Resource resource, List<EPackage> packages) {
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
    EtlModule module = program.parse();
    running = module;
    EpsilonTools.offerTo(module);
    Metamodel written = metamodels.target().orElse(metamodels.source());
    IModel in = model(program.sourceName(), source, metamodels.source().packages());
    IModel out = model(program.targetName(), target, written.packages());
    module.getContext().getModelRepository().addModels(in, out);
    try {
      module.execute();
      return Result.of(Optional.empty());
    } catch (EolRuntimeException e) {
      return Result.failed(crash(e));
    } catch (RuntimeException | StackOverflowError e) {
      return Result.failed(JavaCrash.of(e, List.of()));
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
    List<CodeLocation> stack = locate(failure.getAst());
    String place = stack.isEmpty() ? program.file().getName() : stack.get(0).place();
    return new Finding(
            Finding.Kind.CRASH, place, String.valueOf(failure.getReason()).strip(), stack)
        .asRejection(failure instanceof EolUserException);
  }

  @Override
  public List<CodeLocation> locate(StackTraceElement[] frames) {
    return locate(running.getContext().getExecutorFactory().getActiveModuleElement());
  }

  private List<CodeLocation> locate(ModuleElement element) {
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
