package org.tracts.scope;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EObject;
import org.tracts.model.JavaValues;
import org.tracts.model.XmiLiterals;
import org.tracts.ocl.OclValues;

/**
 * The values that an attribute may take, as EMF holds them, each with a share above zero. No value
 * is listed twice, by {@link JavaValues#key}. An attribute that is not set has its default, or
 * null.
 */
public final class Domain {
  /** Stands for the values of real models, which may be many, and private. */
  private static final String LEARNT = "learnt";

  private static final int FRESH_LISTED = 3;
  private static final int GRAIN = 1 << 20;

  /**
   * How an attribute with the value that it has while it is not set is drawn.
   *
   * @param chance that it is left unset, and not set to that value
   */
  private record Unset(Object value, double chance) {}

  /** What is known of the values apart from their list, whose last {@code learnt} are real ones. */
  private record Traits(
      boolean interchangeable,
      Optional<TextPattern> pattern,
      Optional<Unset> unset,
      OptionalInt learnt,
      boolean open) {
    Traits(boolean interchangeable, Optional<TextPattern> pattern, Optional<Unset> unset) {
      this(interchangeable, pattern, unset, OptionalInt.empty(), false);
    }

    static final Traits NONE = new Traits(false, Optional.empty(), Optional.empty());
  }

  private final EDataType type;
  private final List<Object> values;
  private final double[] cumulative;
  private final OptionalLong first;
  private final int fresh;
  private final Traits traits;
  private final Map<Object, Integer> indexes = new HashMap<>();

  private Domain(
      EDataType type,
      List<Object> values,
      double[] cumulative,
      OptionalLong first,
      int fresh,
      Traits traits) {
    this.traits = traits;
    this.type = type;
    this.values = values;
    this.cumulative = cumulative;
    this.first = first;
    this.fresh = fresh;
    if (first.isEmpty()) {
      values.forEach(value -> indexes.put(JavaValues.key(value), indexes.size()));
    }
  }

  /** The values by their shares, of which the first {@code fresh} are made up. */
  static Domain of(EDataType type, Map<Object, Double> shares, int fresh) {
    List<Object> values = new ArrayList<>();
    Map<Object, Double> byKey = new LinkedHashMap<>();
    shares.forEach(
        (value, share) -> {
          if (share > 0) {
            byKey.merge(JavaValues.key(value), share, Double::sum);
            if (byKey.size() > values.size()) {
              values.add(value);
            }
          }
        });
    double[] cumulative = byKey.values().stream().mapToDouble(share -> share).toArray();
    boolean uniform = Arrays.stream(cumulative).distinct().count() <= 1;
    boolean run =
        fresh <= cumulative.length && Arrays.stream(cumulative, 0, fresh).distinct().count() == 1;
    for (int i = 1; i < cumulative.length; i++) {
      cumulative[i] += cumulative[i - 1];
    }
    return new Domain(
        type,
        values,
        uniform ? null : cumulative,
        OptionalLong.empty(),
        run ? fresh : 0,
        Traits.NONE);
  }

  /** Consecutive whole numbers, which are never all in memory. */
  static Domain span(EDataType type, long first, int size) {
    boolean isInt = Literals.javaClass(type) == Integer.class;
    List<Object> values =
        new AbstractList<>() {
          @Override
          public Object get(int index) {
            return isInt
                ? (Object) (int) (first + index)
                : XmiLiterals.read(type, String.valueOf(first + index));
          }

          @Override
          public int size() {
            return size;
          }
        };
    return new Domain(type, values, null, OptionalLong.of(first), 0, Traits.NONE);
  }

  private Domain with(Traits others) {
    return new Domain(type, values, cumulative, first, fresh, others);
  }

  /** The same values, which only stand for that many different ones. */
  Domain asInterchangeable() {
    return with(new Traits(true, traits.pattern(), traits.unset()));
  }

  /** The same values, which stand for all that match. */
  Domain matching(TextPattern pattern) {
    return with(new Traits(false, Optional.of(pattern), traits.unset()));
  }

  /** The same values, of which the attribute's default is left unset with this chance. */
  Domain leavingUnset(Object fallback, double chance) {
    return with(new Traits(false, traits.pattern(), Optional.of(new Unset(fallback, chance))));
  }

  /** These values as a given pattern's, with null or unset only if that was given too. */
  Domain within(Domain given) {
    return filter(given::admits)
        .with(new Traits(false, given.traits.pattern(), given.traits.unset()));
  }

  /** These values, whose shares add up to 1, and those of real models. */
  Domain withLearnt(Map<Object, Double> learnt) {
    Map<Object, Double> shares = new LinkedHashMap<>();
    IntStream.range(0, size()).forEach(i -> shares.put(value(i), share(i)));
    learnt.forEach((value, share) -> shares.merge(value, share, Double::sum));
    Domain all = of(type, shares, fresh);
    return all.with(
        new Traits(
            false,
            traits.pattern(),
            traits.unset(),
            OptionalInt.of(all.size() - size()),
            traits.open()));
  }

  /** The same values, to which those of real models are to be added. */
  Domain learning() {
    return with(
        new Traits(false, traits.pattern(), traits.unset(), OptionalInt.of(0), traits.open()));
  }

  /** The same values, which bind the draws and not the search. */
  Domain opened() {
    return with(new Traits(false, traits.pattern(), traits.unset(), traits.learnt(), true));
  }

  boolean isOpen() {
    return traits.open();
  }

  /** Whether it takes in the values of real models. */
  public boolean learns() {
    return traits.learnt().isPresent();
  }

  /** Whether it admits values that it does not list. */
  public boolean hasPattern() {
    return pattern().isPresent();
  }

  /** How many of its values, from the first on, it has without real models. */
  public int unlearnt() {
    return size() - traits.learnt().orElse(0);
  }

  Optional<TextPattern> pattern() {
    return traits.pattern();
  }

  /** Whether the user said that it does not matter which of the values is which. */
  public boolean isInterchangeable() {
    return traits.interchangeable();
  }

  public int size() {
    return values.size();
  }

  public Object value(int index) {
    return values.get(index);
  }

  /** The value's index, or -1. */
  public int indexOf(Object value) {
    Object key = JavaValues.key(value);
    if (first.isEmpty()) {
      Integer known = indexes.get(key);
      return known == null ? -1 : known;
    }
    long index = value instanceof Number number ? number.longValue() - first.getAsLong() : -1;
    return index >= 0 && index < size() && JavaValues.key(value((int) index)).equals(key)
        ? (int) index
        : -1;
  }

  /** Whether a model with this value is in scope: it is listed, or matches the given pattern. */
  public boolean admits(Object value) {
    return indexOf(value) >= 0
        || value != null && pattern().filter(p -> p.matches(Literals.text(value))).isPresent();
  }

  /** Whether no model file would show a value. */
  boolean isBlank() {
    return IntStream.range(0, size()).allMatch(this::isBlank);
  }

  /** Whether it is null, or a default that the attribute has only while it is not set. */
  public boolean isBlank(int index) {
    return value(index) == null || unsetChance(index) == 1;
  }

  /** Whether an attribute that has a default may be left unset. */
  public boolean mayBeUnset() {
    return traits.unset().isPresent();
  }

  /** Whether one of its values stands both for an unset attribute and for a set one. */
  public boolean hasTwoForms() {
    return traits.unset().filter(unset -> unset.chance() < 1).isPresent();
  }

  private double unsetChance(int index) {
    Unset unset = traits.unset().orElse(null);
    return unset != null && indexOf(unset.value()) == index ? unset.chance() : 0;
  }

  /**
   * Gives a new object the value. OCL cannot tell an attribute that is unset from one that is set
   * to its default, so chance decides between them here; without {@code random} it stays unset.
   */
  public void assign(EObject object, EAttribute attribute, int index, RandomGenerator random) {
    Object value = value(index);
    double chance =
        !mayBeUnset() && value == null && attribute.getDefaultValue() == null
            ? 1
            : unsetChance(index);
    if (chance == 0
        || chance < 1 && random != null && random.nextInt(GRAIN) < (1 - chance) * (GRAIN - 1)) {
      object.eSet(attribute, value);
    }
  }

  /** The first value, if the values are consecutive whole numbers. */
  public OptionalLong first() {
    return first;
  }

  public boolean isUniform() {
    return cumulative == null;
  }

  public double share(int index) {
    return cumulative == null
        ? 1.0 / size()
        : (cumulative[index] - (index == 0 ? 0 : cumulative[index - 1])) / cumulative[size() - 1];
  }

  /** The index of a value drawn by its share. */
  public int draw(RandomGenerator random) {
    if (cumulative == null) {
      return random.nextInt(size());
    }
    int found = Arrays.binarySearch(cumulative, random.nextDouble() * cumulative[size() - 1]);
    return Math.min(size() - 1, found >= 0 ? found + 1 : -found - 1);
  }

  /** The same among the values that real models alone brought; -1 if there are none. */
  public int drawLearnt(RandomGenerator random) {
    int from = unlearnt();
    if (from == size() || cumulative == null) {
      return from == size() ? -1 : random.nextInt(from, size());
    }
    double below = from == 0 ? 0 : cumulative[from - 1];
    int found =
        Arrays.binarySearch(
            cumulative, below + random.nextDouble() * (cumulative[size() - 1] - below));
    return Math.min(size() - 1, found >= 0 ? found + 1 : -found - 1);
  }

  /** The same values in the same proportions, less those that {@code keep} turns down. */
  Domain filter(Predicate<Object> keep) {
    if (first.isPresent()) {
      return keep.test(value(0)) ? this : of(type, Map.of(), 0);
    }
    Map<Object, Double> shares = new LinkedHashMap<>();
    IntStream.range(0, size())
        .filter(i -> keep.test(value(i)))
        .forEach(i -> shares.put(value(i), share(i)));
    return shares.size() == size()
        ? this
        : of(type, shares, shares.size() < fresh ? 0 : fresh).with(traits);
  }

  /**
   * Each value's share, with strings in quotes, and a run of values as {@code FIRST..LAST}. A
   * pattern stands for its values, which are not the user's choice.
   */
  public Map<String, Double> describe() {
    if (isInterchangeable()) {
      return Map.of(DeclaredValues.ANY, (double) size());
    }
    Map<String, Double> shares = new LinkedHashMap<>();
    int run = first.isPresent() ? size() : fresh > FRESH_LISTED && pattern().isEmpty() ? fresh : 0;
    if (run > 0) {
      shares.put(show(value(0)) + ".." + show(value(run - 1)), share(0) * run);
    }
    int own = unlearnt();
    for (int i = own; i < size(); i++) {
      shares.merge(LEARNT, share(i), Double::sum);
    }
    for (int i = run; i < own; i++) {
      double unset = value(i) == null && unsetChance(i) == 1 ? 0 : unsetChance(i);
      String name =
          pattern().isPresent() && value(i) != null
              ? DeclaredValues.PATTERN + " " + pattern().get().regex()
              : show(value(i));
      if (unset < 1) {
        shares.merge(name, share(i) * (1 - unset), Double::sum);
      }
      if (unset > 0) {
        shares.put(DeclaredValues.UNSET, share(i) * unset);
      }
    }
    shares.replaceAll((value, share) -> new BigDecimal(share, new MathContext(6)).doubleValue());
    return shares;
  }

  /** A value as {@link #describe} names it. */
  public String show(Object value) {
    return value == null || value instanceof String
        ? OclValues.show(value)
        : XmiLiterals.write(type, value);
  }
}
