package org.tracts.atl;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.diagnostic.InvalidAtlException;

/**
 * Makes one module of the files that run together. Each superimposed module replaces the rules and
 * helpers of the same name in their places, and adds its others, as EMFVM does when it loads them.
 */
public final class Linker {
  private final Unit base;
  private final List<Unit.ModelDeclaration> inputs;
  private final List<Unit.ModelDeclaration> outputs;
  private final List<Name> uses;
  private final List<Helper> helpers;
  private final List<Rule> rules = new ArrayList<>();
  private final boolean sharesInputs;

  private Linker(List<Unit> modules) {
    base = modules.get(0);
    inputs = new ArrayList<>(base.inputs());
    outputs = new ArrayList<>(base.outputs());
    uses = new ArrayList<>(base.uses());
    helpers = new ArrayList<>(base.helpers());
    sharesInputs = modules.stream().map(module -> names(module.inputs())).distinct().count() == 1;
    base.rules().forEach(rule -> rules.add(withOwnInputs(rule, base)));
    modules.stream().skip(1).forEach(this::superimpose);
  }

  /**
   * @param units a module or query, then its libraries and the modules to superimpose on it
   * @throws InvalidAtlException if they do not fit together
   */
  public static Unit link(List<Unit> units) {
    Unit first = units.get(0);
    List<Unit> modules =
        Stream.concat(
                Stream.of(first),
                units.stream().skip(1).filter(unit -> unit.kind() != Unit.Kind.LIBRARY))
            .toList();
    if (modules.size() == 1) {
      return first.kind() == Unit.Kind.QUERY && first.inputs().isEmpty()
          ? first.withInputs(QueryInputs.of(units))
          : first;
    }
    Set<String> files = new HashSet<>();
    for (Unit module : modules) {
      if (!files.add(module.file())) {
        throw new InvalidAtlException(module.name().span(), "this module is given twice");
      }
    }
    Linker all = new Linker(modules);
    return new Unit(
        first.kind(),
        first.name(),
        List.copyOf(all.outputs),
        List.copyOf(all.inputs),
        List.copyOf(all.uses),
        List.copyOf(all.helpers),
        List.copyOf(all.rules),
        first.text());
  }

  private void superimpose(Unit module) {
    if (base.kind() == Unit.Kind.QUERY
        || module.kind() != base.kind()
        || module.dialect() != base.dialect()) {
      throw new InvalidAtlException(
          module.name().span(),
          "%s cannot be superimposed on %s: both must be modules, with one mode and one @atlcompiler"
              .formatted(module.name().text(), base.name().text()));
    }
    SuperimpositionCheck.check(base, helpers, module);
    module.inputs().forEach(model -> declare(model, inputs, outputs));
    module.outputs().forEach(model -> declare(model, outputs, inputs));
    uses.addAll(module.uses());
    List<Helper> older = List.copyOf(helpers);
    module.helpers().forEach(helper -> superimpose(helper, older));
    List<Rule> before = List.copyOf(rules);
    module.rules().forEach(rule -> superimpose(withOwnInputs(rule, module), module, before));
    // The rules that extended a replaced one were part of its compiled code.
    rules.removeIf(rule -> before.contains(rule) && !rules.contains(root(rule, before)));
  }

  private static void declare(
      Unit.ModelDeclaration model,
      List<Unit.ModelDeclaration> side,
      List<Unit.ModelDeclaration> otherSide) {
    int known = names(side).indexOf(model.name().text());
    if (names(otherSide).contains(model.name().text())
        || known >= 0 && !side.get(known).metamodel().text().equals(model.metamodel().text())) {
      throw new InvalidAtlException(
          model.name().span(),
          "model " + model.name().text() + " is another one in the module below this");
    } else if (known < 0) {
      side.add(model);
    }
  }

  /**
   * Since 2006, an attribute of the module is computed twice: those declared between see the first
   * value.
   */
  private void superimpose(Helper helper, List<Helper> older) {
    boolean onModule = helper.context().isEmpty();
    boolean isComputedTwice =
        onModule && helper.isAttribute() && base.dialect() != AtlDialect.ATL2004;
    List<Helper> replaced =
        older.stream()
            .filter(other -> !isComputedTwice && signature(other).equals(signature(helper)))
            .toList();
    replace(helpers, replaced, helper);
    if (onModule && !helper.isAttribute()) {
      rules.removeIf(
          rule ->
              rule.kind() != Rule.Kind.MATCHED && rule.name().text().equals(helper.name().text()));
    }
  }

  private void superimpose(Rule rule, Unit module, List<Rule> before) {
    String name = rule.name().text();
    rule.parent()
        .filter(parent -> named(parent.text(), module.rules()).isEmpty())
        .ifPresent(
            parent -> {
              throw new InvalidAtlException(
                  parent.span(),
                  "unknown rule '"
                      + parent.text()
                      + "'; a rule can extend only one of its own module");
            });
    List<Rule> replaced = named(name, before);
    for (Rule old : replaced) {
      boolean sameKind = (old.kind() == Rule.Kind.MATCHED) == (rule.kind() == Rule.Kind.MATCHED);
      if (!sameKind
          || !root(old, before).name().text().equals(root(rule, module.rules()).name().text())) {
        throw new InvalidAtlException(
            rule.name().span(),
            "rule %s cannot replace the one at %s: both must be matched or neither, and have the same topmost ancestor"
                .formatted(name, old.name().span()));
      }
    }
    if (rule.kind() != Rule.Kind.MATCHED) {
      helpers.removeIf(
          helper ->
              helper.context().isEmpty()
                  && !helper.isAttribute()
                  && helper.name().text().equals(name));
    }
    // EMFVM starts and ends with the rules that the first module names.
    Rule.Kind kind =
        replaced.stream()
            .map(Rule::kind)
            .filter(Rule.Kind::isEntryOrEnd)
            .findFirst()
            .orElse(rule.kind().isEntryOrEnd() ? Rule.Kind.CALLED : rule.kind());
    replace(rules, replaced, rule.kind().isLazy() ? rule : rule.with(kind, rule.sources()));
  }

  /** Takes the place of the first that is still there, or else the last place. */
  private static <T> void replace(List<T> all, List<T> replaced, T replacement) {
    int place =
        replaced.stream()
            .mapToInt(all::indexOf)
            .filter(index -> index >= 0)
            .min()
            .orElse(all.size());
    all.add(place, replacement);
    all.removeAll(replaced);
  }

  /** A rule matches in the inputs of its own header only. */
  private Rule withOwnInputs(Rule rule, Unit module) {
    if (sharesInputs) {
      return rule;
    }
    List<Rule.Source> sources = new ArrayList<>();
    for (Rule.Source source : rule.sources()) {
      List<Name> own =
          module.inputs().stream()
              .filter(
                  input ->
                      source.type() instanceof TypeName.OfModel type
                          && type.metamodel().text().equals(input.metamodel().text()))
              .map(Unit.ModelDeclaration::name)
              .toList();
      sources.add(
          source.models().isEmpty()
              ? new Rule.Source(source.name(), source.type(), own, source.span())
              : source);
    }
    return rule.with(rule.kind(), List.copyOf(sources));
  }

  /** The compiler reports a parent that is unknown, or that is its own ancestor. */
  private static Rule root(Rule rule, List<Rule> among) {
    Rule root = rule;
    for (int i = 0; i < among.size() && root.parent().isPresent(); i++) {
      root = named(root.parent().get().text(), among).stream().findFirst().orElse(root);
    }
    return root;
  }

  private static List<Rule> named(String name, List<Rule> among) {
    return among.stream().filter(rule -> rule.name().text().equals(name)).toList();
  }

  static List<?> signature(Helper helper) {
    return List.of(
        helper.context().map(Linker::dispatchName), helper.name().text(), helper.isAttribute());
  }

  /** The type of a collection's elements plays no part in dispatch. */
  static String dispatchName(TypeName type) {
    return type instanceof TypeName.BuiltIn builtIn ? builtIn.name() : type.toString();
  }

  private static List<String> names(List<Unit.ModelDeclaration> models) {
    return models.stream().map(model -> model.name().text()).toList();
  }
}
