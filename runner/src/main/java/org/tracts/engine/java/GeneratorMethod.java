package org.tracts.engine.java;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureException;
import org.tracts.engine.TextOutput;
import org.tracts.execution.process.TemporaryFolder;
import org.tracts.input.BadInputException;
import org.tracts.io.TextFiles;

/**
 * The {@code generate} method of a class that makes text. It takes the source or a root, and then
 * either returns its text or takes a folder too.
 */
record GeneratorMethod(Method method) {
  private static final String FORMS =
      "it takes the source, as a Resource or as the class of its root, and either returns a String or"
          + " a Map from path to text, or takes the Path of a folder to write into";

  static GeneratorMethod of(Class<?> type) {
    List<Method> found =
        Stream.of(type.getMethods())
            .filter(one -> one.getName().equals("generate") && !one.isBridge() && fits(one))
            .toList();
    // The others are then most likely its helpers, for single objects.
    List<Method> whole = Lists.filter(found, one -> one.getParameterTypes()[0] == Resource.class);
    List<Method> best = whole.isEmpty() ? found : whole;
    if (best.size() != 1) {
      throw new BadInputException(
          "for a target of text, %s needs one public method 'generate', and has %s that %s: %s"
              .formatted(
                  type.getName(),
                  best.isEmpty() ? "none" : best.size(),
                  best.isEmpty() ? "fits" : "fit",
                  FORMS));
    }
    return new GeneratorMethod(best.get(0));
  }

  private static boolean fits(Method method) {
    Class<?>[] takes = method.getParameterTypes();
    Class<?> gives = method.getReturnType();
    boolean returnsText =
        takes.length == 1
            && (CharSequence.class.isAssignableFrom(gives) || Map.class.isAssignableFrom(gives));
    boolean writes = takes.length == 2 && (takes[1] == Path.class || takes[1] == File.class);
    return (returnsText || writes)
        && (takes[0] == Resource.class || EObject.class.isAssignableFrom(takes[0]));
  }

  /** Fills the target, or says why the output is none. What the method throws is passed on. */
  Optional<Finding> call(Object instance, Resource source, Resource target)
      throws ReflectiveOperationException {
    try {
      return method.getParameterCount() == 2
          ? write(instance, inputs(source), target)
          : ask(instance, inputs(source), target);
    } catch (TextFiles.RefusedException e) {
      return Optional.of(TextOutput.finding(e));
    }
  }

  /** The source, or else each root of the method's class. */
  private List<?> inputs(Resource source) {
    Class<?> taken = method.getParameterTypes()[0];
    if (taken == Resource.class) {
      return List.of(source);
    }
    List<EObject> roots = Lists.filter(source.getContents(), taken::isInstance);
    if (roots.isEmpty() && !source.getContents().isEmpty()) {
      throw new InfrastructureException(
          ("'generate' takes a %s, which the source's root, a %s, is not; bound scope.roots, put the"
                  + " generated classes on the class path, or take a Resource")
              .formatted(taken.getName(), source.getContents().get(0).eClass().getName()));
    }
    return roots;
  }

  private Optional<Finding> write(Object instance, List<?> inputs, Resource target)
      throws ReflectiveOperationException {
    try (TemporaryFolder scratch = new TemporaryFolder()) {
      Path folder = scratch.folder();
      Object given = method.getParameterTypes()[1] == File.class ? folder.toFile() : folder;
      for (Object input : inputs) {
        if (Boolean.FALSE.equals(method.invoke(instance, input, given))) {
          return Optional.of(Finding.rejected("generate returned false"));
        }
      }
      TextFiles.read(folder, target);
      return Optional.empty();
    } catch (IOException e) {
      throw new InfrastructureException("no folder could be made for the output: " + e);
    }
  }

  private Optional<Finding> ask(Object instance, List<?> inputs, Resource target)
      throws ReflectiveOperationException {
    StringBuilder joined = new StringBuilder();
    for (Object input : inputs) {
      Object result = method.invoke(instance, input);
      if (result instanceof CharSequence text) {
        joined.append(text);
      } else if (result instanceof Map<?, ?> files) {
        files.forEach((path, text) -> add(target, Objects.toString(path, null), text));
      } else {
        return Optional.of(Finding.crash("no target", "generate returned null"));
      }
    }
    if (!Map.class.isAssignableFrom(method.getReturnType())) {
      TextFiles.add(target, TextFiles.DEFAULT_PATH, joined.toString());
    }
    return Optional.empty();
  }

  private static void add(Resource target, String path, Object content) {
    if (content instanceof byte[] bytes) {
      TextFiles.add(target, path, bytes);
    } else {
      TextFiles.add(target, path, Objects.toString(content, null));
    }
  }
}
