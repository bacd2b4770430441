package org.tracts.atl;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.eclipse.emf.ecore.EClass;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.atl.trace.Probe;
import org.tracts.atl.value.AtlValues;

/** Compiles the bindings of one output element, with those it inherits. */
record BindingCompiler(
    Compilation compilation,
    RuleAncestry ancestry,
    SymbolTable symbols,
    RuleAncestry.Part<Rule.Target> part,
    Optional<EClass> type) {
  private Node compile(Expr expression) {
    return new ExpressionCompiler(compilation, symbols).compile(expression);
  }

  /** The action that binds the object, or the list of objects, in a slot. */
  Action compile(int slot) {
    if (part.value().forEach().isPresent()) {
      return forEach(part.value().forEach().get(), slot);
    }
    List<Action> actions = new ArrayList<>();
    ancestry.reverseBindings(part).forEach(binding -> actions.add(reverse(binding, slot)));
    boolean refining = compilation.isRefining();
    writes(value -> value)
        .forEach(write -> actions.add(write.to(frame -> frame.slots[slot], refining)));
    return Action.all(actions);
  }

  private List<FeatureWrite> writes(UnaryOperator<Node> pick) {
    List<FeatureWrite> writes = new ArrayList<>();
    for (RuleAncestry.Part<Rule.Binding> inherited : ancestry.bindings(part)) {
      Rule.Binding binding = inherited.value();
      symbols.continueIn(inherited.owner());
      if (!ancestry.rule().isAbstract()) {
        type.ifPresent(eClass -> compilation.lint.binding(binding.feature(), eClass));
      }
      int probe = compilation.probe(Probe.Kind.BINDING, symbols.owner(), binding.span());
      // An inherited binding still means the ancestor's variable, which an override leaves unset.
      List<SymbolTable.Local> overridden =
          ancestry
              .overriddenVariables(inherited.owner())
              .flatMap(name -> symbols.find(name).stream())
              .toList();
      overridden.forEach(variable -> variable.hasValue = false);
      Node value = pick.apply(compile(binding.value()));
      overridden.forEach(variable -> variable.hasValue = true);
      writes.add(
          new FeatureWrite(
              binding.feature().text(),
              binding.replaces(),
              frame -> frame.run.links.resolve(value.eval(frame)),
              binding.span(),
              probe));
    }
    if (!writes.isEmpty() && ancestry.losesBindings(part)) {
      compilation.diagnostics.warning(
          part.value().name().span(),
          "ATL ignores the bindings of '%s', because a rule that this one extends has no 'to'"
              .formatted(part.value().name().text()));
      return List.of();
    }
    return writes;
  }

  /**
   * The nth object is bound to the nth element, and takes the nth element of a collection value.
   */
  private Action forEach(Rule.ForEach forEach, int slot) {
    symbols.continueIn(part.owner());
    Node collection = compile(forEach.collection());
    Optional<EClass> elementType = compilation.types.infer(forEach.collection(), symbols);
    SymbolTable.Local counter = symbols.declare("");
    int position = counter.slot;
    int iterator = compilation.declare(symbols, forEach.iterator()).give(elementType).slot;
    List<FeatureWrite> writes =
        writes(
            node ->
                frame -> {
                  Object value = node.eval(frame);
                  return value instanceof Collection
                      ? frame.run.call(value, "at", frame.slots[position])
                      : value;
                });
    symbols.release(counter);
    Node current =
        frame -> AtlValues.at((List<?>) frame.slots[slot], (Integer) frame.slots[position]);
    Action bind = Action.all(writes.stream().map(write -> write.to(current, false)).toList());
    return Action.at(
        part.value().span(),
        frame -> {
          List<Object> elements = new ArrayList<>(AtlValues.collection(collection.eval(frame)));
          for (int i = 1; i <= AtlValues.collection(frame.slots[slot]).size(); i++) {
            frame.slots[position] = i;
            frame.slots[iterator] = AtlValues.at(elements, i);
            bind.run(frame);
          }
        });
  }

  /** {@code -> (owner.feature)} puts the new object into a feature of other objects. */
  private Action reverse(RuleAncestry.Part<Expr> binding, int slot) {
    symbols.continueIn(binding.owner());
    Span span = binding.value().span();
    Node feature;
    if (binding.value() instanceof Expr.Navigation navigation) {
      feature = frame -> navigation.property().text();
    } else if (binding.value() instanceof Expr.Call call
        && call.operation().text().equals("refGetValue")
        && call.arguments().size() == 1) {
      feature = compile(call.arguments().get(0));
    } else {
      compilation.diagnostics.error(
          span, "a reverse binding must be a navigation or a refGetValue()");
      return frame -> {};
    }
    int probe = compilation.probe(Probe.Kind.BINDING, symbols.owner(), span);
    Node owners = compile(binding.value().children().get(0));
    boolean refining = compilation.isRefining();
    // ATL's default compiler does not resolve the owners.
    boolean resolves = compilation.isAtl2010;
    return Action.at(
        span,
        frame -> {
          Execution run = frame.run;
          run.recorder.hit(probe);
          String name = AtlValues.string(feature.eval(frame));
          Object object = frame.slots[slot];
          for (Object owner : AtlValues.flatten(List.of(owners.eval(frame)), new ArrayList<>())) {
            run.recorder.at(span);
            if (refining) {
              run.refinement.editLast(() -> run.set(owner, name, object));
            } else {
              run.set(resolves ? run.links.resolve(owner) : owner, name, object);
            }
          }
        });
  }
}
