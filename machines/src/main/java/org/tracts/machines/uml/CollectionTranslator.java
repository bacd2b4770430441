package org.tracts.machines.uml;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.ocl.ecore.CollectionItem;
import org.eclipse.ocl.ecore.CollectionLiteralExp;
import org.eclipse.ocl.ecore.CollectionRange;
import org.eclipse.ocl.ecore.IteratorExp;
import org.eclipse.ocl.ecore.OperationCallExp;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.expressions.CollectionLiteralPart;
import org.eclipse.ocl.expressions.OCLExpression;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.SmtOperator;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.SmtValue;
import org.tracts.machines.term.Sort;
import org.tracts.machines.term.SymbolicCollection;

/** OCL's literals, operations and iterators of collections. */
record CollectionTranslator(OclTranslator ocl) {
  private static final Constant ZERO = Constant.of(0);
  private static final Constant ONE = Constant.of(1);
  private static final int MAX_RANGE = 100;

  SymbolicCollection literal(CollectionLiteralExp literal) {
    List<SmtTerm> values = new ArrayList<>();
    for (CollectionLiteralPart<EClassifier> part : literal.getPart()) {
      if (part instanceof CollectionItem item) {
        values.add(ocl.term(item.getItem()));
      } else if (part instanceof CollectionRange range
          && ocl.term(range.getFirst()) instanceof Constant first
          && ocl.term(range.getLast()) instanceof Constant last
          && last.value().subtract(first.value()).doubleValue() < MAX_RANGE) {
        LongStream.rangeClosed(first.value().longValue(), last.value().longValue())
            .forEach(value -> values.add(Constant.of(value)));
      } else {
        throw ocl.refusal(
            literal, "must range between constants, over at most " + MAX_RANGE + " numbers");
      }
    }
    if (!values.stream().allMatch(value -> value.sort().goesWith(values.get(0).sort()))) {
      throw ocl.refusal(literal, "mixes types");
    }
    CollectionKind kind = literal.getKind();
    return SymbolicCollection.sequence(values)
        .as(
            kind == CollectionKind.SEQUENCE_LITERAL || kind == CollectionKind.ORDERED_SET_LITERAL,
            kind == CollectionKind.SET_LITERAL || kind == CollectionKind.ORDERED_SET_LITERAL);
  }

  SmtValue operation(OperationCallExp call, SymbolicCollection source) {
    String name = call.getReferredOperation().getName();
    return switch (name) {
      case "=" ->
          ocl.context().frame().equate(source, ofSameKind(source, call.getArgument().get(0)));
      case "<>" -> source.is(ofSameKind(source, call.getArgument().get(0))).not();
      case "size" -> source.size();
      case "isEmpty" -> ocl.named(call, source.size().is(ZERO));
      case "notEmpty" -> ocl.named(call, SmtOperator.GREATER.of(source.size(), ZERO));
      case "includes" -> ocl.named(call, source.includes(element(call, source)));
      case "excludes" -> {
        SmtTerm included = source.includes(element(call, source));
        yield ocl.context().named(included, "not " + ocl.expression().quote(call)).not();
      }
      case "count" -> source.count(element(call, source));
      case "includesAll" -> others(call, source).forAll(source::includes);
      case "excludesAll" -> others(call, source).exists(source::includes).not();
      case "sum" -> numbers(call, source).sum();
      case "max", "min" ->
          within(
              call,
              source,
              ONE,
              () ->
                  numbers(call, source)
                      .extreme(name.equals("max") ? SmtOperator.AT_LEAST : SmtOperator.AT_MOST));
      case "including" -> source.followedBy(single(element(call, source)));
      case "excluding" -> without(source, element(call, source));
      case "includingAll" -> source.followedBy(others(call, source));
      case "excludingAll", "-" -> {
        SymbolicCollection others = others(call, source);
        yield source.select(value -> others.includes(value).not());
      }
      case "union" -> {
        SymbolicCollection others = others(call, source);
        yield source.as(true, source.unique() && others.unique()).followedBy(others);
      }
      case "intersection" -> {
        SymbolicCollection others = others(call, source);
        if (!source.unique() && !others.unique()) {
          throw ocl.unsupported(call);
        }
        yield source.as(false, true).select(others::includes);
      }
      case "asSet" -> source.as(false, true);
      case "asBag" -> source.as(false, false);
      case "asSequence" -> source.as(true, false);
      case "asOrderedSet" -> source.as(true, true);
      default -> inOrder(call, name, source);
    };
  }

  private SmtValue inOrder(OperationCallExp call, String name, SymbolicCollection source) {
    if (!source.ordered()) {
      throw name.matches("first|last|at|indexOf|append|prepend|sub.*")
          ? ocl.refusal(call, "depends on the order of a Set or Bag, which is open")
          : ocl.unsupported(call);
    }
    return switch (name) {
      case "first" -> within(call, source, ONE, () -> source.at(ONE));
      case "last" -> within(call, source, ONE, () -> source.at(source.size()));
      case "at" -> {
        SmtTerm position = ocl.term(call.getArgument().get(0));
        yield within(call, source, position, () -> source.at(position));
      }
      case "indexOf" -> {
        SmtTerm wanted = element(call, source);
        yield SmtOperator.GIVEN.of(
            ocl.possible(call, source.includes(wanted)), source.indexOf(wanted));
      }
      case "append", "prepend" -> {
        SmtTerm added = element(call, source);
        SymbolicCollection rest =
            (source.unique() ? without(source, added) : source).as(true, false);
        SymbolicCollection both =
            name.equals("append") ? rest.followedBy(single(added)) : single(added).followedBy(rest);
        yield new SymbolicCollection(
            true, source.unique(), both.entries(), both.size(), both.dense());
      }
      case "subSequence", "subOrderedSet" -> {
        SmtTerm first = ocl.term(call.getArgument().get(0));
        SmtTerm last = ocl.term(call.getArgument().get(1));
        SmtTerm inside = first.within(ONE, last).and(SmtOperator.AT_MOST.of(last, source.size()));
        yield SmtValue.given(ocl.possible(call, inside), source.slice(first, last));
      }
      default -> throw ocl.unsupported(call);
    };
  }

  SmtValue iterate(IteratorExp loop) {
    SymbolicCollection source = collection(loop.getSource());
    UnaryOperator<SmtTerm> body = body(loop, source, 0);
    return switch (loop.getName()) {
      case "forAll" -> source.forAll(body);
      case "exists" -> source.exists(body);
      case "select" -> source.select(body);
      case "reject" -> source.select(value -> body.apply(value).not());
      case "one" -> source.select(body).size().is(ONE);
      case "collect" -> source.collect(body);
      case "isUnique" -> source.collect(body).hasNoRepeats();
      default -> throw ocl.unsupported(loop);
    };
  }

  /** The body for a value of one variable, with the later ones quantified. */
  private UnaryOperator<SmtTerm> body(IteratorExp loop, SymbolicCollection source, int variable) {
    return value -> {
      ocl.names().put(loop.getIterator().get(variable), value);
      if (variable + 1 == loop.getIterator().size()) {
        return ocl.term(loop.getBody());
      }
      UnaryOperator<SmtTerm> inner = body(loop, source, variable + 1);
      return loop.getName().equals("forAll") ? source.forAll(inner) : source.exists(inner);
    };
  }

  /** A value that is defined only if the collection has this position. */
  private SmtTerm within(
      OperationCallExp call, SymbolicCollection source, SmtTerm position, Supplier<SmtTerm> value) {
    SmtTerm inside =
        source.entries().isEmpty() ? Constant.FALSE : position.within(ONE, source.size());
    return SmtOperator.GIVEN.of(ocl.possible(call, inside), value.get());
  }

  private static SymbolicCollection single(SmtTerm value) {
    return SymbolicCollection.sequence(List.of(value));
  }

  private static SymbolicCollection without(SymbolicCollection source, SmtTerm unwanted) {
    return source.select(value -> value.is(unwanted).not());
  }

  private SymbolicCollection numbers(OperationCallExp call, SymbolicCollection source) {
    if (!sort(source).map(Sort::isNumber).orElse(true)) {
      throw ocl.unsupported(call);
    }
    return source;
  }

  private SmtTerm element(OperationCallExp call, SymbolicCollection source) {
    OCLExpression<EClassifier> node = call.getArgument().get(0);
    return sort(source).map(sort -> ocl.beside(sort, node)).orElseGet(() -> ocl.term(node));
  }

  private SymbolicCollection others(OperationCallExp call, SymbolicCollection source) {
    return beside(source, call.getArgument().get(0));
  }

  /** Collections of two kinds are never equal in OCL, which no modeller means. */
  SymbolicCollection ofSameKind(SymbolicCollection source, OCLExpression<EClassifier> node) {
    SymbolicCollection other = beside(source, node);
    if (other.ordered() != source.ordered() || other.unique() != source.unique()) {
      throw ocl.refusal(node, "is " + kind(other) + ", but stands beside " + kind(source));
    }
    return other;
  }

  private static String kind(SymbolicCollection collection) {
    return collection.ordered()
        ? collection.unique() ? "an OrderedSet" : "a Sequence"
        : collection.unique() ? "a Set" : "a Bag";
  }

  private SymbolicCollection beside(SymbolicCollection source, OCLExpression<EClassifier> node) {
    SymbolicCollection other = collection(node);
    if (!sort(source).flatMap(one -> sort(other).map(one::goesWith)).orElse(true)) {
      throw ocl.mismatch(node);
    }
    return other;
  }

  private SymbolicCollection collection(OCLExpression<EClassifier> node) {
    if (ocl.value(node) instanceof SymbolicCollection collection) {
      return collection;
    }
    throw ocl.mismatch(node);
  }

  private static Optional<Sort> sort(SymbolicCollection collection) {
    return collection.entries().stream().findFirst().map(entry -> entry.value().sort());
  }
}
