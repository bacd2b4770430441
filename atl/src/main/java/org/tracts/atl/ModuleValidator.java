package org.tracts.atl;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.ast.Variable;
import org.tracts.atl.diagnostic.Diagnostic;

/** The checks on a module's header and on the shape of its rules. */
record ModuleValidator(Compilation compilation, Unit module, Diagnostics diagnostics) {

  void check(List<Unit> libraries) {
    if (module.kind() == Unit.Kind.LIBRARY) {
      diagnostics.error(module.name().span(), "this is a library, not a module");
    }

    diagnostics.requireDistinct("model", module.models().stream().map(Unit.ModelDeclaration::name));
    for (Unit.ModelDeclaration model : module.models()) {
      compilation.types.requireMetamodel(model.metamodel(), Diagnostic.Severity.ERROR);
    }
    List<String> written = module.outputs().stream().map(one -> one.metamodel().text()).toList();
    if (compilation.isRefining()
        && module.inputs().stream().noneMatch(one -> written.contains(one.metamodel().text()))) {
      diagnostics.error(
          module.name().span(),
          "a refining module needs an input and an output with the same metamodel name");
    }
    List<String> metamodels = module.metamodelNames();
    for (Unit.ModelDeclaration model : module.models()) {
      if (metamodels.contains(model.name().text())) {
        diagnostics.error(model.name().span(), "a model cannot have the name of a metamodel");
      }
    }
    checkLibraries(libraries);
    diagnostics.requireDistinct("rule", module.rules().stream().map(Rule::name));
    module.rules().forEach(this::checkRule);
  }

  private void checkLibraries(List<Unit> libraries) {
    List<String> given = new ArrayList<>();
    for (Unit unit : libraries) {

      given.add(unit.name().text());
      given.add(unit.file().replaceAll("^.*[/\\\\]|\\.atl$", ""));
    }
    for (Name used : module.uses()) {
      if (!given.contains(used.text())) {
        String message = "library '" + used.text() + "' is not given";
        // EMFTVM loads what a module uses, and EMFVM only what it is given.
        boolean isNeeded = compilation.dialect == AtlDialect.EMFTVM;
        diagnostics.unknown(
            isNeeded ? Diagnostic.Severity.ERROR : Diagnostic.Severity.WARNING,
            used,
            message,
            given.stream());
      }
    }
  }

  private void checkRule(Rule rule) {
    diagnostics.requireDistinct(
        "variable",
        Stream.of(
                rule.sources().stream().map(Rule.Source::name),
                rule.variables().stream().map(Variable::name),
                rule.targets().stream().map(Rule.Target::name))
            .flatMap(names -> names));
    for (Rule.Source source : rule.sources()) {
      source.models().forEach(name -> requireModel(name, "model", module.models()));
    }
    for (Rule.Target target : rule.targets()) {
      target.model().ifPresent(name -> requireModel(name, "output model", module.outputs()));
    }
    boolean matched = rule.kind() == Rule.Kind.MATCHED;
    for (Rule.Target target : rule.targets()) {
      if (target.forEach().isPresent() && (!matched || compilation.isRefining())) {
        unsupported(
            target.span(),
            "'distinct foreach' in " + (matched ? "refining mode" : "a lazy or called rule"));
      }
      if (matched) {
        compilation.declaredNames.elements.add(target.name().text());
      }
    }
    if (!compilation.isRefining()) {
      rule.drop().ifPresent(span -> unsupported(span, "'drop' outside refining mode"));
    } else if (!matched) {
      unsupported(
          rule.name().span(),
          (rule.kind().isLazy() ? "a lazy" : "a called") + " rule in refining mode");
    } else {
      rule.block().ifPresent(block -> unsupported(block.span(), "a 'do' block in refining mode"));
    }
    if (compilation.dialect != AtlDialect.ATL2010 && rule.drop().isPresent()) {
      diagnostics.warning(
          rule.drop().get(),
          "Eclipse ATL runs 'drop' only with the comment '-- @atlcompiler atl2010'");
    }
  }

  private void requireModel(Name name, String what, List<Unit.ModelDeclaration> models) {
    List<String> names = models.stream().map(model -> model.name().text()).toList();
    if (!names.contains(name.text())) {
      diagnostics.error(name, "unknown " + what + " '" + name.text() + "'", names.stream());
    }
  }

  private void unsupported(Span span, String construct) {
    String older =
        compilation.isRefining()
            ? "; a module written for ATL 2004 needs the first line '-- @atlcompiler atl2004'"
            : "";
    diagnostics.error(span, construct + " is not supported, nor does ATL compile it" + older);
  }
}
