package org.tracts.encoding;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import kodkod.engine.bool.BooleanValue;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.expressions.IterateExp;
import org.eclipse.ocl.expressions.LoopExp;
import org.tracts.circuit.BitVector;
import org.tracts.circuit.Gates;
import org.tracts.collect.Lists;
import org.tracts.encoding.Shape.Item;
import org.tracts.encoding.Shape.Items;
import org.tracts.input.Limit;
import org.tracts.ocl.CollectionAlgebra;
import org.tracts.ocl.NodeAnnotations;
import org.tracts.ocl.OclTypes;
import org.tracts.ocl.OclValues;
import org.tracts.universe.Atom;

/** The iterators, unrolled over the items that their source may have. */
final class IteratorEncoder {
  private static final int MAX_CLOSURE = 150;

  /** Encodes the loop's body with its variables, and then any accumulator, bound to the values. */
  interface Body {
    SymbolicValue with(SymbolicValue... values);
  }

  private final EncodingContext context;
  private final Gates gates;
  private final LogicEncoder logic;
  private final CollectionSymbols collections;
  private final SequenceEncoder sequences;
  private final Map<List<List<BooleanValue>>, BooleanValue[][]> paths = new HashMap<>();

  IteratorEncoder(EncodingContext context) {
    this.context = context;
    this.gates = context.gates();
    this.logic = context.logic();
    this.collections = context.collections();
    this.sequences = new SequenceEncoder(context);
  }

  SymbolicValue iterator(LoopExp<EClassifier, EParameter> loop, Items source, Body body) {
    String name = loop.getName();
    if (name.equals("forAll") || name.equals("exists")) {
      List<Item> bodies = new ArrayList<>();
      for (Item item : source.items()) {
        if (loop.getIterator().size() == 1) {
          bodies.add(new Item(item.present(), body.with(item.value())));
        } else {
          for (Item other : source.items()) {
            BooleanValue both = gates.and(item.present(), other.present());
            bodies.add(new Item(both, body.with(item.value(), other.value())));
          }
        }
      }
      return name.equals("forAll") ? logic.all(bodies) : logic.any(bodies);
    }
    if (name.equals("closure")) {
      return closure(source, body, NodeAnnotations.takesUndefined(loop));
    }
    Map<SymbolicValue, SymbolicValue> known = new HashMap<>();
    List<SymbolicValue> bodies =
        source.items().stream()
            .map(item -> known.computeIfAbsent(item.value(), body::with))
            .toList();
    if (name.equals("any")) {
      return any(source, bodies);
    }
    // USE sorts an undefined key first, which has no encoding.
    boolean sortsNull = name.equals("sortedBy") && NodeAnnotations.takesUndefined(loop);
    boolean takesNull = name.startsWith("collect") || name.equals("isUnique") || sortsNull;
    return logic.unless(
        some(source, bodies, value -> takesNull ? value.invalid : logic.undefined(value)),
        some(
            source,
            bodies,
            value -> sortsNull ? gates.or(value.unknown, value.isNull) : value.unknown),
        strict(name, source, bodies.stream().map(collections::element).toList()));
  }

  /** The first element whose body is not false decides. */
  private SymbolicValue any(Items source, List<SymbolicValue> bodies) {
    List<Item> outcomes = new ArrayList<>();
    for (Item item : source.items()) {
      SymbolicValue body = bodies.get(outcomes.size());
      BooleanValue decides = gates.andNot(item.present(), logic.truth(body).no());
      outcomes.add(new Item(decides, logic.strict(item.value(), body)));
    }
    return sequences.end(collections.of(source.kind(), outcomes, source.order()), true);
  }

  private BooleanValue some(
      Items source, List<SymbolicValue> bodies, Function<SymbolicValue, BooleanValue> flag) {
    return gates.any(
        CollectionSymbols.indexes(bodies),
        i -> gates.and(source.items().get(i).present(), flag.apply(bodies.get(i))));
  }

  private SymbolicValue strict(String name, Items source, List<SymbolicValue> bodies) {
    Supplier<Items> chosen = () -> collections.where(source, i -> logic.truth(bodies.get(i)).yes());
    CollectionKind collected = CollectionAlgebra.kind(name, source.kind());
    return switch (name) {
      case "select" -> SymbolicValue.of(chosen.get());
      case "reject" ->
          SymbolicValue.of(collections.where(source, i -> logic.truth(bodies.get(i)).no()));
      case "one" -> logic.of(collections.size(chosen.get()).equalTo(1));
      case "isUnique" -> logic.of(unique(source, bodies));
      case "collect", "collectNested" -> {
        List<Items> inner =
            Lists.map(bodies, name.equals("collect") ? collections::flat : collections::single);
        yield SymbolicValue.of(
            collections.join(collected, source.presence(), inner, source.order()));
      }
      case "sortedBy" -> SymbolicValue.of(sequences.sorted(source, bodies));
      default -> throw new UnencodableException("'" + name + "' has no encoding");
    };
  }

  private BooleanValue unique(Items source, List<SymbolicValue> keys) {
    if (keys.size() > Limit.SOLVED_OBJECTS.max()) {
      throw new UnencodableException(
          "a collection could have too many elements to compare in pairs");
    }
    List<BooleanValue> clashes = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      for (int j = 0; j < i; j++) {
        clashes.add(
            gates.and(
                source.items().get(i).present(),
                source.items().get(j).present(),
                collections.same(keys.get(i), keys.get(j))));
      }
    }
    return gates.not(gates.any(clashes));
  }

  private SymbolicValue closure(Items source, Body body, boolean reachesNull) {
    List<Item> starts = collections.byValue(source.items());
    List<SymbolicValue> nodes = new ArrayList<>(starts.stream().map(Item::value).toList());
    Map<SymbolicValue, SymbolicValue> bodies = new HashMap<>();
    Map<SymbolicValue, Map<SymbolicValue, BooleanValue>> steps = new HashMap<>();
    for (int i = 0; i < nodes.size(); i++) {
      if (nodes.size() > MAX_CLOSURE) {
        throw new UnencodableException("a closure could reach too many values");
      }
      SymbolicValue next = body.with(nodes.get(i));
      bodies.put(nodes.get(i), next);
      steps.put(nodes.get(i), new HashMap<>());
      BooleanValue leads =
          reachesNull ? gates.not(gates.or(next.invalid, next.unknown)) : logic.defined(next);
      SymbolicValue found = reachesNull ? collections.element(next) : SymbolicValue.of(next.shape);
      for (Item step :
          next.shape == Shape.NONE && !reachesNull
              ? List.<Item>of()
              : collections.byValue(collections.flat(found).items())) {
        steps.get(nodes.get(i)).put(step.value(), gates.and(step.present(), leads));
        if (!nodes.contains(step.value())) {
          nodes.add(step.value());
        }
      }
    }
    collections.requireOneForm(nodes.stream().map(node -> new Item(Gates.TRUE, node)).toList());
    // In one order whatever the start, the paths are built once for all the objects of a class.
    nodes.sort(
        Comparator.comparingInt(
            node ->
                context.scalars().cases(node.shape).keySet().stream().findFirst().orElse(null)
                        instanceof Atom atom
                    ? atom.index()
                    : -1));
    BooleanValue[][] path =
        paths.computeIfAbsent(
            nodes.stream()
                .map(from -> Gates.map(nodes, to -> steps.get(from).getOrDefault(to, Gates.FALSE)))
                .toList(),
            this::paths);
    List<Item> reached = new ArrayList<>();
    List<Item> visited = new ArrayList<>();
    for (SymbolicValue node : nodes) {
      int to = reached.size();
      BooleanValue after =
          gates.any(
              starts, start -> gates.and(start.present(), path[nodes.indexOf(start.value())][to]));
      BooleanValue seen =
          gates.or(
              after,
              gates.any(starts, start -> start.value() == node ? start.present() : Gates.FALSE));
      reached.add(new Item(seen, node));
      visited.add(new Item(seen, bodies.get(node)));
    }
    return logic.unless(
        Item.some(gates, visited, value -> value.invalid),
        Item.some(gates, visited, value -> value.unknown),
        SymbolicValue.of(
            collections.as(
                CollectionAlgebra.kind("closure", source.kind()),
                collections.of(CollectionKind.SET_LITERAL, reached, ItemOrder.LISTED))));
  }

  /** Warshall's algorithm. */
  private BooleanValue[][] paths(List<List<BooleanValue>> edges) {
    BooleanValue[][] path =
        edges.stream().map(row -> row.toArray(BooleanValue[]::new)).toArray(BooleanValue[][]::new);
    for (int via = 0; via < path.length; via++) {
      for (int from = 0; from < path.length; from++) {
        for (int to = 0; to < path.length && from != via && path[from][via] != Gates.FALSE; to++) {
          path[from][to] =
              to == via
                  ? path[from][to]
                  : gates.or(path[from][to], gates.and(path[from][via], path[via][to]));
        }
      }
    }
    return path;
  }

  SymbolicValue iterate(
      IterateExp<EClassifier, EParameter> loop, Items source, SymbolicValue initial, Body body) {
    CollectionKind kind = OclValues.kind(loop.getResult().getType());
    SymbolicValue result = context.asKind(kind, initial);
    if (CommutativeFolds.ignoresOrder(loop, context.cache())
        || source.order() == ItemOrder.LISTED) {
      for (Item item : source.items()) {
        result =
            step(item.present(), result, context.asKind(kind, body.with(item.value(), result)));
      }
      return source.order() == ItemOrder.LISTED || !OclTypes.isBoolean(loop.getType())
          ? result
          : logic.unless(Gates.FALSE, mayTurnInvalid(source, body), result);
    }
    List<BitVector> positions = collections.positions(source);
    for (int i = 0; i < positions.size(); i++) {
      BitVector index = BitVector.of(gates, i);
      SymbolicValue next = body.with(sequences.element(source, positions, index), result);
      result = step(index.lessThan(collections.size(source)), result, context.asKind(kind, next));
    }
    return logic.unless(Gates.FALSE, source.order().unspecified().get(), result);
  }

  /** An accumulator that is invalid stays so. */
  private SymbolicValue step(BooleanValue taken, SymbolicValue before, SymbolicValue after) {
    return context.merger().choose(taken, logic.lenient(after, before), before);
  }

  /** Where a fold of {@code and} or {@code or} could turn invalid before an element settles it. */
  private BooleanValue mayTurnInvalid(Items source, Body body) {
    return Item.some(
        gates,
        source.items(),
        value ->
            gates.any(
                List.of(true, false),
                start -> {
                  SymbolicValue next = body.with(value, context.scalars().constant(start));
                  return gates.or(next.invalid, next.unknown);
                }));
  }
}
