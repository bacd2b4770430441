package org.tracts.atl;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.diagnostic.Diagnostic;
import org.tracts.atl.model.AtlModel;
import org.tracts.atl.model.AtlModels;
import org.tracts.atl.value.AtlValues;

/** Compiles one output element of a rule, chiefly how its objects are made. */
final class ElementCompiler {
  private final Compilation compilation;
  private final RuleAncestry ancestry;
  private final SymbolTable symbols;

  private final RuleAncestry.Part<Rule.Target> part;
  private final Rule.Target target;
  private final Optional<EClass> type;
  private final SymbolTable.Local local;

  /** In refining mode the first element is the matched object itself, whatever class it names. */
  private final boolean keepsSource;

  ElementCompiler(
      Compilation compilation,
      RuleAncestry ancestry,
      SymbolTable symbols,
      RuleAncestry.Part<Rule.Target> part,
      boolean isFirst) {
    this.compilation = compilation;
    this.ancestry = ancestry;
    this.symbols = symbols;
    this.part = part;

    target = part.value();
    local = symbols.find(target.name().text()).orElseThrow();
    type = compilation.types.eClass(target.type(), Diagnostic.Severity.WARNING);
    keepsSource = compilation.isRefining() && isFirst && ancestry.rule().drop().isEmpty();
  }

  /** Makes the element's variable readable, which it is only once all elements are made. */
  void makeReadable() {
    local.give(type).isOpaque = compilation.isRefining();
  }

  RuleBody.Element finish(Node creation) {
    Action bindings =
        new BindingCompiler(compilation, ancestry, symbols, part, type).compile(local.slot);
    return new RuleBody.Element(local.name, local.slot, creation, bindings);
  }

  Node creation() {
    symbols.continueIn(part.owner());
    Node one =
        Node.at(
            target.span(),
            keepsSource ? frame -> made(frame.run, (EObject) frame.slots[1]) : newObject());
    if (target.forEach().isEmpty()) {
      return new ReverseBindingCompiler(compilation, ancestry, symbols, part).atCreation(one);
    }
    Expr collection = target.forEach().get().collection();
    SymbolTable.Local iterator = compilation.declare(symbols, target.forEach().get().iterator());
    Node elements = new ExpressionCompiler(compilation, symbols).compile(collection);
    symbols.release(iterator);
    return Node.at(
        collection.span(),
        frame -> {
          List<Object> objects = new ArrayList<>();
          for (int left = AtlValues.collection(elements.eval(frame)).size(); left > 0; left--) {
            objects.add(one.eval(frame));
          }
          return objects;
        });
  }

  private Node newObject() {
    if (type.isEmpty()) {
      return Node.failing(target.type().span(), TypeResolver.unknown(target.type()));
    }
    EClass eClass = type.get();
    if (eClass.isAbstract() && !ancestry.rule().isAbstract()) {
      compilation.diagnostics.warning(
          target.type().span(),
          "class %s is abstract, so rule %s cannot make one"
              .formatted(target.type(), ancestry.rule().name().text()));
    }
    Optional<String> metamodel = Optional.of(target.type().metamodel().text());
    Optional<Name> named =
        target.model().filter(name -> !compilation.isRefining()).or(this::outputOnEmftvm);
    return frame -> {
      AtlModels models = frame.run.models();
      AtlModel model =
          named.isPresent()
              ? models.named(named.get().text())
              : models.outputFor(eClass, metamodel);
      frame.run.steps.spend(StepLimit.OBJECT);
      return made(frame.run, models.create(eClass, model));
    };
  }

  /** EMFTVM takes the first output of the metamodel, where EMFVM goes by hash order. */
  private Optional<Name> outputOnEmftvm() {
    return compilation.module.outputs().stream()
        .filter(
            output ->
                compilation.dialect == AtlDialect.EMFTVM
                    && output.metamodel().text().equals(target.type().metamodel().text()))
        .map(Unit.ModelDeclaration::name)
        .findFirst();
  }

  private EObject made(Execution run, EObject object) {
    run.recorder.at(target.span());
    run.recorder.created(object);
    if (compilation.isRefining()) {
      run.refinement.register(object);
    }
    return object;
  }
}
