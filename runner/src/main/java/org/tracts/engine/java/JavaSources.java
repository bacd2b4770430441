package org.tracts.engine.java;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.tracts.engine.CodeSources;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.tract.Transformation;

/** Compiles a tract's Java files in memory, against what they will see when they run. */
final class JavaSources {
  private JavaSources() {}

  static LoadedJava.Classes compile(JavaEngine.Java java) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new BadInputException(
          java.position(),
          "this Java has no compiler; use a JDK, or name a compiled class and its 'classpath'");
    }
    List<File> classpath = java.visible();
    DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    try (StandardJavaFileManager users =
            compiler.getStandardFileManager(problems, Locale.ROOT, java.encoding());
        StandardJavaFileManager emf = compiler.getStandardFileManager(null, null, null)) {
      users.setLocation(StandardLocation.CLASS_PATH, classpath);
      emf.setLocation(StandardLocation.CLASS_PATH, CodeSources.emf());
      InMemory files = new InMemory(users, emf);
      Iterable<? extends JavaFileObject> sources =
          users.getJavaFileObjectsFromPaths(java.sources());
      List<String> options = List.of("-proc:none", "-g");
      boolean compiled =
          compiler.getTask(Writer.nullWriter(), files, problems, options, null, sources).call();
      for (Diagnostic<? extends JavaFileObject> problem : problems.getDiagnostics()) {
        if (problem.getKind() == Diagnostic.Kind.ERROR) {
          throw new BadInputException(position(problem, java), problem.getMessage(Locale.ROOT));
        }
      }
      if (!compiled) {
        throw new BadInputException(java.position(), "this does not compile");
      }
      return new LoadedJava.Classes(
          mainClass(java, files.classes.keySet()), files.classes, classpath);
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(java.position(), "cannot be compiled: " + e.getMessage());
    }
  }

  private static Position position(
      Diagnostic<? extends JavaFileObject> problem, Transformation java) {
    if (problem.getSource() == null || !"file".equals(problem.getSource().toUri().getScheme())) {
      return java.position();
    }
    Path file = Path.of(problem.getSource().toUri());
    return new Position(file, (int) problem.getLineNumber(), (int) problem.getColumnNumber());
  }

  private static String mainClass(JavaEngine.Java java, Set<String> classes) {
    String name = java.sources().get(0).getFileName().toString().replaceFirst("\\.java$", "");
    return classes.stream()
        .filter(found -> found.equals(name) || found.endsWith("." + name))
        .findFirst()
        .orElseThrow(
            () -> new BadInputException(java.position(), "this file declares no class " + name));
  }

  /** EMF's jar may hold all our libraries, so only EMF's packages are listed from it. */
  private static final class InMemory extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private final Map<String, byte[]> classes = new LinkedHashMap<>();
    private final StandardJavaFileManager emf;

    InMemory(StandardJavaFileManager users, StandardJavaFileManager emf) {
      super(users);
      this.emf = emf;
    }

    @Override
    public Iterable<JavaFileObject> list(
        Location location, String pack, Set<JavaFileObject.Kind> kinds, boolean recurse)
        throws IOException {
      List<JavaFileObject> found = new ArrayList<>();
      super.list(location, pack, kinds, recurse).forEach(found::add);
      if (location == StandardLocation.CLASS_PATH && UserClassLoader.isShared(pack)) {
        List<JavaFileObject> ours = new ArrayList<>();
        emf.list(location, pack, kinds, recurse).forEach(ours::add);
        // Of two classes of one name the compiler takes the first.
        found.addAll(UserClassLoader.isUml(pack) ? found.size() : 0, ours);
      }
      return found;
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
      return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
        @Override
        public OutputStream openOutputStream() {
          return new ByteArrayOutputStream() {
            @Override
            public void close() {
              classes.put(name, toByteArray());
            }
          };
        }
      };
    }
  }
}
