package org.tracts.search.symbolic;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.tracts.collect.Lists;
import org.tracts.ocl.print.Formula;
import org.tracts.ocl.print.Implication;
import org.tracts.search.symbolic.Symbol.Op;

/**
 * What must hold when a run gets to one place. Its weakest precondition is that all objects which
 * take the path meet the demand; stronger ones leave decisions out.
 *
 * @param decisions of the path, in order, with conjunctions taken apart
 */
record Hazard(List<Symbol> decisions, Symbol demand) {
  private static final int LARGEST = 600;

  static Hazard at(ReachCondition path, Symbol demand) {
    return new Hazard(
            path.steps().stream()
                .filter(ReachCondition::isDecision)
                .flatMap(step -> Logic.conjuncts(step.fact).stream())
                .distinct()
                .toList(),
            demand)
        .settled();
  }

  /** The same without the branches that its decisions rule out. */
  private Hazard settled() {
    return new Hazard(decisions, settled(demand));
  }

  private Symbol settled(Symbol value) {
    if (value.op == Op.IF) {
      Symbol test = value.operand(0);
      boolean holds = decisions.containsAll(Logic.conjuncts(test));
      if (holds || decisions.contains(Logic.not(test))) {
        return settled(value.operand(holds ? 1 : 2));
      }
    }
    return value.operands.isEmpty()
        ? value
        : new Symbol(value.op, value.data, value.sort, Lists.map(value.operands, this::settled));
  }

  /** The invariants that OCL can state, about each object that the demand can be put to. */
  Stream<Implication> invariants(SourceSchema schema) {
    Set<Symbol> demands = new LinkedHashSet<>(List.of(demand));
    for (boolean guarded : List.of(true, false)) {
      Symbol general = demand;
      for (int i = decisions.size() - 1; i > 0; i--) {
        Symbol member = decisions.get(i);
        if (member.op == Op.MEMBER && variables(general).contains(member.operand(0))) {
          general = forAll(i, guarded, general);
          demands.add(general);
        }
      }
    }
    return demands.stream()
        .filter(one -> one.size <= LARGEST && readsModel(one))
        .flatMap(one -> subjects(one, schema).flatMap(self -> about(self, one, schema).stream()));
  }

  /** The demand for all elements of the collection in one of the decisions. */
  private Symbol forAll(int decision, boolean guarded, Symbol demanded) {
    Symbol each = decisions.get(decision).operand(0);
    Set<Symbol> inner = new LinkedHashSet<>();
    List<Symbol> later = decisions.subList(decision + 1, decisions.size());
    later.stream().filter(one -> one.op == Op.MEMBER).forEach(one -> inner.add(one.operand(0)));
    Symbol breaking =
        later.stream()
            .filter(one -> guarded && one.op != Op.MEMBER && variables(one).contains(each))
            .filter(one -> variables(one).stream().noneMatch(inner::contains) && isKnown(one))
            .reduce(Symbol.TRUE, Logic::and);
    return Logic.not(
        Logic.notEmpty(
            Operations.select(
                decisions.get(decision).operand(1),
                each,
                Logic.and(breaking, Logic.not(demanded)))));
  }

  private static boolean readsModel(Symbol value) {
    return value.op == Op.EXTENT
        || value.op == Op.OBJECT
        || value.operands.stream().anyMatch(Hazard::readsModel);
  }

  private static boolean isKnown(Symbol value) {
    return value.op != Op.UNKNOWN && value.operands.stream().allMatch(Hazard::isKnown);
  }

  /** What could stand for {@code self}: a variable of the path, or an object that it leads to. */
  private Stream<Symbol> subjects(Symbol demanded, SourceSchema schema) {
    Set<Symbol> found = new LinkedHashSet<>();
    gatherObjects(demanded, variables(demanded), found);
    if (variables(demanded).isEmpty()) {
      Stream.concat(
              decisions.stream().filter(one -> one.op == Op.MEMBER).map(one -> one.operand(0)),
              schema.scope().classes().stream()
                  .filter(schema::mayBeRoot)
                  .map(type -> schema.extent(type).element("root")))
          .limit(1)
          .forEach(found::add);
    }
    return found.stream();
  }

  private static void gatherObjects(Symbol part, Set<Symbol> free, Set<Symbol> found) {
    if (part.sort.is(SymbolSort.Kind.OBJECT) && !free.isEmpty() && variables(part).equals(free)) {
      found.add(part);
    }
    part.operands.forEach(operand -> gatherObjects(operand, free, found));
  }

  /** Empty if the demand is about more than that object. */
  private Optional<Implication> about(Symbol self, Symbol demanded, SourceSchema schema) {
    List<EClass> classes = new ArrayList<>(self.sort.classes());
    for (Symbol decision : decisions) {
      if (decision.op == Op.KIND && decision.operand(0).equals(self)) {
        classes.retainAll((Set<?>) decision.data);
      }
    }
    return SourceSchema.commonType(new LinkedHashSet<>(classes))
        .flatMap(
            context ->
                InvariantPrinter.print(demanded, self, context, schema)
                    .filter(
                        conclusion ->
                            !conclusion.equals(Formula.TRUE) && !conclusion.equals(Formula.FALSE))
                    .map(
                        conclusion ->
                            new Implication(context, premises(self, context, schema), conclusion)));
  }

  private List<Formula> premises(Symbol self, EClass context, SourceSchema schema) {
    return decisions.stream()
        .map(one -> one.op == Op.MEMBER && one.operand(0).equals(self) ? selection(one) : one)
        .flatMap(one -> Logic.conjuncts(one).stream())
        .filter(one -> one.op != Op.MEMBER && one.size <= LARGEST)
        .flatMap(one -> InvariantPrinter.print(one, self, context, schema).stream())
        .filter(premise -> !premise.equals(Formula.TRUE))
        .distinct()
        .toList();
  }

  /** What an element is known to meet, from the selections that its collection went through. */
  private static Symbol selection(Symbol member) {
    Symbol known = Symbol.TRUE;
    for (Symbol all = member.operand(1);
        all.op == Op.SELECT || all.op == Op.REORDERED;
        all = all.operand(0)) {
      known = all.op == Op.SELECT ? Logic.and(all.bodyFor(member.operand(0)), known) : known;
    }
    return known;
  }

  /** Its free variables. */
  private static Set<Symbol> variables(Symbol value) {
    Set<Symbol> free = new LinkedHashSet<>();
    if ((value.op == Op.OBJECT || value.op == Op.VARIABLE) && !value.equals(Symbol.MODULE)) {
      free.add(value);
    } else if (value.op == Op.SELECT || value.op == Op.COLLECT) {
      free.addAll(variables(value.operand(2)));
      free.remove(value.operand(1));
      free.addAll(variables(value.operand(0)));
    } else {
      value.operands.forEach(operand -> free.addAll(variables(operand)));
    }
    return free;
  }
}
