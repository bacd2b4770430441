package org.tracts.engine.etl;

import java.io.File;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.epsilon.common.module.ModuleElement;
import org.eclipse.epsilon.common.parse.Position;
import org.eclipse.epsilon.common.parse.Region;
import org.eclipse.epsilon.egl.dom.GenerationRule;
import org.eclipse.epsilon.eol.dom.AssignmentStatement;
import org.eclipse.epsilon.eol.dom.Case;
import org.eclipse.epsilon.eol.dom.ExecutableBlock;
import org.eclipse.epsilon.eol.dom.ExpressionStatement;
import org.eclipse.epsilon.eol.dom.ForStatement;
import org.eclipse.epsilon.eol.dom.IfStatement;
import org.eclipse.epsilon.eol.dom.Operation;
import org.eclipse.epsilon.eol.dom.OperationCallExpression;
import org.eclipse.epsilon.eol.dom.Statement;
import org.eclipse.epsilon.eol.dom.SwitchStatement;
import org.eclipse.epsilon.eol.dom.TernaryExpression;
import org.eclipse.epsilon.eol.dom.TransactionStatement;
import org.eclipse.epsilon.eol.dom.WhileStatement;
import org.eclipse.epsilon.etl.dom.TransformationRule;
import org.tracts.atl.ast.Span;
import org.tracts.atl.trace.Probe;
import org.tracts.atl.trace.Probe.Kind;
import org.tracts.collect.Lists;
import org.tracts.engine.SourceFile;

/** The points of one parse of Epsilon's modules, and those that its run has reached. */
final class EtlPoints {
  /** {@code place} is the text that it stands for. */
  private record Point(Kind kind, ModuleElement place) {}

  private final List<Point> points = new ArrayList<>();

  /** The point that is reached when an element begins. */
  private final Map<ModuleElement, Integer> entries = new IdentityHashMap<>();

  /** A condition's point for true. That for false is the next. */
  private final Map<ModuleElement, Integer> conditions = new IdentityHashMap<>();

  private final BitSet reached = new BitSet();

  EtlPoints(List<ModuleElement> elements) {
    elements.forEach(this::add);
  }

  private void add(ModuleElement element) {
    if (element instanceof TransformationRule rule) {
      onEntry(rule.getBody().getBody(), Kind.RULE, rule);
      guard(rule.getGuard());
    } else if (element instanceof GenerationRule rule && rule.getTemplateBlock() != null) {
      onEntry(rule.getTemplateBlock().getBody(), Kind.RULE, rule);
      guard(rule.getGuardBlock());
    } else if (element instanceof Operation operation) {
      onEntry(operation.getBody(), Kind.HELPER, operation);
    } else if (element instanceof IfStatement choice) {
      branches(choice.getConditionExpression());
    } else if (element instanceof TernaryExpression choice) {
      branches(choice.getFirstOperand());
    } else if (element instanceof Case branch) {
      onEntry(branch.getBody(), branch.getCondition() == null ? Kind.ELSE : Kind.THEN, branch);
    } else if (element instanceof AssignmentStatement) {
      onEntry(element, Kind.BINDING, element);
    } else if (element instanceof ExpressionStatement statement) {
      if (!isStaticText(statement)) {
        onEntry(statement, Kind.STATEMENT, statement.getExpression());
      }
    } else if (element instanceof Statement && !holdsStatements(element)) {
      onEntry(element, Kind.STATEMENT, element);
    }
  }

  private void guard(ExecutableBlock<Boolean> guard) {
    if (guard != null) {
      conditions.put(guard.getBody(), points.size());
      points.add(new Point(Kind.GUARD_TRUE, guard));
      points.add(new Point(Kind.GUARD_FALSE, guard));
    }
  }

  /** EGL turns each piece of a template's text into such a call. */
  private static boolean isStaticText(ExpressionStatement statement) {
    return statement.getExpression() instanceof OperationCallExpression call
        && List.of("prinx", "_outdent").contains(call.getName());
  }

  private static boolean holdsStatements(ModuleElement statement) {
    return statement instanceof ForStatement
        || statement instanceof WhileStatement
        || statement instanceof SwitchStatement
        || statement instanceof TransactionStatement;
  }

  private void onEntry(ModuleElement element, Kind kind, ModuleElement place) {
    entries.put(element, points.size());
    points.add(new Point(kind, place));
  }

  private void branches(ModuleElement condition) {
    conditions.put(condition, points.size());
    points.add(new Point(Kind.THEN, condition));
    points.add(new Point(Kind.ELSE, condition));
  }

  /** Whether the element's value chooses between two points. */
  boolean isCondition(ModuleElement element) {
    return conditions.containsKey(element);
  }

  void began(ModuleElement element) {
    Integer point = entries.get(element);
    if (point != null) {
      reached.set(point);
    }
  }

  void ended(ModuleElement element, Object value) {
    if (value instanceof Boolean truth && isCondition(element)) {
      reached.set(conditions.get(element) + (truth ? 0 : 1));
    }
  }

  BitSet reached() {
    return reached;
  }

  /** {@code sources} gives the text of a file that the module was read from. */
  List<Probe> probes(Function<File, SourceFile> sources) {
    return Lists.map(
        points,
        point ->
            new Probe(
                point.kind(),
                EtlTree.routine(point.place()),
                span(point.place().getRegion(), sources.apply(point.place().getFile()))));
  }

  private static Span span(Region region, SourceFile source) {
    int start = offset(region.getStart(), source.content());
    return new Span(
        source.file(),
        region.getStart().getLine(),
        region.getStart().getColumn() + 1,
        region.getEnd().getLine(),
        start,
        Math.max(start, offset(region.getEnd(), source.content())));
  }

  private static int offset(Position position, String text) {
    int lineStart = StringUtils.ordinalIndexOf(text, "\n", position.getLine() - 1) + 1;
    return Math.min(text.length(), lineStart + Math.max(0, position.getColumn()));
  }
}
