package org.tracts.machines.term;

/** Something that a condition reads. */
public record DataVariable(Role role, String name, Sort sort) {
  public enum Role {
    ATTRIBUTE,
    /** What an operation returns. */
    RESULT,
    ARGUMENT,
    /** The value that a test gives to the attribute of this name. */
    SETTING,
    /** What a collaborator answers during one step. */
    ANSWER,
    /** A guard in another language than OCL. */
    CONDITION
  }

  /** Whether the test chooses the value, and not the implementation. */
  public boolean isInput() {
    return role != Role.ATTRIBUTE && role != Role.RESULT;
  }

  public boolean isFaked() {
    return role == Role.ANSWER || role == Role.CONDITION;
  }

  public DataVariable setting() {
    return new DataVariable(Role.SETTING, name, sort);
  }
}
