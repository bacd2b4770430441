package org.tracts.junit;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsProvider;
import org.junit.jupiter.params.support.AnnotationConsumer;

/** Draws the models of a {@link TractSource}. */
final class TractArguments implements ArgumentsProvider, AnnotationConsumer<TractSource> {
  private TractSource source;

  @Override
  public void accept(TractSource annotation) {
    source = annotation;
  }

  /** The one method that JUnit has both before 5.13 and since. */
  @Override
  @SuppressWarnings("deprecation")
  public Stream<Arguments> provideArguments(ExtensionContext context) {
    Method method = context.getRequiredTestMethod();
    Class<?> type = method.getParameterCount() == 0 ? void.class : method.getParameterTypes()[0];
    return tests(type)
        .size(source.size())
        .seed(source.seed())
        .drawn(new TestMethod(context.getRequiredTestClass().getName(), method.getName()))
        .map(
            model ->
                Arguments.of(
                    type == Resource.class
                        ? model
                        : Named.of(model.getName(), DrawnSources.root(model.getPayload(), type))));
  }

  private TractTests tests(Class<?> type) {
    boolean general = type == Resource.class || type == EObject.class;
    if (!general && !EObject.class.isAssignableFrom(type) || general && source.value().isEmpty()) {
      throw new IllegalArgumentException(
          "@TractSource needs a first parameter of a generated class or, with a tract file, an EObject or a Resource");
    }
    if (source.value().isEmpty()) {
      return TractTests.of(TractBuilder.from(EmfPackages.classOf(type)));
    }
    TractTests tests = TractTests.of(Path.of(source.value()));
    return general ? tests : tests.typed(type);
  }
}
