package org.tracts.atl.library;

import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tracts.atl.value.AtlValues;
import org.tracts.atl.value.EvaluationFault;
import org.tracts.atl.value.Undefined;

/** Calls a public Java method of a value, as EMFVM does when it knows no operation of that name. */
public final class JavaMethods {
  private static final ClassValue<Map<String, List<Method>>> METHODS =
      new ClassValue<>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> type) {
          // The JVM lists methods in no fixed order.
          return ancestry(type)
              .filter(JavaMethods::isAccessible)
              .flatMap(
                  owner ->
                      Stream.of(owner.getMethods()).sorted(Comparator.comparing(Method::toString)))
              .filter(method -> isAccessible(method.getDeclaringClass()))
              .distinct()
              .collect(Collectors.groupingBy(Method::getName));
        }
      };

  private JavaMethods() {}

  public static Set<String> names(Class<?> type) {
    return Collections.unmodifiableSet(METHODS.get(type).keySet());
  }

  public static Object call(LibraryContext context, Object self, String name, Object[] arguments) {
    for (Method method : METHODS.get(self.getClass()).getOrDefault(name, List.of())) {
      if (accepts(method, arguments)) {
        context.foreseeJava();
        context.models().expose(self);
        if (self instanceof String text) {
          context.foresee(text, name, arguments);
        }
        return invoke(method, self, arguments);
      }
    }
    String given =
        Stream.of(arguments).map(AtlValues::describe).collect(Collectors.joining(" and "));
    String missing = AtlValues.describe(self) + " has no operation '" + name + "'";
    throw new EvaluationFault(arguments.length == 0 ? missing : missing + " that takes " + given);
  }

  private static Object invoke(Method method, Object self, Object[] arguments) {
    try {
      Object result = method.invoke(self, arguments);
      return method.getReturnType() == void.class ? null : Undefined.ifNull(result);
    } catch (InvocationTargetException e) {
      throw EvaluationFault.of(e.getCause());
    } catch (IllegalAccessException e) {
      throw EvaluationFault.of(e);
    }
  }

  private static boolean accepts(Method method, Object[] arguments) {
    Class<?>[] types = method.getParameterTypes();
    return types.length == arguments.length
        && IntStream.range(0, types.length)
            .allMatch(
                i -> MethodType.methodType(types[i]).wrap().returnType().isInstance(arguments[i]));
  }

  private static Stream<Class<?>> ancestry(Class<?> type) {
    Stream<Class<?>> parents =
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()));
    return Stream.concat(Stream.of(type), parents.flatMap(JavaMethods::ancestry)).distinct();
  }

  private static boolean isAccessible(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && type.getModule().isExported(type.getPackageName());
  }
}
