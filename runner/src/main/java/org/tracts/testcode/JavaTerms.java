package org.tracts.testcode;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.eclipse.emf.ecore.EcoreFactory;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.collect.Lists;
import org.tracts.tract.TermValue;
import org.tracts.tract.TestCode;

/** Makes classifying terms of a test's functions. */
public final class JavaTerms {
  private JavaTerms() {}

  /** A function that throws or hangs ends the run, since no model could be given a stratum. */
  public static TestCode.JavaTerm of(
      String name,
      List<TermValue> values,
      Function<Resource, TermValue> valueOn,
      TestModels models,
      TestThread.Limited thread) {
    return new TestCode.JavaTerm(
        name,
        values,
        xmi -> {
          Resource source = models.source(xmi);
          AtomicReference<TermValue> value = new AtomicReference<>();
          Optional<Throwable> thrown;
          try {
            thrown = thread.run(() -> value.set(valueOn.apply(source)));
          } catch (TestThread.Overdue overdue) {
            thrown = Optional.of(overdue);
          }
          if (thrown.isPresent()) {
            throw new IllegalStateException(
                "the term '%s' has no value on this model:%n%s"
                    .formatted(name, new String(xmi, StandardCharsets.UTF_8)),
                thrown.get());
          }
          return value.get();
        });
  }

  /** A value for each constant, in their order. */
  public static List<TermValue> values(Class<? extends Enum<?>> type) {
    EEnum kind = EcoreFactory.eINSTANCE.createEEnum();
    kind.setName(type.getSimpleName());
    for (Enum<?> constant : type.getEnumConstants()) {
      EEnumLiteral literal = EcoreFactory.eINSTANCE.createEEnumLiteral();
      literal.setName(constant.name());
      literal.setValue(constant.ordinal());
      kind.getELiterals().add(literal);
    }
    return Lists.map(kind.getELiterals(), TermValue.Literal::new);
  }
}
