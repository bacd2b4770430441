package org.tracts.init;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Parameter;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Variable;
import org.tracts.collect.Lists;

/**
 * Where the value of an expression may come from: through variables, collections, and the
 * receivers, parameters and results of helpers and rules. It tells neither two calls of a helper
 * apart, nor two variables of one name in one body.
 */
final class ValueFlow {
  /** Operations whose result is, or is made of, their operands. */
  private static final Set<String> PASSING =
      Set.of(
          """
          first last at asSet asSequence asBag asOrderedSet flatten including excluding append
          prepend union intersection subSequence toString toLower toUpper toLowerCase toUpperCase
          trim toInteger toReal debug"""
              .split("\\s+"));

  /** Those of them whose argument is no part of the result. */
  private static final Set<String> INDEXED = Set.of("at", "subSequence", "excluding", "debug");

  private static final Set<String> CUTTING = Set.of("substring", "toSequence", "split");

  private final Map<Expr, List<Expr>> variables = new IdentityHashMap<>();
  private final Map<String, List<Helper>> helpers;

  /** What a helper or rule of some name is called with: the receiver, and then each argument. */
  private final Map<String, List<List<List<Expr>>>> operands = new HashMap<>();

  ValueFlow(ModuleQueries queries) {
    helpers = Lists.groupBy(queries.helpers(), helper -> helper.name().text());
    for (Helper helper : queries.helpers()) {
      declare(helper.name(), helper.parameters(), List.of(), helper.body().descendants());
    }
    for (Rule rule : queries.rules()) {
      declare(rule.name(), rule.parameters(), rule.variables(), ModuleQueries.expressions(rule));
    }
    for (Expr call : queries.expressions()) {
      for (List<List<Expr>> slots : operands.getOrDefault(callee(call), List.of())) {
        for (int i = 0; slots.size() == call.children().size() && i < slots.size(); i++) {
          slots.get(i).add(call.children().get(i));
        }
      }
    }
  }

  /** The name of the operation or property; empty for any other expression. */
  static String callee(Expr expression) {
    return expression instanceof Expr.Call call
        ? call.operation().text()
        : expression instanceof Expr.Navigation navigation ? navigation.property().text() : "";
  }

  private void declare(
      Name name, List<Parameter> parameters, List<Variable> locals, List<Expr> body) {
    Map<String, List<Expr>> values = new HashMap<>();
    Function<String, List<Expr>> of = key -> values.computeIfAbsent(key, k -> new ArrayList<>());
    operands
        .computeIfAbsent(name.text(), key -> new ArrayList<>())
        .add(
            Stream.concat(Stream.of("self"), parameters.stream().map(each -> each.name().text()))
                .map(of)
                .toList());
    locals.forEach(local -> of.apply(local.name().text()).add(local.value()));
    for (Expr expression : body) {
      if (expression instanceof Expr.Reference reference) {
        variables.put(reference, of.apply(reference.name()));
      } else if (expression instanceof Expr.Let let) {
        of.apply(let.variable().name().text()).add(let.variable().value());
      } else if (expression instanceof Expr.Loop loop) {
        loop.iterators().forEach(each -> of.apply(each.text()).add(loop.source()));
      } else if (expression instanceof Expr.Iterate fold) {
        fold.iterators().forEach(each -> of.apply(each.text()).add(fold.source()));
        of.apply(fold.accumulator().name().text()).addAll(sources(fold, false));
      }
    }
  }

  /**
   * The expression, and all whose value it may have or hold.
   *
   * @param cut whether to add those of whose text it may be a piece
   */
  List<Expr> origins(Expr expression, boolean cut) {
    List<Expr> found = new ArrayList<>(List.of(expression));
    Set<Expr> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    seen.add(expression);
    for (int i = 0; i < found.size(); i++) {
      sources(found.get(i), cut).stream().filter(seen::add).forEach(found::add);
    }
    return found;
  }

  private List<Expr> sources(Expr expression, boolean cut) {
    String callee = callee(expression);
    if (expression instanceof Expr.Reference) {
      return variables.getOrDefault(expression, List.of());
    } else if (helpers.containsKey(callee)) {
      return Lists.map(helpers.get(callee), Helper::body);
    } else if (expression instanceof Expr.Call call) {
      return INDEXED.contains(callee) || cut && CUTTING.contains(callee)
          ? List.of(call.source())
          : PASSING.contains(callee) ? call.children() : List.of();
    } else if (expression instanceof Expr.Loop loop) {
      return switch (loop.operation().text()) {
        case "collect" -> List.of(loop.body());
        case "select", "reject", "any", "sortedBy" -> List.of(loop.source());
        default -> List.of();
      };
    } else if (expression instanceof Expr.Iterate fold) {
      return List.of(fold.accumulator().value(), fold.body());
    } else if (expression instanceof Expr.Let let) {
      return List.of(let.body());
    } else if (expression instanceof Expr.If choice) {
      return List.of(choice.then(), choice.otherwise());
    } else if (expression instanceof Expr.MapLiteral map) {
      // A map is met where something is looked up in it, so it stands for its keys.
      return Lists.tabulate(map.children().size() / 2, i -> map.children().get(2 * i));
    }
    return expression instanceof Expr.CollectionLiteral ? expression.children() : List.of();
  }
}
