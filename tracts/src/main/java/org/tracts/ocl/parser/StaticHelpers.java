package org.tracts.ocl.parser;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;

/**
 * The helpers declared {@code static def}. Classic OCL calls everything on some value, so each has
 * a twin on String, under a name that holds its class, and that is called on the empty string.
 */
public final class StaticHelpers {
  private final Map<String, Map<EClassifier, String>> twins = new HashMap<>();
  private int count;

  static Token receiver(Token near) {
    return new Token(Token.Kind.LITERAL, "''", near.offset(), near.end(), Token.Mark.NONE);
  }

  /** Records a helper, and returns the name of its twin. */
  public String add(EClassifier owner, String name) {
    return twins
        .computeIfAbsent(name, key -> new HashMap<>())
        .computeIfAbsent(owner, key -> owner.getName() + "::" + name + " " + count++);
  }

  boolean has(String name) {
    return twins.containsKey(name);
  }

  /** The name of the twin that a class declares or inherits. */
  public Optional<String> find(EClassifier owner, String name) {
    List<EClassifier> lineage =
        new ArrayList<>(owner instanceof EClass type ? type.getEAllSuperTypes() : List.of());
    lineage.add(owner);
    return lineage.stream()
        .flatMap(type -> Stream.ofNullable(twins.getOrDefault(name, Map.of()).get(type)))
        .reduce((inherited, own) -> own);
  }
}
