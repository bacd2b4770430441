package org.tracts.atl;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.atl.trace.Probe;
import org.tracts.atl.value.AtlValues;
import org.tracts.atl.value.EvaluationFault;

/**
 * Compiles {@code -> (owner.feature)}, which puts a new object into a feature of others. ATL's
 * default compiler does that as a matched rule makes the object, and that of 2010 as it binds it.
 */
record ReverseBindingCompiler(
    Compilation compilation,
    RuleAncestry ancestry,
    SymbolTable symbols,
    RuleAncestry.Part<Rule.Target> part) {
  private static final String NO_ELEMENT_YET =
      "with ATL's default compiler, EMFVM fails on a reverse binding that names an output element; add '-- @atlcompiler atl2010'";

  /**
   * The default compiler takes only the element's own, with one owner, which it does not resolve.
   */
  Node atCreation(Node creation) {
    List<Expr> own = part.value().reverseBindings();
    if (compilation.dialect != AtlDialect.ATL2006 || own.isEmpty()) {
      return creation;
    } else if (ancestry.rule().kind() != Rule.Kind.MATCHED) {
      own.forEach(this::ignore);
      return creation;
    }
    List<BiConsumer<Frame, Object>> bindings = own.stream().map(this::early).toList();
    return frame -> {
      Object made = creation.eval(frame);
      bindings.forEach(binding -> binding.accept(frame, made));
      return made;
    };
  }

  Action atBinding(int slot) {
    Rule.Kind kind = ancestry.rule().kind();
    List<Action> actions = new ArrayList<>();
    if (compilation.dialect == AtlDialect.ATL2010) {
      for (RuleAncestry.Part<Expr> binding : ancestry.reverseBindings(part)) {
        symbols.continueIn(binding.owner());
        if (kind == Rule.Kind.MATCHED || kind.isLazy()) {
          BiConsumer<Frame, Object> bind = compile(binding.value(), true);
          actions.add(frame -> bind.accept(frame, frame.slots[slot]));
        } else {
          ignore(binding.value());
        }
      }
    }
    return Action.all(actions);
  }

  private void ignore(Expr binding) {
    compilation.diagnostics.warning(
        binding.span(), "Eclipse ATL ignores a reverse binding in this kind of rule");
  }

  private BiConsumer<Frame, Object> early(Expr binding) {
    List<String> elements =
        ancestry.targets().stream().map(target -> target.value().name().text()).toList();
    Expr head = binding;
    while (head instanceof Expr.Navigation || head instanceof Expr.Call) {
      head = head.children().get(0);
    }
    if (head instanceof Expr.Reference variable && elements.contains(variable.name())) {
      Node failure =
          new ExpressionCompiler(compilation, symbols).alwaysFailing(head.span(), NO_ELEMENT_YET);
      return (frame, made) -> failure.eval(frame);
    }
    return compile(binding, false);
  }

  private BiConsumer<Frame, Object> compile(Expr binding, boolean isAtl2010) {
    ExpressionCompiler expressions = new ExpressionCompiler(compilation, symbols);
    Span span = binding.span();
    symbols.operands.startAt(OperandStack.BINDING);
    Node feature;
    if (binding instanceof Expr.Navigation navigation) {
      feature = frame -> navigation.property().text();
    } else if (isAtl2010
        && binding instanceof Expr.Call call
        && call.operation().text().equals("refGetValue")
        && call.arguments().size() == 1) {
      feature = expressions.compile(call.arguments().get(0));
    } else {
      compilation.diagnostics.error(
          span,
          "a reverse binding must be a navigation" + (isAtl2010 ? " or a refGetValue()" : ""));
      return (frame, made) -> {};
    }
    int probe = compilation.probe(Probe.Kind.BINDING, symbols.owner(), span);
    Node owners = expressions.compile(binding.children().get(0));
    boolean refining = compilation.isRefining();
    return (frame, made) -> {
      Execution run = frame.run;
      run.recorder.hit(probe);
      try {
        String name = AtlValues.string(feature.eval(frame));
        List<Object> given = List.of(owners.eval(frame));
        for (Object owner : isAtl2010 ? AtlValues.flatten(given, new ArrayList<>()) : given) {
          run.recorder.at(span);
          if (refining) {
            run.refinement.editLast(() -> run.set(owner, name, made));
          } else {
            run.set(isAtl2010 ? run.links.resolve(owner) : owner, name, made);
          }
        }
      } catch (RuntimeException e) {
        throw EvaluationFault.of(e).at(span);
      }
    };
  }
}
