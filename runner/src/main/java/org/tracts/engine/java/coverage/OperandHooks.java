package org.tracts.engine.java.coverage;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.tracts.collect.Lists;
import org.tracts.engine.java.coverage.WatchedSite.Supply;
import org.tracts.feedback.Feedback;
import org.tracts.feedback.Operator;
import org.tracts.feedback.Site;

/**
 * Makes one method report the operands of its decisions, its reads of the model, and the steps
 * between the two. It adds no jump and no variable, and only copies values on the stack, so the
 * frames and the messages of exceptions stay as they were.
 */
final class OperandHooks {
  /** What the hooks add to the stack at most. */
  static final int STACK = 4;

  private static final int MAX_CASES = 64;

  /** How many steps back an operand is followed. */
  private static final int MAX_STEPS = 12;

  private static final String OBJECT = "Ljava/lang/Object;";

  /** In the order of the JVM's jumps. */
  private static final List<Operator> JUMPS =
      List.of(
          Operator.EQUAL,
          Operator.NOT_EQUAL,
          Operator.LESS,
          Operator.AT_LEAST,
          Operator.GREATER,
          Operator.AT_MOST);

  private final MethodNode method;
  private final Producers producers;
  private final List<WatchedSite> sites;
  private final ToIntFunction<String> literals;
  private final Map<AbstractInsnNode, Integer> numbers = new HashMap<>();

  /**
   * @param sites of all methods so far, to which it adds
   * @param literals how many constants the enum of a name has
   */
  OperandHooks(
      String owner, MethodNode method, List<WatchedSite> sites, ToIntFunction<String> literals)
      throws AnalyzerException {
    this.method = method;
    this.sites = sites;
    this.literals = literals;
    producers = new Producers(owner, method);
  }

  void insert() {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      int opcode = instruction.getOpcode();
      if (!producers.isReachable(instruction)) {
        continue;
      }
      if (instruction instanceof JumpInsnNode && opcode != Opcodes.GOTO) {
        jump(instruction);
      } else if (instruction instanceof TableSwitchInsnNode table) {
        choice(
            table,
            IntStream.rangeClosed(table.min, table.max)
                .filter(key -> table.labels.get(key - table.min) != table.dflt)
                .boxed()
                .toList());
      } else if (instruction instanceof LookupSwitchInsnNode lookup) {
        choice(lookup, lookup.keys);
      } else if (instruction instanceof MethodInsnNode call) {
        call(call);
      }
    }
  }

  private void call(MethodInsnNode call) {
    if (CallKinds.operator(call) != Operator.OTHER
        || CallKinds.testsText(call)
        || CallKinds.mayRead(call)) {
      site(call, MAX_STEPS);
    } else if (CallKinds.isLookup(call)) {
      int first = operands(call, Producers.arity(call) - 1, 2, MAX_STEPS);
      if (Producers.arity(call) == 2) {
        before(call, "pair", OBJECT + OBJECT, first, Opcodes.DUP2);
      } else {
        before(call, "pair", OBJECT + OBJECT, first, Opcodes.DUP_X2, Opcodes.POP, Opcodes.DUP2_X1);
      }
      comparison(Operator.INCLUDES, first, first + 1, Site.PART);
    } else if (CallKinds.is(call, "ordinal()I")) {
      int count = literals.applyAsInt(call.owner);
      cases(call, OBJECT, Supply.LITERAL, Lists.tabulate(count, i -> i));
    }
  }

  private void jump(AbstractInsnNode jump) {
    int opcode = jump.getOpcode();
    if (opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL) {
      int tested = operand(jump, OBJECT, MAX_STEPS);
      add(Operator.IS_UNDEFINED, List.of(tested), Feedback.POINT, Supply.COMPARISON, null);
    } else if (opcode <= Opcodes.IFLE) {
      againstZero(jump, JUMPS.get(opcode - Opcodes.IFEQ));
    } else if (opcode >= Opcodes.IF_ACMPEQ) {
      compare(jump, "pair", OBJECT, Operator.EQUAL);
    } else if (!producers.isFlag(jump, 0) || !producers.isFlag(jump, 1)) {
      boolean letters = opcode <= Opcodes.IF_ICMPNE && (isLetter(jump, 0) || isLetter(jump, 1));
      compare(jump, letters ? "letters" : "pair", "I", JUMPS.get(opcode - Opcodes.IF_ICMPEQ));
    }
  }

  private boolean isLetter(AbstractInsnNode user, int depth) {
    return producers.sole(user, depth).map(Producers::result).equals(Optional.of(Type.CHAR_TYPE));
  }

  private void compare(AbstractInsnNode jump, String hook, String type, Operator operator) {
    int first = operands(jump, 1, 2, MAX_STEPS);
    before(jump, hook, type + type, first, Opcodes.DUP2);
    comparison(operator, first, first + 1, Feedback.POINT);
  }

  private void againstZero(AbstractInsnNode jump, Operator operator) {
    Optional<AbstractInsnNode> producer = producers.sole(jump, 0);
    int opcode = producer.map(AbstractInsnNode::getOpcode).orElse(Opcodes.NOP);
    if (opcode >= Opcodes.LCMP && opcode <= Opcodes.DCMPG) {
      compareWide(producer.orElseThrow(), operator);
    } else if (producers.isFlag(jump, 0)) {
      producer
          .flatMap(each -> site(each, MAX_STEPS))
          .ifPresent(
              number -> {
                WatchedSite flag = sites.get(number);
                Site whole = flag.site().weighing(Feedback.POINT);
                sites.set(number, new WatchedSite(whole, flag.supply(), flag.datum()));
              });
    } else {
      int tested = operand(jump, "I", MAX_STEPS);
      comparison(operator, tested, constant(Supply.CONSTANT, 0), Feedback.POINT);
    }
  }

  private void compareWide(AbstractInsnNode instruction, Operator operator) {
    if (numbers.containsKey(instruction)) {
      return;
    }
    int opcode = instruction.getOpcode();
    int first = operands(instruction, 1, 2, MAX_STEPS);
    numbers.put(instruction, comparison(operator, first, first + 1, Feedback.POINT));
    InsnList code = new InsnList();
    if (opcode != Opcodes.LCMP) {
      code.add(push(opcode == Opcodes.FCMPL || opcode == Opcodes.DCMPL ? -1 : 1));
    }
    code.add(push(first));
    String operands = opcode == Opcodes.LCMP ? "JJ" : opcode <= Opcodes.FCMPG ? "FFI" : "DDI";
    code.add(hook("compare", "(" + operands + "I)I"));
    method.instructions.insertBefore(instruction, code);
    method.instructions.remove(instruction);
  }

  /** A switch on a string is one on its hash code; one on an enum is seen at its ordinal. */
  private void choice(AbstractInsnNode choice, List<Integer> keys) {
    AbstractInsnNode producer = producers.sole(choice, 0).orElse(null);
    if (producer instanceof MethodInsnNode call && CallKinds.is(call, "hashCode()I")) {
      List<String> texts =
          Arrays.stream(method.instructions.toArray())
              .map(each -> each instanceof LdcInsnNode load ? load.cst : null)
              .filter(value -> value instanceof String && keys.contains(value.hashCode()))
              .map(String.class::cast)
              .distinct()
              .toList();
      cases(call, OBJECT, Supply.CONSTANT, texts);
    } else if (isLetter(choice, 0)) {
      cases(choice, "C", Supply.CONSTANT, Lists.map(keys, key -> (char) key.intValue()));
    } else if (!isCaseNumber(choice, producer)) {
      cases(choice, "I", Supply.CONSTANT, keys);
    }
  }

  /** Whether the compiler made the number up, for a switch on something else. */
  private boolean isCaseNumber(AbstractInsnNode choice, AbstractInsnNode producer) {
    if (producer != null && producer.getOpcode() == Opcodes.IALOAD) {
      return isCaseNumber(choice, producers.sole(producer, 0).orElse(choice));
    }
    return producer instanceof MethodInsnNode call && CallKinds.is(call, "ordinal()I")
        || producer instanceof InvokeDynamicInsnNode
        || producers.isAlwaysConstant(choice, 0);
  }

  private void cases(
      AbstractInsnNode user, String type, Supply supply, List<? extends Serializable> keys) {
    int tested = operand(user, type, MAX_STEPS);
    for (Serializable key : keys.subList(0, Math.min(MAX_CASES, keys.size()))) {
      comparison(Operator.EQUAL, tested, constant(supply, key), Feedback.POINT);
    }
  }

  /** The site that reports what an instruction gives, if it can be watched. */
  private Optional<Integer> site(AbstractInsnNode instruction, int steps) {
    Type result = Producers.result(instruction);
    if (numbers.containsKey(instruction)
        || steps == 0
        || result.getSort() == Type.VOID
        || instruction instanceof FieldInsnNode) {
      return Optional.ofNullable(numbers.get(instruction));
    }
    int number = describe(instruction, steps - 1);
    numbers.put(instruction, number);
    String type =
        switch (result.getSort()) {
          case Type.OBJECT, Type.ARRAY -> OBJECT;
          case Type.BYTE, Type.SHORT -> "I";
          default -> result.getDescriptor();
        };
    method.instructions.insert(
        instruction,
        report("value", type, number, result.getSize() == 2 ? Opcodes.DUP2 : Opcodes.DUP));
    return Optional.of(number);
  }

  private int describe(AbstractInsnNode instruction, int steps) {
    int arity = Producers.arity(instruction);
    Operator operator = Operator.OTHER;
    List<Integer> operands = new ArrayList<>();
    if (instruction instanceof TypeInsnNode test) {
      operator = Operator.IS_KIND_OF;
      operands.add(operand(test, OBJECT, steps));
      operands.add(constant(Supply.TYPE, test.desc));
    } else if (instruction instanceof MethodInsnNode call && CallKinds.showsOperands(call)) {
      operator = CallKinds.operator(call);
      if (CallKinds.takesTwoObjects(call)) {
        int first = operands(call, 1, 2, steps);
        before(call, "pair", OBJECT + OBJECT, first, Opcodes.DUP2);
        operands.addAll(List.of(first, first + 1));
      } else {
        operands.add(operand(call, OBJECT, steps));
      }
      if (operator == Operator.NAVIGATION && arity == 1) {
        operands.add(constant(Supply.FEATURE, call.name));
      } else if (operator == Operator.IS_KIND_OF) {
        Collections.reverse(operands);
      }
    } else {
      if (instruction instanceof MethodInsnNode call && CallKinds.mayRead(call)) {
        operator = Operator.CALL;
      }
      for (int depth = arity - 1; depth >= 0; depth--) {
        producers.sole(instruction, depth).flatMap(it -> site(it, steps)).ifPresent(operands::add);
      }
    }
    return add(operator, operands, Site.PART, Supply.CODE, null);
  }

  /** The site of the top of the stack, which is reported just before it is used. */
  private int operand(AbstractInsnNode user, String type, int steps) {
    int number = operands(user, 0, 1, steps);
    before(user, "value", type, number, Opcodes.DUP);
    return number;
  }

  /** The first of the consecutive sites of so many operands, from a depth upwards. */
  private int operands(AbstractInsnNode user, int depth, int count, int steps) {
    List<Site> described = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Optional<AbstractInsnNode> producer = producers.sole(user, depth - i);
      List<Integer> definition = producer.flatMap(each -> site(each, steps)).stream().toList();
      described.add(
          producer.filter(Producers::isConstant).isPresent()
              ? Site.NONE
              : new Site(Operator.VARIABLE, definition, "", Site.PART));
    }
    described.forEach(site -> sites.add(new WatchedSite(site, Supply.CODE, null)));
    return sites.size() - count;
  }

  private int constant(Supply supply, Serializable datum) {
    return add(Operator.CONSTANT, List.of(), 0, supply, datum);
  }

  private int comparison(Operator operator, int left, int right, float weight) {
    return add(operator, List.of(left, right), weight, Supply.COMPARISON, null);
  }

  private int add(
      Operator operator, List<Integer> operands, float weight, Supply supply, Serializable datum) {
    sites.add(new WatchedSite(new Site(operator, operands, "", weight), supply, datum));
    return sites.size() - 1;
  }

  private void before(AbstractInsnNode user, String name, String types, int site, int... copies) {
    method.instructions.insertBefore(user, report(name, types, site, copies));
  }

  private static InsnList report(String name, String types, int site, int... copies) {
    InsnList code = new InsnList();
    for (int opcode : copies) {
      code.add(new InsnNode(opcode));
    }
    code.add(push(site));
    code.add(hook(name, "(" + types + "I)V"));
    return code;
  }

  static AbstractInsnNode push(int value) {
    return value == (short) value ? new IntInsnNode(Opcodes.SIPUSH, value) : new LdcInsnNode(value);
  }

  static AbstractInsnNode hook(String name, String descriptor) {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, ProbedClass.HOOKS, name, descriptor, false);
  }
}
