package org.tracts.atl;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.value.EvaluationFault;
import org.tracts.atl.value.VmObject;

/**
 * The phases of a run.
 *
 * @param attributes registers or computes each attribute helper, those of the libraries first
 * @param applied the matched rules, in declaration order
 */
record ModuleCode(
    Unit module,
    AtlDialect dialect,
    List<Consumer<Execution>> attributes,
    Optional<Invocable> entrypoint,
    List<MatchedRule> matched,
    List<RuleBody> applied,
    Optional<Invocable> endpoint) {

  void run(Execution run) {
    try {
      initialize(run);
      entrypoint.ifPresent(rule -> rule.callOnModule(run));
      matched.forEach(rule -> rule.match(run));
      for (RuleBody rule : applied) {
        for (TransientLinks.Link link : run.links.matchesOf(rule)) {
          run.stack.run(rule.rule().name(), () -> rule.apply(link));
        }
      }
      run.refinement.apply();
      endpoint.ifPresent(rule -> rule.callOnModule(run));
      run.models().finish();
    } catch (RuntimeException | StackOverflowError e) {
      EvaluationFault fault = EvaluationFault.of(e);
      throw fault.stack().isEmpty()
          ? fault.leaving(module.name().text(), module.name().span())
          : fault;
    }
  }

  private void initialize(Execution run) {
    if (dialect == AtlDialect.EMFTVM) {
      run.attributes.registerAll();
      run.links.open();
      attributes.forEach(attribute -> attribute.accept(run));
      return;
    }
    boolean hasLinks = module.kind() != Unit.Kind.QUERY;
    if (hasLinks) {
      run.thisModule.parts().put("col", VmObject.COLLECTION_TYPE);
    }
    if (module.kind() == Unit.Kind.COPYING_MODULE) {
      run.links.copyWith(new RefiningCopier(run, module.name()));
    }
    if (hasLinks && dialect == AtlDialect.ATL2004) {
      run.openLinks();
    }
    for (Consumer<Execution> attribute : attributes) {
      attribute.accept(run);
      run.attributes.register();
    }
    if (hasLinks && dialect != AtlDialect.ATL2004) {
      run.openLinks();
    }
  }
}
