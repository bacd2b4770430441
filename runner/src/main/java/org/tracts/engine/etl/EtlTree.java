package org.tracts.engine.etl;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.epsilon.common.module.IModule;
import org.eclipse.epsilon.common.module.ModuleElement;
import org.eclipse.epsilon.egl.internal.EglModule;
import org.eclipse.epsilon.eol.IEolModule;
import org.eclipse.epsilon.eol.dom.Case;
import org.eclipse.epsilon.eol.dom.ExecutableBlock;
import org.eclipse.epsilon.eol.dom.ExpressionStatement;
import org.eclipse.epsilon.eol.dom.ForStatement;
import org.eclipse.epsilon.eol.dom.IfStatement;
import org.eclipse.epsilon.eol.dom.Import;
import org.eclipse.epsilon.eol.dom.Operation;
import org.eclipse.epsilon.eol.dom.StatementBlock;
import org.eclipse.epsilon.eol.dom.WhileStatement;
import org.eclipse.epsilon.erl.dom.NamedRule;
import org.eclipse.epsilon.etl.EtlModule;
import org.tracts.engine.CodeLocation;

/** Walks Epsilon's syntax tree, in an order that every parse of the same text shares. */
final class EtlTree {
  private EtlTree() {}

  /** The elements of the module and of all that it imports, each after its parts. */
  static List<ModuleElement> elements(EtlModule module) {
    List<ModuleElement> all = new ArrayList<>();
    collect(module, any -> true, Collections.newSetFromMap(new IdentityHashMap<>()), all);
    return all;
  }

  /** The same without the imported modules. */
  static List<ModuleElement> ownElements(IEolModule module) {
    List<ModuleElement> all = new ArrayList<>();
    Set<ModuleElement> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    collect(module, part -> !(part instanceof IModule), seen, all);
    return all;
  }

  private static void collect(
      ModuleElement element,
      Predicate<ModuleElement> wanted,
      Set<ModuleElement> seen,
      List<ModuleElement> all) {
    if (seen.add(element)) {
      Stream.concat(unlisted(element), element.getChildren().stream())
          .filter(Objects::nonNull)
          .filter(wanted)
          .forEachOrdered(part -> collect(part, wanted, seen, all));
      all.add(element);
    }
  }

  /** Epsilon makes up some blocks and statements, and leaves those out of an element's children. */
  private static Stream<? extends ModuleElement> unlisted(ModuleElement element) {
    if (element instanceof EglModule template) {
      return Stream.of(template.getMain());
    }
    if (element instanceof ExecutableBlock<?> block) {
      return Stream.of(block.getBody());
    }
    if (element instanceof StatementBlock block) {
      return block.getStatements().stream();
    }
    if (element instanceof ExpressionStatement statement) {
      return Stream.of(statement.getExpression());
    }
    if (element instanceof IfStatement choice) {
      return Stream.of(
          choice.getConditionExpression(),
          choice.getThenStatementBlock(),
          choice.getElseStatementBlock());
    }
    if (element instanceof ForStatement loop) {
      return Stream.of(loop.getIteratedExpression(), loop.getBodyStatementBlock());
    }
    if (element instanceof WhileStatement loop) {
      return Stream.of(loop.getConditionExpression(), loop.getBodyStatementBlock());
    }
    if (element instanceof Case branch) {
      return Stream.of(branch.getCondition(), branch.getBody());
    }
    return element instanceof Import other ? Stream.of(other.getImportedModule()) : Stream.empty();
  }

  /** Empty if it has no place. One that has no file of its own is in {@code main}. */
  static List<CodeLocation> locate(ModuleElement element, File main) {
    if (element == null || element.getRegion() == null) {
      return List.of();
    }
    File file = element.getFile() == null ? main : element.getFile();
    return List.of(
        new CodeLocation(
            routine(element), file.getName(), element.getRegion().getStart().getLine()));
  }

  /** The name of the rule, operation or block in whose text the element stands. */
  static String routine(ModuleElement element) {
    for (ModuleElement above = element; above != null; above = above.getParent()) {
      if (above instanceof NamedRule rule) {
        return rule.getName();
      }
      if (above instanceof Operation operation) {
        return operation.getName();
      }
    }
    return "module";
  }
}
