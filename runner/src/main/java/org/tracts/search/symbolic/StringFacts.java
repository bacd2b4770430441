package org.tracts.search.symbolic;

import java.util.function.UnaryOperator;
import org.tracts.search.symbolic.Symbol.Op;

/**
 * What holds of a string's length and of positions in it, whatever the model. Where ATL would fail,
 * each fact is true of the empty string, which may stand for the missing value.
 */
final class StringFacts {
  private static final Symbol NOWHERE = Symbol.constant(-1);
  private static final Symbol ZERO = Symbol.constant(0);
  private static final Symbol ONE = Symbol.constant(1);

  private StringFacts() {}

  /** A condition that is true of the call's result in every run. */
  static Symbol about(Symbol call) {
    if (call.data.equals("size")) {
      return ofSize(call, call.operand(0));
    }
    return call.data.equals("indexOf")
            && call.operand(1).isConstant()
            && call.operand(1).data instanceof String part
            && !part.isEmpty()
        ? ofIndex(call, call.operand(0), part)
        : Symbol.TRUE;
  }

  private static Symbol ofSize(Symbol size, Symbol text) {
    Symbol fact = Symbol.TRUE;
    if (text.op == Op.IF) {
      fact = eitherWay(size, text, StringFacts::size);
    } else if (isCall(text, "substring")) {
      Symbol length = text.operand(1).equals(ONE) ? text.operand(2) : span(text);
      fact = Logic.implies(succeeds(text), Logic.equal(size, length));
    }
    return Logic.and(Logic.compare(">=", size, ZERO), fact);
  }

  private static Symbol ofIndex(Symbol index, Symbol text, String part) {
    Symbol fact = Symbol.TRUE;
    if (text.op == Op.IF) {
      fact = eitherWay(index, text, branch -> index(branch, part));
    } else if (isCall(text, "substring") && text.operand(1).equals(ONE)) {
      Symbol inWhole = index(text.operand(0), part);
      Symbol inStart =
          Logic.choose(fits(inWhole, part.length(), text.operand(2)), inWhole, NOWHERE);
      fact = Logic.implies(succeeds(text), Logic.equal(index, inStart));
    } else if (isCall(text, "toString") && part.matches("[.E]")) {
      fact = Logic.implies(Logic.defined(text.operand(0)), ofReal(text));
    }
    return Logic.and(
        Logic.or(Logic.equal(index, NOWHERE), fits(index, part.length(), size(text))), fact);
  }

  /** A real prints as a word, or with digits on both sides of a point and perhaps an exponent. */
  private static Symbol ofReal(Symbol printed) {
    Symbol point = index(printed, ".");
    Symbol exponent = index(printed, "E");
    Symbol plain = Logic.equal(exponent, NOWHERE);
    return Logic.or(
        Logic.and(Logic.equal(point, NOWHERE), plain),
        Logic.and(
            Logic.compare(">", point, ZERO),
            fits(point, 2, Logic.choose(plain, size(printed), exponent))));
  }

  /** Whether so many characters from an index, counted from 0, lie within a length. */
  private static Symbol fits(Symbol index, int characters, Symbol length) {
    Symbol last = plus(index, Symbol.constant(characters - 1));
    return Logic.and(
        Logic.and(Logic.compare(">=", index, ZERO), Logic.compare("<", index, length)),
        characters == 1
            ? Symbol.TRUE
            : Logic.and(Logic.compare(">=", last, ZERO), Logic.compare("<", last, length)));
  }

  private static Symbol succeeds(Symbol substring) {
    Symbol defined =
        substring.operands.stream().map(Logic::defined).reduce(Symbol.TRUE, Logic::and);
    Symbol from = substring.operand(1);
    Symbol to = substring.operand(2);
    return Logic.and(
        Logic.and(defined, Logic.compare(">", from, ZERO)),
        Logic.and(
            Logic.compare("<=", plus(from, NOWHERE), to),
            Logic.compare("<=", to, size(substring.operand(0)))));
  }

  private static Symbol span(Symbol substring) {
    Symbol skipped = plus(substring.operand(1), NOWHERE);
    return new Symbol(Op.MINUS, "", SymbolSort.INTEGER, substring.operand(2), skipped);
  }

  private static Symbol eitherWay(Symbol result, Symbol choice, UnaryOperator<Symbol> measure) {
    UnaryOperator<Symbol> agrees =
        branch ->
            branch.sort.is(SymbolSort.Kind.STRING)
                ? Logic.equal(result, measure.apply(branch))
                : Symbol.TRUE;
    return Logic.and(
        Logic.implies(choice.operand(0), agrees.apply(choice.operand(1))),
        Logic.or(choice.operand(0), agrees.apply(choice.operand(2))));
  }

  private static boolean isCall(Symbol value, String name) {
    return value.op == Op.CALL && value.data.equals(name);
  }

  private static Symbol plus(Symbol one, Symbol other) {
    return Operations.ofIntegers("+", one, other);
  }

  private static Symbol size(Symbol text) {
    return new Symbol(Op.CALL, "size", SymbolSort.INTEGER, text);
  }

  private static Symbol index(Symbol text, String part) {
    return new Symbol(Op.CALL, "indexOf", SymbolSort.INTEGER, text, Symbol.constant(part));
  }
}
