package org.tracts.suite;

import com.fasterxml.jackson.databind.util.StdConverter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads a suite of release 1, which says only in its notes that its weights were counted. */
final class CorpusMigration extends StdConverter<Suite, Suite> {
  @Override
  public Suite convert(Suite read) {
    return read.corpus().isPresent() || notes(read, "The weights are counted from ").isEmpty()
        ? read
        : read.with(new Suite.CorpusWeights(notes(read, "Corpus file ")));
  }

  /** A damaged file may hold null anywhere, and is turned down later. */
  private static List<String> notes(Suite read, String start) {
    return Stream.ofNullable(read.notes())
        .flatMap(List::stream)
        .filter(Objects::nonNull)
        .filter(note -> note.startsWith(start))
        .toList();
  }
}
