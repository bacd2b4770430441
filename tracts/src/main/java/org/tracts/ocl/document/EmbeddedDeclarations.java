package org.tracts.ocl.document;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.DiagnosticChain;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.input.BadInputException;
import org.tracts.model.EmbeddedOcl;
import org.tracts.model.Metamodel;
import org.tracts.ocl.OclText;
import org.tracts.ocl.Side;
import org.tracts.ocl.parser.Namespace;
import org.tracts.ocl.parser.Token;
import org.tracts.ocl.parser.TokenizedText;

/** Turns the OCL inside a metamodel into declarations. */
final class EmbeddedDeclarations {
  private static final String MESSAGE = "$message";

  /** The key, on a package, of a whole document: the constraints of a USE file. */
  private static final String DOCUMENT = "document";

  private static final Pattern UNNAMED = Pattern.compile("inv#\\d+");
  private static final Pattern BEHAVIOUR =
      Pattern.compile("(pre|post)(condition)?(_.*)?|init(ial)?");

  private EmbeddedDeclarations() {}

  static List<Declaration> read(Metamodel metamodel, Side side, Consumer<String> notes) {
    Namespace namespace = Namespace.of(side, metamodel);
    List<Declaration> declarations = new ArrayList<>();
    for (EmbeddedOcl ocl : metamodel.embeddedOcl()) {
      OclText text = OclText.of(ocl);
      if (ocl.owner() instanceof EPackage && ocl.key().equals(DOCUMENT)) {
        declarations.addAll(DocumentReader.read(text, namespace, notes, line -> {}));
      } else if (ocl.key().endsWith(MESSAGE) || isBlank(text)) {
        continue;
      } else if (ocl.owner() instanceof EDataType type) {
        String why =
            "an invariant of a data type cannot be checked; state it on the classes that use the type";
        declarations.add(
            new Declaration.BrokenInvariant(
                text, namespace, type, side, ocl.key(), text.error(0, why)));
      } else {
        enclosing(ocl.owner())
            .flatMap(type -> declaration(namespace, side, ocl, type))
            .ifPresentOrElse(declarations::add, () -> notes.accept(passedOver(ocl)));
      }
    }
    return declarations;
  }

  private static boolean isBlank(OclText text) {
    try {
      return TokenizedText.strictly(text).isEmpty();
    } catch (BadInputException e) {
      return false;
    }
  }

  private static String passedOver(EmbeddedOcl ocl) {
    String other = "' is no invariant of a class, derivation or body, and is not checked";
    return BEHAVIOUR.matcher(ocl.key()).matches()
        ? DocumentReader.aboutBehaviour(ocl.position(0), ocl.key())
        : ocl.position(0) + ": '" + ocl.key() + other;
  }

  private static Optional<Declaration> declaration(
      Namespace namespace, Side side, EmbeddedOcl ocl, EClass type) {
    String key = ocl.key();
    OclText text = OclText.of(ocl);
    boolean invariant =
        ocl.owner() instanceof EOperation operation
            ? isInvariant(operation) && !BEHAVIOUR.matcher(key).matches()
            : ocl.owner() == type;
    if (invariant || key.matches("inv(ariant)?")) {
      String name =
          ocl.owner() != type ? ocl.owner().getName() : UNNAMED.matcher(key).matches() ? "" : key;
      try {
        Optional<Declaration.Message> message = message(namespace.sides().get(side), ocl);
        List<Token> body = TokenizedText.strictly(text);
        return Optional.of(
            new Declaration.Invariant(text, namespace, type, side, name, message, body));
      } catch (BadInputException e) {
        return Optional.of(new Declaration.BrokenInvariant(text, namespace, type, side, name, e));
      }
    }
    if (ocl.owner() instanceof EOperation operation && key.matches("body(_.*)?")) {
      List<String> names = operation.getEParameters().stream().map(EParameter::getName).toList();
      return Optional.of(implementation(text, namespace, type, operation, names, false));
    }
    boolean initial = key.matches("init(ial)?");
    if (ocl.owner() instanceof EStructuralFeature feature
        && (key.matches("derivation|derive|get|body") || initial && feature.isDerived())) {
      EStructuralFeature own =
          feature.eContainer() == type ? feature : type.getEStructuralFeature(feature.getName());
      return Optional.ofNullable(own)
          .map(member -> implementation(text, namespace, type, member, List.of(), initial));
    }
    return Optional.empty();
  }

  /** A lexical error stays in the tokens, so that it counts only if something needs the value. */
  private static Declaration implementation(
      OclText text,
      Namespace namespace,
      EClass type,
      ETypedElement member,
      List<String> parameters,
      boolean initial) {
    return new Declaration.Implementation(
        text, namespace, type, member, parameters, initial, new TokenizedText(text).tokens());
  }

  /** UML2 keeps a member that redefines an inherited one in an annotation of its class. */
  private static Optional<EClass> enclosing(EObject element) {
    return element == null || element instanceof EClass
        ? Optional.ofNullable((EClass) element)
        : enclosing(element.eContainer());
  }

  /** As EMF's code generator has it, by Java's types: UML2 has a Boolean of its own. */
  static boolean isInvariant(EOperation operation) {
    List<String> types =
        Stream.<ETypedElement>concat(Stream.of(operation), operation.getEParameters().stream())
            .map(typed -> typed.getEType() == null ? "" : typed.getEType().getInstanceClassName())
            .toList();
    return Stream.of("boolean", "java.lang.Boolean")
        .map(result -> List.of(result, DiagnosticChain.class.getName(), Map.class.getName()))
        .anyMatch(types::equals);
  }

  /** The declared invariants that are not among those {@code stated}, as {@code Class::name}. */
  static List<String> unchecked(Metamodel metamodel, Set<Map.Entry<EClassifier, String>> stated) {
    List<String> names = new ArrayList<>();
    for (EPackage pack : metamodel.packages()) {
      for (EClassifier type : pack.getEClassifiers()) {
        for (String name : declaredInvariants(type)) {
          if (!stated.contains(Map.entry(type, String.valueOf(name)))) {
            names.add(metamodel.name(type) + "::" + name);
          }
        }
      }
    }
    return names;
  }

  /** The names of the invariants that a classifier declares, whether or not it gives their OCL. */
  private static Set<String> declaredInvariants(EClassifier type) {
    Set<String> names = new LinkedHashSet<>(EcoreUtil.getConstraints(type));
    for (Iterator<EObject> members = type.eAllContents(); members.hasNext(); ) {
      if (members.next() instanceof EOperation operation && isInvariant(operation)) {
        names.add(operation.getName());
      }
    }
    return names;
  }

  private static Optional<Declaration.Message> message(Metamodel metamodel, EmbeddedOcl invariant) {
    return metamodel.embeddedOcl().stream()
        .filter(
            ocl -> ocl.owner() == invariant.owner() && ocl.key().equals(invariant.key() + MESSAGE))
        .map(OclText::of)
        .filter(text -> !TokenizedText.strictly(text).isEmpty())
        .map(text -> new Declaration.Message(text, TokenizedText.strictly(text)))
        .findFirst();
  }
}
