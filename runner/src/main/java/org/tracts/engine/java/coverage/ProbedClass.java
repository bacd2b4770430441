package org.tracts.engine.java.coverage;

import java.io.Serializable;
import org.jacoco.core.internal.data.CRC64;
import org.jacoco.core.internal.flow.ClassProbesAdapter;
import org.jacoco.core.internal.instr.ClassInstrumenter;
import org.jacoco.core.internal.instr.IProbeArrayStrategy;
import org.jacoco.core.internal.instr.InstrSupport;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A class file with JaCoCo's probes. Its methods get their array from {@link Hooks}, so it has no
 * member that the original lacks.
 *
 * @param name internal
 * @param id JaCoCo's, of the original
 */
record ProbedClass(String name, long id, int probes, byte[] bytes) implements Serializable {
  static final String HOOKS = Type.getInternalName(Hooks.class);

  /**
   * {@code number} tells it from the other classes of its loader.
   *
   * @throws RuntimeException if it is damaged, has probes already, or grows too large
   */
  static ProbedClass of(byte[] original, int number) {
    ClassReader reader = new ClassReader(original);
    ClassWriter writer = new ClassWriter(reader, 0);
    HookedArrays arrays = new HookedArrays(number);
    boolean frames = InstrSupport.needsFrames(InstrSupport.getMajorVersion(reader));
    reader.accept(
        new ClassProbesAdapter(new ClassInstrumenter(arrays, writer), frames),
        ClassReader.EXPAND_FRAMES);
    return new ProbedClass(
        reader.getClassName(), CRC64.classId(original), arrays.probes, writer.toByteArray());
  }

  ProbedClass with(byte[] changed) {
    return new ProbedClass(name, id, probes, changed);
  }

  private static final class HookedArrays implements IProbeArrayStrategy {
    private final int number;
    private int probes;

    HookedArrays(int number) {
      this.number = number;
    }

    @Override
    public int storeInstance(MethodVisitor code, boolean initializer, int variable) {
      InstrSupport.push(code, number);
      code.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, "probes", "(I)[Z", false);
      code.visitVarInsn(Opcodes.ASTORE, variable);
      return 1;
    }

    @Override
    public void addMembers(ClassVisitor type, int count) {
      probes = count;
    }
  }
}
