package org.tracts.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EObject;
import org.tracts.input.Position;

/** Where the elements of a file stand. Few are ever asked for, so the index waits for the first. */
final class ElementPositions {
  private record Entry(EObject element, int line, int column) {}

  private final Path file;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<EObject, Position> index = new IdentityHashMap<>(0);

  ElementPositions(Path file) {
    this.file = file;
  }

  void add(EObject element, int line, int column) {
    entries.add(new Entry(element, line, column));
  }

  void addAll(ElementPositions other) {
    indexed().putAll(other.indexed());
  }

  /** The file alone, for an object that is none of its elements. */
  Position get(EObject element) {
    return indexed().getOrDefault(element, Position.of(file));
  }

  /** Threads share the files of a metamodel. */
  private synchronized Map<EObject, Position> indexed() {
    for (Entry entry : entries) {
      index.put(entry.element(), new Position(file, entry.line(), entry.column()));
    }
    entries.clear();
    return index;
  }
}
