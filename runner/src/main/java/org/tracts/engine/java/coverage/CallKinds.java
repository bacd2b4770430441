package org.tracts.engine.java.coverage;

import java.util.Arrays;
import java.util.Map;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.tracts.feedback.Operator;

/** What a call does, as far as its name and types tell. A wrong guess only misleads the search. */
final class CallKinds {
  private static final Pattern GETTER = Pattern.compile("(get|is)\\p{Lu}.*");
  private static final Pattern MAP = Pattern.compile("java/util/.*(Map|Hashtable|Properties)");
  private static final Map<String, Operator> TESTS_OF_TWO =
      Map.of(
          "equals", Operator.EQUAL,
          "equalsIgnoreCase", Operator.EQUAL,
          "contentEquals", Operator.EQUAL,
          "equal", Operator.EQUAL,
          "startsWith", Operator.STARTS_WITH,
          "endsWith", Operator.ENDS_WITH,
          "contains", Operator.INCLUDES,
          "containsKey", Operator.INCLUDES,
          "isInstance", Operator.IS_KIND_OF);

  private CallKinds() {}

  /** Whether it calls an instance method of this name and descriptor. */
  static boolean is(MethodInsnNode call, String signature) {
    return call.getOpcode() != Opcodes.INVOKESTATIC && signature.equals(call.name + call.desc);
  }

  static Operator operator(MethodInsnNode call) {
    if (takesTwoObjects(call)) {
      return call.name.equals("eGet")
          ? Operator.NAVIGATION
          : call.desc.endsWith(")Z")
              ? TESTS_OF_TWO.getOrDefault(call.name, Operator.OTHER)
              : Operator.OTHER;
    }
    if (!takesOneObject(call)) {
      return Operator.OTHER;
    }
    return switch (call.name) {
      case "isEmpty", "isBlank" -> call.desc.endsWith(")Z") ? Operator.IS_EMPTY : Operator.OTHER;
      case "size", "length" -> Operator.SIZE;
      case "eContainer" -> Operator.CONTAINER;
      default ->
          GETTER.matcher(call.name).matches() && !call.owner.startsWith("java/")
              ? Operator.NAVIGATION
              : Operator.OTHER;
    };
  }

  /** Whether its own operands are reported, and not just the calls that made them. */
  static boolean showsOperands(MethodInsnNode call) {
    return operator(call) != Operator.OTHER
        || testsText(call)
        || call.name.equals("eClass") && takesOneObject(call);
  }

  /** As {@code indexOf}, {@code compareTo} and {@code matches} do. */
  static boolean testsText(MethodInsnNode call) {
    return call.owner.equals("java/lang/String")
        && takesTwoObjects(call)
        && Type.getReturnType(call.desc).getSort() != Type.OBJECT;
  }

  /**
   * Whether it may be a helper that reads the model for many callers, each with goals of its own.
   */
  static boolean mayRead(MethodInsnNode call) {
    return !call.owner.startsWith("java/")
        && !call.owner.startsWith("org/eclipse/emf/")
        && Type.getReturnType(call.desc).getSort() == Type.OBJECT;
  }

  /** Whether it looks a key up in a map. */
  static boolean isLookup(MethodInsnNode call) {
    return MAP.matcher(call.owner).matches()
        && (is(call, "get(Ljava/lang/Object;)Ljava/lang/Object;")
            || is(call, "getOrDefault(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"));
  }

  static boolean takesTwoObjects(MethodInsnNode call) {
    return takesObjects(call, 2);
  }

  private static boolean takesOneObject(MethodInsnNode call) {
    return takesObjects(call, 1);
  }

  /** One that gives nothing is left alone, as a constructor's object may not be passed on. */
  private static boolean takesObjects(MethodInsnNode call, int count) {
    return Producers.arity(call) == count
        && !call.desc.endsWith(")V")
        && Arrays.stream(Type.getArgumentTypes(call.desc))
            .allMatch(type -> type.getSort() >= Type.ARRAY);
  }
}
