package org.tracts.io;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.ETypeParameter;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.xml.type.XMLTypePackage;
import org.tracts.builtin.BuiltIn;
import org.tracts.collect.Lists;

/**
 * Stands in for UML2's libraries of primitive types and its profiles, which are in none of the jars
 * that we have. The types and their template parameters have the names and IDs that they have
 * there. Of a profile there is only the root, so that a package may apply it.
 */
final class UmlLibraries {
  private static final String PROFILES = "pathmap://UML_PROFILES/";
  private static final String FOLDER = "pathmap://UML_LIBRARIES/";

  private UmlLibraries() {}

  /** The XMI of the library at this URI. */
  static Optional<byte[]> library(URI uri) {
    return switch (uri.toString()) {
      case FOLDER + "UMLPrimitiveTypes.library.uml" ->
          model("", named("Boolean", "Integer", "Real", "String", "UnlimitedNatural"));
      case FOLDER + "JavaPrimitiveTypes.library.uml" ->
          model(
              "Java", named("boolean", "byte", "char", "double", "float", "int", "long", "short"));
      case FOLDER + "EcorePrimitiveTypes.library.uml" ->
          model("Ecore", dataTypes(EcorePackage.eINSTANCE));
      case FOLDER + "XMLPrimitiveTypes.library.uml" ->
          model("XML", dataTypes(XMLTypePackage.eINSTANCE));
      default -> Optional.empty();
    };
  }

  /** The same of a profile. */
  static Optional<byte[]> profile(URI uri) {
    return switch (uri.toString()) {
      case PROFILES + "Ecore.profile.uml" -> root("Profile", "Ecore", "");
      case PROFILES + "Standard.profile.uml" -> root("Profile", "StandardProfile", "");
      case PROFILES + "UML2.profile.uml" -> root("Profile", "UML2", "");
      default -> Optional.empty();
    };
  }

  private static Optional<byte[]> model(String prefix, Stream<String> types) {
    return root("Model", prefix + "PrimitiveTypes", types.collect(Collectors.joining("\n")));
  }

  private static Optional<byte[]> root(String type, String name, String content) {
    return Optional.of(
        """
        <uml:%1$s xmi:version="2.0" xmlns:xmi="http://www.omg.org/XMI" xmlns:uml="%2$s"
            xmi:id="_0" name="%3$s">%4$s</uml:%1$s>"""
            .formatted(type, BuiltIn.UML_NAMESPACE, name, content)
            .getBytes(StandardCharsets.UTF_8));
  }

  private static Stream<String> named(String... names) {
    return Stream.of(names).map(name -> type(name, List.of()));
  }

  private static Stream<String> dataTypes(EPackage pack) {
    return pack.getEClassifiers().stream()
        .filter(EDataType.class::isInstance)
        .map(type -> type(type.getName(), type.getETypeParameters()));
  }

  private static String type(String name, List<ETypeParameter> parameters) {
    return "<packagedElement xmi:type='uml:PrimitiveType' xmi:id='%1$s' name='%1$s'>%2$s</packagedElement>"
        .formatted(
            name, parameters.isEmpty() ? "" : signature(name + "-_ownedElement.0", parameters));
  }

  private static String signature(String id, List<ETypeParameter> parameters) {
    List<String> ids = Lists.tabulate(parameters.size(), i -> id + "-_ownedParameter." + i);
    List<String> owned =
        Lists.tabulate(
            parameters.size(),
            i ->
                """
                <ownedParameter xmi:type='uml:ClassifierTemplateParameter' xmi:id='%1$s'
                    parameteredElement='%1$s-_ownedParameteredElement'>
                  <ownedParameteredElement xmi:type='uml:Class' xmi:id='%1$s-_ownedParameteredElement'
                      name='%2$s' templateParameter='%1$s'/>
                </ownedParameter>"""
                    .formatted(ids.get(i), parameters.get(i).getName()));
    return """
        <ownedTemplateSignature xmi:type='uml:RedefinableTemplateSignature' xmi:id='%s'
            parameter='%s'>%s</ownedTemplateSignature>"""
        .formatted(id, String.join(" ", ids), String.join("\n", owned));
  }
}
