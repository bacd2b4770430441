package org.tracts.encoding;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import kodkod.engine.bool.BooleanValue;
import org.tracts.circuit.BitVector;
import org.tracts.circuit.Gates;
import org.tracts.input.Position;
import org.tracts.model.Features;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Invariant;
import org.tracts.tract.Term;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;
import org.tracts.universe.Atom;
import org.tracts.universe.ConstraintSink;
import org.tracts.universe.StructureEncoder;
import org.tracts.universe.Universe;

/**
 * The constraints and terms of a tract on one universe, encoded for the atoms it is asked about.
 */
public final class Encoding {
  /** Where and why a constraint is left to the judge. Finding the place may read a file. */
  public record Doubt(Supplier<Position> position, String cause) {}

  private static final long WORK_PER_CONSTRAINT = 1_000_000;
  private static final long WORK_PER_PAIR = 100;

  private final Tract tract;
  private final Universe universe;
  private final ConstraintSink constraints;
  private final EncodingContext context;
  private final Gates gates;
  private final StructureEncoder structure;
  private final OclEncoder encoder;
  private final UniquenessEncoder uniqueness;
  private final Map<Term, SymbolicValue> terms = new IdentityHashMap<>();
  private final Map<String, List<BooleanValue>> doubts = new LinkedHashMap<>();
  private final Map<String, Doubt> reasons = new LinkedHashMap<>();

  public Encoding(Tract tract, EncodingCache cache, Universe universe, ConstraintSink constraints) {
    this.tract = tract;
    this.universe = universe;
    this.constraints = constraints;
    this.gates = universe.circuit().gates();
    this.context = EncodingContext.on(gates, cache);
    this.structure = new StructureEncoder(universe, constraints);
    NavigationEncoder navigation = new NavigationEncoder(context, universe);
    this.encoder = new OclEncoder(context, navigation, universe, tract.definitions());
    this.uniqueness = new UniquenessEncoder(context, navigation, universe, constraints);
    structure.encodeCounts();
    for (Invariant invariant : tract.source().all()) {
      if (invariant.negated()) {
        requireBroken(invariant);
      } else if (invariant.isAboutWholeModel()) {
        require(invariant, SymbolicValue.NULL, Gates.TRUE, limit());
      }
    }
  }

  /** States all that must hold of these atoms where they exist. */
  public void encode(List<Atom> atoms) {
    structure.encode(atoms);
    atoms.forEach(uniqueness::encode);
    constraints.require(ConstraintSink.ALWAYS, universe.takeOrderRules());
    encodeInvariants(atoms);
  }

  public void encodeInvariants(List<Atom> atoms) {
    for (Invariant invariant : tract.source().all()) {
      long limit = limit();
      for (Atom atom : atoms) {
        if (!invariant.negated() && Features.conforms(atom.type(), invariant.context())) {
          require(invariant, context.scalars().constant(atom), universe.exists(atom), limit);
        }
      }
    }
  }

  private void require(Invariant invariant, SymbolicValue self, BooleanValue exists, long limit) {
    constraints.require(
        invariant.name(), gates.implies(exists, truth(invariant, self, exists, limit).maybeYes()));
    constraints.require(ConstraintSink.ALWAYS, universe.takeOrderRules());
  }

  /** Null and invalid break an invariant too. */
  private void requireBroken(Invariant invariant) {
    long limit = limit();
    Function<Atom, BooleanValue> holdsOf =
        atom -> {
          BooleanValue exists = universe.exists(atom);
          SymbolicValue self = context.scalars().constant(atom);
          return gates.implies(exists, truth(invariant, self, exists, limit).yes());
        };
    BooleanValue kept =
        invariant.isAboutWholeModel()
            ? truth(invariant, SymbolicValue.NULL, Gates.TRUE, limit).yes()
            : gates.all(universe.layout().kindsOf(invariant.context()), holdsOf);
    constraints.require(invariant.name(), gates.not(kept));
    constraints.require(ConstraintSink.ALWAYS, universe.takeOrderRules());
  }

  private Shape.Truth truth(
      Invariant invariant, SymbolicValue self, BooleanValue exists, long limit) {
    SymbolicValue holds = encoder.encode(invariant.body(), self, limit);
    doubt(invariant.name(), invariant.body(), gates.and(exists, holds.unknown));
    return context.logic().truth(holds);
  }

  /** Set on the models where the term has this value, and on those where it is unknown. */
  public BooleanValue mayBe(Term term, TermValue value) {
    SymbolicValue result = term(term);
    if (value instanceof TermValue.Truth wanted) {
      Shape.Truth truth = context.logic().truth(result);
      return wanted.holds() ? truth.maybeYes() : truth.maybeNo();
    }
    BooleanValue defined = context.logic().defined(result);
    if (value instanceof TermValue.Undefined) {
      BooleanValue binned =
          term.isOpen() || !(term.values().get(0) instanceof TermValue.Bin)
              ? Gates.TRUE
              : gates.any(term.values(), bin -> is(result, bin));
      return gates.not(gates.and(defined, binned));
    }
    return gates.or(result.unknown, gates.and(defined, is(result, value)));
  }

  private BooleanValue is(SymbolicValue result, TermValue value) {
    if (value instanceof TermValue.Bin bin) {
      BitVector vector = context.scalars().vector(result.shape);
      return bin.min() == bin.max()
          ? vector.equalTo(bin.min())
          : vector.between(bin.min(), bin.max());
    }
    Object literal = ((TermValue.Literal) value).literal();
    return context.scalars().cases(result.shape).getOrDefault(literal, Gates.FALSE);
  }

  /** An integer term's value, on the models where it is defined. */
  public BitVector number(Term term) {
    return context.scalars().vector(term(term).shape);
  }

  private SymbolicValue term(Term term) {
    if (!terms.containsKey(term)) {
      terms.put(term, encoder.encode(term.expression(), SymbolicValue.NULL, limit()));
      doubt(term.name(), term.expression(), terms.get(term).unknown);
      constraints.require(ConstraintSink.ALWAYS, universe.takeOrderRules());
    }
    return terms.get(term);
  }

  /**
   * Lets one constraint compare all pairs of objects, however many there are, and a good deal more.
   */
  private long limit() {
    long objects = Math.min(universe.layout().atoms().size(), tract.scope().total().max());
    return gates.work() + WORK_PER_CONSTRAINT + WORK_PER_PAIR * objects * objects;
  }

  private void doubt(String name, Expression expression, BooleanValue unknown) {
    if (unknown != Gates.FALSE) {
      doubts.computeIfAbsent(name, n -> new ArrayList<>()).add(unknown);
      reasons.putIfAbsent(
          name,
          encoder.reason().orElse(new Doubt(expression::position, "a part of it has no encoding")));
    }
  }

  /** For each invariant and term that is left to the judge on some models, the bit set on those. */
  public Map<String, BooleanValue> doubts() {
    return gates.anyOfEach(doubts);
  }

  /** For each of the {@link #doubts}, the place in the user's file and the cause. */
  public Map<String, Doubt> reasons() {
    return reasons;
  }
}
