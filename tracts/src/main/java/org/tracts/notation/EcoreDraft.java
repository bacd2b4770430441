package org.tracts.notation;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import org.eclipse.emf.ecore.EAnnotation;
import org.eclipse.emf.ecore.ENamedElement;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EcoreFactory;
import org.eclipse.emf.ecore.EcorePackage;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.Spelling;
import org.tracts.input.TextFile;

/** The Ecore packages made from a text, and where each of their elements stands in it. */
public final class EcoreDraft {
  private static final String OCL = EcorePackage.eNS_URI + "/OCL";

  /** A hint takes time in proportion to the file. */
  private static final int MOST_HINTS = 50;

  private record Problem(int offset, String message) {}

  private record Excerpt(Position start, String text) {}

  private final TextFile file;
  private final List<EPackage> roots = new ArrayList<>();
  private final Map<EObject, Token> places = new IdentityHashMap<>();
  private final Map<Excerpt, IntUnaryOperator> excerpts = new HashMap<>();
  private final Set<Problem> problems = new LinkedHashSet<>();

  EcoreDraft(TextFile file) {
    this.file = file;
  }

  public List<EPackage> roots() {
    return List.copyOf(roots);
  }

  /** Where an element, or else the nearest one around it, is declared. */
  public Position position(EObject element) {
    if (element == null) {
      return Position.of(file.path());
    }
    return places.containsKey(element)
        ? position(places.get(element))
        : position(element.eContainer());
  }

  Position position(Token token) {
    return file.position(token.getStartIndex());
  }

  /** Where a character stands of the OCL whose annotation is at {@code start}. */
  public Position position(Position start, String ocl, int index) {
    IntUnaryOperator shift = excerpts.get(new Excerpt(start, ocl));
    return shift == null ? start : file.position(file.offset(start) + shift.applyAsInt(index));
  }

  void addRoot(EPackage root) {
    roots.add(root);
  }

  <T extends ENamedElement> T declare(T element, String name, Token at) {
    element.setName(name);
    places.put(element, at);
    return element;
  }

  Token place(EObject element) {
    return places.get(element);
  }

  /** Adds OCL that spells out what a declaration means, and so stands where that does. */
  void implied(ENamedElement owner, String key, String ocl, Token at) {
    EAnnotation annotation = EcoreFactory.eINSTANCE.createEAnnotation();
    annotation.setSource(OCL);
    annotation.getDetails().put(key, ocl);
    owner.getEAnnotations().add(annotation);
    places.put(annotation, at);
  }

  /** Adds OCL that the file has from a token on, after a {@code prefix} that it does not have. */
  void quoted(ENamedElement owner, String key, String prefix, String ocl, Token at) {
    implied(owner, key, prefix + ocl, at);
    excerpts.put(
        new Excerpt(position(at), prefix + ocl), index -> Math.max(0, index - prefix.length()));
  }

  /** Has a part of the file noted as not checked, as OCL under any unknown key of a package is. */
  void passOver(Token at, String what) {
    implied(roots.get(0), what, "true", at);
  }

  void refuse(Token at, String message) {
    problems.add(new Problem(at.getStartIndex(), message));
  }

  void unknown(Token at, String kind, String name, Collection<String> known) {
    String hint = problems.size() < MOST_HINTS ? Spelling.hint(name, known) : "";
    refuse(at, "unknown " + kind + " '" + name + "'" + hint);
  }

  /** A bound of a multiplicity, with -1 for {@code *}. */
  int bound(Token token) {
    String text = token.getText().replaceFirst("^0+(?=.)", "");
    if (text.equals("*")) {
      return -1;
    }
    if (text.length() > 10 || new BigInteger(text).bitLength() >= Integer.SIZE) {
      refuse(token, "a bound is at most " + Integer.MAX_VALUE + "; write * for none");
      return Integer.MAX_VALUE;
    }
    return Integer.parseInt(text);
  }

  /** Throws all that was refused, in the order of the file. */
  EcoreDraft checked() {
    if (problems.isEmpty()) {
      return this;
    }
    throw new BadInputException(
        problems.stream()
            .sorted(Comparator.comparingInt(Problem::offset))
            .map(problem -> file.position(problem.offset()) + ": " + problem.message())
            .collect(Collectors.joining("\n")));
  }
}
