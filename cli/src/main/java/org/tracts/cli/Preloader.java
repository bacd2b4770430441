package org.tracts.cli;

import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.List;
import java.util.function.Supplier;
import javax.xml.parsers.SAXParserFactory;
import org.apache.commons.lang3.function.Failable;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.xml.type.XMLTypePackage;
import org.eclipse.ocl.ecore.EcoreEnvironmentFactory;
import org.tracts.concurrent.LargeStack;
import org.tracts.input.Digest;
import org.tracts.store.JsonFile;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;

/**
 * Initialises the libraries that every command needs on a second thread, while the first reads the
 * options and the tract.
 */
final class Preloader {
  private Preloader() {}

  /**
   * The result waits until other threads may use the libraries. Some of their classes initialise
   * each other, so two threads that began with different ones could deadlock.
   */
  static Runnable start() {
    Supplier<Boolean> cyclic = LargeStack.WORKER.start("preloader", Preloader::initialiseCyclic);
    return () -> {
      cyclic.get();
      LargeStack.WORKER.start("preloader", Preloader::initialiseOthers);
    };
  }

  private static boolean initialiseCyclic() {
    EcorePackage.Literals.ECLASS.getEAllStructuralFeatures();
    XMLTypePackage.eINSTANCE.getName();
    EcoreEnvironmentFactory.INSTANCE.createEnvironment();
    return MissingNode.getInstance().isMissingNode();
  }

  private static boolean initialiseOthers() {
    Failable.get(() -> SAXParserFactory.newDefaultInstance().newSAXParser());
    Digest.of(new byte[0]);
    List.of(Suite.class, Stratum.class).forEach(JsonFile::prepare);
    return true;
  }
}
