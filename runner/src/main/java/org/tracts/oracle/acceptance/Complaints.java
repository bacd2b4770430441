package org.tracts.oracle.acceptance;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.tracts.model.Features;
import org.tracts.model.Model;

/** Tells a tool's complaints apart by what stays the same from one model to the next. */
final class Complaints {
  private static final int MAX_WORDS = 8;
  private static final int MAX_LINE = 500;
  private static final String NAME = "_";

  /** A quoted line of the input is indented, and may hold any word. */
  private static final Pattern ERROR = Pattern.compile("(?i)^(?!\\s).*(error|exception)");

  private static final Pattern PLACE =
      Pattern.compile("^\\S+?(:\\d+)+:?|^\\S+\\(\\d+(,\\d+)?\\):|(?i:(near |at |on )?line \\d+)");
  private static final Pattern QUOTED =
      Pattern.compile("(?<!\\w)(\"[^\"]*\"|['`\u2018][^'`\u2019]*['`\u2019])|\\([^()]*\\)");
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z][a-z-]{2,}|\\w+(Error|Exception)");
  private static final Set<String> SHORT_WORDS =
      Set.of("an", "as", "at", "be", "by", "in", "is", "no", "of", "on", "or", "to");

  private Complaints() {}

  /** The first error without its place, and with {@code _} for names and numbers. */
  static Optional<String> kind(String output, Model source) {
    List<String> lines =
        output
            .lines()
            .map(line -> StringUtils.left(line, MAX_LINE))
            .filter(StringUtils::isNotBlank)
            .toList();
    return lines.stream()
        .filter(line -> ERROR.matcher(withoutPlace(line)).find())
        .findFirst()
        .or(() -> lines.stream().findFirst())
        .map(line -> words(withoutPlace(line), names(source)))
        .filter(kind -> !kind.isEmpty());
  }

  private static String withoutPlace(String line) {
    String rest = PLACE.matcher(line).replaceAll("");
    return Character.isWhitespace(line.charAt(0)) ? rest : rest.strip();
  }

  private static String words(String line, Set<String> names) {
    String text = line.strip().replaceFirst("(?i)^(fatal )?error\\S*\\s", "");
    List<String> words = new ArrayList<>();
    for (String token : QUOTED.matcher(text).replaceAll(" _ ").strip().split("\\s+")) {
      String word = StringUtils.strip(token, ":;,.!?");
      String kept = isOwnWord(word, names) ? word : NAME;
      boolean repeats = !words.isEmpty() && words.get(words.size() - 1).equals(NAME);
      if (!word.isEmpty() && !(kept.equals(NAME) && repeats)) {
        words.add(kept);
      }
    }
    // What leads a longer complaint is mostly the name of its file.
    int from = words.size() > 2 && words.get(0).equals(NAME) ? 1 : 0;
    String start = words.stream().skip(from).limit(MAX_WORDS).collect(Collectors.joining(" "));
    return start.replaceFirst("(^| )_$", "");
  }

  /** Whether it seems to be the tool's, and not made from a name in the source. */
  private static boolean isOwnWord(String word, Set<String> names) {
    String lower = word.toLowerCase(Locale.ROOT);
    return SHORT_WORDS.contains(word)
        || PLAIN.matcher(word).matches() && names.stream().noneMatch(name -> isOf(lower, name));
  }

  /** A name gets a plural, and two are joined. A short one is a part of many words by chance. */
  private static boolean isOf(String word, String name) {
    return word.equals(name)
        || word.equals(name + "s")
        || name.length() > 3 && (word.startsWith(name) || word.endsWith(name));
  }

  private static Set<String> names(Model source) {
    return source.objects().stream()
        .flatMap(
            object ->
                Features.stored(object.eClass()).stream()
                    .flatMap(feature -> Features.values(object, feature).stream()))
        .filter(String.class::isInstance)
        .flatMap(text -> Stream.of(((String) text).toLowerCase(Locale.ROOT).split("\\P{L}+")))
        .collect(Collectors.toSet());
  }
}
