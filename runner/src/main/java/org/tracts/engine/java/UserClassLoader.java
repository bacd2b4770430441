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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.Failable;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.xml.namespace.XMLNamespacePackage;
import org.eclipse.emf.ecore.xml.type.XMLTypePackage;
import org.tracts.builtin.BuiltIn;
import org.tracts.engine.java.coverage.CoverageMeter;

/**
 * Loads a user's classes. They share the JDK and EMF with us, since models cross between the two,
 * and none of our other libraries. They get our UML2 only where they have none, as theirs may be
 * another release.
 */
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
    sharePackages();
  }

  /**
   * EMF keeps a global registry of packages for each context class loader, and generated code looks
   * up the packages that it needs in there. This one's gets those whose classes we share.
   */
  private void sharePackages() {
    List<Object> ours =
        new ArrayList<>(
            List.of(
                EcorePackage.eINSTANCE, XMLTypePackage.eINSTANCE, XMLNamespacePackage.eINSTANCE));
    ours.addAll(EPackage.Registry.INSTANCE.values());
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(this);
    try {
      for (Object entry : ours) {
        String name = entry.getClass().getName();
        if (entry instanceof EPackage pack && isShared(name) && !isOwnUml(name)) {
          EPackage.Registry.INSTANCE.put(pack.getNsURI(), pack);
        }
      }
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  private boolean isOwnUml(String name) {
    return isUml(name) && findResource(name.replace('.', '/') + ".class") != null;
  }

  /** Whether a class or package is of the part of EMF that we ship. */
  static boolean isShared(String name) {
    return (name + ".").startsWith("org.eclipse.emf.ecore.")
        || (name + ".").startsWith("org.eclipse.emf.common.")
        || isUml(name) && BuiltIn.UML.file().isPresent();
  }

  static boolean isUml(String name) {
    return (name + ".").startsWith("org.eclipse.uml2.");
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!isOwnUml(name)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> known = findLoadedClass(name);
      return known == null ? findClass(name) : known;
    }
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
      if (getDefinedPackage(pack) == null && jar.getManifest() != null) {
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
