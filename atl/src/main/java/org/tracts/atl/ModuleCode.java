package org.tracts.atl;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.tracts.atl.ast.Name;
import org.tracts.atl.value.EvaluationFault;

/**
 * The phases of a run.
 *
 * @param attributes registers or computes each attribute helper, those of the libraries first
 * @param applied the matched rules, in declaration order
 */
record ModuleCode(
    Name name,
    List<Consumer<Execution>> attributes,
    Optional<Invocable> entrypoint,
    List<MatchedRule> matched,
    List<RuleBody> applied,
    Optional<Invocable> endpoint) {

  void run(Execution run) {
    try {
      for (Consumer<Execution> attribute : attributes) {
        attribute.accept(run);
        run.registerAttribute();
      }
      run.links.open();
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
      throw fault.stack().isEmpty() ? fault.leaving(name.text(), name.span()) : fault;
    }
  }
}
