package org.tracts.engine.java;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.function.Failable;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.builtin.BuiltIn;

/** Loads a user's classes. They share the JDK and EMF with us, and none of our other libraries. */
final class UserClassLoader extends URLClassLoader {
  static final String NAME = "transformation";

  private final Map<String, byte[]> compiled;

  UserClassLoader(LoadedJava.Classes program) {
    super(NAME, urls(program.classpath()), new Shared());
    compiled = program.compiled();
  }

  /** Whether a class or package is of the part of EMF that we ship. */
  static boolean isShared(String name) {
    return (name + ".").startsWith("org.eclipse.emf.ecore.")
        || (name + ".").startsWith("org.eclipse.emf.common.")
        || (name + ".").startsWith("org.eclipse.uml2.") && BuiltIn.UML.file().isPresent();
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] bytes = compiled.get(name);
    return bytes == null ? super.findClass(name) : defineClass(name, bytes, 0, bytes.length);
  }

  @Override
  public InputStream getResourceAsStream(String name) {
    byte[] bytes =
        name.endsWith(".class")
            ? compiled.get(name.replaceFirst("\\.class$", "").replace('/', '.'))
            : null;
    return bytes == null ? super.getResourceAsStream(name) : new ByteArrayInputStream(bytes);
  }

  private static URL[] urls(List<File> classpath) {
    return classpath.stream()
        .map(Failable.asFunction(entry -> entry.toURI().toURL()))
        .toArray(URL[]::new);
  }

  private static final class Shared extends ClassLoader {
    Shared() {
      super(getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (!isShared(name)) {
        throw new ClassNotFoundException(name);
      }
      return Resource.class.getClassLoader().loadClass(name);
    }
  }
}
