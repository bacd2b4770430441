package org.tracts.atl;

import java.util.List;
import java.util.stream.Stream;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.diagnostic.InvalidAtlException;

/**
 * Refuses the attribute helpers on which EMFVM's superimposition goes wrong. It splices the code
 * that sets them up into that of the first module, and finds the place by the text of that code.
 */
final class SuperimpositionCheck {
  private SuperimpositionCheck() {}

  /** {@code below} are the helpers of all the modules under this one. */
  static void check(Unit base, List<Helper> below, Unit module) {
    if (base.dialect() == AtlDialect.ATL2004) {
      requireNoNewContextAttribute(below, module);
    } else if (base.dialect() != AtlDialect.EMFTVM) {
      Stream.concat(moduleAttributes(base), moduleAttributes(module))
          .forEach(SuperimpositionCheck::requireNoLinks);
      requireRoom(base, module);
      if (below.stream().anyMatch(Helper::isAttribute)) {
        moduleAttributes(module).forEach(SuperimpositionCheck::requireNoJump);
      }
    }
  }

  private static void requireNoNewContextAttribute(List<Helper> below, Unit module) {
    List<List<?>> known = below.stream().<List<?>>map(Linker::signature).toList();
    for (Helper helper : module.helpers()) {
      if (helper.isAttribute()
          && helper.context().isPresent()
          && !known.contains(Linker.signature(helper))) {
        throw new InvalidAtlException(
            helper.name().span(),
            "with atl2004, EMFVM loses a new attribute helper of a superimposed module; make it an operation");
      }
    }
  }

  private static void requireNoLinks(Helper attribute) {
    Stream<Name> parts =
        attribute.body().descendants().stream()
            .flatMap(
                part ->
                    part instanceof Expr.TupleLiteral tuple ? tuple.names().stream() : Stream.of());
    for (Name name : Stream.concat(Stream.of(attribute.name()), parts).toList()) {
      if (name.text().startsWith("links")) {
        throw new InvalidAtlException(
            name.span(),
            "when it superimposes modules, EMFVM mistakes a name that begins with 'links' for its own; rename it");
      }
    }
  }

  /** The code moves behind that of the earlier attributes, and its jumps keep their old targets. */
  private static void requireNoJump(Helper attribute) {
    for (Expr part : attribute.body().descendants()) {
      String construct =
          part instanceof Expr.Loop loop
              ? loop.operation().text()
              : part instanceof Expr.If ? "if" : "";
      if (construct.matches("if|select|reject|any|one|sortedBy")) {
        throw new InvalidAtlException(
            part.span(),
            "EMFVM goes astray on '%s' in an attribute of a superimposed module; move its expression into an operation"
                .formatted(construct));
      }
    }
  }

  /** The frame in which they are computed is made before the code is spliced. */
  private static void requireRoom(Unit base, Unit module) {
    int room = moduleAttributes(base).mapToInt(helper -> variables(helper.body())).max().orElse(0);
    for (Helper helper : moduleAttributes(module).toList()) {
      if (variables(helper.body()) > room) {
        throw new InvalidAtlException(
            helper.name().span(),
            "EMFVM fails on an attribute of a superimposed module that nests more variables than any attribute of %s; move its expression into an operation"
                .formatted(base.name().text()));
      }
    }
  }

  private static Stream<Helper> moduleAttributes(Unit module) {
    return module.helpers().stream()
        .filter(helper -> helper.isAttribute() && helper.context().isEmpty());
  }

  /** The most variables that have a value at one time. */
  private static int variables(Expr expression) {
    if (expression instanceof Expr.Let let) {
      return Math.max(variables(let.variable().value()), 1 + variables(let.body()));
    } else if (expression instanceof Expr.Loop loop) {
      return Math.max(variables(loop.source()), loop.iterators().size() + variables(loop.body()));
    } else if (expression instanceof Expr.Iterate loop) {
      int within =
          Math.max(variables(loop.source()), loop.iterators().size() + variables(loop.body()));
      return Math.max(variables(loop.accumulator().value()), 1 + within);
    }
    return expression.children().stream().mapToInt(SuperimpositionCheck::variables).max().orElse(0);
  }
}
