package org.tracts.atl;

import java.util.List;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.value.EvaluationFault;

/** What a rule does when it fires, with all that it inherits. */
record RuleBody(
    Rule rule,
    List<String> sourceNames,
    Action prepare,
    Action beforeBindings,
    List<Element> elements,
    Action block,
    int frameSize) {
  /** An output element: its slot, how it is made, and its bindings. */
  record Element(String name, int slot, Node create, Action bind) {}

  String name() {
    return rule.name().text();
  }

  /** The index of the output element of this name, or -1. */
  int indexOf(String element) {
    for (int i = 0; i < elements.size(); i++) {
      if (elements.get(i).name().equals(element)) {
        return i;
      }
    }
    return -1;
  }

  /** The first half of a firing: computes the {@code using} variables and makes empty targets. */
  TransientLinks.Link create(Execution run, Object[] sources) {
    Frame frame = new Frame(run, frameSize, run.thisModule, sources);
    Object[] targets = new Object[elements.size()];
    run.recorder.firing(
        name(),
        sources,
        () -> {
          prepare.run(frame);
          for (int i = 0; i < targets.length; i++) {
            targets[i] = elements.get(i).create().eval(frame);
            frame.slots[elements.get(i).slot()] = targets[i];
          }
        });
    return new TransientLinks.Link(this, sources, targets, frame);
  }

  /** The second half: runs the bindings, then the {@code do} block. */
  void apply(TransientLinks.Link link) {
    if (rule.isAbstract() && rule.kind() == Rule.Kind.MATCHED) {
      throw new EvaluationFault("rule " + name() + " is abstract, and no rule extends it");
    }
    Frame frame = link.frame();
    frame.run.recorder.firing(
        name(),
        link.sources(),
        () -> {
          beforeBindings.run(frame);
          for (Element element : elements) {
            element.bind().run(frame);
          }
          block.run(frame);
        });
  }
}
