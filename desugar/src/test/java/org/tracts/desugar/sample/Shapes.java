package org.tracts.desugar.sample;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** Every kind of lambda and of record component, with what they give. */
public final class Shapes implements Supplier<List<Object>> {
  private record Parts(int a, long b, double c, float d, boolean e, char f, byte g, String h) {}

  private record Empty() {}

  private record Own(int number) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Own;
    }

    @Override
    public int hashCode() {
      return 7;
    }
  }

  private interface Named {
    default Supplier<String> greeting() {
      return () -> "hello " + name();
    }

    String name();
  }

  private final int base = Integer.parseInt("40");

  private int plus(long more) {
    return (int) (base + more);
  }

  @Override
  public List<Object> get() {
    List<Object> results = new ArrayList<>();
    long wide = base;
    double half = base / 80.0;
    Function<Integer, Object> widened = this::plus;
    ToLongFunction<String> unbound = String::length;
    ToDoubleFunction<Character> letter = Math::sqrt;
    IntToDoubleFunction capturing = n -> n + wide + half + base;
    Supplier<Integer> boxed = () -> 3;
    LongSupplier unboxed = boxed::get;
    Function<String, StringBuilder> constructor = StringBuilder::new;
    IntFunction<int[]> array = int[]::new;
    Consumer<Object> discarding = results::add;
    Named named = () -> "you";
    discarding.accept(widened.apply(2));
    discarding.accept(unbound.applyAsLong("four"));
    discarding.accept(letter.applyAsDouble('d'));
    discarding.accept(capturing.applyAsDouble(1));
    discarding.accept(unboxed.getAsLong());
    discarding.accept(constructor.apply("ab").reverse().toString());
    discarding.accept(array.apply(5).length);
    discarding.accept(named.greeting().get());
    discarding.accept(((Supplier<String> & Serializable) () -> "kept").get());
    List<Object> records = records();
    for (Object one : records) {
      results.add(one + " " + one.hashCode() + " " + records.stream().map(one::equals).toList());
    }
    return results;
  }

  private static List<Object> records() {
    List<Object> all = new ArrayList<>(List.of(new Empty(), new Empty(), new Own(1), new Own(2)));
    for (int changed = -2; changed < 8; changed++) {
      all.add(
          new Parts(
              changed == 0 ? 1 : -2,
              changed == 1 ? 1 : Long.MIN_VALUE,
              changed == 2 ? 1 : Double.NaN,
              changed == 3 ? 0f : -0f,
              changed == 4,
              changed == 5 ? 'a' : 'b',
              (byte) (changed == 6 ? 1 : -1),
              changed == 7 ? null : "text"));
    }
    return all;
  }
}
