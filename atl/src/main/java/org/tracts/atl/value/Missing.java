package org.tracts.atl.value;

/**
 * Java's null, which EMFVM gives for a module attribute, tuple part or argument that is not there.
 * It can be passed around and compared with, and fails once it is a receiver or is bound.
 */
public record Missing(String reason) {

  /** Returns any other value. */
  public static Object refuse(Object value) {
    if (value instanceof Missing missing) {
      throw new EvaluationFault(missing.reason());
    }
    return value;
  }

  @Override
  public String toString() {
    return "null";
  }
}
