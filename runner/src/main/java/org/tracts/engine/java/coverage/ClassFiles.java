package org.tracts.engine.java.coverage;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.ZipFile;
import org.apache.commons.lang3.function.Failable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.tracts.collect.Lists;
import org.tracts.input.ClassPath;

/** The class files of a transformation, by their internal names. It loads none of them. */
final class ClassFiles implements AutoCloseable {
  private static final String SUFFIX = ".class";

  /**
   * @param entry the jar or folder that holds it; empty if it was compiled from the tract's sources
   * @param outline all but its code
   */
  record ClassFile(byte[] bytes, Optional<File> entry, ClassNode outline) {
    String name() {
      return outline.name;
    }
  }

  private final Map<String, byte[]> compiled;
  private final List<File> classpath;
  private final Map<File, Optional<JarFile>> jars = new HashMap<>();
  private final Map<String, Optional<ClassFile>> found = new HashMap<>();
  private final SortedSet<String> unreadable = new TreeSet<>();

  /** {@code compiled} is by binary name. */
  ClassFiles(Map<String, byte[]> compiled, List<File> classpath) {
    this.compiled = compiled;
    this.classpath = classpath;
  }

  Optional<ClassFile> find(String name) {
    return found.computeIfAbsent(name, this::search);
  }

  /** The classes that were asked for, and whose files are damaged or of too new a Java. */
  SortedSet<String> unreadable() {
    return unreadable;
  }

  private Optional<ClassFile> search(String name) {
    try {
      byte[] own = compiled.get(name.replace('/', '.'));
      if (own != null) {
        return parse(name, own, Optional.empty());
      }
      for (File entry : classpath) {
        Optional<byte[]> bytes = read(entry, name + SUFFIX);
        if (bytes.isPresent()) {
          return parse(name, bytes.get(), Optional.of(entry));
        }
      }
    } catch (IOException | RuntimeException e) {
      unreadable.add(name);
    }
    return Optional.empty();
  }

  private static Optional<ClassFile> parse(String name, byte[] bytes, Optional<File> entry) {
    ClassNode outline = new ClassNode();
    new ClassReader(bytes).accept(outline, ClassReader.SKIP_CODE);
    return Optional.of(new ClassFile(bytes, entry, outline))
        .filter(file -> file.name().equals(name));
  }

  /** A file of a folder or a jar. */
  Optional<byte[]> read(File entry, String path) throws IOException {
    if (entry.isDirectory()) {
      File file = new File(entry, path);
      return file.isFile() ? Optional.of(Files.readAllBytes(file.toPath())) : Optional.empty();
    }
    Optional<JarEntry> member = jar(entry).map(jar -> jar.getJarEntry(path));
    if (member.isEmpty()) {
      return Optional.empty();
    }
    try (InputStream in = jar(entry).orElseThrow().getInputStream(member.get())) {
      return Optional.of(in.readAllBytes());
    }
  }

  private Optional<JarFile> jar(File entry) {
    return jars.computeIfAbsent(
        entry,
        file -> {
          try {
            return Optional.of(new JarFile(file, false, ZipFile.OPEN_READ, Runtime.version()));
          } catch (IOException noJar) {
            // A class loader passes over it too.
            return Optional.empty();
          }
        });
  }

  /** Of all the classes that there are. */
  SortedSet<String> names() {
    SortedSet<String> names = new TreeSet<>();
    compiled.keySet().forEach(name -> names.add(name.replace('.', '/')));
    new ClassPath(Lists.map(classpath, File::toPath))
        .names()
        .map(path -> path.replaceFirst("^META-INF/versions/\\d+/", ""))
        .filter(path -> path.endsWith(SUFFIX))
        .forEach(path -> names.add(path.substring(0, path.length() - SUFFIX.length())));
    return names;
  }

  @Override
  public void close() {
    jars.values().forEach(jar -> jar.ifPresent(open -> Failable.run(open::close)));
  }
}
