package org.tracts.atl;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.eclipse.emf.ecore.EClass;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.model.FeatureAccess;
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
    symbols.operands.startAt(OperandStack.BINDING);
    return new ExpressionCompiler(compilation, symbols).compile(expression);
  }

  /** The action that binds the object, or the list of objects, in a slot. */
  Action compile(int slot) {
    if (part.value().forEach().isPresent()) {
      return forEach(part.value().forEach().get(), slot);
    }
    List<Action> actions = new ArrayList<>();
    actions.add(new ReverseBindingCompiler(compilation, ancestry, symbols, part).atBinding(slot));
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
      boolean emftvm = compilation.dialect == AtlDialect.EMFTVM;
      String feature = binding.feature().text();
      Node checked =
          emftvm
              ? EmftvmMeaning.bound(
                  type.map(eClass -> eClass.getEStructuralFeature(feature)), value)
              : value;
      writes.add(
          new FeatureWrite(
              feature,
              binding.replaces() || emftvm && !feature.equals(FeatureAccess.XMI_ID),
              frame -> frame.run.links.resolve(checked.eval(frame)),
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
}
