package org.tracts.engine.etl;

import org.eclipse.epsilon.eol.IEolModule;
import org.eclipse.epsilon.eol.types.EolClasspathNativeTypeDelegate;
import org.eclipse.epsilon.etl.EtlModule;

/** Lets {@code Native} name Epsilon's own tools, though {@code tracts-junit} has moved them. */
final class EpsilonTools extends ClassLoader {
  /** Taken from a class, since the build would move a literal too. */
  private static final String MOVED = EtlModule.class.getPackageName().replaceFirst("etl$", "");

  private static final String PUBLISHED = MOVED.substring(MOVED.indexOf("org.eclipse."));

  private EpsilonTools() {
    super(EtlModule.class.getClassLoader());
  }

  static void offerTo(IEolModule module) {
    EolClasspathNativeTypeDelegate tools = new EolClasspathNativeTypeDelegate(new EpsilonTools());
    module.getContext().getNativeTypeDelegates().add(0, tools);
  }

  @Override
  public Class<?> loadClass(String name) throws ClassNotFoundException {
    return super.loadClass(
        name.startsWith(PUBLISHED) ? MOVED + name.substring(PUBLISHED.length()) : name);
  }
}
