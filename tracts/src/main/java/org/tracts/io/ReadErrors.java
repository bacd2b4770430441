package org.tracts.io;

import java.nio.file.Path;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.xmi.FeatureNotFoundException;
import org.eclipse.emf.ecore.xmi.IllegalValueException;
import org.eclipse.emf.ecore.xmi.PackageNotFoundException;
import org.eclipse.emf.ecore.xmi.XMIException;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.Spelling;
import org.tracts.model.ModelResource;
import org.xml.sax.SAXParseException;

/** Words EMF's complaints about a file, which would quote Java objects. */
final class ReadErrors {
  private ReadErrors() {}

  static BadInputException of(Path file, Exception failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof BadInputException own) {
        return own;
      }
      if (cause instanceof SAXParseException xml) {
        return new BadInputException(
            new Position(file, xml.getLineNumber(), xml.getColumnNumber()), XmlParsers.reason(xml));
      }
      if (cause instanceof XMIException xmi && !(xmi.getCause() instanceof SAXParseException)) {
        // A reference is set once the whole file is read, when the parser is on no line.
        int line =
            xmi.getLine() < 1
                    && xmi instanceof IllegalValueException illegal
                    && illegal.getObject().eResource() instanceof ModelResource home
                ? home.position(illegal.getObject()).line()
                : xmi.getLine();
        return new BadInputException(new Position(file, line, 0), reason(xmi));
      }
    }
    return new BadInputException(
        Position.of(file), "cannot be read as XMI: " + withoutAddresses(failure.toString()));
  }

  private static String reason(XMIException failure) {
    if (failure instanceof PackageNotFoundException missing) {
      return (missing.uri() == null
              ? "this element has no namespace"
              : "unknown namespace '" + missing.uri() + "'")
          + "; is this a model of another metamodel?";
    }
    if (failure instanceof FeatureNotFoundException missing && missing.getObject() != null) {
      EClass type = missing.getObject().eClass();
      return type.getName()
          + " has no feature '"
          + missing.getName()
          + "'"
          + Spelling.hint(
              String.valueOf(missing.getName()),
              type.getEAllStructuralFeatures().stream().map(EStructuralFeature::getName).toList());
    }
    if (failure instanceof IllegalValueException illegal && illegal.getFeature() != null) {
      EStructuralFeature feature = illegal.getFeature();
      String subject =
          "the feature '" + feature.getName() + "' of " + illegal.getObject().eClass().getName();
      return subject
          + (!feature.isChangeable()
              ? " is read-only"
              : illegal.getValue() instanceof EObject value
                  ? " cannot hold an object of class " + value.eClass().getName()
                  : " cannot have the value '" + illegal.getValue() + "'");
    }
    return withoutAddresses(
        failure.getMessage().replaceFirst(" ?\\([^()]*, -?\\d+, -?\\d+\\)$", ""));
  }

  private static String withoutAddresses(String message) {
    return message.replaceAll("(?:\\w+\\.)+(\\w+?)(?:Impl)?@\\p{XDigit}+", "$1");
  }
}
