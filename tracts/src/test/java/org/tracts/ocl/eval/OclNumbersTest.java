package org.tracts.ocl.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No number wraps around or loses digits, and doubles still compute as they do in Java. */
class OclNumbersTest {
  private static final String ITEMS =
      """
      <items qty='3' price='3000000000.5' weight='0.1' serial='9007199254740993' next='//@items.1'
          debit='1234567890123456.01' credit='1234567890123456.02' big='100000000000000000000'/>
      <items price='0.1' weight='-0.0' serial='-9223372036854775808' next='//@items.2'
          debit='0.10' credit='0.1' big='100000000000000000001'/>
      <items price='NaN' debit='1.0' credit='1.00' big='1'/>
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "price.round() = 3000000001 and price.floor() = 3000000000 and (-price).round() = -3000000000",
        "(price * price * 4).floor() > 9223372036854775807 and 0.49999999999999994.round() = 0",
        "debit <> credit and debit < credit and credit - debit = 0.01",
        "debit = 1234567890123456.01 and debit <> 1234567890123456.02 and -debit < -1234567890123456.009",
        "next.debit + 0.2 = 0.3 and next.debit * 3 = qty * 0.1 and debit / 4 = 308641972530864.0025",
        "thrice(next.debit) = 0.3 and let d = next.debit in Sequence{d}->forAll(e | e + 0.2 = 0.3)",
        "Sequence{1..3}->iterate(i; s : Real = 0.0 | s + next.debit) = 0.3",
        "next.price + 0.2 = 0.30000000000000004 and next.price = 0.1000000000000000055511",
        "next.debit = next.price and weight = 0.1 and Set{next.debit, next.price, weight}->size() = 1",
        "next.next.debit = next.next.credit and not Sequence{next.next.debit, next.next.credit}->isUnique(d | d)",
        "Set{debit, credit}->size() = 2 and Set{debit}->excludes(credit) and Bag{debit, credit}->count(debit) = 1",
        "Bag{debit, credit}->sum() = 2469135780246912.03 and Set{credit, debit}->max() = credit and debit.min(credit) = debit",
        "Set{credit, debit}->asSequence()->first() = debit and Tuple{d = debit}.d = debit",
        "debit.toString() = '1234567890123456.01' and '1234567890123456.02'.toReal() = credit",
        "(debit * 100).round() = 123456789012345601 and (-debit).abs() = debit",
        "big < next.big and next.big - big = 1 and big.div(7).mod(10) = 4 and Set{big, next.big}->size() = 2",
        "shop.items.big->sum() = 2 * big + 2 and shop.items.big->max() = next.big and shop.items->isUnique(i | i.big)",
        "'100000000000000000000'.toInteger() = big and '3000000000'.toInteger() = price.floor()",
        "serial <> 9007199254740992.0 and serial > 9007199254740992.0 and serial < 9007199254740993.5",
        "serial / 1 = serial and serial + 0.5 > serial and serial.max(0.5) = serial",
        "next.serial.abs() > 0 and -next.serial > 0 and next.serial.div(-1) > 0 and next.serial - 1 < 0",
        "serial.oclIsTypeOf(Integer) and big.oclIsKindOf(Real) and debit.oclIsTypeOf(Real) and serial.oclAsType(Real) = serial",
        "Sequence{serial..serial + 2}->size() = 3 and Set{2147483646..2147483647}->size() = 2",
        "Set{next.weight, 0.0}->size() = 1 and Set{next.next.debit}->includes(1)",
        "1e308 * 10 < 1e308 * 100 and 1e-300 * 1e-300 > 0",
        "let x = next.next.price in x <> x and not (x < 1 or x >= 1) and x.round().oclIsInvalid()"
      })
  void holds(String claim, @TempDir Path folder) {
    String ocl = "context Item def: thrice(x : Real) : Real = x * 3 inv: " + claim;
    assertThat(Shop.of(folder, ocl, ITEMS).value()).isEqualTo(true);
  }
}
