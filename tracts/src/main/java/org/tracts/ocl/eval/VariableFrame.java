package org.tracts.ocl.eval;

import java.util.Arrays;

/** The variables of one call. They are so few that a search is quicker than a map. */
final class VariableFrame {
  private String[] names = new String[4];
  private Object[] values = new Object[4];
  private int size;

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
    for (int i = size - 1; i >= 0; i--) {
      if (names[i] == name) {
        return i;
      }
    }
    int index = size - 1;
    while (index >= 0 && !names[index].equals(name)) {
      index--;
    }
    return index;
  }
}
