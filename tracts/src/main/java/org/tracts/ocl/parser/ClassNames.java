package org.tracts.ocl.parser;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Settles the uses of classes' names in one expression that Eclipse OCL would get wrong. It takes
 * every such name for the class, though a feature or a variable may have it too, and it knows no
 * static helpers.
 */
final class ClassNames {
  private static final Pattern TAKES_TYPE =
      Pattern.compile(
          "oclIs(Kind|Type)Of|oclAsType|selectBy(Kind|Type)|oclUndefined|null|Set|Bag|Sequence|OrderedSet|Collection");
  private static final Pattern NAVIGATION = Pattern.compile("\\??(\\.|->)");

  private final Namespace namespace;
  private final StaticHelpers statics;
  private final List<Token> tokens;
  private final boolean comparesTypes;
  private final Set<String> variables = new HashSet<>();
  private final Set<String> values = new HashSet<>();

  ClassNames(List<Token> written, Namespace namespace, StaticHelpers statics) {
    this.namespace = namespace;
    this.statics = statics;
    this.tokens = new ArrayList<>(written);
    comparesTypes = IntStream.range(0, tokens.size()).anyMatch(this::givesType);
    for (int i = 0; i < tokens.size(); i++) {
      staticCall(i);
      prefixedLiteral(i);
    }
    for (int i = 0; i < tokens.size(); i++) {
      if (declaresVariable(i)) {
        variables.add(word(i));
      }
      if (startsPath(i) && !isType(i)) {
        values.add(tokens.get(i).name());
      }
    }
    for (int i = tokens.size() - 1; i >= 0; i--) {
      if (startsPath(i) && isType(i) && values.contains(tokens.get(i).name())) {
        qualify(i);
      }
    }
  }

  /** The expression, in which none of the {@link #values} stands alone for a type. */
  List<Token> tokens() {
    return tokens;
  }

  /** The names that stand where a feature or a variable could. */
  Set<String> values() {
    return values;
  }

  private boolean startsPath(int i) {
    return tokens.get(i).isName()
        && !word(i - 1).matches("::|#")
        && !NAVIGATION.matcher(word(i - 1)).matches();
  }

  private boolean isType(int i) {
    boolean navigates = NAVIGATION.matcher(word(i + 1)).matches();
    return word(i + 1).equals("::")
        || word(i - 1).equals(":")
        || navigates && word(i + 2).equals("allInstances")
        || word(i - 1).equals("(") && TAKES_TYPE.matcher(word(i - 2)).matches()
        || !navigates && isComparedWithType(i);
  }

  /**
   * As in {@code oclType() = Book}, either way round, and {@code Set{Book}->includes(oclType())}.
   */
  private boolean isComparedWithType(int i) {
    if (!comparesTypes || variables.contains(word(i))) {
      return false;
    }
    int end = i + 2;
    while (word(i + 1).matches("=|<>")
        && end < tokens.size()
        && (tokens.get(end).isName() || word(end).matches("\\??\\.|[()]|->"))
        && !givesType(end)) {
      end++;
    }
    return word(i - 1).matches("=|<>") && givesType(i - 4)
        || word(i + 1).matches("=|<>") && givesType(end) && !word(end + 3).equals(".")
        || word(i - 1).matches("[{,]") && word(i + 1).matches("[,}]");
  }

  private boolean givesType(int i) {
    return word(i).matches("oclType|eClass");
  }

  private boolean declaresVariable(int i) {
    return word(i + 1).matches("[|:]") && !word(i - 1).equals(":") || word(i - 1).equals("let");
  }

  private void qualify(int i) {
    Token name = tokens.get(i);
    List<Namespace.Named> found = namespace.find(List.of(name.name()));
    // The side of a class that both have matters only to allInstances, which has to say it.
    if (found.size() != 1
        || found.get(0).type().eResource() == null
        || found.get(0).sides().size() > 1 && word(i + 2).equals("allInstances")) {
      return;
    }
    List<String> path = namespace.fullPath(found.get(0));
    if (!path.get(path.size() - 1).equals(name.name())) {
      tokens.set(i, TokenLists.quoted(name, path.get(path.size() - 1)));
    }
    for (int step = path.size() - 2; step >= 0; step--) {
      tokens.addAll(i, List.of(TokenLists.quoted(name, path.get(step)), name.with("::")));
    }
  }

  /** {@code Book::limit} and {@code Book.limit} become a call on the constant receiver. */
  private void staticCall(int i) {
    if (!statics.has(tokens.get(i).name()) || !word(i - 1).matches("::|\\.")) {
      return;
    }
    int start = i - 2;
    while (word(start - 1).equals("::")) {
      start -= 2;
    }
    if (start < 0 || !startsPath(start)) {
      return;
    }
    Token first = tokens.get(start);
    Token name = tokens.get(i);
    List<Namespace.Named> owner = namespace.find(TokenLists.names(tokens.subList(start, i - 1)));
    Optional<String> helper =
        owner.size() == 1 ? statics.find(owner.get(0).type(), name.name()) : Optional.empty();
    if (helper.isPresent()) {
      tokens.subList(start, i + 1).clear();
      Token twin = TokenLists.quoted(name, helper.get());
      tokens.addAll(start, List.of(StaticHelpers.receiver(first), first.with("."), twin));
    }
  }

  /** {@code #trg_open} is the literal {@code open} of one of the target's enumerations. */
  private void prefixedLiteral(int i) {
    if (!word(i - 1).equals("#")
        || i >= tokens.size()
        || !namespace.enumerationsWith(tokens.get(i).name()).isEmpty()) {
      return;
    }
    Token literal = tokens.get(i);
    Namespace.Unprefixed plain = Namespace.Unprefixed.of(literal.name()).orElse(null);
    if (plain == null || !namespace.sides().containsKey(plain.side())) {
      return;
    }
    List<String> owners =
        Namespace.of(plain.side(), namespace.sides().get(plain.side()))
            .enumerationsWith(plain.name());
    if (owners.size() == 1) {
      Token hash = tokens.remove(i - 1);
      tokens.set(i - 1, TokenLists.quoted(literal, plain.name()));
      tokens.addAll(i - 1, TokenLists.of(hash, owners.get(0).replace("::", " :: ") + " ::"));
    }
  }

  private String word(int i) {
    return i >= 0 && i < tokens.size() ? tokens.get(i).text() : "";
  }
}
