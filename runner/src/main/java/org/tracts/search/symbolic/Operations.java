package org.tracts.search.symbolic;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.tracts.search.symbolic.Symbol.Op;

/** The operations of ATL's library on symbols. */
final class Operations {
  private static final Set<String> ORDERING = Set.of("<", "<=", ">", ">=");

  private Operations() {}

  /** Empty where the result is not known. */
  static Optional<Symbol> apply(String name, Symbol self, List<Symbol> arguments, Bindings scope) {
    Symbol result = null;
    if (arguments.isEmpty()) {
      result = self.sort.isCollection() ? ofCollection(name, self) : unary(name, self);
    } else if (arguments.size() == 1) {
      result =
          self.sort.isCollection()
              ? ofCollection(name, self, arguments.get(0), scope)
              : binary(name, self, arguments.get(0));
    } else if (name.equals("substring")
        && arguments.size() == 2
        && self.sort.is(SymbolSort.Kind.STRING)
        && arguments.stream().allMatch(index -> index.sort.is(SymbolSort.Kind.INTEGER))) {
      result = call(name, SymbolSort.STRING, self, arguments.get(0), arguments.get(1));
    }
    return Optional.ofNullable(result);
  }

  static Symbol list(String kind, List<Symbol> elements) {
    SymbolSort sort =
        elements.stream()
            .map(one -> one.sort)
            .reduce(SymbolSort::join)
            .orElse(SymbolSort.UNDEFINED);
    return new Symbol(Op.LIST, kind, sort.collection(), elements);
  }

  static Symbol select(Symbol source, Symbol each, Symbol condition) {
    return new Symbol(Op.SELECT, "", source.sort, source, each, condition);
  }

  /** The same, as one selection where the source is one too. */
  static Symbol selectFurther(Symbol source, Symbol each, Symbol condition) {
    return source.op == Op.SELECT
        ? selectFurther(source.operand(0), each, Logic.and(source.bodyFor(each), condition))
        : select(source, each, condition);
  }

  private static Symbol unary(String name, Symbol self) {
    boolean text = self.sort.is(SymbolSort.Kind.STRING);
    return switch (name) {
      case "not" -> Logic.not(Logic.isTrue(self));
      case "oclIsUndefined" -> Logic.not(Logic.defined(self));
      case "debug" -> self;
      case "size", "toInteger" -> text ? call(name, SymbolSort.INTEGER, self) : null;
      case "toReal" -> text ? call(name, SymbolSort.of(SymbolSort.Kind.REAL), self) : null;
      case "toString" ->
          self.sort.is(SymbolSort.Kind.REAL) ? call(name, SymbolSort.STRING, self) : null;
      case "toUpper", "toLower" -> text ? call(name, SymbolSort.STRING, self) : null;
      case "abs" ->
          self.sort.is(SymbolSort.Kind.INTEGER) ? call(name, SymbolSort.INTEGER, self) : null;
      default -> null;
    };
  }

  private static Symbol binary(String name, Symbol self, Symbol other) {
    return switch (name) {
      case "debug" -> self;
      case "and" -> Logic.and(Logic.isTrue(self), Logic.isTrue(other));
      case "or" -> Logic.or(Logic.isTrue(self), Logic.isTrue(other));
      case "implies" -> Logic.implies(Logic.isTrue(self), Logic.isTrue(other));
      case "xor" -> Logic.not(Logic.equal(Logic.isTrue(self), Logic.isTrue(other)));
      case "=", "<>" -> equality(name, self, other);
      default -> {
        if (self.sort.is(SymbolSort.Kind.STRING) && other.sort.is(SymbolSort.Kind.STRING)) {
          yield ofStrings(name, self, other);
        } else if (self.sort.is(SymbolSort.Kind.INTEGER)
            && other.sort.is(SymbolSort.Kind.INTEGER)) {
          yield ofIntegers(name, self, other);
        }
        yield isNumber(self) && isNumber(other) ? ofReals(name, self, other) : null;
      }
    };
  }

  private static boolean isNumber(Symbol value) {
    return value.sort.is(SymbolSort.Kind.INTEGER) || value.sort.is(SymbolSort.Kind.REAL);
  }

  /** For ATL, 1 = 1.0 and 1 &lt;&gt; 1.0 both hold. */
  private static Symbol equality(String name, Symbol self, Symbol other) {
    if (Logic.areDiscrete(self, other)
        || self.equals(Symbol.UNDEFINED)
        || other.equals(Symbol.UNDEFINED)) {
      return name.equals("=") ? Logic.equal(self, other) : Logic.not(Logic.equal(self, other));
    }
    return isNumber(self) && isNumber(other) ? call(name, SymbolSort.BOOLEAN, self, other) : null;
  }

  private static Symbol ofStrings(String name, Symbol self, Symbol other) {
    return switch (name) {
      case "+", "concat" ->
          self.isConstant() && other.isConstant()
              ? Symbol.constant((String) self.data + other.data)
              : call("concat", SymbolSort.STRING, self, other);
      case "indexOf", "lastIndexOf" -> call(name, SymbolSort.INTEGER, self, other);
      case "startsWith", "endsWith", "<", "<=", ">", ">=" ->
          call(name, SymbolSort.BOOLEAN, self, other);
      default -> null;
    };
  }

  static Symbol ofIntegers(String name, Symbol self, Symbol other) {
    if (ORDERING.contains(name)) {
      return Logic.compare(name, self, other);
    } else if (self.isConstant() && other.isConstant() && name.matches("[-+*]")) {
      int left = (Integer) self.data;
      int right = (Integer) other.data;
      return Symbol.constant(
          name.equals("+") ? left + right : name.equals("-") ? left - right : left * right);
    }
    return switch (name) {
      case "+" -> new Symbol(Op.PLUS, "", SymbolSort.INTEGER, self, other);
      case "-" -> new Symbol(Op.MINUS, "", SymbolSort.INTEGER, self, other);
      case "*", "div", "mod", "max", "min" -> call(name, SymbolSort.INTEGER, self, other);
      default -> ofReals(name, self, other);
    };
  }

  private static Symbol ofReals(String name, Symbol self, Symbol other) {
    if (ORDERING.contains(name)) {
      return call(name, SymbolSort.BOOLEAN, self, other);
    }
    return name.matches("[-+*/]")
        ? call(name, SymbolSort.of(SymbolSort.Kind.REAL), self, other)
        : null;
  }

  private static Symbol call(String name, SymbolSort sort, Symbol... operands) {
    return new Symbol(Op.CALL, name, sort, operands);
  }

  private static Symbol ofCollection(String name, Symbol self) {
    return switch (name) {
      case "size" -> Logic.size(self);
      case "isEmpty" -> Logic.not(Logic.notEmpty(self));
      case "notEmpty" -> Logic.notEmpty(self);
      case "oclIsUndefined" -> Logic.not(Logic.defined(self));
      case "first", "last" ->
          self.sort.depth() == 1 ? new Symbol(Op.ELEMENT, name, self.sort.element(), self) : null;
      case "asSequence", "asSet", "asOrderedSet", "asBag" ->
          new Symbol(Op.REORDERED, name, self.sort, self);
      case "flatten" -> self.sort.kind() == SymbolSort.Kind.UNKNOWN ? null : flattened(self);
      default -> null;
    };
  }

  private static Symbol flattened(Symbol self) {
    return self.sort.depth() == 1
        ? new Symbol(Op.REORDERED, "flatten", self.sort, self)
        : flattened(new Symbol(Op.FLATTEN, "", self.sort.element(), self));
  }

  private static Symbol ofCollection(String name, Symbol self, Symbol other, Bindings scope) {
    return switch (name) {
      case "includes" -> includes(self, other, scope);
      case "excludes" ->
          Optional.ofNullable(includes(self, other, scope)).map(Logic::not).orElse(null);
      case "at" ->
          self.sort.depth() == 1
              ? new Symbol(Op.ELEMENT, name, self.sort.element(), self, other)
              : null;
      case "union" -> union(name, self, other);
      case "including", "append" -> union(name, self, list("Sequence", List.of(other)));
      default -> null;
    };
  }

  private static Symbol union(String name, Symbol self, Symbol other) {
    return self.sort.depth() == other.sort.depth()
        ? new Symbol(Op.UNION, name, self.sort.join(other.sort), self, other)
        : null;
  }

  private static Symbol includes(Symbol self, Symbol wanted, Bindings scope) {
    Symbol each = scope.nextIterator(self);
    if (!Logic.areDiscrete(each, wanted)) {
      return null;
    } else if (self.op == Op.LIST) {
      return self.operands.stream()
          .map(element -> Logic.equal(wanted, element))
          .reduce(Symbol.FALSE, Logic::or);
    }
    return Logic.notEmpty(select(self, each, Logic.equal(each, wanted)));
  }
}
