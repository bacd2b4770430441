package org.tracts.precondition;

import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.ENamedElement;

/** The names in some code, to tell which classes and features it may read. */
final class Vocabulary {
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_$]+");

  private final Set<String> names;

  Vocabulary(List<String> texts) {
    names =
        texts.stream()
            .flatMap(text -> NAME.matcher(text).results())
            .map(MatchResult::group)
            .collect(Collectors.toSet());
  }

  /** Also as a getter of a generated class. A class counts if one that it extends does. */
  boolean has(ENamedElement element) {
    String name = String.valueOf(element.getName());
    return Stream.of(
                name, "get" + StringUtils.capitalize(name), "is" + StringUtils.capitalize(name))
            .anyMatch(names::contains)
        || element instanceof EClass type && type.getESuperTypes().stream().anyMatch(this::has);
  }
}
