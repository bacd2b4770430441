package org.tracts.atl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tracts.atl.diagnostic.Diagnostic;
import org.tracts.atl.diagnostic.InvalidAtlException;
import org.tracts.atl.syntax.AtlParser;

/** Damages the modules of the semantics tests, and accepts only the two documented exceptions. */
class FuzzTest {
  private static final Pattern TOKEN = Pattern.compile("--.*\n|'[^']*'|\\w+|<-|->|\\S");
  private static final int ROUNDS = Integer.getInteger("rounds", 1_500);

  @Test
  void damagedModulesAreRefusedCleanlyOrRun() throws IOException {
    List<List<String>> seeds =
        Stream.concat(
                ModuleCase.all().stream().map(ModuleCase::text),
                ExpressionsTest.cases().stream()
                    .map(line -> ExpressionsTest.module(line.split(" => ")[0])))
            .map(
                text ->
                    TOKEN
                        .matcher(Fixtures.withHeader(text))
                        .results()
                        .map(match -> match.group())
                        .toList())
            .toList();
    Random random = new Random(1);
    Set<String> outcomes = new HashSet<>();
    for (int round = 0; round < ROUNDS; round++) {
      String text = damage(pick(seeds, random), pick(seeds, random), random);
      assertThatCode(() -> outcomes.add(outcome(text))).as(text).doesNotThrowAnyException();
    }
    assertThat(outcomes).containsExactlyInAnyOrder("refused", "failed", "ran");
  }

  private static String damage(List<String> seed, List<String> donor, Random random) {
    List<String> tokens = new ArrayList<>(seed);
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      int at = random.nextInt(tokens.size());
      switch (random.nextInt(8)) {
        case 0 -> tokens.set(at, "");
        case 1 -> tokens.add(at, pick(donor, random));
        case 2 -> tokens.set(at, Character.toString(random.nextInt(0x100)));
        case 3 ->
            tokens.addAll(
                donor.subList(
                    donor.indexOf("from") + 5 < donor.size() ? donor.indexOf("from") + 5 : 0,
                    donor.size()));
        // A name for a name mostly keeps the syntax, and so reaches the compiler.
        default -> tokens.set(indexOfWord(tokens, random), tokens.get(indexOfWord(tokens, random)));
      }
    }
    return String.join(" ", tokens);
  }

  private static int indexOfWord(List<String> tokens, Random random) {
    return pick(
        IntStream.range(0, tokens.size())
            .filter(i -> tokens.get(i).matches("\\w+"))
            .boxed()
            .toList(),
        random);
  }

  private static <T> T pick(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }

  private static String outcome(String text) {
    try {
      Fixtures.run(
          AtlProgram.compile(AtlParser.parse("m.atl", text), List.of(), Fixtures.METAMODELS),
          Fixtures.TRACING);
      return "ran";
    } catch (InvalidAtlException e) {
      assertThat(e.diagnostics())
          .anyMatch(Diagnostic::isError)
          .allMatch(d -> d.span().column() >= 1 && d.span().end() <= text.length());
      return "refused";
    } catch (AtlRunException e) {
      assertThat(e.callStack()).isNotEmpty();
      assertThat(e.getMessage()).doesNotContain("NullPointerException");
      return "failed";
    }
  }
}
