package org.tracts.ocl.eval;

import java.util.Arrays;

/**
 * The variables of the innermost call, above those of the calls that wait for it. They are so few
 * that a search is quicker than a map.
 */
final class VariableFrame {
  private String[] names = new String[8];
  private Object[] values = new Object[8];
  private int base;
  private int size;

  /** Begins a call, which has no variable yet. The result is for {@link #close}. */
  int open() {
    int outer = base;
    base = size;
    return outer;
  }

  /** Ends the innermost call. */
  void close(int outer) {
    size = base;
    base = outer;
  }

  /** Null if the variable is not bound. */
  Object get(String name) {
    int index = indexOf(name);
    return index < 0 ? null : values[index];
  }

  void set(String name, Object value) {
    int index = indexOf(name);
    if (index < 0) {
      if (size == names.length) {
        names = Arrays.copyOf(names, 2 * size);
        values = Arrays.copyOf(values, 2 * size);
      }
      index = size++;
      names[index] = name;
    }
    values[index] = value;
  }

  private int indexOf(String name) {
    // A variable and its uses mostly have the very same string.
    for (int i = size - 1; i >= base; i--) {
      if (names[i] == name) {
        return i;
      }
    }
    for (int i = size - 1; i >= base; i--) {
      if (names[i].hashCode() == name.hashCode() && names[i].equals(name)) {
        return i;
      }
    }
    return -1;
  }
}
