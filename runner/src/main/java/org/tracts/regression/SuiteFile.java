package org.tracts.regression;

import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.store.JsonFile;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;

/** Reads a {@code suite.json}, without its tract and its models. */
public final class SuiteFile {
  /** The remedy that ends an error. */
  public static final String REDRAW = "draw it again with 'tracts sample'";

  private SuiteFile() {}

  /** Its content, in which no value is missing. */
  public static Suite read(Path file) {
    Suite suite = JsonFile.read(file, Suite.class, Suite.FORMAT);
    boolean whole =
        Stream.of(suite.method(), suite.scope(), suite.inputsHash(), suite.notes(), suite.strata())
                .allMatch(Objects::nonNull)
            && !suite.notes().contains(null)
            && suite.corpus().stream()
                .flatMap(corpus -> corpus.fileNotes().stream())
                .allMatch(Objects::nonNull)
            && suite.strata().stream().allMatch(SuiteFile::isWhole);
    if (!whole) {
      throw damaged(file, "a value in it is null");
    }
    if (!(suite.confidence() > 0 && suite.confidence() < 1)) {
      throw damaged(file, "its confidence is not between 0 and 1");
    }
    return suite;
  }

  public static BadInputException damaged(Path file, String how) {
    return new BadInputException(
        Position.of(file), "this file is damaged: " + how + "; restore it, or " + REDRAW);
  }

  private static boolean isWhole(Stratum stratum) {
    return stratum != null
        && Stream.of(
                stratum.id(),
                stratum.terms(),
                stratum.draws(),
                stratum.status(),
                stratum.conflict(),
                stratum.fairness())
            .allMatch(Objects::nonNull)
        && !stratum.draws().contains(null);
  }
}
