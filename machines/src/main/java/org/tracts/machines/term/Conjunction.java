package org.tracts.machines.term;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.tracts.collect.Lists;
import org.tracts.graph.UnionFind;

/** Terms that all hold. None of them is itself a conjunction, or plainly true. */
public record Conjunction(List<SmtTerm> terms) {
  /** What is left of a conjunction once the {@code known} values are put in. */
  public record Reduced(Map<Ref, SmtTerm> known, Conjunction rest) {}

  public static Conjunction of(Collection<SmtTerm> terms) {
    Set<SmtTerm> split = new LinkedHashSet<>();
    terms.forEach(term -> split(term, split));
    return new Conjunction(List.copyOf(split));
  }

  private static void split(SmtTerm term, Set<SmtTerm> into) {
    if (term instanceof Apply both && both.operator() == SmtOperator.AND) {
      both.operands().forEach(operand -> split(operand, into));
    } else if (!term.equals(Constant.TRUE)) {
      into.add(term);
    }
  }

  public boolean isFalse() {
    return terms.contains(Constant.FALSE);
  }

  public Set<Ref> refs() {
    Set<Ref> refs = new LinkedHashSet<>();
    terms.forEach(term -> refs.addAll(term.refs()));
    return refs;
  }

  /**
   * Removes each {@code open} reference that equals a constant, or a reference that is not open.
   */
  public Reduced reduce(Predicate<Ref> open) {
    Map<Ref, SmtTerm> known = new LinkedHashMap<>();
    Conjunction rest = this;
    while (true) {
      int before = known.size();
      rest.terms.forEach(term -> learn(term, open, known));
      if (known.size() == before) {
        return new Reduced(known, rest);
      }
      rest = of(Lists.map(rest.terms, term -> term.map(ref -> known.getOrDefault(ref, ref))));
    }
  }

  private static void learn(SmtTerm term, Predicate<Ref> open, Map<Ref, SmtTerm> known) {
    if (term instanceof Ref ref && open.test(ref)) {
      known.putIfAbsent(ref, Constant.TRUE);
    } else if (term instanceof Apply apply
        && apply.operand(0) instanceof Ref ref
        && open.test(ref)) {
      if (apply.operator() == SmtOperator.NOT) {
        known.putIfAbsent(ref, Constant.FALSE);
      } else if (apply.operator() == SmtOperator.EQUAL) {
        if (apply.operand(1) instanceof Constant constant
            && (ref.sort().equals(Sort.REAL)
                || constant.value().getDenominator().equals(BigInteger.ONE))) {
          known.putIfAbsent(ref, new Constant(ref.sort(), constant.value()));
        } else if (apply.operand(1) instanceof Ref other
            && !open.test(other)
            && other.sort().equals(ref.sort())) {
          known.putIfAbsent(ref, other);
        }
      }
    }
  }

  /** The groups of terms that share no reference, and so can be solved apart. */
  public Collection<Conjunction> components() {
    UnionFind sets = new UnionFind(terms.size());
    Map<Ref, Integer> firstUse = new HashMap<>();
    for (int i = 0; i < terms.size(); i++) {
      for (Ref ref : terms.get(i).refs()) {
        sets.union(i, firstUse.merge(ref, i, Math::min));
      }
    }
    Map<Integer, List<SmtTerm>> groups = new LinkedHashMap<>();
    for (int i = 0; i < terms.size(); i++) {
      groups.computeIfAbsent(sets.find(i), key -> new ArrayList<>()).add(terms.get(i));
    }
    return Lists.map(groups.values(), Conjunction::new);
  }
}
