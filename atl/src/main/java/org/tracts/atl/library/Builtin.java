package org.tracts.atl.library;

/** An operation of the standard library. */
public record Builtin(int arity, Body body) {

  /** The code of an operation, given the right number of arguments. Null stands for no value. */
  public interface Body {
    Object apply(LibraryContext context, Object self, Object[] arguments);
  }
}
