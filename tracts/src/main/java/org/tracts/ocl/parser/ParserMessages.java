package org.tracts.ocl.parser;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.ocl.expressions.OCLExpression;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Spelling;
import org.tracts.ocl.OclText;
import org.tracts.ocl.OclTypes;

/** Words what Eclipse OCL finds wrong, in the user's terms and at the user's position. */
record ParserMessages(ClassicText classic, OclText text, ClassLookup lookup) {

  BadInputException problem(boolean syntax, String message, int start) {
    Token token = classic.at(start);
    if (syntax) {
      String detail = message.replaceFirst("^[\\d:]+ ", "").replace(token.text(), token.name());
      String hint =
          token.is("=") && classic.at(start - 2).is("=") ? "; OCL compares with one =" : "";
      return text.error(
          token.offset(), "OCL syntax error at '" + token.name() + "': " + detail + hint);
    }
    if (message.startsWith("Unrecognized") || message.matches("Unknown (type|enumeration).*")) {
      List<String> path = classic.path(start);
      List<Namespace.Named> owner =
          lookup.namespace().find(path.size() > 1 ? path.subList(0, path.size() - 1) : path);
      if (owner.size() == 1 && owner.get(0).type() instanceof EEnum type) {
        String literal = path.get(path.size() - 1);
        String hint = Spelling.hint(literal, Lists.map(type.getELiterals(), EEnumLiteral::getName));
        return text.error(
            token.offset(), type.getName() + " has no literal '" + literal + "'" + hint);
      }
      boolean ownerAmbiguous = owner.size() > 1 && path.size() > 1;
      return text.error(
          token.offset(),
          lookup.namespace().whyNotFound(ownerAmbiguous ? path.subList(0, path.size() - 1) : path));
    }
    return text.error(token.offset(), message);
  }

  /** A name that nothing in scope has, or with a {@code source} that its type has not. */
  BadInputException unknown(int start, OCLExpression<EClassifier> source, String name) {
    int offset = classic.at(start).offset();
    if (source != null) {
      EClassifier owner = OclTypes.element(source.getType());
      String hint = Spelling.hint(name, features(owner));
      return text.error(offset, owner.getName() + " has no feature '" + name + "'" + hint);
    }
    if (!lookup.namespace().find(List.of(name)).isEmpty()) {
      return text.error(offset, lookup.namespace().whyNotFound(List.of(name)));
    }
    Set<String> known = new LinkedHashSet<>(features(lookup.getContextClassifier()));
    lookup.getVariables().forEach(variable -> known.add(variable.getName()));
    known.addAll(lookup.namespace().names());
    lookup.namespace().sides().values().stream()
        .flatMap(metamodel -> metamodel.classes().stream())
        .forEach(type -> known.addAll(features(type)));
    String hint;
    if (classic.at(start).text().startsWith("\"")) {
      hint = "; a string stands between single quotes";
    } else if (known.contains(name)) {
      hint = "; no object in scope here has that feature";
    } else {
      hint = Spelling.hint(name, known);
    }
    return text.error(offset, "unknown name '" + name + "'" + hint);
  }

  private List<String> features(EClassifier type) {
    List<EStructuralFeature> own =
        type instanceof EClass owner ? owner.getEAllStructuralFeatures() : List.of();
    return Lists.map(
        Lists.concat(own, lookup.getAdditionalAttributes(type)), EStructuralFeature::getName);
  }
}
