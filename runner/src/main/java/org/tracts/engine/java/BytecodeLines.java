package org.tracts.engine.java;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.Finding;

/**
 * Tells the lines of Java classes apart without their numbers or their source: by the method that
 * holds one, the members, types and constants that it uses, and how many like it come before it
 * there. Threads may share it.
 */
final class BytecodeLines {
  private final ClassLoader loader;
  private final Map<String, Map<String, String>> classes = new ConcurrentHashMap<>();

  BytecodeLines(ClassLoader loader) {
    this.loader = loader;
  }

  /** The crash, with the identity of its line if its place has one and the class can be read. */
  Finding identify(Finding crash) {
    if (crash.stack().isEmpty() || !crash.place().endsWith(crash.stack().get(0).place())) {
      return crash;
    }
    CodeLocation at = crash.stack().get(0);
    int dot = at.rule().lastIndexOf('.');
    return crash.identifiedBy(
        classes
            .computeIfAbsent(at.rule().substring(0, dot), this::identities)
            .getOrDefault(at.rule().substring(dot + 1) + ":" + at.line(), ""));
  }

  /** By the name of a method and a line. */
  private Map<String, String> identities(String type) {
    SortedMap<Integer, Map<String, Line>> lines = new TreeMap<>();
    try (InputStream in = loader.getResourceAsStream(type.replace('.', '/') + ".class")) {
      ClassVisitor methods =
          new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
              return new LineCollector(name, descriptor, lines);
            }
          };
      new ClassReader(in).accept(methods, ClassReader.SKIP_FRAMES);
    } catch (IOException | IllegalArgumentException unreadable) {
      // A class that has no file, or is of a later Java than ASM knows, goes by its line numbers.
      return Map.of();
    }
    Map<String, String> identities = new HashMap<>();
    Map<Line, Integer> seen = new HashMap<>();
    lines.forEach(
        (number, methods) ->
            methods.forEach(
                (method, line) -> {
                  String code = type + line.descriptor() + seen.merge(line, 1, Integer::sum);
                  identities.put(
                      method + ":" + number,
                      Finding.crashIdentity(line.method(), code + line.uses()));
                }));
    return identities;
  }

  private record Line(String method, String descriptor, List<String> uses) {}

  /** It leaves out local variables and jumps, which other lines renumber. */
  private static final class LineCollector extends MethodVisitor {
    private final String name;
    private final String descriptor;
    private final SortedMap<Integer, Map<String, Line>> lines;
    private List<String> uses = new ArrayList<>();

    LineCollector(String name, String descriptor, SortedMap<Integer, Map<String, Line>> lines) {
      super(Opcodes.ASM9);
      this.name = name;
      this.descriptor = descriptor;
      this.lines = lines;
    }

    /** A lambda goes by the method around it, since its number and captures depend on the rest. */
    @Override
    public void visitLineNumber(int number, Label start) {
      String method = name.replaceFirst("^lambda\\$(.*?)\\$?\\d+$", "$1");
      Line fresh = new Line(method, method.equals(name) ? descriptor : "", new ArrayList<>());
      uses =
          lines
              .computeIfAbsent(number, key -> new TreeMap<>())
              .computeIfAbsent(name, key -> fresh)
              .uses();
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode < Opcodes.IRETURN || opcode > Opcodes.RETURN) {
        uses.add(Integer.toString(opcode));
      }
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
      uses.add("#" + operand);
    }

    @Override
    public void visitLdcInsn(Object constant) {
      uses.add("#" + constant);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      uses.add(type);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String field, String type) {
      uses.add(field);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String method, String type, boolean ofInterface) {
      uses.add(method);
    }
  }
}
