package org.tracts.search.symbolic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.tracts.atl.AtlProgram;
import org.tracts.collect.Lists;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.progress.Progress;
import org.tracts.results.DeadPoint;

class PathSolverTest {
  private static final String HELPERS =
      """
      helper def : limit : Integer = 65000 + 536;
      helper context net!Host def : cost : Integer = 1;
      helper context net!Router def : cost : Integer = 2;
      helper context net!Host def : above(n : Integer) : Boolean = self.port > n;
      helper context net!Host def : depth() : Integer =
        if self.gateway.oclIsUndefined() then 0 else 1 + self.gateway.depth() endif;
      """;

  private static Nets nets;

  @BeforeAll
  static void read(@TempDir Path folder) {
    nets = Nets.in(folder, "");
  }

  private static String branching(String condition) {
    return "rule R { from h : net!Host to t : plan!Step (port <- if %s then 1 else 0 endif) }"
        .formatted(condition);
  }

  /** The branches of the module's last {@code if} that are among the points. */
  private static String branches(AtlProgram program, Predicate<Integer> points) {
    List<String> kinds = new ArrayList<>();
    for (int i = program.probes().size() - 2; i < program.probes().size(); i++) {
      if (points.test(i)) {
        kinds.add(program.probes().get(i).kind().name().toLowerCase(Locale.ROOT));
      }
    }
    return kinds.size() == 2 ? "both" : kinds.isEmpty() ? "none" : kinds.get(0);
  }

  private static PathSolver.Answers solve(Nets within, AtlProgram program, int questions) {
    return within.solver(program).solve(new BitSet(), questions, Progress.SILENT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          h.port < 0; then
          h.port < thisModule.limit; else
          h.above(70000); then
          h.port - 80 = 8001; none
          h.port + 1 < h.port; then
          h.load + 1 < h.load; none
          h.load * h.load = 152399025; none
          h.load = 1234567; none
          h.peers->size() > 500; none
          net!Host.allInstances()->size() > 500000000; none
          net!Host.allInstances()->isEmpty(); then
          h.port.oclIsUndefined(); then
          h.rank.oclIsUndefined(); none
          h.rank.oclIsUndefined() and h.rank > 0; then
          h.gateway.oclIsUndefined() or h.gateway.port >= 0; else
          h.peers.oclIsUndefined(); then
          h.refImmediateComposite().oclIsUndefined(); then
          h.refImmediateComposite().oclIsKindOf(net!Net); else
          h.role = #client or h.role = #server; else
          h.role = #server; none
          h.former.oclIsUndefined(); then
          h.role = 'server'; then
          h.role = #server and h.services->isEmpty(); then
          h.name = 'a' + 'b' and h.name <> 'ab'; then
          h.name = 'a' and h.gateway.name = 'b'; none
          h.weight = 1 and h.weight <> 1; none
          h.up and not h.up; then
          h.cost = 2 and h.oclIsTypeOf(net!Host); then
          h.cost = 2; none
          h.depth() = 7; none
          h.hops > 0 and h.own->isEmpty(); then
          h.name.oclIsUndefined() and h.hops = 5; then
          h.services->exists(s | s.kind.oclIsUndefined()); then
          h.services->exists(s | s.oclIsKindOf(net!Plugin)); then
          h.peers->forAll(p | p.port >= 0); else
          h.peers->exists(p | p.up) and h.peers->exists(p | not p.up); none
          h.peers->exists(p | p.depth() = 1) and h.peers->exists(p | p.depth() = 2); none
          h.peers->select(p | p.up)->first().up; else
          h.peers->collect(p | p.port)->includes(-1); then
          h.peers->collect(p | p.peers)->flatten()->exists(p | p.port < 0); then
          let n : Integer = h.port in Sequence{-1, -2}->includes(n); then
          h.missing = 1; both
          h.gateway->notEmpty(); both
          h.name.trim() = 'a'; none
          h.name.size() < 0; then
          h.name.indexOf('ab') + 2 > h.name.size() and h.name.indexOf('ab') >= 0; then
          h.name.indexOf('ab') + 2 = h.name.size(); none
          h.name.substring(2, h.port + 1).size() <> h.port; then
          h.name.substring(2, h.port).size() = 0; none
          h.name.substring(1, 3).indexOf('ab') = 2; then
          h.name.substring(1, 3).indexOf('ab') < h.name.indexOf('ab'); none
          h.name.substring(2, 4).indexOf('a') > h.name.indexOf('a'); none
          h.weight.toString().indexOf('.') = 0; then
          h.weight.toString().indexOf('.') < 0; none
          h.weight.toString().indexOf('E') = 3; none
          let s : String = h.weight.toString() in s.indexOf('.') + 1 = s.size() and s.size() > 0; then
          let s : String = h.weight.toString() in s.indexOf('.') + 2 = s.size(); none
          """)
  void provesABranchDeadOnlyForEverySizeAndValue(String condition, String dead) {
    AtlProgram program = nets.compile(HELPERS + branching(condition));
    assertThat(branches(program, solve(nets, program, 0).dead()::containsKey)).isEqualTo(dead);
  }

  @ParameterizedTest
  @CsvSource({"Host, 1", "Service, 0"})
  void aHelperReadsTheFeatureOfItsContextAndNoNamesake(String context, int dead) {
    AtlProgram program =
        nets.compile(
            """
            rule R { from h : net!Host to t : plan!Step (next <-
              Sequence{h, h.services->first()}->select(x | x.oclIsKindOf(net!%1$s))->select(x | x.odd())) }
            helper context net!%1$s def : odd() : Boolean =
              if self.weight.toString().indexOf('E') = 1 then true else false endif;
            """
                .formatted(context));

    assertThat(solve(nets, program, 0).dead()).hasSize(dead);
  }

  @Test
  void aDigitFollowsThePointOfARealCutAtItsExponent() {
    String digits =
        """
        helper context String def : digits() : Integer = let dot : Integer = self.indexOf('.') in
          if dot > 0 then
            if self.size() - (dot + 1) = 1 then 1 else if self.size() - (dot + 1) > 1 then 2
            else 0 endif endif
          else 0 endif;
        rule R { from h : net!Host to t : plan!Step (port <- let s : String = h.weight.toString() in
          (if s.indexOf('E') < 0 then s else s.substring(1, s.indexOf('E')) endif).digits(),
          load <- (h.name.toReal() * 100).toString().digits()) }
        """;
    AtlProgram program = nets.compile(digits);
    assertThat(solve(nets, program, 0).dead().keySet())
        .map(point -> program.probes().get(point).span().line())
        .containsExactly(5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          h.port - 80 = 8001 and h.services->size() > 4
          h.name = 'edge-' + 'cache' and h.role = #server
          h.name.startsWith('it\\'s') and h.weight > 2.5
          h.cost = 2 and h.above(60000)
          h.name.substring(1, 4) = 'edge' and h.name.indexOf('g') = 2
          h.gateway.gateway = h and h.gateway <> h
          h.services->select(s | s.kind = 'x')->first().host.load = 4711
          h.peers->collect(p | p.services)->flatten()->exists(s | s.kind = 'y')
          h.refImmediateComposite().hosts->one(o | o.name = 'z')
          """)
  void findsAValidModelForABranch(String condition) {
    AtlProgram program = nets.compile(HELPERS + branching(condition));
    int then = program.probes().size() - 2;
    BitSet others = new BitSet();
    others.set(0, program.probes().size());
    others.clear(then);
    List<byte[]> found = nets.solver(program).solve(others, 1, Progress.SILENT).models();
    List<Model> models = Lists.map(found, nets::read);
    assertThat(models).hasSize(1).allMatch(nets.bounds()::admits);
    assertThat(new Judge(nets.tract()).source(models.get(0)).violations()).isEmpty();
    assertThat(Nets.reached(program, models).get(then))
        .as(new String(found.get(0), StandardCharsets.UTF_8))
        .isTrue();
  }

  /**
   * A line that ends in a comment has the dead points of those kinds, and no other line has any.
   */
  private static final List<String> MODULES =
      List.of(
          """
        helper def : unused() : Integer = thisModule.inner(); -- HELPER
        helper def : inner() : Integer = 1; -- HELPER
        helper def : field : Integer = 1;
        helper context net!Host def : byName : Integer = 1; -- HELPER
        lazy rule Unused { from h : net!Host to t : plan!Step } -- RULE
        rule Plugins { from p : net!Plugin to t : plan!Step (port <- 1) } -- RULE BINDING
        entrypoint rule Start() { to t : plan!Step }
        """,
          """
        helper context net!Host def : byName : Integer = 1;
        rule R { from h : net!Host to t : plan!Step (port <- h.refGetValue('by' + 'Name')) }
        """,
          """
        helper def : sign(n : Integer) : Integer =
          if n < 0 then 1 -- THEN
          else if n > 70000 then 2
          else 3 endif endif;
        rule R { from h : net!Host
          to t : plan!Step (port <- thisModule.sign(h.port), load <- thisModule.sign(80000)) }
        """,
          """
        helper def : down(n : Integer) : Integer =
          if n = 0 then 0 else thisModule.down(n - 1) endif;
        rule R { from h : net!Host to t : plan!Step (port <- thisModule.down(50)) }
        """,
          """
        abstract rule A { from h : net!Host (h.port > 10) to t : plan!Step }
        rule B extends A { from h : net!Host (h.port < 5) to t : plan!Step } -- RULE GUARD_TRUE
        rule C extends A { from h : net!Router (h.hops < 5) to t : plan!Step }
        """,
          """
        rule R { from h : net!Host to t : plan!Step (next <- thisModule.L(h)) }
        lazy rule L { from h : net!Host
          (h.port < 0) -- GUARD_TRUE GUARD_FALSE
          to t : plan!Step (port <- 1) }
        """,
          """
        rule R { from h : net!Host using { n : Integer = 0; m : Integer = 0; } to t : plan!Step
          do {
            for (p in h.peers) {
              if (n > 0) { t.port <- 1; }
              n <- n + 1;
              if (p.port < m) { t.port <- 2; } -- THEN BINDING
            }
          } }
        """,
          """
        helper def : count : Integer = 0;
        rule R { from h : net!Host to t : plan!Step
          do { if (thisModule.count > 0) { t.port <- 1; } thisModule.count <- 1; } }
        """,
          """
        rule R { from h : net!Host to t : plan!Step
          do { h.port <- -1; if (h.port < 0) { t.port <- 1; } } }
        """,
          """
        rule R { from h : net!Router to t : plan!Step
          do { h.own.clear(); if (h.own->isEmpty()) { t.port <- 1; } } }
        """,
          """
        rule R { from h : net!Host to t : plan!Step (
          port <- h.missing,
          load <- 1) } -- BINDING
        """,
          """
        rule R { from h : net!Host to t : plan!Step
          do { t.port <- h.missing;
            t.load <- 1; } } -- BINDING
        """,
          """
        helper def : broken : Integer = 'a'.missing;
        helper def : later : Integer = 1; -- HELPER
        entrypoint rule Start() { to t : plan!Step } -- RULE
        rule R { from h : net!Host to t : plan!Step } -- RULE
        """,
          """
        helper def : down(n : Integer) : Integer = -- HELPER
          if n = 0 then 0 else thisModule.down(n - 1) endif; -- THEN ELSE
        rule R { from h : net!Host to t : plan!Step (port <- if h.port >= 0 then 0
          else thisModule.down(h.load) endif) } -- ELSE
        """,
          """
        abstract rule A { from h : net!Host to t : plan!Step }
        rule Rest extends A { from h : net!Host to t : plan!Step } -- RULE
        rule Low extends A { from h : net!Host (h.port < 5) to t : plan!Step }
        rule Routers extends A { from h : net!Router (h.port < 9) to t : plan!Step }
        rule High extends A { from h : net!Host (h.port >= 5) to t : plan!Step } -- GUARD_FALSE
        """,
          """
        rule Early { from s : net!Service (s.kind = 'a') to t : plan!Step (port <- 1) }
        rule Hosts { from h : net!Host to t : plan!Step (port <- h.missing) }
        rule Late { from s : net!Service (s.kind = 'b') to t : plan!Step (port <- 1) } -- BINDING
        rule Nets { from n : net!Net to t : plan!Step (port <- 1) }
        """,
          """
        rule Some { from h : net!Host (h.up) to t : plan!Step (port <- h.missing) }
        rule Routers { from r : net!Router (not r.up) to t : plan!Step (port <- r.missing) }
        rule Late { from s : net!Service to t : plan!Step (port <- 1) }
        """,
          """
        rule Early { from s : net!Service to t : plan!Step (port <- 1) } -- BINDING
        rule Hosts { from h : net!Host using { n : Integer = h.missing; } to t : plan!Step }
        rule Late { from s : net!Service to t : plan!Step } -- RULE
        """,
          """
        helper def : early : Integer = if thisModule.late then 1 else 2 endif;
        helper def : late : Boolean = true;
        helper def : links : Boolean = true;
        rule R { from h : net!Host to t : plan!Step (port <- if thisModule.links then 1 else 2 endif) }
        """,
          """
        helper context net!Host def : kind : Integer = 1;
        helper def : first : OclAny = net!Router.allInstances()->collect(r | r.kind);
        helper context net!Router def : kind : Integer = 2;
        rule R { from r : net!Router to t : plan!Step (port <- if r.kind = 1 then 1 else 2 endif) }
        """,
          """
        helper context net!Host def : f() : Integer = if self.port > 5 then 1 else 2 endif;
        helper context net!Router def : f() : Integer = super.f();
        helper context Sequence(OclAny) def : g() : Integer = 1;
        rule R { from r : net!Router to t : plan!Step (port <- r.f(), load <- r.peers->g()) }
        """,
          """
        helper def : top : plan!Step = plan!Step.newInstance();
        rule R { from h : net!Host to t : plan!Step (port <- h.missing),
          u : plan!Step -> (thisModule.top.next) }
        """,
          """
        rule F() { do { 1; } } -- RULE
        helper def : F() : Integer = 2;
        rule R { from h : net!Host to t : plan!Step (port <- thisModule.F()) }
        """);

  @ParameterizedTest
  @FieldSource("MODULES")
  void followsRulesCallsAndStatements(String module) {
    AtlProgram program = nets.compile(module);
    List<String> expected = new ArrayList<>();
    List<String> lines = program.module().text().lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      for (String kind : StringUtils.split(StringUtils.substringAfter(lines.get(i), "-- "))) {
        expected.add(i + 1 + " " + kind);
      }
    }
    assertThat(solve(nets, program, 0).dead().keySet())
        .map(program.probes()::get)
        .map(probe -> probe.span().line() + " " + probe.kind())
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void namesTheConflictAndTheDeclaredBounds(@TempDir Path folder) {
    Nets bounded =
        Nets.in(folder, "scope: {values: {Host.name: [a, b]}, links: {Host.peers: 0..2}}");
    Function<String, Collection<DeadPoint>> dead =
        condition -> solve(bounded, bounded.compile(branching(condition)), 0).dead().values();
    assertThat(dead.apply("h.name = 'c'"))
        .containsExactly(
            new DeadPoint(
                "It is reached only if there is an instance of Host and `h.name = 'c'` (line 2) holds, which conflicts with scope.values.Host.name.",
                "Proved for all valid models whose roots are of Net, within the tract's scope.links, scope.values."));
    assertThat(dead.apply("h.name.toUpper().substring(1, h.name.size()) = 'C'"))
        .singleElement()
        .asString()
        .contains("scope.values.Host.name");
    assertThat(dead.apply("(h.name + 'c').indexOf('b') = 0")).isEmpty();
    assertThat(dead.apply("h.peers->size() > 2"))
        .singleElement()
        .asString()
        .contains("scope.links.Host.peers");
    assertThat(dead.apply("h.port < 0"))
        .singleElement()
        .asString()
        .contains("the invariant validPort");
  }

  @Test
  void namesTheCrashThatHidesAPoint() {
    AtlProgram program =
        nets.compile(
            """
            rule Hosts { from h : net!Host to t : plan!Step (port <- h.gateway->asSet(), load <- 1) }
            rule Services { from s : net!Service to t : plan!Step (port <- 1) }
            """);
    String crash = "It lies behind `h.gateway->asSet()` (line 2), which always crashes.";
    assertThat(solve(nets, program, 0).dead().values())
        .map(DeadPoint::reason)
        .containsExactly(
            crash, "Every model that could reach it crashes earlier, in rule Hosts. " + crash);
  }

  @Test
  void noFileLeavesAnEnumerationUndefined() {
    String xmi =
        """
        <net:Net xmlns:net="net" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
          <hosts><former xsi:nil="true"/></hosts>
        </net:Net>""";
    AtlProgram program = nets.compile(branching("h.former.oclIsUndefined()"));
    BitSet reached = Nets.run(program, nets.read(xmi.getBytes(StandardCharsets.UTF_8)));
    assertThat(branches(program, reached::get)).isEqualTo("else");
  }

  @Test
  void findsAnObjectThatTwoRulesMatch() {
    AtlProgram program =
        nets.compile(
            """
            rule A { from h : net!Host (h.port = 4711) to t : plan!Step }
            rule B { from r : net!Router (r.name = 'edge') to t : plan!Step }
            rule C { from h : net!Host (h.port = 1 and h.name = 'core') to t : plan!Step }
            """);
    BitSet all = new BitSet();
    all.set(0, program.probes().size());
    List<byte[]> models = nets.solver(program).solve(all, 8, Progress.SILENT).models();
    assertThat(models).hasSize(1);
    assertThatThrownBy(() -> Nets.run(program, nets.read(models.get(0))))
        .hasMessageContaining("rules A and B both match");
  }

  @Test
  void answersAlikeEachTimeAndThenAsksSomethingNew() {
    AtlProgram program = nets.compile(branching("h.port = 4711"));
    PathSolver solver = nets.solver(program);
    Supplier<List<byte[]>> next = () -> solver.solve(new BitSet(), 1, Progress.SILENT).models();
    List<byte[]> first = next.get();
    assertThat(first).hasSize(1).containsExactlyElementsOf(solve(nets, program, 1).models());
    assertThat(next.get()).hasSize(1).doesNotContainAnyElementsOf(first);
  }
}
