package org.tracts.precondition;

import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.eclipse.emf.ecore.EClass;
import org.tracts.input.BadInputException;
import org.tracts.model.Model;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Side;
import org.tracts.ocl.eval.Evaluator;

/** A valid model, with the values that conditions have on its objects. It is for one thread. */
final class Specimen {
  /** Of the objects in document order. On the others it is null or invalid, or does not apply. */
  record Truth(BitSet holds, BitSet fails) {}

  final Model model;

  /** The coverage goals that its run reached. */
  final BitSet reached;

  private final Evaluator evaluator;
  private final Map<EClass, BitSet> instances = new HashMap<>();
  private final Map<SourceCondition, Truth> truths = new IdentityHashMap<>();

  Specimen(Model model, BitSet reached, Definitions definitions) {
    this.model = model;
    this.reached = reached;
    evaluator = new Evaluator(definitions, Map.of(Side.SOURCE, model));
  }

  int size() {
    return model.objects().size();
  }

  /** A new set of the indexes of the objects of this class. */
  BitSet instances(EClass type) {
    return (BitSet) instances.computeIfAbsent(type, this::indexes).clone();
  }

  private BitSet indexes(EClass type) {
    BitSet all = new BitSet();
    model.instances(type).forEach(object -> all.set(model.indexOf(object)));
    return all;
  }

  /** A new set of the objects of a class on which a condition is not true. */
  BitSet breaking(EClass context, SourceCondition condition) {
    BitSet breaking = instances(context);
    if (!breaking.isEmpty()) {
      breaking.andNot(truth(condition).holds());
    }
    return breaking;
  }

  Truth truth(SourceCondition condition) {
    return truths.computeIfAbsent(condition, this::evaluate);
  }

  private Truth evaluate(SourceCondition condition) {
    Truth truth = new Truth(new BitSet(), new BitSet());
    try {
      for (int index : instances(condition.context).stream().toArray()) {
        if (evaluator.evaluate(condition.parsed.orElseThrow(), model.objects().get(index))
            instanceof Boolean value) {
          (value ? truth.holds() : truth.fails()).set(index);
        }
      }
      return truth;
    } catch (BadInputException pastLimit) {
      return new Truth(new BitSet(), new BitSet());
    }
  }
}
