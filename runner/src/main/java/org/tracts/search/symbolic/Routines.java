package org.tracts.search.symbolic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.ecore.EClass;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.MethodTable;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.value.BuiltinType;
import org.tracts.collect.Lists;

/** The helpers and the rules that can be called, and which of them a call may run. */
final class Routines {
  /** A helper or a rule. Each has one instance. */
  static final class Routine {
    final Optional<Helper> helper;
    final Optional<Rule> rule;
    private final Object context;

    private Routine(Optional<Helper> helper, Optional<Rule> rule, Object context) {
      this.context = context;
      this.helper = helper;
      this.rule = rule;
    }

    String name() {
      return helper.map(Helper::name).orElseGet(() -> rule.orElseThrow().name()).text();
    }

    Optional<EClass> contextClass() {
      return context instanceof EClass type ? Optional.of(type) : Optional.empty();
    }

    boolean isAttribute() {
      return helper.filter(Helper::isAttribute).isPresent();
    }

    /** Whether it is an attribute of the module, which every run computes first. */
    boolean isField() {
      return isAttribute() && context == BuiltinType.MODULE;
    }

    boolean isEntryOrEnd() {
      return rule.filter(one -> one.kind().isEntryOrEnd()).isPresent();
    }

    String notCalled() {
      return "No code that can run calls " + name() + ".";
    }
  }

  /** A routine that a call runs only if the condition holds. */
  record Callee(Symbol condition, Routine routine) {}

  private record Signature(String name, boolean isAttribute) {}

  private static final Map<SymbolSort.Kind, BuiltinType> BUILT_IN =
      Map.of(
          SymbolSort.Kind.BOOLEAN, BuiltinType.BOOLEAN,
          SymbolSort.Kind.INTEGER, BuiltinType.INTEGER,
          SymbolSort.Kind.STRING, BuiltinType.STRING,
          SymbolSort.Kind.ENUM, BuiltinType.ENUM,
          SymbolSort.Kind.UNDEFINED, BuiltinType.UNDEFINED,
          SymbolSort.Kind.MODULE, BuiltinType.MODULE);

  private static final Set<Object> ON_COLLECTIONS =
      Set.of(
          BuiltinType.ANY,
          BuiltinType.COLLECTION,
          BuiltinType.SEQUENCE,
          BuiltinType.SET,
          BuiltinType.ORDERED_SET,
          BuiltinType.BAG);

  private final List<Routine> all = new ArrayList<>();
  private final Map<Signature, MethodTable<Routine>> tables = new HashMap<>();
  private final Map<Signature, Map<Object, Routine>> byContext = new HashMap<>();

  Routines(AtlProgram program, ModuleEffects effects) {
    for (Helper helper : program.helpers()) {
      Object context = BuiltinType.MODULE;
      if (helper.context().orElse(null) instanceof TypeName.BuiltIn type) {
        context = BuiltinType.named(type.name());
      } else if (helper.context().isPresent()) {
        context = effects.classifier(helper.context().get()).orElseThrow();
      }
      declare(new Routine(Optional.of(helper), Optional.empty(), context));
    }
    for (Rule rule : program.module().rules()) {
      if (rule.kind() != Rule.Kind.MATCHED && rule.parent().isEmpty()) {
        declare(new Routine(Optional.empty(), Optional.of(rule), BuiltinType.MODULE));
      }
    }
  }

  private void declare(Routine routine) {
    all.add(routine);
    if (!routine.isField() && !isHidden(routine)) {
      Signature signature = new Signature(routine.name(), routine.isAttribute());
      tables
          .computeIfAbsent(signature, key -> new MethodTable<>())
          .declare(routine.context, routine);
      byContext
          .computeIfAbsent(signature, key -> new LinkedHashMap<>())
          .put(routine.context, routine);
    }
  }

  /** Of a rule and a helper of the module with one name, the later in the text wins. */
  private boolean isHidden(Routine routine) {
    return routine
        .rule
        .map(Rule::span)
        .filter(
            own ->
                all.stream()
                    .filter(
                        other ->
                            other.context == BuiltinType.MODULE
                                && !other.isAttribute()
                                && other.name().equals(routine.name()))
                    .flatMap(other -> other.helper.stream())
                    .map(Helper::span)
                    .anyMatch(
                        other -> other.file().equals(own.file()) && other.start() > own.start()))
        .isPresent();
  }

  List<Routine> all() {
    return all;
  }

  boolean declares(String name, boolean isAttribute) {
    return tables.containsKey(new Signature(name, isAttribute));
  }

  /** The module's attribute of this name, if it has exactly one. */
  Optional<Routine> field(String name) {
    List<Routine> named = Lists.filter(all, one -> one.isField() && one.name().equals(name));
    return named.stream().filter(one -> named.size() == 1).findFirst();
  }

  /** Whether the conditions of {@link #callees} also suffice for a receiver of this sort. */
  static boolean isExact(SymbolSort receiver) {
    return receiver.is(SymbolSort.Kind.OBJECT)
        || !receiver.isCollection() && BUILT_IN.containsKey(receiver.kind());
  }

  List<Callee> callees(String name, boolean isAttribute, Symbol receiver) {
    Signature signature = new Signature(name, isAttribute);
    MethodTable<Routine> table = tables.get(signature);
    if (table == null) {
      return List.of();
    } else if (!isExact(receiver.sort)) {
      return byContext.get(signature).entrySet().stream()
          .filter(entry -> !receiver.sort.isCollection() || ON_COLLECTIONS.contains(entry.getKey()))
          .map(entry -> new Callee(Symbol.TRUE, entry.getValue()))
          .toList();
    }
    List<Callee> callees = new ArrayList<>();
    Symbol defined = receiver.equals(Symbol.MODULE) ? Symbol.TRUE : Logic.defined(receiver);
    if (receiver.sort.is(SymbolSort.Kind.OBJECT)) {
      Lists.groupBy(receiver.sort.classes(), table::forType)
          .forEach(
              (found, classes) ->
                  found.ifPresent(
                      one -> callees.add(new Callee(Logic.kind(receiver, classes), one))));
    } else {
      table
          .forType(BUILT_IN.get(receiver.sort.kind()))
          .ifPresent(one -> callees.add(new Callee(defined, one)));
    }
    table
        .forType(BuiltinType.UNDEFINED)
        .ifPresent(one -> callees.add(new Callee(Logic.not(defined), one)));
    return callees;
  }
}
