package org.tracts.atl;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.diagnostic.Diagnostic;
import org.tracts.atl.model.AtlModel;
import org.tracts.atl.model.AtlModels;
import org.tracts.atl.value.AtlValues;

/** Compiles one output element of a rule, chiefly how its objects are made. */
final class ElementCompiler {
  private final Compilation compilation;
  private final RuleAncestry lineage;
  private final SymbolTable scope;

  private final RuleAncestry.Part<Rule.Target> part;
  private final Rule.Target target;
  private final Optional<EClass> type;
  private final SymbolTable.Local local;

  /** In refining mode the first element is the matched object itself, whatever class it names. */
  private final boolean keepsSource;

  ElementCompiler(
      Compilation compilation,
      RuleAncestry lineage,
      SymbolTable scope,
      RuleAncestry.Part<Rule.Target> part,
      boolean isFirst) {
    this.compilation = compilation;
    this.lineage = lineage;
    this.scope = scope;
    this.part = part;

    target = part.value();
    local = scope.find(target.name().text()).orElseThrow();
    type = compilation.types.eClass(target.type(), Diagnostic.Severity.WARNING);
    keepsSource = compilation.isRefining() && isFirst && lineage.rule().drop().isEmpty();
  }

  /** Makes the element's variable readable, which it is only once all elements are made. */
  void reveal() {
    local.give(type).isOpaque = compilation.isRefining();
  }

  RuleBody.Element finish(Node creation) {
    Action bindings =
        new BindingCompiler(compilation, lineage, scope, part, type).compile(local.slot);
    return new RuleBody.Element(local.name, local.slot, creation, bindings);
  }

  Node creation() {
    scope.continueIn(part.owner());
    Node one =
        Node.at(
            target.span(),
            keepsSource ? frame -> made(frame.run, (EObject) frame.slots[1]) : newObject());
    if (target.forEach().isEmpty()) {
      return one;
    }
    Expr collection = target.forEach().get().collection();
    SymbolTable.Local iterator = compilation.declare(scope, target.forEach().get().iterator());
    Node elements = new ExpressionCompiler(compilation, scope).compile(collection);
    scope.release(iterator);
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
    if (eClass.isAbstract() && !lineage.rule().isAbstract()) {
      compilation.diagnostics.warning(
          target.type().span(),
          "class "
              + target.type()
              + " is abstract, so rule "
              + lineage.rule().name().text()
              + " cannot make one");
    }
    Optional<String> metamodel = Optional.of(target.type().metamodel().text());
    Optional<Name> named = target.model().filter(name -> !compilation.isRefining());
    return frame -> {
      AtlModels models = frame.run.models();
      AtlModel model =
          named.isPresent()
              ? models.named(named.get().text())
              : models.outputFor(eClass, metamodel);
      return made(frame.run, models.create(eClass, model));
    };
  }

  private EObject made(Execution run, EObject object) {
    run.recorder.at(target.span());
    run.recorder.created(object);
    if (compilation.isRefining()) {
      run.refinement.enrol(object);
    }
    return object;
  }
}
