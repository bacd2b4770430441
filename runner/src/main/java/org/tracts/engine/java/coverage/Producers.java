package org.tracts.engine.java.coverage;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** The instructions that may have made each operand of a method, seen through copies and casts. */
final class Producers {
  /** Stand for a parameter. */
  private static final AbstractInsnNode FLAG = new InsnNode(Opcodes.NOP);

  private static final AbstractInsnNode PARAMETER = new InsnNode(Opcodes.NOP);

  private final Map<AbstractInsnNode, Frame<SourceValue>> frames = new HashMap<>();

  Producers(String owner, MethodNode method) throws AnalyzerException {
    Frame<SourceValue>[] found = new Analyzer<>(new Tracing()).analyze(owner, method);
    for (int i = 0; i < found.length; i++) {
      frames.put(method.instructions.get(i), found[i]);
    }
  }

  boolean isReachable(AbstractInsnNode instruction) {
    return frames.get(instruction) != null;
  }

  /** Of the operand so far below the top of the stack, if only one can have made it. */
  Optional<AbstractInsnNode> sole(AbstractInsnNode user, int depth) {
    Set<AbstractInsnNode> all = all(user, depth);
    return all.size() == 1 ? all.stream().findAny() : Optional.empty();
  }

  private Set<AbstractInsnNode> all(AbstractInsnNode user, int depth) {
    Frame<SourceValue> frame = frames.get(user);
    return frame.getStack(frame.getStackSize() - 1 - depth).insns;
  }

  boolean isAlwaysConstant(AbstractInsnNode user, int depth) {
    return all(user, depth).stream().allMatch(Producers::isConstant);
  }

  /** Whether an operand, which the JVM takes for an int, seems to be a boolean. */
  boolean isFlag(AbstractInsnNode user, int depth) {
    return all(user, depth).stream()
        .allMatch(
            each ->
                each == FLAG
                    || each.getOpcode() == Opcodes.ICONST_0
                    || each.getOpcode() == Opcodes.ICONST_1
                    || each.getOpcode() == Opcodes.BALOAD
                    || result(each).getSort() == Type.BOOLEAN);
  }

  /** The type of what a call, a field, a test of a type or arithmetic gives; else void. */
  static Type result(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof MethodInsnNode call) {
      return Type.getReturnType(call.desc);
    } else if (instruction instanceof InvokeDynamicInsnNode call) {
      return Type.getReturnType(call.desc);
    } else if (instruction instanceof FieldInsnNode field) {
      return Type.getType(field.desc);
    } else if (opcode >= Opcodes.IADD && opcode <= Opcodes.DNEG) {
      return Type.getType(String.valueOf("IJFD".charAt((opcode - Opcodes.IADD) % 4)));
    } else if (opcode >= Opcodes.I2L && opcode <= Opcodes.I2S) {
      return Type.getType(String.valueOf("JFDIFDIJDIJFBCS".charAt(opcode - Opcodes.I2L)));
    }
    return opcode == Opcodes.INSTANCEOF ? Type.BOOLEAN_TYPE : Type.VOID_TYPE;
  }

  /** How many operands one of those takes. */
  static int arity(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof MethodInsnNode call) {
      return Type.getArgumentCount(call.desc) + (opcode == Opcodes.INVOKESTATIC ? 0 : 1);
    } else if (instruction instanceof InvokeDynamicInsnNode call) {
      return Type.getArgumentCount(call.desc);
    }
    return opcode >= Opcodes.IADD && opcode <= Opcodes.DREM ? 2 : 1;
  }

  /** Whether it gives the same on every model, as a static field mostly does. */
  static boolean isConstant(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    return opcode >= Opcodes.ACONST_NULL && opcode <= Opcodes.LDC || opcode == Opcodes.GETSTATIC;
  }

  private static final class Tracing extends SourceInterpreter {
    Tracing() {
      super(Opcodes.ASM9);
    }

    @Override
    public SourceValue newParameterValue(boolean ofInstance, int local, Type type) {
      return new SourceValue(type.getSize(), type.getSort() == Type.BOOLEAN ? FLAG : PARAMETER);
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
      return value;
    }

    @Override
    public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
      return instruction.getOpcode() == Opcodes.CHECKCAST
          ? value
          : super.unaryOperation(instruction, value);
    }
  }
}
