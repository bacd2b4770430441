package org.tracts.desugar;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Replaces {@code invokedynamic} in our classes with plain code. The JVM links each such call
 * through method handles when it is first made, and only the optimising compiler, which the
 * launcher turns off, makes it as quick as a plain one.
 */
public final class Desugar {
  private Desugar() {}

  /** The argument is the jar, which is changed in place. */
  public static void main(String[] args) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]))) {
      rewrite(jar.getPath("/"), "org/tracts");
    }
  }

  /** Rewrites the classes in a folder of a class path's entry. */
  static void rewrite(Path root, String folder) throws IOException {
    Map<String, ClassNode> classes = new TreeMap<>();
    try (Stream<Path> files = Files.walk(root.resolve(folder))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        ClassNode node = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(node, 0);
        classes.put(node.name, node);
      }
    }
    for (ClassNode owner : List.copyOf(classes.values())) {
      RecordMethods.rewrite(owner);
      replaceLambdas(owner, classes);
    }
    for (ClassNode node : classes.values()) {
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      node.accept(writer);
      Files.write(root.resolve(node.name + ".class"), writer.toByteArray());
    }
  }

  private static void replaceLambdas(ClassNode owner, Map<String, ClassNode> classes) {
    ClassNode host = classes.get(Objects.requireNonNullElse(owner.nestHostClass, owner.name));
    int count = 0;
    for (MethodNode method : owner.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof InvokeDynamicInsnNode call && LambdaClass.canReplace(call)) {
          LambdaClass lambda = new LambdaClass(owner.name + "$$Lambda" + ++count, call);
          ClassNode made = lambda.inNestOf(host);
          classes.put(made.name, made);
          method.instructions.set(call, lambda.creation());
        }
      }
    }
  }
}
