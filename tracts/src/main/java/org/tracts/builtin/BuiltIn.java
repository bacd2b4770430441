package org.tracts.builtin;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EValidator;
import org.tracts.input.BadInputException;
import org.tracts.input.ClassPath;

/**
 * A metamodel that a tract names by a word. It is read from the jar of its generated classes, as a
 * dynamic copy like any other metamodel. Transformations and the last judge get the generated ones.
 */
public enum BuiltIn {
  ECORE(
      "org.eclipse.emf.ecore.EcorePackage",
      "org.eclipse.emf.ecore.util.EcoreValidator",
      "http://www\\.eclipse\\.org/emf/2002/Ecore|.*/org\\.eclipse\\.emf\\.ecore/model/Ecore\\.ecore",
      "model/Ecore.ecore"),
  UML(
      "org.eclipse.uml2.uml.UMLPackage",
      "org.eclipse.uml2.uml.util.UMLValidator",
      "http://www\\.eclipse\\.org/uml2/[2-5]\\.\\d\\.0/UML|.*/org\\.eclipse\\.uml2\\.uml/model/UML\\.ecore",
      "org/eclipse/uml2/uml/internal/impl/uml.ecore",
      "model/Types.ecore");

  public static final String UML_NAMESPACE = "http://www.eclipse.org/uml2/5.0.0/UML";

  /** Of the metamodel that a target of text has. */
  public static final String TEXT_NAMESPACE = "urn:tracts:text";

  /** Files of these releases are read as if they were of the present one. */
  public static final List<String> OLD_UML_NAMESPACES =
      Stream.of("2.0.0", "2.1.0", "3.0.0", "4.0.0")
          .map(release -> UML_NAMESPACE.replace("5.0.0", release))
          .toList();

  private static final Pattern UML_TYPES =
      Pattern.compile(
          "http://www\\.eclipse\\.org/uml2/[45]\\.0\\.0/Types|.*/org\\.eclipse\\.uml2\\.types/model/Types\\.ecore");

  private final String packageClass;
  private final String validatorClass;
  private final Pattern uris;
  private final List<Path> files;
  private final boolean present;
  private final Path ocl;

  BuiltIn(String packageClass, String validatorClass, String uris, String... resources) {
    this.packageClass = packageClass;
    this.validatorClass = validatorClass;
    this.uris = Pattern.compile(uris);
    this.files = Stream.of(resources).flatMap(name -> ClassPath.OWN.find(name).stream()).toList();
    this.present = files.size() == resources.length;
    this.ocl = resource(word() + ".ocl");
  }

  /** The one that this word, namespace or {@code platform:} URI stands for. */
  public static Optional<BuiltIn> named(String name) {
    return Stream.of(values())
        .filter(each -> each.word().equals(name) || each.uris.matcher(name).matches())
        .findFirst();
  }

  /** The one that has this file. */
  public static Optional<BuiltIn> of(Path file) {
    return Stream.of(values())
        .filter(each -> each.present && each.files.contains(file))
        .findFirst();
  }

  /** Whether OCL in this file is built in, and so none of the user's. */
  public static boolean owns(Path file) {
    for (BuiltIn each : values()) {
      if (each.present && each.files.contains(file) || each.ocl().equals(file)) {
        return true;
      }
    }
    return false;
  }

  /** The file of a built-in package, for a metamodel that refers to it by this URI. */
  public static Optional<Path> fileAt(String uri) {
    return UML_TYPES.matcher(uri).matches() && UML.present
        ? Optional.of(UML.files.get(1))
        : named(uri).flatMap(BuiltIn::file);
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Empty if its jars are not on the class path. */
  public Optional<Path> file() {
    return files.stream().findFirst().filter(first -> present);
  }

  /** Its derived features and invariants. */
  public Path ocl() {
    return ocl;
  }

  /** Its default scope. */
  public Path scope() {
    return resource(word() + ".yaml");
  }

  /** A file of this package. */
  public static Path resource(String name) {
    return ClassPath.OWN.find("org/tracts/builtin/" + name).orElseThrow();
  }

  public EPackage generated() {
    return constant(packageClass, "eINSTANCE", EPackage.class);
  }

  public EValidator validator() {
    return constant(validatorClass, "INSTANCE", EValidator.class);
  }

  /** By reflection, since only the users of UML need have its jars. */
  private <T> T constant(String owner, String name, Class<T> type) {
    try {
      return type.cast(Class.forName(owner).getField(name).get(null));
    } catch (ReflectiveOperationException | NoClassDefFoundError e) {
      throw new BadInputException(missing() + " (" + e + ")");
    }
  }

  /** What to tell a user who lacks its jars. */
  public String missing() {
    return "the metamodel '"
        + word()
        + "' needs "
        + (this == UML
            ? "Eclipse UML2 5 on the class path: the jars of org.eclipse.uml2.uml, .types and .common"
            : "the whole jar of org.eclipse.emf.ecore on the class path");
  }
}
