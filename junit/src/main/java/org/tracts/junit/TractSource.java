package org.tracts.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.params.provider.ArgumentsSource;

/**
 * Gives a parameterized test one valid model after another. Its first parameter is the generated
 * class of the models' root, or an {@code EObject} or a {@code Resource}. Each invocation is named
 * by its stratum. A failing model is not shrunk; {@link TractTests#stream} does that.
 *
 * <pre>
 * &#64;ParameterizedTest
 * &#64;TractSource
 * void everyMemberBecomesAPerson(Town town) { ... }
 * </pre>
 */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@ArgumentsSource(TractArguments.class)
public @interface TractSource {
  /** The path of a tract file. Without one, the parameter's generated class gives the metamodel. */
  String value() default "";

  /** How many models to draw. Each stratum's share is rounded up. */
  int size() default 100;

  /** One seed gives one series of models. */
  long seed() default 0;
}
