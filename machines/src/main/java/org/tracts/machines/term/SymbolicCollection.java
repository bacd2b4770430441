package org.tracts.machines.term;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.tracts.collect.Lists;

/**
 * A bounded collection: candidates, each with the condition under which it is an element. No
 * operation depends on the order of the entries unless the collection is ordered.
 *
 * @param dense whether the entries that are present come first
 */
public record SymbolicCollection(
    boolean ordered, boolean unique, List<Entry> entries, SmtTerm size, boolean dense)
    implements SmtValue {
  private static final Constant ZERO = Constant.of(0);
  private static final Constant ONE = Constant.of(1);

  public record Entry(SmtTerm present, SmtTerm value) {}

  /** The collection of which this reference is a part. */
  public static SymbolicCollection of(Ref ref) {
    CollectionSort sort = ref.variable().part().orElseThrow().collection();
    List<SmtTerm> parts = Lists.map(ref.variable().parts(), part -> new Ref(part, ref.version()));
    return dense(sort.ordered(), sort.unique(), parts.get(0), parts.subList(1, parts.size()));
  }

  public static SymbolicCollection sequence(List<? extends SmtTerm> values) {
    return dense(true, false, Constant.of(values.size()), values);
  }

  private static SymbolicCollection dense(
      boolean ordered, boolean unique, SmtTerm size, List<? extends SmtTerm> values) {
    List<Entry> entries =
        Lists.tabulate(
            values.size(),
            i -> new Entry(SmtOperator.FILLS.of(size, Constant.of(i)), values.get(i)));
    return new SymbolicCollection(ordered, unique, possible(entries), size, true);
  }

  private static SymbolicCollection sparse(boolean ordered, boolean unique, List<Entry> entries) {
    List<Entry> kept = possible(entries);
    boolean dense = kept.stream().allMatch(entry -> entry.present().equals(Constant.TRUE));
    return new SymbolicCollection(ordered, unique, kept, total(kept, value -> ONE), dense);
  }

  private static List<Entry> possible(List<Entry> entries) {
    return Lists.filter(entries, entry -> !entry.present().equals(Constant.FALSE));
  }

  private static SmtTerm total(List<Entry> entries, UnaryOperator<SmtTerm> share) {
    return entries.stream()
        .map(entry -> SmtOperator.IF.of(entry.present(), share.apply(entry.value()), ZERO))
        .reduce(SmtOperator.PLUS::of)
        .orElse(ZERO);
  }

  /** This collection with each reference replaced. */
  public SymbolicCollection map(Function<Ref, ? extends SmtTerm> replacement) {
    List<Entry> mapped =
        Lists.map(
            entries,
            entry -> new Entry(entry.present().map(replacement), entry.value().map(replacement)));
    return new SymbolicCollection(ordered, unique, possible(mapped), size.map(replacement), dense);
  }

  /** The same elements as another kind. An order that is lost does not come back. */
  public SymbolicCollection as(boolean inOrder, boolean once) {
    if (unique || !once) {
      return new SymbolicCollection(ordered && inOrder, once, entries, size, dense);
    }
    List<Entry> firsts =
        Lists.tabulate(
            entries.size(),
            i ->
                new Entry(entries.get(i).present().and(isRepeat(i).not()), entries.get(i).value()));
    return sparse(ordered && inOrder, true, firsts);
  }

  private SmtTerm isRepeat(int index) {
    return exists(entries.subList(0, index), entries.get(index).value()::is);
  }

  public SmtTerm hasNoRepeats() {
    return IntStream.range(0, entries.size())
        .mapToObj(i -> SmtOperator.IMPLIES.of(entries.get(i).present(), isRepeat(i).not()))
        .reduce(Constant.TRUE, SmtTerm::and);
  }

  public SmtTerm exists(UnaryOperator<SmtTerm> body) {
    return exists(entries, body);
  }

  private static SmtTerm exists(List<Entry> among, UnaryOperator<SmtTerm> body) {
    return among.stream()
        .map(entry -> entry.present().and(body.apply(entry.value())))
        .reduce(Constant.FALSE, SmtTerm::or);
  }

  public SmtTerm forAll(UnaryOperator<SmtTerm> body) {
    return entries.stream()
        .map(entry -> SmtOperator.IMPLIES.of(entry.present(), body.apply(entry.value())))
        .reduce(Constant.TRUE, SmtTerm::and);
  }

  public SmtTerm includes(SmtTerm wanted) {
    return exists(value -> value.is(wanted));
  }

  public SmtTerm count(SmtTerm wanted) {
    return select(value -> value.is(wanted)).size;
  }

  public SmtTerm sum() {
    return total(entries, value -> value);
  }

  /** The element that stands in this relation to all. There must be an entry. */
  public SmtTerm extreme(SmtOperator relation) {
    return select(value -> forAll(other -> relation.of(value, other))).firstPresent();
  }

  private SmtTerm firstPresent() {
    return pick(entries, i -> entries.get(i).present(), i -> entries.get(i).value());
  }

  /** The element at a position from 1. There must be an entry; out of range, it is one of them. */
  public SmtTerm at(SmtTerm position) {
    return pick(
        entries,
        i ->
            dense
                ? position.is(Constant.of(i + 1))
                : entries.get(i).present().and(position.is(position(i))),
        i -> entries.get(i).value());
  }

  /** The first position of an element that is there. */
  public SmtTerm indexOf(SmtTerm wanted) {
    return pick(
        entries,
        i -> entries.get(i).present().and(entries.get(i).value().is(wanted)),
        this::position);
  }

  private SmtTerm position(int index) {
    return dense
        ? Constant.of(index + 1)
        : SmtOperator.PLUS.of(total(entries.subList(0, index), value -> ONE), ONE);
  }

  private static SmtTerm pick(
      List<Entry> among, IntFunction<SmtTerm> when, IntFunction<SmtTerm> then) {
    SmtTerm picked = then.apply(among.size() - 1);
    for (int i = among.size() - 2; i >= 0; i--) {
      picked = SmtOperator.IF.of(when.apply(i), then.apply(i), picked);
    }
    return picked;
  }

  public SymbolicCollection select(UnaryOperator<SmtTerm> body) {
    return sparse(
        ordered,
        unique,
        Lists.map(
            entries,
            entry -> new Entry(entry.present().and(body.apply(entry.value())), entry.value())));
  }

  public SymbolicCollection collect(UnaryOperator<SmtTerm> body) {
    List<Entry> images =
        Lists.map(entries, entry -> new Entry(entry.present(), body.apply(entry.value())));
    return new SymbolicCollection(ordered, false, images, size, dense);
  }

  /** These elements and then the other's. A unique collection takes only those that it lacks. */
  public SymbolicCollection followedBy(SymbolicCollection other) {
    SymbolicCollection added =
        unique ? other.as(true, true).select(value -> includes(value).not()) : other;
    SmtTerm both = SmtOperator.PLUS.of(size, added.size);
    boolean inOrder = ordered && other.ordered;
    if (!dense || added.entries.isEmpty() || !added.dense && added.entries.size() > 1) {
      return new SymbolicCollection(
          inOrder,
          unique,
          Lists.concat(entries, added.entries),
          both,
          dense && added.entries.isEmpty());
    }
    return dense(
        inOrder,
        unique,
        both,
        Lists.tabulate(
            entries.size() + added.entries.size(),
            i -> {
              SmtTerm theirs = added.at(SmtOperator.MINUS.of(Constant.of(i + 1), size));
              return i < entries.size()
                  ? SmtOperator.IF.of(entries.get(i).present(), entries.get(i).value(), theirs)
                  : theirs;
            }));
  }

  /** The elements from one position to another, both included. */
  public SymbolicCollection slice(SmtTerm from, SmtTerm to) {
    SmtTerm length = SmtOperator.PLUS.of(SmtOperator.MINUS.of(to, from), ONE);
    return dense(
        ordered,
        unique,
        length,
        Lists.tabulate(entries.size(), i -> at(SmtOperator.PLUS.of(from, Constant.of(i)))));
  }

  /** This collection where the condition holds, and otherwise the other, of the same kind. */
  public SymbolicCollection orElse(SmtTerm condition, SymbolicCollection other) {
    List<Entry> both = Lists.concat(only(condition), other.only(condition.not()));
    return new SymbolicCollection(
        ordered, unique, possible(both), SmtOperator.IF.of(condition, size, other.size), false);
  }

  private List<Entry> only(SmtTerm condition) {
    return Lists.map(entries, entry -> new Entry(condition.and(entry.present()), entry.value()));
  }

  /** Equality with a collection of the same kind. */
  public SmtTerm is(SymbolicCollection other) {
    if (ordered) {
      return isSlotBySlot(other);
    }
    return size.is(other.size)
        .and(
            unique
                ? forAll(other::includes).and(other.forAll(this::includes))
                : forAll(value -> count(value).is(other.count(value))));
  }

  /** Equality in the order of the entries. */
  public SmtTerm isSlotBySlot(SymbolicCollection other) {
    SmtTerm equal = size.is(other.size);
    for (int i = 1; i <= Math.min(entries.size(), other.entries.size()); i++) {
      Constant position = Constant.of(i);
      equal =
          equal.and(
              SmtOperator.IMPLIES.of(
                  SmtOperator.FILLS.of(size, Constant.of(i - 1)),
                  at(position).is(other.at(position))));
    }
    return equal;
  }
}
