package org.tracts.ocl.parser;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tracts.input.Limit;
import org.tracts.ocl.Dialect;
import org.tracts.ocl.OclNumbers;
import org.tracts.ocl.OclText;
import org.tracts.ocl.Operation;

/**
 * Rewrites the syntax of USE and of Pivot OCL into what the classic parser reads, on tokens that
 * keep their place. What an operation means is not decided here.
 */
final class DialectRewriter {
  private static final Pattern NULLARY =
      Pattern.compile(
          "allInstances|isDefined|isUndefined|oclIs(Undefined|Invalid)|oclContainer|oclContents|size|abs|floor"
              + "|sqrt|round|to(Upper|Lower)(Case)?|to(Integer|Real|String|Boolean)|characters");
  private static final Pattern RESERVED =
      Pattern.compile("context|def|inv|package|endpackage|pre|post|body|init|derive|static");
  private static final Pattern COLLECTION =
      Pattern.compile("Set|Bag|Sequence|OrderedSet|Collection|Tuple");
  private static final Pattern PRIMITIVE =
      Pattern.compile("String|Integer|Real|Boolean|UnlimitedNatural|Ocl[A-Z]\\w*");
  private static final Pattern KEYWORD =
      Pattern.compile(
          "and|or|xor|implies|not|if|then|else|elseif|endif|let|in|true|false|null|invalid|self");
  private static final Pattern ASCII_NAME = Pattern.compile("[\\x20-\\x7e]*|_'.*|\".*");

  private final OclText text;
  private final Namespace namespace;
  private final Set<String> members;
  private final List<Token> tokens;

  private DialectRewriter(
      OclText text, List<Token> tokens, Namespace namespace, Set<String> members) {
    this.text = text;
    this.tokens = new ArrayList<>(tokens);
    this.namespace = namespace;
    this.members = members;
  }

  /** {@code members} are the names of the user's features and operations, which are left alone. */
  static List<Token> toClassic(
      OclText text, List<Token> tokens, Namespace namespace, Set<String> members) {
    if (tokens.size() > Limit.EXPRESSION_TOKENS.max()) {
      throw text.error(tokens.get(0).offset(), Limit.EXPRESSION_TOKENS.exceeded());
    }
    TokenLists.checkBrackets(text, tokens);
    DialectRewriter rewriter = new DialectRewriter(text, tokens, namespace, members);
    for (int i = 0; i < rewriter.tokens.size(); i++) {
      rewriter.symbol(i);
    }
    for (int i = 0; i < rewriter.tokens.size(); i++) {
      rewriter.word(i);
    }
    rewriter.variableNamedSelf();
    rewriter.elseIfs();
    for (int i = 0; i < rewriter.tokens.size(); i++) {
      rewriter.typedLiteral(i);
      rewriter.valueLiteral(i);
    }
    for (int i = 0; i < rewriter.tokens.size(); i++) {
      rewriter.manyIterators(i);
      rewriter.manyInIterate(i);
    }
    rewriter.untypedVariables();
    return rewriter.tokens;
  }

  private void symbol(int i) {
    Token token = tokens.get(i);
    if (token.kind() == Token.Kind.LITERAL && token.text().matches("\\d{19,}+")) {
      longInteger(i);
    } else if (text.dialect() == Dialect.USE && token.is("+") && !endsOperand(i - 1)) {
      tokens.remove(i);
      if (i < tokens.size()) {
        symbol(i);
      }
    } else if (token.is("@") && !is(i + 1, "pre")) {
      throw text.error(token.offset(), "an object cannot be named with @; select it by its values");
    } else if ((token.is("?.") || token.is("?->")) && i + 1 < tokens.size()) {
      tokens.set(i, token.with(token.text().substring(1)));
      tokens.set(i + 1, tokens.get(i + 1).marked(Token.Mark.SAFE));
    } else if (token.is("#") && i + 1 < tokens.size()) {
      String literal = tokens.get(i + 1).name();
      List<String> owners = namespace.enumerationsWith(literal);
      if (owners.size() != 1) {
        throw text.error(
            token.offset(),
            owners.isEmpty()
                ? "no enumeration has the literal '" + literal + "'"
                : "several enumerations have the literal '%s'; write Enumeration::%1$s"
                    .formatted(literal));
      }
      replace(i, i + 1, TokenLists.of(token, owners.get(0).replace("::", " :: ") + " ::"));
    } else if (i + 1 < tokens.size() && tokens.get(i + 1).is("[")) {
      int end = TokenLists.partner(tokens, i + 1);
      if (text.dialect() == Dialect.USE) {
        throw text.error(
            tokens.get(i + 1).offset(),
            "navigation with a qualifier or a role in [ ] is not supported");
      }
      if (tokens.subList(i + 2, end).stream()
          .allMatch(t -> t.text().matches("[?*+|]|\\.\\.|\\d+"))) {
        if (!isTypeEnd(i)) {
          throw text.error(tokens.get(i + 1).offset(), "OCL has no [index]; write ->at(index)");
        }
        multiplicity(i, end);
      }
    }
  }

  private void longInteger(int i) {
    Token token = tokens.get(i);
    if (token.text().length() > OclNumbers.MAX_DIGITS) {
      throw text.error(
          token.offset(), "this integer has more than " + OclNumbers.MAX_DIGITS + " digits");
    }
    if (new BigInteger(token.text()).bitLength() >= Long.SIZE) {
      String largest = String.valueOf(Long.MAX_VALUE);
      tokens.set(
          i, new Token(token.kind(), largest, token.offset(), token.end(), Token.Mark.SUBSTITUTED));
    }
  }

  /** Drops the multiplicity that follows a type. A variable's {@code T[*]} is a collection. */
  private void multiplicity(int last, int end) {
    int start = TokenLists.operandStart(tokens, last + 1);
    Token close = tokens.get(end);
    boolean many =
        is(start - 1, ":") && !is(last, ")") && !tokens.get(end - 1).text().matches("[?1]");
    replace(last + 1, end + 1, many ? TokenLists.of(close, ")") : List.of());
    replace(start, start, many ? TokenLists.of(tokens.get(start), "Collection (") : List.of());
  }

  private boolean isTypeEnd(int i) {
    int start = TokenLists.operandStart(tokens, i + 1);
    return is(start - 1, ":")
        || is(start - 1, "(")
            && start > 1
            && tokens.get(start - 2).text().matches(COLLECTION + "|ocl\\w+(Type|Of)");
  }

  private void word(int i) {
    Token token = tokens.get(i);
    if (token.kind() != Token.Kind.NAME) {
      return;
    }
    String name = token.text();
    boolean builtIn = !members.contains(name);
    if (name.equals("allInstances") && (is(i - 1, "::") || is(i - 1, "->"))) {
      tokens.set(i - 1, token.with("."));
    }
    if (!is(i + 1, "(")
        && (is(i - 1, "->")
            || is(i - 1, ".") && builtIn && NULLARY.matcher(name).matches()
            || text.dialect() == Dialect.USE && builtIn && name.matches("isDefined|isUndefined"))) {
      replace(i + 1, i + 1, TokenLists.of(token, "( )"));
    }
    boolean navigated = is(i - 1, ".") || is(i - 1, "::");
    if (navigated && (KEYWORD.matcher(name).matches() || PRIMITIVE.matcher(name).matches())) {
      quote(i);
    } else if (text.dialect() == Dialect.USE && (name.equals("or") || name.equals("xor"))) {
      // USE binds xor more tightly than or, and the classic parser the other way round.
      tokens.set(i, token.with(name.equals("or") ? "xor" : "or").marked(Token.Mark.SUBSTITUTED));
    } else if (name.equals("with") && endsOperand(i - 1)) {
      throw text.error(
          token.offset(),
          "a second variable after 'with' is not supported; iterate over Sequence{1..n}");
    } else if (name.equals("Map") && (is(i + 1, "{") || is(i + 1, "(")) && builtIn) {
      throw text.error(token.offset(), "Map is not supported; use a Set of tuples");
    } else if (builtIn
        && name.equals("Undefined")
        && !navigated
        && namespace.find(List.of(name)).isEmpty()) {
      tokens.set(i, token.with("null"));
    } else if (builtIn && name.matches("oclUndefined|null") && is(i + 1, "(")) {
      typed(i, "null");
    } else if (builtIn && name.equals("oclEmpty") && is(i + 1, "(") && is(i + 3, "(")) {
      typed(i, tokens.get(i + 2).text() + " { }");
    } else if ((name.equals("div") || name.equals("mod")) && endsOperand(i - 1)) {
      tokens.set(i, token.with("*").marked(Token.Mark.SUBSTITUTED));
    } else if (RESERVED.matcher(name).matches() && !is(i - 1, "@")
        || COLLECTION.matcher(name).matches() && !is(i + 1, "(") && !is(i + 1, "{")
        || !ASCII_NAME.matcher(name).matches()) {
      quote(i);
    }
  }

  private void quote(int i) {
    Token token = tokens.get(i);
    tokens.set(i, TokenLists.quoted(token, token.text()).marked(token.mark()));
  }

  /** {@code f(T)} becomes {@code (let v : T = value in v)}. */
  private void typed(int call, String value) {
    int close = TokenLists.partner(tokens, call + 1);
    replace(close, close + 1, TokenLists.of(tokens.get(close), "= " + value + " in typed_ )"));
    replace(call, call + 2, TokenLists.of(tokens.get(call), "( let typed_ :"));
  }

  /** A literal may declare its type, as in {@code Set(Book){}}, or in USE be {@code Tuple{a:1}}. */
  private void typedLiteral(int i) {
    Token kind = tokens.get(i);
    if (kind.is("Tuple") && is(i + 1, "{") && text.dialect() == Dialect.USE) {
      colonsInTuple(i + 1);
    }
    if (kind.is("Tuple")
        && is(i + 1, "(")
        && is(i - 1, "(")
        && i > 1
        && tokens.get(i - 2).text().matches("ocl\\w+|selectBy\\w+")) {
      // The classic parser takes a tuple type as an argument only inside another type.
      int close = TokenLists.partner(tokens, i + 1);
      replace(close, close, List.of(tokens.get(close)));
      replace(
          i, i, List.of(kind.with("Collection").marked(Token.Mark.SUBSTITUTED), kind.with("(")));
    }
    if (!kind.text().matches("Set|Bag|Sequence|OrderedSet") || !is(i + 1, "(")) {
      return;
    }
    int brace = TokenLists.partner(tokens, i + 1) + 1;
    if (is(brace, "{")) {
      int close = TokenLists.partner(tokens, brace);
      replace(close + 1, close + 1, TokenLists.of(tokens.get(close), "in typed_ )"));
      replace(brace, brace, TokenLists.of(kind, "= " + kind.text()));
      replace(i, i, TokenLists.of(kind, "( let typed_ :"));
    }
  }

  /** {@code T{'text'}} and {@code T{value = 'text'}} become calls of {@link Operation#PARSE}. */
  private void valueLiteral(int i) {
    if (!tokens.get(i).isName()
        || COLLECTION.matcher(tokens.get(i).text()).matches()
        || !is(i + 1, "{")) {
      return;
    }
    int close = TokenLists.partner(tokens, i + 1);
    int value = is(i + 2, "value") && is(i + 3, "=") ? i + 4 : i + 2;
    int start = i;
    while (is(start - 1, "::") && start > 1) {
      start -= 2;
    }
    if (value + 1 != close) {
      throw text.error(tokens.get(start).offset(), "an expression cannot make an object");
    }
    Token first = tokens.get(start);
    List<Token> call = new ArrayList<>(List.of(first.with("("), tokens.get(value)));
    call.addAll(TokenLists.of(first, ". _'{}' ("));
    call.addAll(tokens.subList(start, i + 1));
    call.addAll(TokenLists.of(tokens.get(close), ") )"));
    replace(start, close + 1, call);
  }

  private void colonsInTuple(int brace) {
    for (int at = brace; at == brace || is(at, ","); ) {
      int colon = at + 2;
      int type = colon + 1;
      while (is(type + 1, "::")) {
        type += 2;
      }
      int after = is(type + 1, "(") ? TokenLists.partner(tokens, type + 1) + 1 : type + 1;
      if (is(colon, ":") && !(is(after, "=") && tokens.get(type).text().matches("[A-Z].*"))) {
        tokens.set(colon, tokens.get(colon).with("="));
      }
      do {
        at = at == brace ? at + 1 : after(at);
      } while (!is(at, ",") && !tokens.get(at).closes());
    }
  }

  private boolean endsOperand(int i) {
    return i >= 0
        && (tokens.get(i).isName()
            || tokens.get(i).closes()
            || is(i, "endif")
            || is(i, "pre")
            || tokens.get(i).kind() == Token.Kind.LITERAL);
  }

  /** USE lets an iterator's variable be called {@code self}, which the classic parser does not. */
  private void variableNamedSelf() {
    int[] uses = IntStream.range(0, tokens.size()).filter(i -> is(i, "self")).toArray();
    IntPredicate declares = i -> Stream.of("|", ",", ":", ";").anyMatch(next -> is(i + 1, next));
    if (text.dialect() == Dialect.USE && IntStream.of(uses).anyMatch(declares)) {
      IntStream.of(uses).forEach(this::quote);
    }
  }

  private void elseIfs() {
    Deque<Integer> owed = new ArrayDeque<>();
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (token.is("if")) {
        owed.push(1);
      } else if (token.is("elseif") && !owed.isEmpty()) {
        owed.push(owed.pop() + 1);
        replace(i, ++i, TokenLists.of(token, "else if"));
      } else if (token.is("endif") && !owed.isEmpty()) {
        int count = owed.pop();
        replace(i, i + 1, Collections.nCopies(count, token));
        i += count - 1;
      }
    }
  }

  /** {@code s->forAll(a, b, c | e)} becomes {@code s->forAll(a | s->forAll(b, c | e))}. */
  private void manyIterators(int i) {
    if (!(is(i, "forAll") || is(i, "exists")) || !is(i - 1, "->") || !is(i + 1, "(")) {
      return;
    }
    List<Integer> commas = new ArrayList<>();
    int end = TokenLists.partner(tokens, i + 1);
    for (int at = i + 2; at < end && !is(at, "|") && !is(at, "let"); at = after(at)) {
      if (is(at, ",")) {
        commas.add(at);
      }
    }
    if (commas.size() < 2) {
      return;
    }
    Token call = tokens.get(i);
    String source = "source_" + i + "_";
    replace(end, end, TokenLists.of(call, ") )"));
    int comma = commas.get(0);
    replace(comma, comma + 1, TokenLists.of(call, "| " + source + " -> " + call.text() + " ("));
    nameSource(i, source);
  }

  /**
   * {@code s->iterate(a, b; r : T = v | e)} gets {@code s->iterate(b; r : T = r | e)} as its body.
   */
  private void manyInIterate(int i) {
    if (!is(i, "iterate") || !is(i - 1, "->") || !is(i + 1, "(")) {
      return;
    }
    int end = TokenLists.partner(tokens, i + 1);
    int semicolon = find(";", i + 2, end);
    int comma = find(",", i + 2, semicolon);
    int equals = find("=", semicolon, end);
    int bar = find("|", equals, end);
    if (bar == end || comma == semicolon) {
      return;
    }
    Token call = tokens.get(i);
    String source = "source_" + i + "_";
    List<Token> outer = new ArrayList<>(tokens.subList(semicolon, bar + 1));
    outer.addAll(TokenLists.of(call, source + " -> iterate ("));
    replace(end, end, TokenLists.of(call, ") )"));
    replace(equals + 1, bar, List.of(tokens.get(semicolon + 1)));
    replace(comma, comma + 1, outer);
    nameSource(i, source);
  }

  /** Opens a {@code let} that holds the source of the iterator at this place. */
  private void nameSource(int i, String name) {
    Token call = tokens.get(i);
    int start = TokenLists.operandStart(tokens, i - 1);
    replace(i - 1, i - 1, TokenLists.of(call, "in " + name));
    replace(start, start, TokenLists.of(call, "( let " + name + " ="));
  }

  /** Where the word first stands outside any brackets, or else the end. */
  private int find(String word, int from, int end) {
    int at = from;
    while (at < end && !is(at, word)) {
      at = after(at);
    }
    return at;
  }

  /** The index after a token, and after all that it encloses. */
  private int after(int at) {
    return (tokens.get(at).opens() ? TokenLists.partner(tokens, at) : at) + 1;
  }

  /** Classic OCL wants a type on every {@code let} variable and accumulator. */
  private void untypedVariables() {
    Deque<Token> open = new ArrayDeque<>();
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (token.opens() || token.is("let")) {
        open.push(token);
      } else if (token.closes() || token.is("in")) {
        open.poll();
      }
      boolean declares =
          token.is("let")
              || token.is(";")
              || token.is("(") && is(i - 1, "iterate")
              || token.is(",") && !open.isEmpty() && open.peek().is("let");
      if (declares && is(i + 2, "=")) {
        Token name = tokens.get(i + 1);
        replace(
            i + 2, i + 2, List.of(name.with(":"), name.with("OclAny").marked(Token.Mark.INFERRED)));
      }
    }
  }

  private boolean is(int i, String word) {
    return i >= 0 && i < tokens.size() && tokens.get(i).is(word);
  }

  private void replace(int from, int to, List<Token> replacement) {
    tokens.subList(from, to).clear();
    tokens.addAll(from, replacement);
  }
}
