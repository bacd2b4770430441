package org.tracts.ocl.parser;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EcorePackage;
import org.tracts.collect.Lists;
import org.tracts.input.Spelling;
import org.tracts.model.Metamodel;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.Side;

/**
 * The classes that some OCL can name: those of one side, or of both and {@code Tract}.
 *
 * @param pack the path of the {@code package} block that the OCL stands in, or an empty one
 * @param home the package of its context class
 */
public record Namespace(
    Map<Side, Metamodel> sides,
    Optional<EClass> tract,
    List<String> pack,
    Optional<EPackage> home) {
  /** Published contracts join two metamodels into one, with names such as {@code SrcBook}. */
  private static final Pattern PREFIXED =
      Pattern.compile("(?s)(?:(src_|Src_?|SRC_)|trg_|Trg_?|TRG_)(.+)");

  private static final EClass MODEL = Invariant.wholeModel("Model");

  /** A classifier, with the sides on which the name finds it. */
  public record Named(EClassifier type, List<Side> sides) {}

  /** A name without its side's prefix. */
  record Unprefixed(Side side, String name) {
    static Optional<Unprefixed> of(String name) {
      Matcher prefixed = PREFIXED.matcher(name);
      if (!prefixed.matches()) {
        return Optional.empty();
      }
      Side side = prefixed.group(1) == null ? Side.TARGET : Side.SOURCE;
      return Optional.of(new Unprefixed(side, prefixed.group(2)));
    }
  }

  public Namespace(Map<Side, Metamodel> sides, Optional<EClass> tract) {
    this(sides, tract, List.of(), Optional.empty());
  }

  public static Namespace of(Side side, Metamodel metamodel) {
    return new Namespace(Map.of(side, metamodel), Optional.empty());
  }

  public Namespace inside(List<String> block) {
    return new Namespace(sides, tract, block, home);
  }

  public Namespace near(EClassifier context) {
    return home.isPresent()
        ? this
        : new Namespace(sides, tract, pack, Optional.ofNullable(context.getEPackage()));
  }

  /** The context of OCL that has none. */
  public Named wholeModel() {
    return new Named(tract.orElse(MODEL), List.of(sides.keySet().iterator().next()));
  }

  /** The side under which a tract skips this OCL. */
  public Side skippedUnder() {
    return tract.isPresent() ? Side.TARGET : sides.keySet().iterator().next();
  }

  public List<Named> find(List<String> path) {
    if (tract.isPresent() && path.equals(List.of(tract.get().getName()))) {
      return List.of(new Named(tract.get(), List.of(Side.SOURCE)));
    }
    List<Named> found = anywhere(path);
    if (found.isEmpty() && path.size() == 2 && path.get(0).equals(EcorePackage.eNAME)) {
      return Stream.ofNullable(EcorePackage.eINSTANCE.getEClassifier(path.get(1)))
          .map(type -> new Named(type, List.of(sides.keySet().iterator().next())))
          .toList();
    }
    if (found.isEmpty() && path.size() == 1) {
      return Unprefixed.of(path.get(0))
          .filter(plain -> sides.containsKey(plain.side()))
          .map(plain -> find(List.of(plain.side().prefix(), plain.name())))
          .orElse(found);
    }
    return found.size() > 1 ? nearest(path, found) : found;
  }

  private List<Named> anywhere(List<String> path) {
    Map<EClassifier, List<Side>> found = new LinkedHashMap<>();
    for (Side side : sides.keySet()) {
      int from = path.size() > 1 && path.get(0).equals(side.prefix()) ? 1 : 0;
      for (EClassifier type : sides.get(side).find(path.subList(from, path.size()))) {
        found.computeIfAbsent(type, key -> new ArrayList<>()).add(side);
      }
    }
    return found.entrySet().stream().map(e -> new Named(e.getKey(), e.getValue())).toList();
  }

  /** A package hides the classes of those around and beside it. It never chooses a side unasked. */
  private List<Named> nearest(List<String> path, List<Named> found) {
    List<String> inBlock = Stream.concat(pack.stream(), path.stream()).toList();
    List<Named> candidates = anywhere(inBlock);
    if (inBlock.size() > 1 && areOfOneSide(candidates) && candidates.size() > 1) {
      // A package may hold one of its own name, and then the path from the root is meant.
      List<String> steps =
          inBlock.subList(inBlock.get(0).matches("src|trg") ? 1 : 0, inBlock.size());
      candidates =
          Lists.filter(candidates, one -> depth(one.type().getEPackage()) == steps.size() - 1);
    }
    if (candidates.size() == 1) {
      return candidates;
    }
    if (areOfOneSide(found)) {
      for (EPackage around = home.orElse(null);
          around != null;
          around = around.getESuperPackage()) {
        for (Named named : found) {
          if (named.type().getEPackage() == around) {
            return List.of(named);
          }
        }
      }
    }
    return found;
  }

  private static boolean areOfOneSide(List<Named> found) {
    return found.stream().map(Named::sides).distinct().count() == 1;
  }

  private static int depth(EPackage pack) {
    return pack == null ? 0 : 1 + depth(pack.getESuperPackage());
  }

  /** Why a name does not find exactly one classifier on exactly one side. */
  public String whyNotFound(List<String> path) {
    String name = String.join("::", path);
    List<Named> found = find(path);
    if (found.isEmpty()) {
      return "unknown class '" + name + "'" + cure(path);
    }
    List<String> choices = new ArrayList<>();
    for (Named named : found) {
      for (Side side : named.sides()) {
        choices.add(
            (sides.size() > 1 ? side.prefix() + "::" : "") + sides.get(side).name(named.type()));
      }
    }
    return "'" + name + "' is ambiguous; write " + String.join(" or ", choices);
  }

  private String cure(List<String> path) {
    String last = path.get(path.size() - 1);
    Optional<Unprefixed> plain =
        Unprefixed.of(path.size() == 2 ? path.get(0) + "_" + last : last)
            .filter(any -> path.size() == 1 || path.get(0).matches("src|trg"));
    if (plain.isEmpty()) {
      return Spelling.hint(last, plainNames());
    }
    String side = plain.get().side().key();
    if (!sides.containsKey(plain.get().side())) {
      return "; a class of the %s can be named only in a file under '%1$s' or 'source-target'"
          .formatted(side);
    }
    String prefix = last.substring(0, last.length() - plain.get().name().length());
    Collection<String> known = sides.get(plain.get().side()).classifierNames();
    return Spelling.hint(last, Lists.map(known, name -> prefix + name));
  }

  /** A path that finds the classifier from anywhere, and that no feature's name can hide. */
  List<String> fullPath(Named named) {
    Side side = named.sides().get(0);
    List<String> path = new ArrayList<>(List.of(sides.get(side).name(named.type()).split("::")));
    path.add(0, side.prefix());
    return path;
  }

  /** All that a misspelt class could have been meant to be. */
  Set<String> names() {
    Set<String> names = plainNames();
    if (tract.isPresent()) {
      for (Side side : sides.keySet()) {
        for (String prefix : List.of(StringUtils.capitalize(side.prefix()), side.prefix() + "_")) {
          sides.get(side).classifierNames().forEach(name -> names.add(prefix + name));
        }
      }
    }
    return names;
  }

  private Set<String> plainNames() {
    Set<String> names = new LinkedHashSet<>();
    sides.values().forEach(metamodel -> names.addAll(metamodel.classifierNames()));
    tract.ifPresent(type -> names.add(type.getName()));
    return names;
  }

  /** The qualified names of the enumerations that have this literal. */
  List<String> enumerationsWith(String literal) {
    Map<EClassifier, String> found = new LinkedHashMap<>();
    sides.forEach(
        (side, metamodel) ->
            metamodel.packages().stream()
                .flatMap(pack -> pack.getEClassifiers().stream())
                .filter(type -> type instanceof EEnum kind && kind.getEEnumLiteral(literal) != null)
                .forEach(
                    type -> found.putIfAbsent(type, side.prefix() + "::" + metamodel.name(type))));
    return List.copyOf(found.values());
  }
}
