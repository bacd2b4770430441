package org.tracts.scope;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.eclipse.emf.ecore.xml.type.XMLTypePackage;
import org.tracts.model.Facets;
import org.tracts.scope.PlainRegex.Dialect;

/**
 * Texts for the values of a data type, whatever the OCL says.
 *
 * @param fresh different and unremarkable ones, as many as were asked for or as can be found
 * @param common up to two, to be drawn often
 * @param edges those at its limits, and awkward ones
 */
record DataTypeSamples(List<String> fresh, List<String> common, List<String> edges) {
  private static final int RADIX = 36;

  /** Only texts that the type accepts, and none in two groups. */
  static DataTypeSamples of(Literals type, int count) {
    Facets facets = type.facets();
    List<String> all = allOf(facets);
    if (!all.isEmpty()) {
      return new DataTypeSamples(all.stream().filter(type::accepts).toList(), List.of(), List.of());
    }
    DataTypeSamples usual = usual(facets, count).only(type::accepts);
    List<TextPattern> patterns =
        facets.patterns().stream()
            .flatMap(regex -> TextPattern.ifReadable(regex, Dialect.SCHEMA).stream())
            .toList();
    if (!facets.hasOwnPatterns() && usual.fresh().size() >= count || patterns.isEmpty()) {
      return usual.trimmed(count);
    }
    DataTypeSamples matching =
        merged(patterns.stream().map(each -> matching(each, type, count)).toList());
    return new DataTypeSamples(
            concat(matching.fresh(), usual.fresh()),
            usual.common(),
            concat(usual.edges(), matching.edges()))
        .trimmed(count);
  }

  /** Those that match a pattern and are of the type. */
  static DataTypeSamples matching(TextPattern pattern, Literals type, int count) {
    Facets facets = type.facets();
    Range length =
        Literals.javaClass(facets.root()) == String.class
            ? new Range(facets.minLength(), facets.maxLength())
            : Range.ANY;
    // What is written must match too, and 007 is written as 7.
    Predicate<String> wanted =
        text -> type.parse(text).filter(value -> pattern.matches(Literals.text(value))).isPresent();
    List<String> edges = pattern.edges(length, wanted);
    return new DataTypeSamples(
        pattern.texts(count + 2 + edges.size(), length, wanted), List.of(), edges);
  }

  /** Every value of a type that lists them; else none. */
  static List<String> allOf(Facets facets) {
    Class<?> javaClass = Literals.javaClass(facets.root());
    if (!facets.enumeration().isEmpty()) {
      return facets.enumeration();
    } else if (facets.root() instanceof EEnum kind) {
      return kind.getELiterals().stream()
          .map(kind == facets.type() ? EEnumLiteral::getName : EEnumLiteral::getLiteral)
          .toList();
    } else if (javaClass.isEnum()) {
      return Stream.of(javaClass.getEnumConstants()).map(each -> ((Enum<?>) each).name()).toList();
    }
    return javaClass == Boolean.class ? List.of("false", "true") : List.of();
  }

  private static DataTypeSamples usual(Facets facets, int count) {
    if (facets.item().isPresent()) {
      return lists(facets, count);
    } else if (!facets.members().isEmpty()) {
      return merged(facets.members().stream().map(each -> of(new Literals(each), count)).toList());
    } else if (Literals.isNumeric(facets.root())) {
      return NumberSamples.of(facets, count);
    } else if (Literals.javaClass(facets.root()) == byte[].class) {
      return bytes(facets, count);
    }
    return JavaSamples.of(Literals.javaClass(facets.type()), count)
        .or(() -> Calendars.samples(facets, count))
        .or(() -> JavaSamples.of(Literals.javaClass(facets.root()), count))
        .orElseGet(() -> strings(facets, count));
  }

  private static DataTypeSamples strings(Facets facets, int count) {
    int least = Math.min(facets.minLength(), TextPattern.LONGEST);
    String stem = facets.root() == XMLTypePackage.Literals.ANY_URI ? JavaSamples.SITE + "v" : "v";
    boolean roomy = (stem + count).length() <= facets.maxLength();
    return new DataTypeSamples(
        numbered(
            count,
            i ->
                StringUtils.leftPad(
                    roomy ? stem + i : Integer.toString(i - 1, RADIX), least, roomy ? 'v' : '0')),
        List.of("a", "B"),
        concat(
            List.of("", "Zoë 日本", "<a href=\"b\">&'"),
            ends(facets).mapToObj("x"::repeat).toList()));
  }

  private static DataTypeSamples bytes(Facets facets, int count) {
    Function<byte[], String> text =
        facets.root() == XMLTypePackage.Literals.BASE64_BINARY
            ? Base64.getEncoder()::encodeToString
            : HexFormat.of().withUpperCase()::formatHex;
    int length = Math.min(Math.max(facets.minLength(), 3), longest(facets));
    IntFunction<String> counting =
        i -> {
          byte[] bytes = new byte[length];
          for (int place = 0; place < Math.min(length, Integer.BYTES); place++) {
            bytes[length - 1 - place] = BigInteger.valueOf(i).shiftRight(8 * place).byteValue();
          }
          return text.apply(bytes);
        };
    return new DataTypeSamples(
        numbered(count + 2, counting),
        List.of(),
        IntStream.concat(IntStream.of(0, 1), ends(facets))
            .mapToObj(n -> text.apply(HexFormat.of().parseHex("FF".repeat(n))))
            .toList());
  }

  private static DataTypeSamples lists(Facets facets, int count) {
    DataTypeSamples items = of(new Literals(facets.item().orElseThrow()), count + 2);
    List<String> words =
        Stream.of(items.common(), items.fresh(), items.edges())
            .flatMap(List::stream)
            .filter(word -> word.matches("\\S+"))
            .toList();
    if (words.isEmpty()) {
      return new DataTypeSamples(List.of(), List.of(), List.of(""));
    }
    int least = Math.min(Math.max(1, facets.minLength()), longest(facets));
    int lengths = Math.min(3, longest(facets) - least + 1);
    return new DataTypeSamples(
        numbered(count + 2, i -> joined(words, (i - 1) / lengths, least + (i - 1) % lengths)),
        List.of(),
        concat(
            ends(facets).mapToObj(n -> joined(words, 0, n)).toList(),
            items.edges().stream()
                .filter(words::contains)
                .map(word -> joined(words, words.indexOf(word), least))
                .toList()));
  }

  private static String joined(List<String> words, int from, int count) {
    return IntStream.range(from, from + count)
        .mapToObj(i -> words.get(i % words.size()))
        .collect(Collectors.joining(" "));
  }

  private static int longest(Facets facets) {
    return Math.min(facets.maxLength(), TextPattern.LONGEST);
  }

  private static IntStream ends(Facets facets) {
    return IntStream.of(facets.minLength(), facets.maxLength())
        .filter(length -> length <= TextPattern.LONGEST);
  }

  /** The fresh ones of each in turn. */
  private static DataTypeSamples merged(List<DataTypeSamples> parts) {
    List<String> fresh = new ArrayList<>();
    int most = parts.stream().mapToInt(part -> part.fresh().size()).max().orElse(0);
    for (int i = 0; i < most; i++) {
      for (DataTypeSamples part : parts) {
        if (i < part.fresh().size()) {
          fresh.add(part.fresh().get(i));
        }
      }
    }
    return new DataTypeSamples(
        fresh,
        List.of(),
        parts.stream().flatMap(part -> concat(part.common(), part.edges()).stream()).toList());
  }

  static List<String> numbered(int count, IntFunction<String> text) {
    return IntStream.rangeClosed(1, count).mapToObj(text).toList();
  }

  static List<String> concat(List<String> one, List<String> other) {
    return Stream.concat(one.stream(), other.stream()).distinct().toList();
  }

  private DataTypeSamples only(Predicate<String> wanted) {
    return new DataTypeSamples(
        fresh.stream().distinct().filter(wanted).toList(),
        common.stream().filter(wanted).toList(),
        edges.stream().distinct().filter(wanted).toList());
  }

  /** Where the type has no common values of its own, its first fresh ones stand in. */
  DataTypeSamples trimmed(int count) {
    List<String> rest =
        fresh.stream().distinct().filter(t -> !common.contains(t) && !edges.contains(t)).toList();
    int taken = common.isEmpty() && rest.size() > 2 ? 2 : 0;
    return new DataTypeSamples(
        rest.subList(taken, Math.min(rest.size(), taken + count)),
        concat(common, rest.subList(0, taken)),
        edges);
  }
}
