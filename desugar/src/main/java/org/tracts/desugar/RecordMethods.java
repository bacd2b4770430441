package org.tracts.desugar;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.RecordComponentNode;

/** The {@code equals} and {@code hashCode} that the JVM would make for a record. */
final class RecordMethods {
  private static final Type OBJECTS = Type.getType(Objects.class);

  private RecordMethods() {}

  static void rewrite(ClassNode owner) {
    for (MethodNode method : List.copyOf(owner.methods)) {
      if (!method.name.equals("toString") && isImplicit(method)) {
        owner.methods.remove(method);
        GeneratorAdapter code =
            new GeneratorAdapter(
                method.access, new Method(method.name, method.desc), null, null, owner);
        Type self = Type.getObjectType(owner.name);
        List<RecordComponentNode> parts =
            Objects.requireNonNullElse(owner.recordComponents, List.of());
        if (method.name.equals("equals")) {
          writeEquals(code, self, parts);
        } else {
          writeHashCode(code, self, parts);
        }
      }
    }
  }

  private static boolean isImplicit(MethodNode method) {
    return Arrays.stream(method.instructions.toArray())
        .anyMatch(
            each ->
                each instanceof InvokeDynamicInsnNode call
                    && call.bsm.getOwner().equals("java/lang/runtime/ObjectMethods"));
  }

  private static void writeEquals(
      GeneratorAdapter code, Type self, List<RecordComponentNode> parts) {
    Label differs = code.newLabel();
    code.loadArg(0);
    code.instanceOf(self);
    code.ifZCmp(GeneratorAdapter.EQ, differs);
    for (RecordComponentNode part : parts) {
      Type type = Type.getType(part.descriptor);
      code.loadThis();
      loadComparable(code, self, part.name, type);
      code.loadArg(0);
      code.checkCast(self);
      loadComparable(code, self, part.name, type);
      if (isByEquals(type)) {
        code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
        code.ifZCmp(GeneratorAdapter.EQ, differs);
      } else {
        code.ifCmp(type, GeneratorAdapter.NE, differs);
      }
    }
    code.push(true);
    code.returnValue();
    code.mark(differs);
    code.visitFrame(Opcodes.F_NEW, 0, null, 0, null);
    code.push(false);
    code.returnValue();
  }

  /** The boxes of floating-point numbers take NaN as equal to itself, as a record does. */
  private static boolean isByEquals(Type type) {
    return type.getSort() >= Type.ARRAY || type == Type.DOUBLE_TYPE || type == Type.FLOAT_TYPE;
  }

  private static void loadComparable(GeneratorAdapter code, Type self, String field, Type type) {
    code.getField(self, field, type);
    if (isByEquals(type)) {
      code.valueOf(type);
    }
  }

  /** The same number as the JDK's, so that hash tables keep their order. */
  private static void writeHashCode(
      GeneratorAdapter code, Type self, List<RecordComponentNode> parts) {
    code.push(0);
    for (RecordComponentNode part : parts) {
      Type type = Type.getType(part.descriptor);
      code.push(31);
      code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
      code.loadThis();
      code.getField(self, part.name, type);
      if (type != Type.INT_TYPE) {
        code.valueOf(type);
        code.invokeStatic(OBJECTS, Method.getMethod("int hashCode(Object)"));
      }
      code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    }
    code.returnValue();
  }
}
