package org.tracts.notation;

import java.util.List;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import org.tracts.notation.grammar.UseParser.RangeContext;

/** The numbers of objects that an association end admits, as in {@code 1,3..5}. */
record Multiplicity(List<Range> ranges) {
  static final Multiplicity ONE = new Multiplicity(List.of(new Range(1, 1)));
  static final Multiplicity ANY = new Multiplicity(List.of(new Range(0, -1)));

  /** An {@code upper} of -1 is no bound, as in Ecore. */
  record Range(int lower, int upper) {
    String test(String count) {
      if (lower == upper) {
        return count + " = " + lower;
      }
      String above = count + " >= " + lower;
      String below = count + " <= " + upper;
      return upper < 0 ? above : lower == 0 ? below : above + " and " + below;
    }
  }

  static Multiplicity read(List<RangeContext> nodes, EcoreDraft draft) {
    return new Multiplicity(
        nodes.stream().map(node -> range(node.start, node.lower, node.upper, draft)).toList());
  }

  /** {@code from} is null where only one bound is written. */
  static Range range(Token start, Token from, Token to, EcoreDraft draft) {
    int upper = draft.bound(to);
    int lower = from == null ? Math.max(0, upper) : draft.bound(from);
    if (upper >= 0 && lower > upper) {
      draft.refuse(start, "the lower bound is above the upper bound");
    }
    return new Range(lower, upper);
  }

  int lower() {
    return ranges.stream().mapToInt(Range::lower).min().orElseThrow();
  }

  int upper() {
    return ranges.stream().anyMatch(range -> range.upper() < 0)
        ? -1
        : ranges.stream().mapToInt(Range::upper).max().orElseThrow();
  }

  boolean isMany() {
    return upper() < 0 || upper() > 1;
  }

  boolean admitsAll() {
    return ranges.contains(new Range(0, -1));
  }

  /** Whether the bounds of a feature say it all. EMF stores none whose upper bound is 0. */
  boolean fitsBounds() {
    return upper() != 0 && ranges.contains(new Range(lower(), upper()));
  }

  /** OCL that is true if the collection has an admitted size. */
  String test(String collection) {
    String count = collection + "->size()";
    return ranges.size() == 1
        ? ranges.get(0).test(count)
        : ranges.stream()
            .map(range -> range.test("n_"))
            .collect(Collectors.joining(" or ", "(let n_ : Integer = " + count + " in ", ")"));
  }
}
