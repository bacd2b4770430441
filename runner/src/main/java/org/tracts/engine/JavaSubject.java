package org.tracts.engine;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.input.BadInputException;

/** A class with a {@code transform} method, which is static or gets a fresh instance per model. */
final class JavaSubject implements LoadedTransformation {
  private final Program.Java program;
  private ClassLoader loader;
  private Method transform;
  private Optional<Constructor<?>> constructor;

  JavaSubject(Program.Java program) {
    this.program = program;
    load();
  }

  private void load() {
    loader = new UserClassLoader(program);
    String name = program.className();
    try {
      Class<?> type = Class.forName(name, false, loader);
      transform = type.getMethod("transform", Resource.class, Resource.class);
      transform.setAccessible(true);
      constructor =
          Modifier.isStatic(transform.getModifiers())
              ? Optional.empty()
              : Optional.of(constructor(type));
    } catch (ClassNotFoundException e) {
      throw new BadInputException(
          "there is no class "
              + name
              + " on the 'classpath'; name it in full, or name a .java file");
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
            + " 'transform' static");
  }

  @Override
  public Effect transform(Resource source, Resource target, boolean trace, Consumer<String> log) {
    Optional<Finding> crash = Optional.empty();
    Thread.currentThread().setContextClassLoader(loader);
    try {
      if (Boolean.FALSE.equals(
          transform.invoke(
              constructor.isPresent() ? constructor.get().newInstance() : null, source, target))) {
        crash = Optional.of(Finding.rejected("transform returned false"));
      }
    } catch (InvocationTargetException e) {
      crash = Optional.of(crash(e.getCause()));
    } catch (ReflectiveOperationException | LinkageError e) {
      crash = Optional.of(crash(e));
    } finally {
      Thread.currentThread().setContextClassLoader(JavaSubject.class.getClassLoader());
    }
    return Effect.of(crash);
  }

  private Finding crash(Throwable thrown) {
    if (thrown instanceof ExceptionInInitializerError && thrown.getCause() != null) {
      // The JVM never tries that class again, so later models would fail in another way.
      load();
      return crash(thrown.getCause());
    }
    return JavaCrash.of(thrown, sites(thrown.getStackTrace()));
  }

  @Override
  public List<CodeLocation> sites(StackTraceElement[] frames) {
    return JavaCrash.sites(
        Arrays.stream(frames)
            .filter(frame -> UserClassLoader.NAME.equals(frame.getClassLoaderName())));
  }
}
