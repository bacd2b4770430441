package org.tracts.atl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.diagnostic.Diagnostic;
import org.tracts.atl.value.BuiltinType;

/**
 * Warns of names that no receiver could have. ATL finds these only when a model reaches them. The
 * checks wait for {@link #finish}, since a name may be declared after its use.
 */
final class Lint {
  static final String NEGATION = "EMFVM can negate only a number literal; write 0 - x";

  private final DeclaredNames declaredNames;
  private final TypeResolver types;
  private final DispatchTable dispatch;
  private final Diagnostics diagnostics;
  private final List<Runnable> checks = new ArrayList<>();
  private final Map<Sort, Set<String>> known = new HashMap<>();

  /** A sort of name, and the class it is wanted of where that is certain. */
  private record Sort(String label, Optional<EClass> owner) {
    Sort(String label) {
      this(label, Optional.empty());
    }
  }

  Lint(
      DeclaredNames declaredNames,
      TypeResolver types,
      DispatchTable dispatch,
      Diagnostics diagnostics) {
    this.declaredNames = declaredNames;
    this.types = types;
    this.dispatch = dispatch;
    this.diagnostics = diagnostics;
  }

  static String wrongArity(String name, int expected, int given) {
    String noun = expected == 1 ? " argument" : " arguments";
    return "'" + name + "' takes " + expected + noun + ", not " + given;
  }

  static String noValue(String operation) {
    return "'" + operation + "' returns no value";
  }

  static boolean isThisModule(Expr expression) {
    return expression instanceof Expr.Reference reference && reference.name().equals("thisModule");
  }

  static boolean isResolveTemp(Expr expression) {
    return expression instanceof Expr.Call call
        && call.operation().text().equals("resolveTemp")
        && isThisModule(call.source());
  }

  void navigation(Expr.Navigation navigation, SymbolTable symbols) {
    if (isThisModule(navigation.source())) {
      require(navigation.property(), new Sort("module attribute"), declaredNames::moduleProperties);
    } else {
      Optional<EClass> type = types.infer(navigation.source(), symbols);
      require(
          navigation.property(),
          new Sort("feature or attribute helper", type),
          () -> declaredNames.properties(type));
    }
  }

  void binding(Name feature, EClass type) {
    require(feature, new Sort("feature", Optional.of(type)), () -> DeclaredNames.features(type));
  }

  void literal(Expr.EnumLiteral literal) {
    require(
        new Name(literal.name(), literal.span()),
        new Sort("enumeration literal"),
        declaredNames::literals);
  }

  void call(Expr.Call call, SymbolTable symbols, boolean needsValue) {
    Name name = call.operation();
    if (isThisModule(call.source())) {
      checks.add(() -> checkModuleCall(name, call.arguments().size(), needsValue));
    } else if (call.notation() == Expr.Notation.PREFIX && name.text().equals("-")) {
      diagnostics.warning(name.span(), NEGATION);
    } else {
      Optional<EClass> type = types.infer(call.source(), symbols);
      checks.add(() -> checkCall(name, type));
    }
    if (name.text().equals("resolveTemp")
        && call.arguments().size() == 2
        && call.arguments().get(1) instanceof Expr.StringLiteral element) {
      require(
          new Name(element.value(), element.span()),
          new Sort("output element"),
          declaredNames.elements::stream);
    }
  }

  /** Runs a check once all names are declared. */
  void later(Runnable check) {
    checks.add(check);
  }

  void finish() {
    checks.forEach(Runnable::run);
  }

  private void checkCall(Name name, Optional<EClass> type) {
    Sort sort = new Sort("operation or helper", type);
    Set<String> own = known(sort, () -> declaredNames.callables(type));
    if (!own.contains(name.text())) {
      Set<String> java = known(new Sort("Java method"), declaredNames::javaMethods);
      if (!java.contains(name.text())) {
        report(name, sort, Stream.concat(own.stream(), java.stream()).collect(Collectors.toSet()));
      }
    }
  }

  private Set<String> known(Sort sort, Supplier<Stream<String>> names) {
    return known.computeIfAbsent(
        sort, key -> names.get().filter(Objects::nonNull).collect(Collectors.toSet()));
  }

  private void checkModuleCall(Name name, int arguments, boolean needsValue) {
    String text = name.text();
    int arity = declaredNames.moduleOperations.getOrDefault(text, arguments);
    boolean hasNoValue =
        declaredNames.calledRules.contains(text) && !declaredNames.rulesWithResult.contains(text);
    if (dispatch.operation(text).forType(BuiltinType.MODULE).isEmpty()) {
      report(
          name,
          new Sort("helper, lazy rule or called rule"),
          declaredNames.moduleOperations.keySet());
    } else if (arity != arguments) {
      diagnostics.warning(name.span(), wrongArity(text, arity, arguments));
    } else if (needsValue && hasNoValue) {
      diagnostics.warning(
          name.span(), noValue(text) + "; end its do block with an expression that is not a call");
    }
  }

  /** Requires a name to be among those of its sort, which are listed once. */
  private void require(Name name, Sort sort, Supplier<Stream<String>> names) {
    checks.add(
        () -> {
          Set<String> candidates = known(sort, names);
          if (!candidates.contains(name.text())) {
            report(name, sort, candidates);
          }
        });
  }

  private void report(Name name, Sort sort, Set<String> candidates) {
    String owner = sort.owner().map(type -> " of " + type.getName()).orElse("");
    diagnostics.unknown(
        Diagnostic.Severity.WARNING,
        name,
        "unknown " + sort.label() + " '" + name.text() + "'" + owner,
        candidates.stream());
  }
}
