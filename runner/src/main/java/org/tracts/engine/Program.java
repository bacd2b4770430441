package org.tracts.engine;

import java.io.File;
import java.io.Serializable;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** A transformation whose files are read and checked, in the form that a worker loads. */
public sealed interface Program extends Serializable {
  /**
   * @param units the module, then its libraries
   * @param metamodels the files behind each metamodel name of the module
   * @param fixedInputs the inputs that are not the drawn source
   */
  record Atl(
      List<SourceFile> units,
      Map<String, List<File>> metamodels,
      Map<String, File> fixedInputs,
      boolean interModelReferences)
      implements Program {}

  /**
   * @param compiled the classes of the tract's own source files, by binary name
   */
  record Java(String className, Map<String, byte[]> compiled, List<File> classpath)
      implements Program {}

  record Etl(File file, String text, String sourceName, String targetName) implements Program {}

  /**
   * @param arguments the program's full path, then its arguments with their placeholders
   * @param batch whether it takes folders of models
   */
  record Command(List<String> arguments, File folder, boolean batch, List<Integer> rejects)
      implements Program {}

  record Http(URI url, List<Integer> rejects) implements Program {}

  /** Code that cannot leave the controller's JVM, so that its worker is a thread there. */
  record Callback() implements Program {}
}
