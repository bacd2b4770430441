package org.tracts.desugar;

import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The class that {@link java.lang.invoke.LambdaMetafactory} would make for one lambda. */
final class LambdaClass {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final String FACTORY = "of";
  private static final String SHARED = "SHARED";

  private static final List<Class<?>> BOXES =
      List.of(
          Void.class,
          Boolean.class,
          Character.class,
          Byte.class,
          Short.class,
          Integer.class,
          Float.class,
          Long.class,
          Double.class);

  /** The primitive types of those boxes. Each is at the index of its sort. */
  private static final String PRIMITIVES = "VZCBSIFJD";

  private final ClassNode node = new ClassNode();
  private final InvokeDynamicInsnNode call;
  private final Type self;
  private final Type[] captured;
  private final Method constructor;

  LambdaClass(String name, InvokeDynamicInsnNode call) {
    this.call = call;
    self = Type.getObjectType(name);
    captured = Type.getArgumentTypes(call.desc);
    constructor = new Method("<init>", Type.VOID_TYPE, captured);
  }

  /** A serializable lambda, and one that only its own class may call, are left to the JVM. */
  static boolean canReplace(InvokeDynamicInsnNode call) {
    return call.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
        && call.bsm.getName().equals("metafactory")
        && ((Handle) call.bsmArgs[1]).getTag() != Opcodes.H_INVOKESPECIAL;
  }

  /** What takes the place of the call. */
  MethodInsnNode creation() {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, self.getInternalName(), FACTORY, call.desc);
  }

  /** Makes the class, as a member of the nest whose private methods it calls. */
  ClassNode inNestOf(ClassNode host) {
    node.visit(
        host.version,
        Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC,
        self.getInternalName(),
        null,
        OBJECT.getInternalName(),
        new String[] {Type.getReturnType(call.desc).getInternalName()});
    node.visitNestHost(host.name);
    host.visitNestMember(node.name);
    addConstructor();
    addFactory();
    addForwarder();
    return node;
  }

  private GeneratorAdapter method(int access, Method method) {
    return new GeneratorAdapter(access, method, null, null, node);
  }

  private void addField(int access, String name, Type type) {
    node.visitField(
        access | Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, name, type.getDescriptor(), null, null);
  }

  private void addConstructor() {
    GeneratorAdapter code = method(Opcodes.ACC_PRIVATE, constructor);
    code.loadThis();
    code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
    for (int i = 0; i < captured.length; i++) {
      addField(0, "captured" + i, captured[i]);
      code.loadThis();
      code.loadArg(i);
      code.putField(self, "captured" + i, captured[i]);
    }
    code.returnValue();
  }

  private void addFactory() {
    GeneratorAdapter code = method(Opcodes.ACC_STATIC, new Method(FACTORY, call.desc));
    if (captured.length == 0) {
      addField(Opcodes.ACC_STATIC, SHARED, self);
      GeneratorAdapter once = method(Opcodes.ACC_STATIC, Method.getMethod("void <clinit>()"));
      construct(once);
      once.putStatic(self, SHARED, self);
      once.returnValue();
      code.getStatic(self, SHARED, self);
    } else {
      construct(code);
    }
    code.returnValue();
  }

  private void construct(GeneratorAdapter code) {
    code.newInstance(self);
    code.dup();
    code.loadArgs();
    code.invokeConstructor(self, constructor);
  }

  /** The interface's method, which calls the lambda's body or the method referred to. */
  private void addForwarder() {
    Type erased = (Type) call.bsmArgs[0];
    Handle target = (Handle) call.bsmArgs[1];
    Type declared = (Type) call.bsmArgs[2];
    Type owner = Type.getObjectType(target.getOwner());
    Type[] parameters = Type.getArgumentTypes(target.getDesc());
    boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
    int receivers = constructs || target.getTag() == Opcodes.H_INVOKESTATIC ? 0 : 1;
    GeneratorAdapter code =
        method(Opcodes.ACC_PUBLIC, new Method(call.name, erased.getDescriptor()));
    if (constructs) {
      code.newInstance(owner);
      code.dup();
    }
    for (int i = 0; i < captured.length; i++) {
      code.loadThis();
      code.getField(self, "captured" + i, captured[i]);
    }
    for (int i = 0; i < erased.getArgumentCount(); i++) {
      int place = captured.length + i - receivers;
      Type given = declared.getArgumentTypes()[i];
      code.loadArg(i);
      convert(code, erased.getArgumentTypes()[i], given);
      convert(code, given, place < 0 ? owner : parameters[place]);
    }
    code.visitMethodInsn(
        opcode(target),
        target.getOwner(),
        target.getName(),
        target.getDesc(),
        target.isInterface());
    if (erased.getReturnType() != Type.VOID_TYPE) {
      convert(
          code, constructs ? owner : Type.getReturnType(target.getDesc()), erased.getReturnType());
    }
    code.returnValue();
  }

  private static int opcode(Handle target) {
    return switch (target.getTag()) {
      case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
      case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
      case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
      default -> Opcodes.INVOKESPECIAL;
    };
  }

  private static void convert(GeneratorAdapter code, Type from, Type to) {
    boolean fromPrimitive = from.getSort() < Type.ARRAY;
    boolean toPrimitive = to.getSort() < Type.ARRAY;
    if (fromPrimitive && toPrimitive) {
      code.cast(from, to);
    } else if (fromPrimitive) {
      code.valueOf(from);
    } else if (toPrimitive) {
      Type held = unboxed(from, to);
      code.unbox(held);
      code.cast(held, to);
    } else if (!from.equals(to)) {
      code.checkCast(to);
    }
  }

  private static Type unboxed(Type box, Type otherwise) {
    int sort = BOXES.stream().map(Type::getType).toList().indexOf(box);
    return sort < 0 ? otherwise : Type.getType(PRIMITIVES.substring(sort, sort + 1));
  }
}
