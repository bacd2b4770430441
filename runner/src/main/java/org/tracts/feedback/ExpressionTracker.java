package org.tracts.feedback;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.eclipse.emf.ecore.EObject;
import org.tracts.edit.Hint;

/**
 * Turns the values of a program's expressions into feedback. It hears each value after those of its
 * operands, and keeps only the last of each site, so a recursion blurs its distances. That costs
 * the search some guidance, and never changes what was reached. For one thread.
 */
public final class ExpressionTracker {
  /** The goals of one site. */
  private enum Outcome {
    TRUE,
    FALSE,
    BOUNDARY,
    NONE,
    ONE,
    MANY,
    UNDEFINED,
    DEFINED
  }

  private static final int OUTCOMES = Outcome.values().length;

  /** The weight of a size, a boundary or an undefined value, against that of a condition. */
  private static final float SHAPE = 0.25f;

  private static final int RECENT = 8;
  private static final int MAX_READS = 64;

  private final Evaluation[] evaluations;
  private final List<Evaluation> touched = new ArrayList<>();
  private final Feedback feedback;
  private final int firstGoal;
  private final Evaluation[] recent = new Evaluation[RECENT];
  private final Distances distances = new Distances();
  private long clock;

  /** Its goals are numbered from {@code firstGoal}. */
  public ExpressionTracker(List<Site> sites, Feedback feedback, int firstGoal) {
    this.feedback = feedback;
    this.firstGoal = firstGoal;
    evaluations = sites.stream().map(Evaluation::new).toArray(Evaluation[]::new);
    for (Evaluation each : evaluations) {
      each.operands =
          each.site.operands().stream().map(site -> evaluations[site]).toArray(Evaluation[]::new);
      if (each.site.operator().testsElements()) {
        each.operands[1].loop = each;
      }
    }
  }

  /** How many goals so many sites have. */
  public static int goals(int sites) {
    return sites * OUTCOMES;
  }

  /** The goal that a Boolean site has this value. */
  public static int goal(int site, boolean value) {
    return goals(site) + (value ? Outcome.TRUE : Outcome.FALSE).ordinal();
  }

  /** A run begins. {@code indexes} gives an object's place in the source, or -1. */
  public void begin(ToIntFunction<EObject> indexes) {
    distances.begin(indexes);
    touched.forEach(Evaluation::forget);
    touched.clear();
    Arrays.fill(recent, null);
    clock = 0;
  }

  /** {@code value} is null if it is undefined. A literal of an enumeration may be its name. */
  public void evaluated(int site, Object value) {
    Evaluation now = evaluations[site];
    Evaluation previous = recent[(int) (clock % RECENT)];
    distances.measure(now, value, previous);
    if (now.time == 0) {
      touched.add(now);
    }
    now.time = ++clock;
    recent[(int) (clock % RECENT)] = now;
    if (now.loop != null) {
      now.loop.addElement(now);
    }
    if (now.site.operator() != Operator.CONSTANT) {
      report(now, firstGoal + goals(site));
    }
  }

  private void report(Evaluation now, int first) {
    Operator operator = now.site.operator();
    float weight = now.site.weight();
    if (now.value instanceof Boolean) {
      feedback.offer(first + Outcome.TRUE.ordinal(), now.up, weight);
      feedback.offer(first + Outcome.FALSE.ordinal(), now.down, weight);
      BranchDistance boundary = operator.orders() ? distances.toBoundary(now) : null;
      if (boundary != null) {
        feedback.offer(first + Outcome.BOUNDARY.ordinal(), boundary, weight * SHAPE);
      }
    } else if (operator == Operator.VARIABLE) {
      return;
    } else if (now.value instanceof Collection<?> elements) {
      for (int size = 0; size <= 2; size++) {
        int change = size - (size == 2 ? Math.min(2, elements.size()) : elements.size());
        feedback.offer(
            first + Outcome.NONE.ordinal() + size,
            change == 0
                ? BranchDistance.REACHED
                : (change > 0 ? now.up : now.down).before(Math.abs(change) - 1),
            weight * SHAPE);
      }
    } else if (now.value == null) {
      feedback.reach(first + Outcome.UNDEFINED.ordinal(), weight * SHAPE);
      feedback.offer(first + Outcome.DEFINED.ordinal(), now.up, weight * SHAPE);
    } else if (operator == Operator.NAVIGATION
        || operator == Operator.ELEMENT
        || operator == Operator.ANY
        || operator == Operator.CALL && now.origin != null) {
      feedback.reach(first + Outcome.DEFINED.ordinal(), weight * SHAPE);
      feedback.offer(first + Outcome.UNDEFINED.ordinal(), now.down, weight * SHAPE);
    }
  }

  /** How many expressions the run evaluated. */
  public long evaluations() {
    return clock;
  }

  /** Edits of some of the features that the run read. */
  public List<Hint> reads() {
    return touched.stream()
        .filter(
            each ->
                each.site.operator() == Operator.NAVIGATION
                    || each.site.operator() == Operator.CALL)
        .map(Evaluation::vary)
        .filter(Objects::nonNull)
        .distinct()
        .limit(MAX_READS)
        .toList();
  }

  /** Edits of what the run read last, which may avoid a crash there. */
  public List<Hint> escapes() {
    Set<Hint> hints = new LinkedHashSet<>();
    for (int back = 0; back < RECENT && hints.size() < RECENT; back++) {
      Evaluation each = recent[Math.floorMod(clock - back, RECENT)];
      if (each != null) {
        hints.addAll(distances.toEscape(each).hints());
      }
    }
    return List.copyOf(hints);
  }

  /** All that the run told its feedback, for a worker to send. */
  public Feedback.Report report(boolean crashed) {
    return new Feedback.Report(
        feedback.goals((goal, distance) -> true), reads(), crashed ? escapes() : List.of());
  }
}
