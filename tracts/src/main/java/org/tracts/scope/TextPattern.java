package org.tracts.scope;

import com.github.curiousoddman.rgxgen.RgxGen;
import com.github.curiousoddman.rgxgen.nodes.Repeat;
import com.github.curiousoddman.rgxgen.visitors.GenerationVisitor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tracts.scope.PlainRegex.Dialect;

/**
 * Makes texts that match a regular expression. RgxGen proposes them, and the dialect's own matcher
 * has the last word. They come from {@link Random}, whose numbers the JDK specifies.
 */
final class TextPattern {
  static final int LONGEST = 10_000;

  /** How many more times than it must a part is repeated, while that gives new texts. */
  private static final int REACH = 6;

  private static final int PATIENCE = 500;
  private static final int AWKWARD = 3;

  private final String regex;
  private final Predicate<String> matcher;
  private final RgxGen plain;
  private final RgxGen awkward;

  /** Throws a {@link RuntimeException} if the dialect or RgxGen cannot read it. */
  TextPattern(String regex, Dialect dialect) {
    this.regex = regex;
    this.matcher = dialect.matcher(regex);
    this.plain = RgxGen.parse(PlainRegex.of(regex, dialect, false));
    this.awkward = RgxGen.parse(PlainRegex.of(regex, dialect, true));
  }

  static Optional<TextPattern> ifReadable(String regex, Dialect dialect) {
    try {
      return Optional.of(new TextPattern(regex, dialect));
    } catch (RuntimeException e) {
      return Optional.empty();
    }
  }

  String regex() {
    return regex;
  }

  boolean matches(String text) {
    try {
      return matcher.test(text);
    } catch (StackOverflowError e) {
      // The JDK's matcher recurses for each repeat of a group.
      return false;
    }
  }

  /** That many different texts, or as many as can be found. A longer list starts with a shorter. */
  List<String> texts(int count, Range length, Predicate<String> wanted) {
    Random random = new Random(0);
    Set<String> seen = new HashSet<>();
    List<String> found = new ArrayList<>();
    for (int misses = 0; found.size() < count && misses < PATIENCE + 5 * found.size(); ) {
      // After a miss it tries longer and shorter texts in turn, and then other characters.
      int reach = misses % 2 == 1 ? 1 + misses % 3 : Math.max(REACH, 2 * length.min()) + misses;
      Optional<String> text =
          generate(
                  misses > PATIENCE / 2 ? awkward : plain,
                  random,
                  length,
                  length.max() > LONGEST
                      ? LONGEST
                      : length.max()
                          - random.nextInt(Math.max(0, length.max() - length.min() * 3 / 4) + 1),
                  spare -> random.nextInt(Math.min(spare, Math.min(reach, length.max())) + 1))
              .filter(seen::add)
              .filter(this::matches)
              .filter(wanted);
      text.ifPresent(found::add);
      misses = text.isPresent() ? 0 : misses + 1;
    }
    return found;
  }

  /** The shortest text that it finds, the longest if there is a limit, and a few awkward ones. */
  List<String> edges(Range length, Predicate<String> wanted) {
    Random random = new Random(1);
    Predicate<String> fits = text -> matches(text) && wanted.test(text);
    Stream<Optional<String>> shortest =
        near(length.min(), 0).mapToObj(n -> repeating(n, random, length));
    Stream<Optional<String>> longest =
        length.max() <= LONGEST
            ? near(length.max(), length.max()).mapToObj(n -> repeating(n, random, length))
            : Stream.of(
                generate(
                    plain, random, length, length.max(), spare -> spare > LONGEST ? 0 : spare));
    Stream<Optional<String>> others =
        Stream.generate(
                () ->
                    generate(
                        awkward,
                        random,
                        length,
                        length.max(),
                        n -> random.nextInt(Math.min(n, REACH) + 1)))
            .limit(PATIENCE / 10);
    return Stream.of(
            shortest.flatMap(Optional::stream).filter(fits).limit(1),
            longest.flatMap(Optional::stream).filter(fits).limit(1),
            others.flatMap(Optional::stream).filter(fits).limit(AWKWARD))
        .flatMap(group -> group)
        .distinct()
        .toList();
  }

  /** Numbers of repeats that may give this length, from the given end. */
  private static IntStream near(int length, int from) {
    return IntStream.rangeClosed(0, Math.min(length, PATIENCE))
        .map(i -> from == 0 ? Math.max(0, length - PATIENCE) + i : from - i);
  }

  private Optional<String> repeating(int times, Random random, Range length) {
    return generate(plain, random, length, length.max(), spare -> Math.min(spare, times));
  }

  private static Optional<String> generate(
      RgxGen generator, Random random, Range length, int aim, IntUnaryOperator repeats) {
    Writer writer = new Writer(random, Math.min(length.max(), LONGEST), aim, repeats);
    generator.visit(writer);
    return Optional.of(writer.getString())
        .filter(text -> text.length() >= length.min() && !writer.isOver());
  }

  /** RgxGen's own would repeat a part up to 100 times, and nested parts without any limit. */
  private static final class Writer extends GenerationVisitor {
    private final int longest;
    private final int aim;
    private final IntUnaryOperator repeats;
    private int steps;

    /**
     * {@code repeats} is told how many more than the fewest are allowed, and chooses. From a length
     * of {@code aim} on, nothing is repeated more than it must.
     */
    Writer(Random random, int longest, int aim, IntUnaryOperator repeats) {
      super(random, new HashMap<>(), null);
      this.longest = longest;
      this.aim = aim;
      this.repeats = repeats;
    }

    boolean isOver() {
      return aStringBuilder.length() > longest || steps > 2 * LONGEST;
    }

    @Override
    public void visit(Repeat node) {
      int spare = node.getMax() < 0 ? Range.UNBOUNDED : node.getMax() - node.getMin();
      long times = (long) node.getMin() + repeats.applyAsInt(spare);
      for (long i = 0; i < times && !isOver(); i++, steps++) {
        if (i >= node.getMin() && aStringBuilder.length() >= aim) {
          return;
        }
        node.getNode().visit(this);
      }
    }
  }
}
