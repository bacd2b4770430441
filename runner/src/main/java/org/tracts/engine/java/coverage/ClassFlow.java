package org.tracts.engine.java.coverage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jacoco.core.internal.analysis.filter.Filters;
import org.jacoco.core.internal.analysis.filter.IFilter;
import org.jacoco.core.internal.analysis.filter.IFilterContext;
import org.jacoco.core.internal.flow.ClassProbesAdapter;
import org.jacoco.core.internal.flow.ClassProbesVisitor;
import org.jacoco.core.internal.flow.MethodProbesVisitor;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The flow of each method of a class, without what its author did not write. */
final class ClassFlow extends ClassProbesVisitor implements IFilterContext {
  private static final List<Integer> EMPTY_CONSTRUCTOR =
      List.of(Opcodes.ALOAD, Opcodes.INVOKESPECIAL, Opcodes.RETURN);

  private final ClassReader reader;
  private final List<MethodFlow> methods = new ArrayList<>();
  private final Set<String> annotations = new HashSet<>();
  private final Set<String> attributes = new HashSet<>();
  private String source;
  private String debug;

  private ClassFlow(ClassReader reader) {
    this.reader = reader;
  }

  static ClassFlow of(byte[] bytes) {
    ClassFlow flow = new ClassFlow(new ClassReader(bytes));
    flow.reader.accept(new ClassProbesAdapter(flow, false), 0);
    flow.methods.removeIf(each -> isImplicit(each.method()));
    IFilter filter = Filters.all();
    flow.methods.forEach(each -> filter.filter(each.method(), flow, each));
    return flow;
  }

  /** JaCoCo counts such a constructor, though a class of static methods never runs it. */
  private static boolean isImplicit(MethodNode method) {
    return method.name.equals("<init>")
        && Arrays.stream(method.instructions.toArray())
            .map(AbstractInsnNode::getOpcode)
            .filter(opcode -> opcode >= 0)
            .toList()
            .equals(EMPTY_CONSTRUCTOR);
  }

  List<MethodFlow> methods() {
    return methods;
  }

  /** Below the root of the sources. Without debug information, it is a guess. */
  String sourcePath() {
    String name = getClassName();
    int folder = name.lastIndexOf('/') + 1;
    String usual = StringUtils.substringBefore(name.substring(folder), '$') + ".java";
    return name.substring(0, folder)
        + (source == null || !source.matches("[^/\\\\]+") ? usual : source);
  }

  @Override
  public MethodProbesVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] thrown) {
    methods.add(new MethodFlow());
    return methods.get(methods.size() - 1);
  }

  @Override
  public void visitTotalProbeCount(int count) {
    // The instrumenter counts them too.
  }

  @Override
  public void visitSource(String file, String extension) {
    source = file;
    debug = extension;
  }

  @Override
  public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    annotations.add(descriptor);
    return null;
  }

  @Override
  public void visitAttribute(Attribute attribute) {
    attributes.add(attribute.type);
  }

  @Override
  public String getClassName() {
    return reader.getClassName();
  }

  @Override
  public String getSuperClassName() {
    return reader.getSuperName();
  }

  @Override
  public Set<String> getClassAnnotations() {
    return annotations;
  }

  @Override
  public Set<String> getClassAttributes() {
    return attributes;
  }

  @Override
  public String getSourceFileName() {
    return source;
  }

  @Override
  public String getSourceDebugExtension() {
    return debug;
  }
}
