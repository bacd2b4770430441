package org.tracts.tract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.input.BadInputException;

/** Damages good files at random. Each must then be read, or refused with its place. */
class FuzzTest {
  private static final int ROUNDS = Integer.getInteger("rounds", 200);
  private static final Pattern WORD = Pattern.compile("\\w+|\\s+|->|::|\\.\\.|.");
  private static final List<String> EXTRA =
      List.of(
          "(",
          ")",
          "{",
          "}",
          "[",
          "]",
          "'",
          "\"",
          ",",
          ":",
          "|",
          "#",
          "?.",
          "*",
          "&a ",
          "*a",
          "null",
          "\n",
          "\t",
          "-",
          "99999999999999999999",
          "é",
          "\0",
          "let",
          "def",
          "context",
          "endif",
          "!!");

  private static final String OCL =
      """
      import 'x' package library
      context b : Book inv named('no ' + b.name): let n = name.size in n > 0 and genre <> #poem
      def: later(step : Integer) : Set(Book) = sequel?.later(step - 1)->including(self)
      context Book::thickness : Integer derive: if pages > 1 then pages div 2 elseif true then 1 else 0 endif
      context Library inv: books->forAll(a, b, c | a.writer.isDefined implies Book.allInstances->iterate(x; s = 0 | s + x.pages) > 1)
      endpackage
      """;

  private static final String YAML =
      """
      target: {metamodel: library.emf, ignore: [Book.name]}
      scope:
        objects: {Named: 1..4, Library: 1}
        total: 2..9
        roots: {Library: 1}
        values:
          Book.name: &names [a, "b c"]
          Writer.name: *names
          Book.pages: 1..9
          Book.genre: {novel: 0.2, poem: 3}
        links: {Book.tags: 0..2}
        acyclic: [Book.sequel]
      terms:
        many: {ocl: Book.allInstances()->size(), bins: [0, 1..], probabilities: {0: 0.5}}
        thin: Book.allInstances()->exists(pages < 2)
      """;

  @Test
  void ocl(@TempDir Path folder) {
    fuzz(OCL, new Books(folder)::withRules);
  }

  @Test
  void tractFile(@TempDir Path folder) {
    fuzz(YAML, new Books(folder)::with);
  }

  private static void fuzz(String good, Consumer<String> read) {
    read.accept(good);
    SplittableRandom random = new SplittableRandom(1);
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
      List<String> words =
          new ArrayList<>(WORD.matcher(good).results().map(word -> word.group()).toList());
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(words.size());
        String other =
            random.nextBoolean()
                ? words.get(random.nextInt(words.size()))
                : EXTRA.get(random.nextInt(EXTRA.size()));
        words.set(at, List.of("", other, other + " " + words.get(at)).get(random.nextInt(3)));
      }
      String text =
          String.join(
              "",
              words.subList(
                  0, random.nextInt(10) == 0 ? random.nextInt(words.size()) : words.size()));
      Throwable thrown = catchThrowable(() -> read.accept(text));
      if (thrown != null) {
        assertThat(thrown)
            .as(text)
            .isInstanceOf(BadInputException.class)
            .hasMessageMatching("(?s).*\\.(ocl|yaml):\\d+.*")
            .hasMessageNotContaining("Exception");
        refused++;
      }
    }
    assertThat(refused).isBetween(ROUNDS / 2, ROUNDS - 1);
  }
}
