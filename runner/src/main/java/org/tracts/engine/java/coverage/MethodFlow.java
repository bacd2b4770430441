package org.tracts.engine.java.coverage;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jacoco.core.internal.analysis.filter.IFilterOutput;
import org.jacoco.core.internal.analysis.filter.Replacements;
import org.jacoco.core.internal.flow.IFrame;
import org.jacoco.core.internal.flow.LabelInfo;
import org.jacoco.core.internal.flow.MethodProbesVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.tracts.collect.Lists;

/**
 * The lines and branches of one method that each probe stands for. JaCoCo's own analysis reads the
 * class anew for each set of probes and only counts the branches of a line, so this inverts it
 * once, with JaCoCo's probes and its filters of what compilers generate.
 */
final class MethodFlow extends MethodProbesVisitor implements IFilterOutput {
  /**
   * A line, or one way out of a decision on it.
   *
   * @param decision the number of that instruction in its method; -1 for the line itself
   */
  record Point(int line, int decision, int branch) {}

  /** Branch 0 is to the next instruction, or to the default of a switch. */
  private record Edge(AbstractInsnNode from, int branch) {}

  private final Map<AbstractInsnNode, Integer> lines = new LinkedHashMap<>();
  private final Map<AbstractInsnNode, Integer> branches = new HashMap<>();
  private final Map<Label, AbstractInsnNode> labelled = new HashMap<>();
  private final Map<Edge, Label> jumps = new LinkedHashMap<>();
  private final Map<AbstractInsnNode, List<Edge>> entries = new HashMap<>();
  private final Map<Edge, Integer> probes = new LinkedHashMap<>();
  private final Set<AbstractInsnNode> ignored = new HashSet<>();
  private final Map<AbstractInsnNode, AbstractInsnNode> merged = new HashMap<>();
  private final Map<Edge, List<Edge>> replaced = new HashMap<>();
  private final Set<AbstractInsnNode> redefined = new HashSet<>();
  private final List<Label> pending = new ArrayList<>();
  private MethodNode method;
  private AbstractInsnNode current;
  private AbstractInsnNode last;
  private int line;

  MethodNode method() {
    return method;
  }

  @Override
  public void accept(MethodNode node, MethodVisitor numbering) {
    method = node;
    node.tryCatchBlocks.forEach(block -> block.accept(numbering));
    for (AbstractInsnNode instruction : node.instructions) {
      current = instruction;
      if (instruction.getOpcode() >= 0) {
        add(instruction);
      }
      instruction.accept(numbering);
    }
    jumps.forEach((edge, label) -> enter(labelled.get(label), edge));
  }

  private void add(AbstractInsnNode instruction) {
    lines.put(instruction, line);
    pending.forEach(label -> labelled.put(label, instruction));
    pending.clear();
    int opcode = last == null ? Opcodes.GOTO : last.getOpcode();
    boolean ends = opcode >= Opcodes.GOTO && opcode <= Opcodes.RETURN || opcode == Opcodes.ATHROW;
    if (!ends) {
      branches.merge(last, 1, Integer::sum);
      enter(instruction, new Edge(last, 0));
    }
    last = instruction;
  }

  private void enter(AbstractInsnNode instruction, Edge edge) {
    entries.computeIfAbsent(instruction, key -> new ArrayList<>()).add(edge);
  }

  @Override
  public void visitLabel(Label label) {
    pending.add(label);
  }

  @Override
  public void visitLineNumber(int number, Label start) {
    line = number;
  }

  @Override
  public void visitProbe(int probe) {
    probes.put(new Edge(last, 0), probe);
  }

  @Override
  public void visitInsnWithProbe(int opcode, int probe) {
    probes.put(new Edge(current, 0), probe);
  }

  @Override
  public void visitJumpInsn(int opcode, Label label) {
    jump(1, label);
  }

  @Override
  public void visitJumpInsnWithProbe(int opcode, Label label, int probe, IFrame frame) {
    probes.put(jump(1, label), probe);
  }

  private Edge jump(int branch, Label label) {
    Edge edge = new Edge(current, branch);
    jumps.put(edge, label);
    branches.merge(current, 1, Integer::sum);
    return edge;
  }

  @Override
  public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... cases) {
    choose(otherwise, cases, false);
  }

  @Override
  public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] cases) {
    choose(otherwise, cases, false);
  }

  @Override
  public void visitTableSwitchInsnWithProbes(
      int min, int max, Label otherwise, Label[] cases, IFrame frame) {
    choose(otherwise, cases, true);
  }

  @Override
  public void visitLookupSwitchInsnWithProbes(
      Label otherwise, int[] keys, Label[] cases, IFrame frame) {
    choose(otherwise, cases, true);
  }

  private void choose(Label otherwise, Label[] cases, boolean probed) {
    List<Label> targets = Stream.concat(Stream.of(otherwise), Stream.of(cases)).distinct().toList();
    for (int branch = 0; branch < targets.size(); branch++) {
      Edge edge = jump(branch, targets.get(branch));
      int probe = LabelInfo.getProbeId(targets.get(branch));
      if (probed && probe != LabelInfo.NO_PROBE) {
        probes.put(edge, probe);
      }
    }
  }

  @Override
  public void ignore(AbstractInsnNode first, AbstractInsnNode end) {
    for (AbstractInsnNode each = first; each != end.getNext(); each = each.getNext()) {
      ignored.add(each);
    }
  }

  @Override
  public void merge(AbstractInsnNode one, AbstractInsnNode copy) {
    if (original(one) != original(copy)) {
      merged.put(original(copy), original(one));
    }
  }

  /** A compiler copies a {@code finally} block for each way out. */
  private AbstractInsnNode original(AbstractInsnNode instruction) {
    return merged.containsKey(instruction) ? original(merged.get(instruction)) : instruction;
  }

  @Override
  public void replaceBranches(AbstractInsnNode decision, Replacements replacements) {
    int count = 0;
    for (Collection<Replacements.InstructionBranch> ways : replacements.values()) {
      Edge edge = new Edge(decision, count++);
      for (Replacements.InstructionBranch way : ways) {
        replaced
            .computeIfAbsent(new Edge(way.instruction, way.branch), key -> new ArrayList<>())
            .add(edge);
      }
    }
    redefined.add(decision);
    branches.put(decision, count);
  }

  /** In the order of the code. */
  Set<Point> points() {
    Set<Point> points = new LinkedHashSet<>();
    for (AbstractInsnNode instruction : lines.keySet()) {
      int ways = original(instruction) == instruction ? branches.getOrDefault(instruction, 1) : 0;
      for (int branch = 0; branch < ways; branch++) {
        count(new Edge(instruction, branch), points);
      }
    }
    return points;
  }

  /** By the number of each probe, what has run once it is hit. */
  Map<Integer, Set<Point>> byProbe() {
    Map<Integer, Set<Point>> points = new HashMap<>();
    probes.forEach((edge, probe) -> points.put(probe, upTo(edge)));
    return points;
  }

  /**
   * By line, what has run if an exception passes through it. A probe stands after the code that it
   * speaks for, so none does for that line or for the only branch into it.
   */
  Map<Integer, Set<Point>> byThrowingLine() {
    Map<Integer, List<Edge>> into = new HashMap<>();
    Set<Integer> begun = new HashSet<>();
    lines.forEach(
        (instruction, number) -> {
          List<Edge> edges = entries.getOrDefault(instruction, List.of());
          into.computeIfAbsent(number, key -> new ArrayList<>())
              .addAll(Lists.filter(edges, edge -> !lines.get(edge.from()).equals(number)));
          if (edges.isEmpty()) {
            begun.add(number);
          }
        });
    method.tryCatchBlocks.forEach(
        block -> begun.add(lines.get(labelled.get(block.handler.getLabel()))));
    begun.add(lines.values().stream().findFirst().orElse(0));
    Set<Point> all = points();
    Map<Integer, Set<Point>> points = new HashMap<>();
    into.forEach(
        (number, edges) -> {
          Set<Point> ran =
              edges.size() == 1 && !begun.contains(number) ? upTo(edges.get(0)) : new HashSet<>();
          ran.add(new Point(number, -1, 0));
          ran.retainAll(all);
          points.put(number, ran);
        });
    return points;
  }

  /** An edge, and the code that leads to it since the last probe. */
  private Set<Point> upTo(Edge end) {
    Set<Point> points = new HashSet<>();
    Set<Edge> seen = new HashSet<>();
    for (Edge edge = end; edge != null && seen.add(edge); edge = before(edge.from())) {
      Edge taken = new Edge(original(edge.from()), edge.branch());
      if (!redefined.contains(taken.from())) {
        count(taken, points);
      }
      replaced.getOrDefault(taken, List.of()).forEach(other -> count(other, points));
    }
    return points;
  }

  /** The one edge without a probe into an instruction, or null. */
  private Edge before(AbstractInsnNode instruction) {
    List<Edge> edges = entries.getOrDefault(instruction, List.of());
    return edges.size() == 1 && !probes.containsKey(edges.get(0)) ? edges.get(0) : null;
  }

  private void count(Edge edge, Set<Point> points) {
    AbstractInsnNode from = edge.from();
    if (!ignored.contains(from)) {
      points.add(new Point(lines.get(from), -1, 0));
      if (branches.getOrDefault(from, 0) > 1) {
        points.add(new Point(lines.get(from), method.instructions.indexOf(from), edge.branch()));
      }
    }
  }
}
