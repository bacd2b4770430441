package org.tracts.engine.java.coverage;

import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;

/**
 * What instrumented code calls. Each loader of users' classes defines a copy of its own, so no two
 * transformations share these fields, and it may name no type but the JDK's.
 */
public final class Hooks {
  private static IntFunction<boolean[]> arrays;
  private static IntConsumer initializers;
  private static IntPredicate heard;
  private static ObjIntConsumer<Object> listener;

  private Hooks() {}

  /** {@code wanted} says whether a site's value is to be told, which saves boxing it. */
  public static void connect(
      IntFunction<boolean[]> probes,
      IntConsumer initializing,
      IntPredicate wanted,
      ObjIntConsumer<Object> values) {
    arrays = probes;
    initializers = initializing;
    heard = wanted;
    listener = values;
  }

  public static boolean[] probes(int type) {
    return arrays.apply(type);
  }

  /** The static initializer of a class begins; or, with -1, the innermost ends. */
  public static void initializing(int type) {
    initializers.accept(type);
  }

  public static void value(Object value, int site) {
    if (heard.test(site)) {
      listener.accept(value, site);
    }
  }

  public static void value(boolean value, int site) {
    if (heard.test(site)) {
      listener.accept(value, site);
    }
  }

  public static void value(char value, int site) {
    if (heard.test(site)) {
      listener.accept(value, site);
    }
  }

  public static void value(int value, int site) {
    if (heard.test(site)) {
      listener.accept(value, site);
    }
  }

  public static void value(long value, int site) {
    if (heard.test(site)) {
      listener.accept(value, site);
    }
  }

  public static void value(float value, int site) {
    value((double) value, site);
  }

  public static void value(double value, int site) {
    if (heard.test(site)) {
      listener.accept(value, site);
    }
  }

  /** The right operand's site follows the left's. */
  public static void pair(Object left, Object right, int site) {
    value(left, site);
    value(right, site + 1);
  }

  /** One is a character, and the other may be any int, such as the -1 at the end of a stream. */
  public static void letters(int left, int right, int site) {
    if (left == (char) left && right == (char) right) {
      value((char) left, site);
      value((char) right, site + 1);
    } else {
      pair(left, right, site);
    }
  }

  public static void pair(int left, int right, int site) {
    value(left, site);
    value(right, site + 1);
  }

  /** In place of the instruction, whose operands are too wide to copy on the stack. */
  public static int compare(long left, long right, int site) {
    value(left, site);
    value(right, site + 1);
    return left < right ? -1 : left == right ? 0 : 1;
  }

  /** {@code unordered} is the result if one is NaN. */
  public static int compare(double left, double right, int unordered, int site) {
    value(left, site);
    value(right, site + 1);
    return left < right ? -1 : left == right ? 0 : left > right ? 1 : unordered;
  }

  public static int compare(float left, float right, int unordered, int site) {
    return compare((double) left, (double) right, unordered, site);
  }
}
