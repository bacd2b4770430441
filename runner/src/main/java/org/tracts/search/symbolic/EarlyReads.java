package org.tracts.search.symbolic;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.RuleAncestry;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Rule;
import org.tracts.collect.Lists;

/**
 * Finds the attribute helpers that an attribute of the module may read before they are there. EMFVM
 * then gives no value, or that of a namesake, so their text does not tell what is read.
 */
final class EarlyReads {
  private EarlyReads() {}

  /** Leaves out a helper with a context and no namesake, as reading that too early fails. */
  static Set<Helper> of(AtlProgram program) {
    List<Helper> attributes = Lists.filter(program.helpers(), Helper::isAttribute);
    Map<String, List<Helper>> namesakes = Lists.groupBy(attributes, helper -> helper.name().text());
    Map<String, List<Expr>> code = new HashMap<>();
    for (Helper helper : program.helpers()) {
      code.computeIfAbsent(helper.name().text(), name -> new ArrayList<>()).add(helper.body());
    }
    for (Rule rule : program.module().rules()) {
      String root = RuleAncestry.of(rule, program.module().rules()).root().name().text();
      RuleSyntax.expressions(rule)
          .forEach(code.computeIfAbsent(root, name -> new ArrayList<>())::add);
    }
    Set<String> named = new HashSet<>();
    Set<Helper> early = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Helper helper : attributes) {
      if (helper.context().isEmpty()) {
        follow(helper.body(), code, named);
      }
      String name = helper.name().text();
      if ((named.contains(name) || named.contains("refGetValue"))
          && (helper.context().isEmpty() || namesakes.get(name).size() > 1)) {
        early.add(helper);
      }
    }
    return early;
  }

  /** Adds the properties and operations that it names, and those that their code names. */
  private static void follow(Expr start, Map<String, List<Expr>> code, Set<String> named) {
    Deque<Expr> pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty()) {
      Expr next = pending.remove();
      pending.addAll(next.children());
      String name =
          next instanceof Expr.Navigation step
              ? step.property().text()
              : next instanceof Expr.Call call
                  ? call.operation().text()
                  : next instanceof Expr.Loop loop ? loop.operation().text() : "";
      if (named.add(name)) {
        // The library calls these two itself.
        String called = name.equals("sum") ? "+" : name.equals("sortedBy") ? ">" : name;
        pending.addAll(code.getOrDefault(called, List.of()));
      }
    }
  }
}
