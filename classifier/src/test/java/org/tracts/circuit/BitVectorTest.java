package org.tracts.circuit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kodkod.engine.bool.BooleanValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tracts.input.Position;

class BitVectorTest {
  record Operation(
      String name, BinaryOperator<BitVector> onWords, LongBinaryOperator onLongs, boolean divides) {
    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<Operation> operations() {
    return Stream.of(
        new Operation("plus", BitVector::plus, (a, b) -> a + b, false),
        new Operation("minus", BitVector::minus, (a, b) -> a - b, false),
        new Operation("times", BitVector::times, (a, b) -> a * b, false),
        new Operation("div", BitVector::dividedBy, (a, b) -> a / b, true),
        new Operation("mod", BitVector::modulo, (a, b) -> a % b, true),
        new Operation("abs", (a, b) -> a.minus(b).abs(), (a, b) -> Math.abs(a - b), false),
        new Operation("min", (a, b) -> a.choose(a.lessThan(b), b), Math::min, false),
        new Operation("equal", (a, b) -> a.onlyIf(a.equalTo(b)), (a, b) -> a == b ? a : 0, false));
  }

  @ParameterizedTest
  @MethodSource("operations")
  void agreesWithJavaOnWholeRanges(Operation operation) {
    long[][] ranges = {{-9, 8}, {0, 7}, {-5, -2}, {3, 3}, {1_000_000_000, 1_000_000_004}};
    for (long[] left : ranges) {
      for (long[] right : ranges) {
        check(operation, left, right);
      }
    }
  }

  private static void check(Operation operation, long[] left, long[] right) {
    Circuit circuit = new Circuit(Position.of(Path.of("tract.yaml")));
    BitVector result = operation.onWords().apply(word(circuit, left), word(circuit, right));
    int[] bits = IntStream.range(0, Long.SIZE).map(i -> circuit.literal(result.bit(i))).toArray();
    for (long a = left[0]; a <= left[1]; a++) {
      for (long b = right[0]; b <= right[1]; b++) {
        if (b != 0 || !operation.divides()) {
          IntPredicate holds =
              circuit.netlist().evaluate(new int[] {(int) (a - left[0]), (int) (b - right[0])});
          long value =
              IntStream.range(0, Long.SIZE)
                  .filter(i -> holds.test(bits[i]))
                  .mapToLong(i -> 1L << i)
                  .sum();
          assertThat(value)
              .as("%d, %d", a, b)
              .isEqualTo(operation.onLongs().applyAsLong(a, b))
              .isBetween(result.min(), result.max());
        }
      }
    }
  }

  @Test
  void countsAgreeWithJavaInUnaryAndInBinary() {
    Circuit circuit = new Circuit(Position.of(Path.of("tract.yaml")));
    List<BooleanValue> bits =
        Stream.generate(() -> word(circuit, new long[] {0, 1}).bit(0)).limit(6).toList();
    BitVector count = BitVector.count(circuit.gates(), bits);
    for (int bound = -1; bound <= 7; bound++) {
      int unary = circuit.literal(count.lessThan(BitVector.of(circuit.gates(), bound)));
      int binary = circuit.literal(count.plus(BitVector.of(circuit.gates(), 0)).equalTo(bound));
      for (int mask = 0; mask < 64; mask++) {
        int set = mask;
        IntPredicate holds =
            circuit.netlist().evaluate(IntStream.range(0, 6).map(i -> set >> i & 1).toArray());
        assertThat(holds.test(unary)).isEqualTo(Integer.bitCount(mask) < bound);
        assertThat(holds.test(binary)).isEqualTo(Integer.bitCount(mask) == bound);
      }
    }
  }

  @Test
  void refusesWhatWouldLeaveSixtyFourBits() {
    Circuit circuit = new Circuit(Position.of(Path.of("tract.yaml")));
    BitVector large = word(circuit, new long[] {1L << 40, (1L << 40) + 1});
    assertThatThrownBy(() -> large.times(large)).isInstanceOf(ArithmeticException.class);
  }

  private static BitVector word(Circuit circuit, long[] range) {
    Slot slot =
        circuit.slot(
            new Slot.Role(Slot.Kind.VALUE, 0, null, -1),
            new SlotDomain.Upto((int) (range[1] - range[0] + 1)));
    return circuit.index(slot).plus(BitVector.of(circuit.gates(), range[0]));
  }
}
