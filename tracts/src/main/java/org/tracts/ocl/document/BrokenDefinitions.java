package org.tracts.ocl.document;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.ocl.ecore.AnyType;
import org.tracts.input.BadInputException;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.parser.Token;

/**
 * The helpers, derivations and bodies that cannot be read. Whatever needs one fails with that one's
 * own error, so that a fault is reported once.
 */
final class BrokenDefinitions {
  /** How much a fault matters while no constraint or term needs the definition. */
  enum Weight {
    /** A static helper's twin, whose faults its original has too, or that needs an object. */
    NONE,
    /** A metamodel's own OCL is not the user's to correct. */
    NOTE,
    /** A file's, which may serve only invariants that the tract skips. */
    ERROR_UNLESS_SKIPPING,
    /** It may have been meant for a stored feature, and then it is a constraint. */
    ERROR
  }

  /** It is declared if expressions can call it, though it has no value. */
  record Broken(
      EClassifier context, String name, boolean declared, Weight weight, BadInputException error) {}

  private final Map<String, List<Broken>> byName = new LinkedHashMap<>();

  void add(Broken broken) {
    byName.computeIfAbsent(broken.name(), name -> new ArrayList<>()).add(broken);
  }

  /** Adds helpers that could not be declared, with their bodies. Some lack only another of them. */
  void addUndeclared(Map<Broken, List<Token>> bodies) {
    bodies.keySet().forEach(this::add);
    Map<BadInputException, BadInputException> causes = new HashMap<>();
    bodies.forEach((one, body) -> causes.put(one.error(), cause(one.error(), body)));
    UnaryOperator<Broken> traced =
        one -> {
          BadInputException error = one.error();
          for (Set<BadInputException> seen = new HashSet<>(); seen.add(error); ) {
            error = causes.getOrDefault(error, error);
          }
          return new Broken(one.context(), one.name(), one.declared(), one.weight(), error);
        };
    byName.values().forEach(named -> named.replaceAll(traced));
  }

  Stream<Broken> all() {
    return byName.values().stream().flatMap(List::stream);
  }

  /** Throws the error of a definition that a call of this member of {@code owner} might run. */
  void requireNoneBehind(ETypedElement member, EObject owner) {
    for (Broken broken : byName.getOrDefault(member.getName(), List.of())) {
      // One whose context class is unknown, and so in no file, may override that of any class.
      if (Definitions.related(broken.context(), owner)
          || owner instanceof AnyType
          || broken.context().eResource() == null) {
        throw broken.error();
      }
    }
  }

  /** The error of the definition whose name these tokens could not find, or else their own. */
  BadInputException cause(BadInputException error, List<Token> tokens) {
    Set<String> words = tokens.stream().map(Token::name).collect(Collectors.toSet());
    for (Broken broken : all().filter(one -> !one.declared()).toList()) {
      String mention = "(?<!did you mean )['(]" + Pattern.quote(broken.name()) + "['(]";
      if ((words.contains(broken.name()) || broken.weight() == Weight.NONE)
          && Pattern.compile(mention).matcher(error.getMessage()).find()) {
        return broken.error();
      }
    }
    return error;
  }
}
