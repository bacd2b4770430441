package org.tracts.atl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.EClass;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.diagnostic.Diagnostic;
import org.tracts.atl.trace.Probe;
import org.tracts.atl.value.BuiltinType;
import org.tracts.atl.value.Undefined;

/** Compiles helpers and declares them for dispatch. */
final class HelperCompiler {
  private final Compilation compilation;
  private final List<Consumer<Execution>> attributes = new ArrayList<>();

  HelperCompiler(Compilation compilation) {
    this.compilation = compilation;
  }

  /** Returns a step for each attribute helper, to be run in order at the start of a run. */
  List<Consumer<Execution>> compile(List<Helper> helpers) {
    helpers.stream()
        .filter(helper -> helper.isAttribute() && helper.context().isPresent())
        .forEach(helper -> compilation.types.hideFeature(helper.name().text()));
    Map<List<?>, Helper> declared = new HashMap<>();
    for (Helper helper : helpers) {
      Optional<?> context =
          helper.context().isPresent()
              ? context(helper.context().get())
              : Optional.of(BuiltinType.MODULE);
      Invocable operation = operation(helper, context);
      if (context.isEmpty()) {
        continue;
      }
      boolean isTyped = compilation.dialect == AtlDialect.EMFTVM && !helper.isAttribute();
      declare(
          helper,
          context.get(),
          isTyped ? EmftvmMeaning.typed(helper, compilation.types, operation) : operation);
      String name = helper.name().text();
      Helper earlier =
          declared.put(
              List.of(helper.span().file(), context.get(), name, helper.isAttribute()), helper);
      if (earlier != null && compilation.dialect == AtlDialect.EMFTVM) {
        EmftvmCheck.refuse(
            compilation.diagnostics,
            helper.name().span(),
            "a second helper of one name and context");
      } else if (earlier != null) {
        compilation.diagnostics.warning(
            helper.name().span(),
            "helper '%s' replaces the one on line %s; ATL does not overload"
                .formatted(name, earlier.span().line()));
      }
    }
    return attributes;
  }

  /** The class or kind that a helper is declared on. */
  private Optional<?> context(TypeName context) {
    if (context instanceof TypeName.OfModel type) {
      return compilation.types.classifier(type, Diagnostic.Severity.ERROR);
    }
    BuiltinType kind = BuiltinType.named(((TypeName.BuiltIn) context).name());
    return Optional.of(kind);
  }

  private void declare(Helper helper, Object type, Invocable operation) {
    String name = helper.name().text();
    boolean isQuery = compilation.module.query().orElse(null) == helper;
    // EMFTVM computes an attribute of the module only when it is read.
    if (helper.isAttribute()
        && type == BuiltinType.MODULE
        && (isQuery || compilation.dialect != AtlDialect.EMFTVM)) {
      compilation.declaredNames.fields.add(name);
      attributes.add(
          run -> run.set(run.thisModule, name, Undefined.ifNull(operation.callOnModule(run))));
    } else if (helper.isAttribute()) {
      AttributeHelper attribute = new AttributeHelper(attributes.size(), operation);
      compilation.dispatch.attribute(name).declare(type, attribute);
      compilation.declaredNames.attributes.add(name);
      attributes.add(run -> {});
    } else if (type == BuiltinType.MODULE) {
      compilation.declareOnModule(helper.name(), helper.parameters().size(), operation);
    } else {
      compilation.dispatch.operation(name).declare(type, operation);
      compilation.declaredNames.operations.add(name);
    }
  }

  private Invocable operation(Helper helper, Optional<?> context) {
    int probe = compilation.probe(Probe.Kind.HELPER, helper.name().text(), helper.span());
    SymbolTable symbols =
        new SymbolTable(
            helper.name(), context.filter(EClass.class::isInstance).map(EClass.class::cast));
    symbols.context = context.filter(type -> type != BuiltinType.MODULE);
    boolean isQuery = compilation.module.query().orElse(null) == helper;
    symbols.operands.startAt(
        helper.isAttribute() && helper.context().isEmpty() && !isQuery ? 1 : 0);
    compilation.declareParameters(symbols, helper.parameters());
    compilation.types.check(helper.type());
    ExpressionCompiler expressions = new ExpressionCompiler(compilation, symbols);
    Node body =
        helper.isAttribute() && !isQuery
            ? expressions.compile(helper.body())
            : expressions.compileTail(helper.body());
    int size = symbols.size();
    return (run, receiver, arguments) -> {
      Frame frame = new Frame(run, size, receiver, arguments);
      run.recorder.hit(probe);
      return run.stack.within(helper.name(), () -> body.eval(frame));
    };
  }
}
