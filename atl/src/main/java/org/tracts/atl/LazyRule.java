package org.tracts.atl;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.value.EvaluationFault;
import org.tracts.atl.value.Undefined;
import org.tracts.atl.value.VmObject;

/**
 * Calls a lazy rule. EMFVM tests its classes and guard only to choose among rules that extend it.
 */
record LazyRule(RuleTree tree, AtlDialect dialect) implements Invocable {

  @Override
  public Object call(Execution run, Object self, Object[] sources) {
    run.links.requireOpen();
    Rule rule = tree.body().rule();
    if (sources.length < rule.sources().size()) {
      throw new EvaluationFault(
          Lint.wrongArity(rule.name().text(), rule.sources().size(), sources.length));
    }
    return run.stack.within(rule.name(), () -> fire(run, rule, sources));
  }

  private Object fire(Execution run, Rule rule, Object[] sources) {
    Map<Object, TransientLinks.Link> earlier =
        rule.kind() == Rule.Kind.UNIQUE_LAZY
            ? run.links.firingsOf(rule.name().text())
            : new HashMap<>();
    // EMFVM looks up the first argument only, but among all the arguments of earlier calls.
    TransientLinks.Link link = earlier.get(sources[0]);
    if (link != null) {
      return link.defaultTarget();
    } else if (dialect == AtlDialect.EMFTVM && !tree.types().holds(run, sources)) {
      return Undefined.VALUE;
    }
    Optional<RuleBody> body = tree.select(run, sources);
    if (body.isEmpty()) {
      return VmObject.LINK;
    }
    link = body.get().create(run, sources);
    run.links.made(link.targets());
    for (Object source : sources) {
      earlier.put(source, link);
    }
    body.get().apply(link);
    // The do block may have given the variable another value.
    return link.frame().slots[body.get().elements().get(0).slot()];
  }
}
