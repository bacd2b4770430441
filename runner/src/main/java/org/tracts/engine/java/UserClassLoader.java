package org.tracts.engine.java;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.Failable;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.builtin.BuiltIn;
import org.tracts.engine.java.coverage.CoverageMeter;

/** Loads a user's classes. They share the JDK and EMF with us, and none of our other libraries. */
final class UserClassLoader extends URLClassLoader {
  static final String NAME = "transformation";

  private final Map<String, byte[]> compiled;
  private final CoverageMeter meter;

  UserClassLoader(LoadedJava.Classes program, CoverageMeter meter) {
    super(NAME, urls(program.classpath()), new Shared());
    compiled = program.compiled();
    this.meter = meter;
    byte[] hooks = Failable.get(CoverageMeter::hooks);
    Failable.run(() -> meter.connect(defineClass(CoverageMeter.HOOKS, hooks, 0, hooks.length)));
  }

  /** Whether a class or package is of the part of EMF that we ship. */
  static boolean isShared(String name) {
    return (name + ".").startsWith("org.eclipse.emf.ecore.")
        || (name + ".").startsWith("org.eclipse.emf.common.")
        || (name + ".").startsWith("org.eclipse.uml2.") && BuiltIn.UML.file().isPresent();
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (compiled.containsKey(name)) {
      byte[] bytes = meter.instrumented(name, compiled.get(name));
      return defineClass(name, bytes, 0, bytes.length);
    }
    URL file = meter.measures(name) ? findResource(name.replace('.', '/') + ".class") : null;
    try {
      return file == null ? super.findClass(name) : defineInstrumented(name, file);
    } catch (IOException | URISyntaxException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  /** With the manifest, location and signers that the class would have had. */
  private Class<?> defineInstrumented(String name, URL file)
      throws IOException, URISyntaxException {
    URLConnection connection = file.openConnection();
    byte[] bytes;
    try (InputStream in = connection.getInputStream()) {
      bytes = meter.instrumented(name, in.readAllBytes());
    }
    CodeSource source;
    if (connection instanceof JarURLConnection jar) {
      source = new CodeSource(jar.getJarFileURL(), jar.getJarEntry().getCodeSigners());
      String pack = ClassUtils.getPackageName(name);
      if (jar.getManifest() != null && getDefinedPackage(pack) == null) {
        definePackage(pack, jar.getManifest(), source.getLocation());
      }
    } else {
      String up = "./" + "../".repeat(StringUtils.countMatches(name, '.'));
      source = new CodeSource(file.toURI().resolve(up).toURL(), (CodeSigner[]) null);
    }
    return defineClass(name, bytes, 0, bytes.length, source);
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
