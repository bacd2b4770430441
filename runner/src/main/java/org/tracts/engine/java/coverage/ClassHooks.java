package org.tracts.engine.java.coverage;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jacoco.core.internal.instr.InstrSupport;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * Adds to probed classes the hooks that JaCoCo has none of.
 *
 * @param numbers of the measured classes, by internal name
 * @param sites of all classes so far
 */
record ClassHooks(ClassFiles files, Map<String, Integer> numbers, List<WatchedSite> sites) {
  /** A method that would grow too large goes without the hooks for operands. */
  ProbedClass addTo(ProbedClass probed) throws AnalyzerException {
    Set<String> large = new HashSet<>();
    int known = sites.size();
    while (true) {
      try {
        return probed.with(hooked(probed.bytes(), large));
      } catch (MethodTooLargeException e) {
        sites.subList(known, sites.size()).clear();
        if (!large.add(e.getMethodName() + e.getDescriptor())) {
          throw e;
        }
      }
    }
  }

  private byte[] hooked(byte[] probed, Set<String> large) throws AnalyzerException {
    ClassNode type = new ClassNode();
    new ClassReader(probed).accept(type, 0);
    for (MethodNode method : type.methods) {
      if (method.name.equals("<clinit>")) {
        markInitializer(method, numbers.get(type.name), InstrSupport.needsFrames(type.version));
      } else if (!large.contains(method.name + method.desc)) {
        new OperandHooks(type.name, method, sites, this::literals).insert();
      }
      markStaticReads(type.name, method);
      method.maxStack += OperandHooks.STACK;
    }
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }

  /** Its end is marked where it throws too, since the code that caused it may go on. */
  private static void markInitializer(MethodNode method, int number, boolean frames) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction.getOpcode() == Opcodes.RETURN) {
        method.instructions.insertBefore(instruction, initializing(-1));
      }
    }
    LabelNode start = new LabelNode();
    LabelNode handler = new LabelNode();
    method.instructions.insert(start);
    method.instructions.insert(initializing(number));
    method.instructions.add(handler);
    if (frames) {
      Object[] thrown = {Type.getInternalName(Throwable.class)};
      method.instructions.add(new FrameNode(Opcodes.F_FULL, 0, new Object[0], 1, thrown));
    }
    method.instructions.add(initializing(-1));
    method.instructions.add(new InsnNode(Opcodes.ATHROW));
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
  }

  private static InsnList initializing(int number) {
    InsnList code = new InsnList();
    code.add(OperandHooks.push(number));
    code.add(OperandHooks.hook("initializing", "(I)V"));
    return code;
  }

  /** To read a static field is to use its class, though none of that class's code runs. */
  private void markStaticReads(String owner, MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof FieldInsnNode field
          && field.getOpcode() <= Opcodes.PUTSTATIC
          && !field.owner.equals(owner)
          && numbers.containsKey(field.owner)) {
        InsnList code = new InsnList();
        code.add(OperandHooks.push(numbers.get(field.owner)));
        code.add(OperandHooks.hook("probes", "(I)[Z"));
        code.add(new InsnNode(Opcodes.POP));
        method.instructions.insertBefore(field, code);
      }
    }
  }

  private int literals(String name) {
    return (int)
        files.find(name).stream()
            .flatMap(file -> file.outline().fields.stream())
            .filter(field -> (field.access & Opcodes.ACC_ENUM) != 0)
            .count();
  }
}
