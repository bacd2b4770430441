package org.tracts.engine.java;

import java.io.File;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.ExecutedProbes;
import org.tracts.engine.Finding;
import org.tracts.engine.JavaCrash;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.engine.Program;
import org.tracts.engine.java.coverage.CoverageMeter;
import org.tracts.engine.java.coverage.Instrumentation;
import org.tracts.input.BadInputException;
import org.tracts.io.TextFiles;

/** A class with a {@code transform} method, which is static or gets a fresh instance per model. */
final class LoadedJava implements LoadedTransformation {
  /**
   * @param compiled the classes of the tract's own source files, by binary name
   */
  record Classes(String className, Map<String, byte[]> compiled, List<File> classpath)
      implements Serializable {}

  record Instrumented(Classes classes, Instrumentation instrumentation, List<String> unmeasurable)
      implements Program {
    @Override
    public boolean isFullyMeasured() {
      return instrumentation.isComplete();
    }

    @Override
    public LoadedTransformation load(Metamodels metamodels) {
      return new LoadedJava(
          classes, metamodels, new CoverageMeter(instrumentation, metamodels.source()));
    }
  }

  private final Classes program;
  private final CoverageMeter meter;
  private final boolean givesText;
  private final Metamodels metamodels;
  private GeneratedPackages packages;
  private List<EPackage> generated;
  private ClassLoader loader;
  private BytecodeLines lines;
  private Method transform;
  private Optional<Constructor<?>> constructor;

  LoadedJava(Classes program, Metamodels metamodels, CoverageMeter meter) {
    this.meter = meter;
    this.program = program;
    this.metamodels = metamodels;
    givesText = metamodels.target().filter(TextFiles::isText).isPresent();
    load();
  }

  private void load() {
    loader = new UserClassLoader(program, meter);
    lines = new BytecodeLines(loader);
    packages = packages == null ? new GeneratedPackages(metamodels, program, loader) : packages;
    generated = packages.load(loader);
    String name = program.className();
    try {
      Class<?> type = Class.forName(name, false, loader);
      transform =
          givesText
              ? GeneratorMethod.of(type).method()
              : type.getMethod("transform", Resource.class, Resource.class);
      transform.setAccessible(true);
      constructor =
          Modifier.isStatic(transform.getModifiers())
              ? Optional.empty()
              : Optional.of(constructor(type));
    } catch (ClassNotFoundException e) {
      throw new BadInputException(
          "there is no class "
              + name
              + " on the 'classpath', which is by default the project's; name it in full, or name a .java file");
    } catch (NoSuchMethodException e) {
      throw new BadInputException(
          name + " has no method 'public void transform(Resource source, Resource target)'");
    } catch (LinkageError e) {
      throw new BadInputException(name + " cannot be loaded; is the 'classpath' complete? " + e);
    }
  }

  private static Constructor<?> constructor(Class<?> type) {
    for (Constructor<?> candidate : type.getDeclaredConstructors()) {
      if (candidate.getParameterCount() == 0 && !Modifier.isAbstract(type.getModifiers())) {
        candidate.setAccessible(true);
        return candidate;
      }
    }
    throw new BadInputException(
        type.getName()
            + " cannot be instantiated; give it a constructor without parameters, or make"
            + " its method static");
  }

  @Override
  public Result transform(Resource source, Resource target, boolean trace, Consumer<String> log) {
    return meter.measure(source, false, () -> call(source, target));
  }

  @Override
  public Result transformWithFeedback(Resource source, Resource target, Consumer<String> log) {
    return meter.measure(source, true, () -> call(source, target));
  }

  @Override
  public BitSet reachedSoFar(List<CodeLocation> stack) {
    return meter.reached(stack);
  }

  @Override
  public List<ExecutedProbes> takeExecuted() {
    return meter.takeExecuted();
  }

  private Result call(Resource source, Resource target) {
    Optional<Finding> crash = Optional.empty();
    Thread.currentThread().setContextClassLoader(loader);
    try {
      Object instance = constructor.isPresent() ? constructor.get().newInstance() : null;
      if (givesText) {
        crash = new GeneratorMethod(transform).call(instance, source, target);
      } else if (Boolean.FALSE.equals(transform.invoke(instance, source, target))) {
        crash = Optional.of(Finding.rejected("transform returned false"));
      }
    } catch (InvocationTargetException e) {
      crash = Optional.of(crash(e.getCause()));
    } catch (ReflectiveOperationException | LinkageError e) {
      crash = Optional.of(crash(e));
    } finally {
      Thread.currentThread().setContextClassLoader(LoadedJava.class.getClassLoader());
    }
    return Result.of(crash);
  }

  private Finding crash(Throwable thrown) {
    if (thrown instanceof ExceptionInInitializerError && thrown.getCause() != null) {
      // The JVM never tries that class again, so later models would fail in another way.
      load();
      return crash(thrown.getCause());
    }
    return lines.identify(JavaCrash.of(thrown, locate(thrown.getStackTrace())));
  }

  @Override
  public List<EPackage> foundPackages() {
    return generated;
  }

  @Override
  public List<CodeLocation> locate(StackTraceElement[] frames) {
    return JavaCrash.locate(
        Arrays.stream(frames)
            .filter(frame -> UserClassLoader.NAME.equals(frame.getClassLoaderName()))
            .filter(frame -> !frame.getClassName().equals(CoverageMeter.HOOKS)));
  }
}
