package org.tracts.circuit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import kodkod.engine.bool.BooleanConstant;
import kodkod.engine.bool.BooleanFormula;
import kodkod.engine.bool.BooleanValue;
import kodkod.engine.bool.Operator;
import org.tracts.concurrent.TimeLimit;
import org.tracts.input.Position;
import org.tracts.scope.Range;

/** The slots of a problem and the gates over them, while it is being built. */
public final class Circuit {
  private final Gates gates;
  private final Netlist netlist = new Netlist();
  private final List<Slot> slots = new ArrayList<>();
  private final List<List<BooleanValue>> variables = new ArrayList<>();

  /** By Kodkod's label, one more than the literal; 0 where the gate is not in the netlist yet. */
  private int[] literals = new int[1024];

  public Circuit(Position scope) {
    gates = new Gates(scope);
  }

  public Gates gates() {
    return gates;
  }

  public Netlist netlist() {
    return netlist;
  }

  public List<Slot> slots() {
    return slots;
  }

  public Slot slot(Slot.Role role, SlotDomain options) {
    slots.add(new Slot(slots.size(), role, options));
    variables.add(null);
    return slots.get(slots.size() - 1);
  }

  /** Makes every draw of these links have a size in the range, which some set must have. */
  public void bound(List<Slot> links, Range range) {
    if (range.min() > 0 || range.max() < links.size()) {
      LinkRow row = new LinkRow(links, range);
      links.forEach(link -> link.row = row);
    }
  }

  /** The variables that encode the slot's index, least significant first. */
  public List<BooleanValue> bits(Slot slot) {
    TimeLimit.checkInterrupt();
    if (variables.get(slot.id()) == null) {
      if (slot.row == null) {
        allocate(slot);
        List<BooleanValue> bits = variables.get(slot.id());
        BitVector index = BitVector.unsigned(gates, bits, (1L << bits.size()) - 1);
        slot.axiom = literal(index.lessThan(BitVector.of(gates, slot.options().size())));
      } else {
        slot.row.links().forEach(this::allocate);
        int axiom =
            literal(
                gates.within(slot.row.range(), Gates.map(slot.row.links(), link -> is(link, 1))));
        slot.row.links().forEach(link -> link.axiom = axiom);
      }
    }
    return variables.get(slot.id());
  }

  public BooleanValue is(Slot slot, int index) {
    return index < 0 ? Gates.FALSE : gates.encodes(bits(slot), index);
  }

  public BitVector index(Slot slot) {
    return BitVector.unsigned(gates, bits(slot), slot.options().size() - 1);
  }

  private void allocate(Slot slot) {
    List<BooleanValue> bits = new ArrayList<>();
    slot.inputs = new int[Integer.SIZE - Integer.numberOfLeadingZeros(slot.options().size() - 1)];
    for (int i = 0; i < slot.inputs.length; i++) {
      bits.add(gates.variable());
      slot.inputs[i] = netlist.addInput(slot);
      remember(bits.get(i), 2 * slot.inputs[i]);
    }
    variables.set(slot.id(), bits);
  }

  /** Copies a gate and all below it into the netlist. */
  public int literal(BooleanValue bit) {
    Deque<BooleanFormula> pending = new ArrayDeque<>();
    if (known(bit) < 0) {
      pending.push(positive(bit));
    }
    while (!pending.isEmpty()) {
      BooleanFormula gate = pending.peek();
      if (known(gate) < 0) {
        for (BooleanFormula input : gate) {
          if (known(input) < 0) {
            pending.push(positive(input));
          }
        }
      }
      if (pending.peek() == gate && known(pending.pop()) < 0) {
        copy(gate);
      }
    }
    return known(bit);
  }

  private void copy(BooleanFormula gate) {
    TimeLimit.checkInterrupt();
    int negation = gate.op() == Operator.OR ? 1 : 0;
    int[] operands = new int[gate.size()];
    int count = 0;
    for (BooleanFormula input : gate) {
      operands[count++] = known(input) ^ negation;
    }
    Netlist.Kind kind = gate.op() == Operator.ITE ? Netlist.Kind.CHOICE : Netlist.Kind.AND;
    remember(gate, 2 * netlist.add(kind, operands) + negation);
  }

  private BooleanFormula positive(BooleanValue bit) {
    return (BooleanFormula) (bit.label() < 0 ? gates.not(bit) : bit);
  }

  private void remember(BooleanValue bit, int literal) {
    if (bit.label() >= literals.length) {
      literals = Arrays.copyOf(literals, 2 * bit.label());
    }
    literals[bit.label()] = literal + 1;
  }

  private int known(BooleanValue bit) {
    if (bit instanceof BooleanConstant) {
      return bit == Gates.TRUE ? Netlist.TRUE : Netlist.FALSE;
    }
    int label = Math.abs(bit.label());
    return label >= literals.length || literals[label] == 0
        ? -1
        : literals[label] - 1 ^ (bit.label() < 0 ? 1 : 0);
  }
}
