package org.tracts.atl;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Variable;
import org.tracts.atl.value.AtlValues;
import org.tracts.atl.value.Undefined;

/**
 * Compiles iterator expressions. None stops early, and all that give a collection give a Sequence.
 */
record LoopCompiler(Compilation compilation, SymbolTable symbols, ExpressionCompiler expressions) {
  private static final List<String> ITERATORS =
      List.of(
          "select", "reject", "collect", "exists", "forAll", "any", "one", "isUnique", "sortedBy");
  private static final int MOST_VARIABLES = 16;

  /** Computes a loop's value from its elements and its body's value for each. */
  private interface Fold {
    Object apply(Execution run, List<Object> elements, List<Object> values);
  }

  Node loop(Expr.Loop loop) {
    Name name = loop.operation();
    boolean quantifier = name.text().equals("exists") || name.text().equals("forAll");
    if (!ITERATORS.contains(name.text())) {
      compilation.diagnostics.error(
          name, "ATL has no iterator '" + name.text() + "'", ITERATORS.stream());
    } else if (!quantifier && loop.iterators().size() > 1) {
      compilation.diagnostics.error(
          name.span(), "'" + name.text() + "' takes one iterator variable");
    }
    Node source = expressions.compile(loop.source());
    Optional<EClass> type = compilation.types.infer(loop.source(), symbols);
    List<SymbolTable.Local> iterators = declare(loop.iterators());
    iterators.forEach(iterator -> iterator.give(type));
    Node body = expressions.compile(loop.body());
    symbols.release(iterators.get(0));
    int first = iterators.get(0).slot;
    int last = first + iterators.size() - 1;
    if (compilation.dialect == AtlDialect.EMFTVM && (quantifier || name.text().equals("any"))) {
      return Node.at(name.span(), EmftvmMeaning.search(name.text(), source, first, body));
    } else if (quantifier) {
      return Node.at(
          name.span(),
          quantifier(
              name.text().equals("exists"),
              limited(source, loop.iterators(), 2),
              first,
              last,
              body));
    }
    Fold fold = fold(name.text(), compilation.dialect);
    boolean sorts = name.text().equals("sortedBy");
    return Node.at(
        name.span(),
        frame -> {
          List<Object> elements = new ArrayList<>();
          List<Object> values = new ArrayList<>();
          Action step =
              f -> {
                elements.add(f.slots[first]);
                values.add(body.eval(f));
              };
          Collection<?> all = AtlValues.collection(source.eval(frame));
          if (sorts && all.size() < 2) {
            // EMFVM computes a key only to compare it.
            return new ArrayList<>(all);
          }
          each(frame, all, first, last, step);
          return fold.apply(frame.run, elements, values);
        });
  }

  Node iterate(Expr.Iterate iterate) {
    Variable accumulator = iterate.accumulator();
    compilation.types.check(accumulator.type());
    // The code for two variables swaps the collection with a value below it, which may not be
    // there.
    boolean single = iterate.iterators().size() == 1;
    Node source =
        limited(
            expressions.compile(iterate.source()),
            iterate.iterators(),
            single || compilation.dialect == AtlDialect.EMFTVM || symbols.operands.height() > 0
                ? 2
                : 1);
    Optional<EClass> type = compilation.types.infer(iterate.source(), symbols);
    List<SymbolTable.Local> locals =
        declare(
            Stream.concat(iterate.iterators().stream(), Stream.of(accumulator.name())).toList());
    Node initial = expressions.compile(accumulator.value());
    locals.forEach(local -> local.give(type));
    int first = locals.get(0).slot;
    int result = locals.get(locals.size() - 1).give(Optional.empty()).slot;
    Node body = expressions.compile(iterate.body());
    symbols.release(locals.get(0));
    return Node.at(
        iterate.iterators().get(0).span(),
        frame -> {
          Object start = initial.eval(frame);
          Object elements = source.eval(frame);
          frame.slots[result] = start;
          each(frame, elements, first, result - 1, f -> f.slots[result] = body.eval(f));
          return frame.slots[result];
        });
  }

  /** Makes a loop fail that has elements, and more variables than EMFVM can manage there. */
  private Node limited(Node source, List<Name> variables, int most) {
    if (variables.size() <= most) {
      return source;
    }
    Node failure =
        expressions.alwaysFailing(
            variables.get(most).span(),
            "EMFVM fails on this loop of " + variables.size() + " variables; nest loops of one");
    return frame -> {
      Object elements = source.eval(frame);
      return AtlValues.collection(elements).isEmpty() ? elements : failure.eval(frame);
    };
  }

  /** Declares the variables of a loop in neighbouring slots. */
  private List<SymbolTable.Local> declare(List<Name> names) {
    compilation.diagnostics.requireDistinct("variable", names.stream());
    if (names.size() > MOST_VARIABLES) {
      compilation.diagnostics.error(
          names.get(0).span(), "a loop has at most " + MOST_VARIABLES + " variables");
    }
    return names.stream().map(name -> compilation.declare(symbols, name)).toList();
  }

  /**
   * Runs a step for each way of filling the slots from {@code first} to {@code last} with elements.
   */
  static void each(Frame frame, Object elements, int first, int last, Action step) {
    CallStack.checkInterrupt();
    for (Object element : AtlValues.collection(elements)) {
      frame.run.steps.spend(1);
      frame.slots[first] = Undefined.ifNull(element);
      if (first == last) {
        step.run(frame);
      } else {
        each(frame, elements, first + 1, last, step);
      }
    }
  }

  /**
   * The body is still evaluated once the answer is known, but its value no longer has to be a
   * Boolean.
   */
  private static Node quantifier(boolean decisive, Node source, int first, int last, Node body) {
    return frame -> {
      boolean[] decided = {false};
      Action step =
          f -> {
            Object value = body.eval(f);
            decided[0] = decided[0] || AtlValues.bool(value) == decisive;
          };
      each(frame, source.eval(frame), first, last, step);
      return decided[0] == decisive;
    };
  }

  private static Fold fold(String name, AtlDialect dialect) {
    return switch (name) {
      case "select" -> (run, elements, values) -> where(elements, values, AtlValues::bool);
      case "reject" ->
          (run, elements, values) ->
              where(
                  elements,
                  values,
                  value ->
                      !(dialect == AtlDialect.EMFTVM
                          ? AtlValues.bool(value)
                          : Boolean.TRUE.equals(value)));
      case "any" ->
          (run, elements, values) ->
              where(elements, values, AtlValues::bool).stream().findFirst().orElse(Undefined.VALUE);
      case "one" -> (run, elements, values) -> where(elements, values, AtlValues::bool).size() == 1;
      case "isUnique" -> (run, elements, values) -> new HashSet<>(values).size() == values.size();
      case "sortedBy" -> LoopCompiler::sorted;
      default -> (run, elements, values) -> values;
    };
  }

  private static List<Object> where(
      List<Object> elements, List<Object> values, Predicate<Object> keep) {
    List<Object> kept = new ArrayList<>();
    for (int i = 0; i < elements.size(); i++) {
      if (keep.test(values.get(i))) {
        kept.add(elements.get(i));
      }
    }
    return kept;
  }

  /** EMFVM puts each element after as many earlier ones as are not greater by ATL's {@code >}. */
  private static List<Object> sorted(Execution run, List<Object> elements, List<Object> keys) {
    BiPredicate<Integer, Integer> greater =
        (a, b) -> Boolean.TRUE.equals(run.call(keys.get(a), ">", keys.get(b)));
    List<Integer> order = new ArrayList<>();
    if (keys.stream().allMatch(String.class::isInstance)
        || keys.stream()
            .allMatch(
                key -> key instanceof Integer || key instanceof Double real && !real.isNaN())) {
      // For a total order, that is any stable sort.
      IntStream.range(0, keys.size()).forEach(order::add);
      order.sort((a, b) -> greater.test(a, b) ? 1 : greater.test(b, a) ? -1 : 0);
    } else {
      for (int i = 0; i < keys.size(); i++) {
        int next = i;
        order.add(
            (int) order.stream().filter(earlier -> !greater.test(earlier, next)).count(), next);
      }
    }
    return order.stream().map(elements::get).collect(Collectors.toCollection(ArrayList::new));
  }
}
