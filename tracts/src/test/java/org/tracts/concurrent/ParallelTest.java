package org.tracts.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

final class ParallelTest {
  private final Semaphore secondIsDone = new Semaphore(0);

  private int secondBeforeFirst(int item) {
    if (item == 1) {
      secondIsDone.acquireUninterruptibly();
    } else {
      secondIsDone.release();
    }
    return item;
  }

  @Test
  void resultsComeInTheOrderOfTheItems() {
    assertThat(Parallel.map(2, List.of(1, 2), this::secondBeforeFirst)).containsExactly(1, 2);
  }

  @Test
  void theFirstFailureInThatOrderIsThrownAndNoLaterTaskStarts() {
    List<Integer> started = new CopyOnWriteArrayList<>();
    assertThatThrownBy(
            () ->
                Parallel.forEach(
                    2,
                    List.of(1, 2, 3),
                    item -> {
                      started.add(item);
                      throw new AssertionError("item " + secondBeforeFirst(item));
                    }))
        .isInstanceOf(AssertionError.class)
        .hasMessage("item 1");
    assertThat(started).containsExactlyInAnyOrder(1, 2);
  }

  @Test
  void anInterruptCancelsAndStaysSet() {
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> Parallel.map(1, List.of(1), this::secondBeforeFirst))
        .isInstanceOf(CancellationException.class);
    secondIsDone.release();
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aLargeStackHoldsADeepRecursion() {
    assertThat(LargeStack.WORKER.call("deep", () -> depth(500_000))).isEqualTo(500_000);
  }

  private static int depth(int levels) {
    return levels == 0 ? 0 : 1 + depth(levels - 1);
  }
}
