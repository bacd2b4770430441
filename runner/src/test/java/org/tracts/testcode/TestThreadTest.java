package org.tracts.testcode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

final class TestThreadTest {
  private final TestThread thread = new TestThread(false);
  private final TestThread.Limited patient = thread.within(Duration.ofMinutes(1));
  private final TestThread.Limited hasty = thread.within(Duration.ofMillis(100));

  @AfterEach
  void clearTheInterrupt() {
    Thread.interrupted();
  }

  private static void block() throws InterruptedException {
    new CountDownLatch(1).await();
  }

  /** As when a term has hung on one thread, and the others that use it are interrupted. */
  @Test
  void aCallWhoseCallerIsInterruptedStillTimesOut() {
    CountDownLatch begun = new CountDownLatch(1);
    TestThread.Code hangs =
        () -> {
          begun.countDown();
          block();
        };
    Thread caller = new Thread(() -> catchThrowable(() -> hasty.run(hangs)));

    thread.serve(
        () -> {
          caller.start();
          Failable.run(begun::await);
          caller.interrupt();
          return caller;
        });

    assertThat(Thread.currentThread().isInterrupted()).isFalse();
  }

  @Test
  void anInterruptThatTheCodeWrapsEndsTheRunBeforeItReturns() {
    AtomicBoolean woundUp = new AtomicBoolean();
    TestThread.Code wraps =
        () -> {
          Thread.currentThread().interrupt();
          Failable.run(TestThreadTest::block);
        };

    assertThatThrownBy(
            () ->
                thread.serve(
                    () -> {
                      Failable.run(() -> patient.run(wraps));
                      catchThrowable(TestThreadTest::block);
                      return woundUp.getAndSet(true);
                    }))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.currentThread().isInterrupted()).isTrue();
    assertThat(woundUp).isTrue();
  }

  @Test
  void anotherThreadsInterruptIsOnlyAFailure() {
    Exception foreign = new IllegalStateException(new InterruptedException());
    TestThread.Code passesItOn =
        () -> {
          throw foreign;
        };

    assertThat(thread.serve(() -> Failable.get(() -> patient.run(passesItOn)))).contains(foreign);
    assertThat(Thread.currentThread().isInterrupted()).isFalse();
  }

  @Test
  void aCallAfterTheRunLeavesTheThreadAlone() {
    thread.serve(() -> 0);

    assertThatThrownBy(() -> hasty.run(() -> {})).isInstanceOf(CancellationException.class);
  }
}
