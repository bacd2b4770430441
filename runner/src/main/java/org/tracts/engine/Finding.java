package org.tracts.engine;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.tracts.collect.Lists;
import org.tracts.input.Words;
import org.tracts.store.Added;

/**
 * One way in which a transformation failed on one model.
 *
 * @param place the constraint, feature or line; findings of one kind and place are one failure
 * @param stack for a crash or a time-out, where the transformation was, innermost first
 * @param rejection whether this is how the transformation rejects a model, which is a crash only on
 *     a valid one
 * @param identity what tells a constraint or a crashing line from others if its place depends on
 *     its position; else empty
 * @param conflict whether two rules matched one object; the stack is then those two, the later
 *     first
 * @param traits how it came about, where its kind does not say
 */
public record Finding(
    Kind kind,
    String place,
    String message,
    List<CodeLocation> stack,
    boolean rejection,
    @Added String identity,
    @Added boolean conflict,
    @Added List<Trait> traits)
    implements Serializable {

  private static final int MAX_MESSAGE = 2_000;

  /** What the users of a finding must know beside its kind. */
  public enum Trait {
    /** No failure: an assumption in a test's code does not hold. */
    DISCARDS,
    JAVA_CHECK,
    /** A check in Java failed by an assertion, and not by any other exception. */
    ASSERTED,
    /** The clock ended it, and not an engine's own limit on steps. */
    TOOK_ALL_ITS_TIME
  }

  public enum Kind {
    CONSTRAINT,
    CONFORMANCE,
    CRASH,
    TIMEOUT,
    DIFFERENCE,
    ACCEPTED_INVALID,
    /** By a command that must accept the generated text. */
    REFUSED,
    /** A step of a chain made an invalid model for the next. */
    INTERMEDIATE,
    ROUND_TRIP,
    PROPERTY,
    EXPECTED;

    public boolean leavesNoTarget() {
      return this == CRASH || this == TIMEOUT;
    }

    /** Whether its message may be a diff. */
    public boolean comparesTargets() {
      return this == DIFFERENCE || this == PROPERTY || this == EXPECTED;
    }

    public String word() {
      return Words.of(this);
    }
  }

  /** An exception may quote a whole model. */
  public Finding {
    message = Words.cut(message, MAX_MESSAGE);
  }

  public Finding(Kind kind, String place, String message, List<CodeLocation> stack) {
    this(kind, place, message, stack, false, "", false, List.of());
  }

  public Finding(Kind kind, String place, String message) {
    this(kind, place, message, List.of());
  }

  public static Finding crash(String place, String message) {
    return new Finding(Kind.CRASH, place, message);
  }

  public static Finding conflict(String place, String message, List<CodeLocation> rules) {
    return new Finding(Kind.CRASH, place, message, rules, false, "", true, List.of());
  }

  /** The transformation rejected the model, and gave this reason. */
  public static Finding rejected(String reason) {
    return crash(
            "rejected", "the model was rejected" + (reason.isBlank() ? "" : ": " + reason.strip()))
        .asRejection(true);
  }

  /** No failure: an assumption in a test's code does not hold, so the model counts for nothing. */
  public static Finding discard(String assumption) {
    return crash("discarded by an assumption", assumption).with(Trait.DISCARDS);
  }

  public boolean comesFromJavaCheck() {
    return traits.contains(Trait.JAVA_CHECK);
  }

  /** Whatever a check in Java throws breaks it. */
  public static Finding ofCheck(String name, Throwable thrown, List<CodeLocation> stack) {
    boolean asserted = thrown instanceof AssertionError && thrown.getMessage() != null;
    String message = asserted ? thrown.getMessage().strip() : name + " threw " + thrown;
    Finding finding = new Finding(Kind.CONSTRAINT, name, message, stack).with(Trait.JAVA_CHECK);
    return asserted ? finding.with(Trait.ASSERTED) : finding;
  }

  /**
   * Of two findings of one failure, whether a check in Java failed alike in both: on one line, and
   * in both by an assertion or in both not. True of any other failure.
   */
  public boolean failsLike(Finding other) {
    return !comesFromJavaCheck()
        || stack.stream().findFirst().equals(other.stack.stream().findFirst())
            && traits.equals(other.traits);
  }

  public boolean discards() {
    return traits.contains(Trait.DISCARDS);
  }

  public static Finding accepted(String invariant) {
    return new Finding(
        Kind.ACCEPTED_INVALID,
        invariant,
        "the source breaks " + invariant + ", and was not rejected");
  }

  public Finding asRejection(boolean meant) {
    return new Finding(kind, place, message, stack, meant, identity, conflict, traits);
  }

  /** The two rules that match one object, if that is the crash; else none. */
  public List<String> conflictingRules() {
    return conflict ? stack.stream().map(CodeLocation::rule).sorted().toList() : List.of();
  }

  /** The identity of a crash. Its first line is shown in the failure's id. */
  public static String crashIdentity(String routine, String code) {
    return routine + "\n" + code;
  }

  /** The same event, as part of a larger one. */
  public Finding within(Kind other, String where, String what) {
    return new Finding(other, where, what, stack, rejection, identity, conflict, traits);
  }

  public Finding identifiedBy(String text) {
    return new Finding(kind, place, message, stack, rejection, text, conflict, traits);
  }

  public Finding with(Trait trait) {
    return new Finding(
        kind,
        place,
        message,
        stack,
        rejection,
        identity,
        conflict,
        List.copyOf(Lists.union(traits, List.of(trait))));
  }

  public static Finding timeout(Duration limit, List<CodeLocation> stack) {
    String seconds = BigDecimal.valueOf(limit.toMillis(), 3).stripTrailingZeros().toPlainString();
    String message =
        "no result after " + seconds + " s; if it is only slow, raise transformation.timeout";
    return new Finding(Kind.TIMEOUT, "", message, stack).with(Trait.TOOK_ALL_ITS_TIME);
  }

  /** Whether it cost a whole time-out: of the transformation, or of what an oracle ran. */
  public boolean tookAllItsTime() {
    return traits.contains(Trait.TOOK_ALL_ITS_TIME);
  }

  /** Whether something gave no result, within its time or its steps. */
  public boolean hangs() {
    return kind == Kind.TIMEOUT || tookAllItsTime();
  }
}
