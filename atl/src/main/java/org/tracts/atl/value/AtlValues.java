package org.tracts.atl.value;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EObject;

/** Checks and conversions of values. */
public final class AtlValues {
  private AtlValues() {}

  public static boolean bool(Object value) {
    return as(Boolean.class, "a Boolean", value);
  }

  public static int integer(Object value) {
    return as(Integer.class, "an Integer", value);
  }

  public static Number number(Object value) {
    return as(Number.class, "a number", value);
  }

  public static String string(Object value) {
    return as(String.class, "a String", value);
  }

  public static Collection<?> collection(Object value) {
    return as(Collection.class, "a collection", value);
  }

  public static Map<?, ?> map(Object value) {
    return as(Map.class, "a Map", value);
  }

  public static EObject object(Object value) {
    return as(EObject.class, "a model object", value);
  }

  public static <T> T as(Class<T> type, String expected, Object value) {
    if (!type.isInstance(Missing.refuse(value))) {
      throw new EvaluationFault("expected " + expected + " but found " + describe(value));
    }
    return type.cast(value);
  }

  /** Names a value's type for an error message, which then reads the same on every model. */
  public static String describe(Object value) {
    if (value instanceof EObject object) {
      return "an object of class " + object.eClass().getName();
    } else if (value instanceof VmObject) {
      return value.toString();
    } else if (value instanceof Missing missing) {
      return "no value (" + missing.reason() + ")";
    }
    BuiltinType kind = BuiltinType.of(value);
    return switch (kind) {
      case UNDEFINED, MODULE -> value.toString();
      case ANY -> "a Java " + value.getClass().getSimpleName();
      case INTEGER, ENUM, ORDERED_SET, TYPE -> "an " + kind;

      default -> "a " + kind;
    };
  }

  /** The element at a position that counts from 1. */
  public static Object at(List<?> sequence, int position) {
    if (position < 1 || position > sequence.size()) {
      throw new EvaluationFault(
          "there is no element " + position + " in a Sequence of " + sequence.size());
    }
    return Undefined.ifNull(sequence.get(position - 1));
  }

  /** Adds to {@code into} what is not a collection, at any depth of {@code values}. */
  public static <C extends Collection<Object>> C flatten(Collection<?> values, C into) {
    for (Object value : values) {
      if (value instanceof Collection<?> inner) {
        flatten(inner, into);
      } else {
        into.add(value);
      }
    }
    return into;
  }
}
