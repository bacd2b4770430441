package org.tracts.ocl.eval;

import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.ocl.expressions.LoopExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.eclipse.ocl.types.CollectionType;
import org.tracts.ocl.Connectives;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.NodeAnnotations;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Operation;

/**
 * Narrows an iterator's source to the elements that can matter. In {@code exists(t | t.name = n and
 * p)} any other name makes the body false, even where {@code p} is invalid, so an index of the
 * names finds the rest. The body is still evaluated on those, which keeps the value as it is.
 */
final class HashJoin {
  /** A part of the body that reads the element alone, and with this value makes it irrelevant. */
  private record Filter(OCLExpression<EClassifier> test, Boolean irrelevant) {}

  /** The element is irrelevant unless its key equals the probe or, if it has many, one does. */
  private record Match(
      OCLExpression<EClassifier> key, OCLExpression<EClassifier> probe, boolean many) {}

  private final String variable;
  private final Definitions definitions;

  private final List<Filter> filters = new ArrayList<>();
  private final List<Match> matches = new ArrayList<>();

  private HashJoin(String variable, Definitions definitions) {
    this.definitions = definitions;
    this.variable = variable;
  }

  /** The join on the iterator's last variable, if its body has one. */
  static Optional<HashJoin> of(LoopExp<EClassifier, ?> loop, Definitions definitions) {
    HashJoin join =
        new HashJoin(loop.getIterator().get(loop.getIterator().size() - 1).getName(), definitions);
    String name = String.valueOf(loop.getName());
    if (name.matches("forAll|reject|exists|select|one|any") && !join.isOwn(loop.getBody())) {
      join.gather(loop.getBody(), name.matches("forAll|reject"));
    }
    return Optional.of(join).filter(found -> found.filters.size() + found.matches.size() > 0);
  }

  /** Finds the parts of which each alone can give the node this value. */
  private void gather(OCLExpression<EClassifier> node, boolean value) {
    if (isOwn(node) && isFreeOfRecursion(node)) {
      filters.add(new Filter(node, value));
      return;
    }
    if (!(node instanceof OperationCallExp<EClassifier, ?> call)
        || NodeAnnotations.isSafe(call)
        || Operation.of(node) == null) {
      return;
    }
    List<OCLExpression<EClassifier>> operands = Connectives.operands(node);
    List<Boolean> needs = Connectives.needs(node, value);
    if (needs.size() == 1 || !Connectives.needsAll(node, value)) {
      for (int i = 0; i < needs.size(); i++) {
        gather(operands.get(i), needs.get(i));
      }
    }
    if (Connectives.is(node, value ? "<>" : "=")) {
      match(operands.get(0), operands.get(1), false);
      match(operands.get(1), operands.get(0), false);
    } else if (Connectives.is(node, value ? "excludes" : "includes")
        && call.getSource().getType() instanceof CollectionType) {
      match(operands.get(0), operands.get(1), true);
    }
  }

  private void match(
      OCLExpression<EClassifier> key, OCLExpression<EClassifier> probe, boolean many) {
    if (isOwn(key)
        && isFreeOfRecursion(key)
        && isFreeOfRecursion(probe)
        && !Expression.freeVariables(probe).contains(variable)) {
      matches.add(new Match(key, probe, many));
    }
  }

  /** A table asks every element, and would start a recursion that the body's own guards end. */
  private boolean isFreeOfRecursion(OCLExpression<EClassifier> node) {
    return Expression.nodes(node).stream()
        .flatMap(inner -> definitions.bodies(inner).stream())
        .flatMap(body -> definitions.reachable(body).stream())
        .noneMatch(definitions::isRecursive);
  }

  private boolean isOwn(OCLExpression<EClassifier> node) {
    return Expression.freeVariables(node).equals(List.of(variable));
  }

  /** The elements that can matter with the variables as they are bound now, in their order. */
  Collection<?> narrow(Evaluator evaluator, Collection<?> source) {
    Table table =
        (Table)
            evaluator.cache.get(
                List.of(source, this, evaluator.home()), () -> new Table(evaluator, source));
    Keys best = null;
    List<Integer> fewest = List.of();
    for (Keys keys : table.keys) {
      Object probe = evaluator.speculate(keys.match.probe());
      if (ValueIndex.canFind(probe)) {
        List<Integer> found = keys.index.find(probe);
        if (best == null
            || found.size() + keys.unsure.size() < fewest.size() + best.unsure.size()) {
          best = keys;
          fewest = found;
        }
      }
    }
    return best == null ? table.kept : table.at(fewest, best.unsure);
  }

  /** One match's index. An element whose key is invalid is {@code unsure}, and always matters. */
  private record Keys(Match match, ValueIndex index, List<Integer> unsure) {
    void add(Object key, int place) {
      if (!match.many() && key != OclValues.INVALID) {
        index.add(key, place);
      } else if (key instanceof Collection<?> members) {
        members.forEach(member -> index.add(member, place));
      } else {
        unsure.add(place);
      }
    }
  }

  /** The elements of one source that pass the filters, by their keys. */
  private final class Table {
    private final List<Object> elements = new ArrayList<>();
    private final List<Keys> keys =
        matches.stream()
            .map(match -> new Keys(match, new ValueIndex(), new ArrayList<>()))
            .toList();
    private final Collection<?> kept;
    private final Map<List<Integer>, Collection<?>> picked = new IdentityHashMap<>();

    Table(Evaluator evaluator, Collection<?> source) {
      for (Object element : source) {
        evaluator.bind(variable, element);
        if (filters.stream()
            .noneMatch(filter -> filter.irrelevant().equals(evaluator.speculate(filter.test())))) {
          keys.forEach(each -> each.add(evaluator.speculate(each.match().key()), elements.size()));
          elements.add(element);
        }
      }
      kept = OclValues.distinct(OclValues.kind(source), elements);
    }

    Collection<?> at(List<Integer> found, List<Integer> unsure) {
      return found.size() > 1 && unsure.isEmpty()
          ? picked.computeIfAbsent(found, places -> pick(places.stream()))
          : pick(Stream.concat(found.stream(), unsure.stream()).sorted());
    }

    private Collection<?> pick(Stream<Integer> places) {
      return OclValues.distinct(OclValues.kind(kept), places.map(elements::get).toList());
    }
  }
}
