package org.tracts.atl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashSet;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.atl.syntax.AtlParser;
import org.tracts.atl.trace.CallSite;
import org.tracts.concurrent.LargeStack;

class RecursionTest {
  private static final String COUNT_DOWN =
      """
      helper def : down(n : Integer) : Integer = if n = 0 then 0 else 1 + thisModule.down(n - 1) endif;
      entrypoint rule Go() { do { thisModule.down(%d).debug(''); } }
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "helper def : F(x : OclAny) : Integer = thisModule.F(x);",
        "helper context OclAny def : g : Integer = self.g; helper def : F(x : OclAny) : Integer = x.g;",
        "lazy rule F { from x : Disk!Link to n : Graph!Node (next <- thisModule.F(x)) }",
        "unique lazy rule F { from x : Disk!Link using { m : Graph!Node = thisModule.F(x); } to n : Graph!Node }",
        "rule F(x : OclAny) { do { thisModule.F(x); } }"
      })
  void endlessRecursionFailsTheRunWithBothEndsOfItsStack(String recursion) {
    AtlProgram program =
        Fixtures.compile(recursion + " rule Link { from l : Disk!Link do { thisModule.F(l); } }");
    assertThatThrownBy(() -> Fixtures.run(program, RunOptions.DEFAULT))
        .hasMessageContaining("10000 deep")
        .isInstanceOfSatisfying(
            AtlRunException.class,
            e ->
                assertThat(e.callStack())
                    .hasSize(64)
                    .last()
                    .extracting(CallSite::routine)
                    .isEqualTo("Link"));
  }

  @Test
  void deepRecursionDoesNotDependOnTheCallersStack() {
    assertThat(Fixtures.log(Fixtures.compile(COUNT_DOWN.formatted(9000)))).containsExactly("9000");
  }

  @Test
  void aCallerWithALargeStackMakesOrdinaryCallsItself() {
    AtlProgram program =
        Fixtures.compile(COUNT_DOWN.replace("then 0", "then 0.debug('')").formatted(500));
    Set<String> threads = new HashSet<>();
    RunOptions options =
        new RunOptions(false, false, line -> threads.add(Thread.currentThread().getName()));
    LargeStack.USER_CODE.call("caller", () -> Fixtures.run(program, options));
    assertThat(threads).containsExactly("caller");
  }

  @Test
  void anExpressionAtTheNestingLimitRuns() {
    int depth = AtlParser.MAX_DEPTH / 2 - 5;
    String nested =
        "Set{1}->iterate(x; r : Integer = 0 | ".repeat(depth) + "x" + ").abs()".repeat(depth);
    assertThat(Fixtures.log(Fixtures.compile(ExpressionsTest.module(nested)))).containsExactly("1");
  }

  @Test
  void operandsThatWaitFillTheStackOfEmfvm() {
    IntFunction<AtlProgram> nested =
        depth ->
            Fixtures.compile(
                ExpressionsTest.module("1 + (".repeat(depth) + "0" + ")".repeat(depth)));
    assertThat(Fixtures.log(nested.apply(96))).containsExactly("96");
    assertThatThrownBy(() -> Fixtures.log(nested.apply(97)))
        .hasMessageContaining("operand stack of 100");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 500})
  void anInterruptEndsTheRun(int depth) {
    AtlProgram program =
        Fixtures.compile(
            """
        helper def : spin(n : Integer) : Integer = if n = 0 then 0 else thisModule.spin(n - 1) + thisModule.spin(n - 1) endif;
        helper def : dive(n : Integer) : Integer = if n = 0 then thisModule.spin(99.debug('')) else thisModule.dive(n - 1) endif;
        entrypoint rule Go() { do { thisModule.dive(%d); } }
        """
                .formatted(depth));
    Thread caller = Thread.currentThread();
    assertThatThrownBy(
            () -> Fixtures.run(program, new RunOptions(false, false, line -> caller.interrupt())))
        .hasMessage("the run was interrupted");
    assertThat(Thread.interrupted()).isTrue();
  }
}
