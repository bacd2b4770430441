package org.tracts.search.symbolic;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.atl.AtlProgram;
import org.tracts.collect.Lists;
import org.tracts.model.Model;
import org.tracts.plan.Plan;
import org.tracts.plan.Sampler;
import org.tracts.progress.Progress;
import org.tracts.results.DeadPoint;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;

/** No valid model reaches a point of a random module that the solver calls dead. */
class DeadPointsPropertyTest {
  private static final int MODULES = Integer.getInteger("tracts.modules", 45);

  /** Half of the proofs know nothing of these values. They are those at which ATL and OCL part. */
  private static final String DRAWN =
      """
      scope:
        total: 2..7
        values:
          Host.port: [0, 1, 65535]
          Host.load: [-2147483648, -1, 0, 1, 2147483647]
          Host.rank: [null, 0, 1]
          Host.weight: [0.0, 1.0, -12.5, 1.0E7, 1.0E-4]
          Host.name: [null, a, ab]
          Router.hops: [1, 6]
          Service.kind: [a, server]
      """;

  /**
   * Conditions, integers, strings, hosts, lists of hosts, any values, and numbers that often crash.
   * Each list begins with as many leaves as {@link #LEAVES} says. {@code x} is the innermost
   * variable.
   */
  private static final Map<String, String> GRAMMAR =
      Map.of(
          "C",
          """
          x.up; h.role = #server; x.oclIsTypeOf(net!Host); not (<C>); (<C>) and (<C>); \
          (<C>) or (<C>); (<C>) implies (<C>); (<C>) xor (<C>); <I> < <I>; <I> >= <I>; <I> = <I>; \
          <V> = <V>; <V> <> <V>; <V>.oclIsUndefined(); <H>.oclIsKindOf(net!Router); \
          <L>->isEmpty(); <L>->exists(x | <C>); <L>->forAll(x | <C>); <L>->one(x | <C>); \
          <L>->includes(<H>); <L>->collect(x | <V>)->includes(<V>); <H>.test(<I>); \
          (if <C> then <C> else <C> endif); (let x : net!Host = <H> in <C>); \
          <H>.services->notEmpty(); <H>.services->exists(s | s.host = <H>); <S>.startsWith(<S>)""",
          "I",
          """
          x.port; h.load; 1; 0; 2147483647; (-1); <H>.port; <H>.load; <H>.rank; <H>.hops; \
          <H>.cost; <S>.size(); <S>.indexOf(<S>); <S>.indexOf('.'); <S>.indexOf('E'); \
          (<I> + <I>); (<I> - <I>); (<I> * <I>); <L>->size(); <H>.own->size(); \
          (if <C> then <I> else <I> endif); <L>->iterate(x<> a : Integer = 0 | a + <I>)""",
          "S",
          """
          x.name; 'a'; 'ab'; <H>.name; (<S> + 'b'); <H>.services->first().kind; <S>.toUpper(); \
          <S>.substring(1, <I>); <S>.substring(2, <I>); x.weight.toString(); \
          (if <C> then <S> else <S> endif)""",
          "K",
          "1; x.missing; x.hops; <I>; (if <C> then x.missing else <I> endif)",
          "H",
          """
          x; h; x; <H>.gateway; <L>->first(); <L>->last(); <L>->any(x | <C>); \
          (if <C> then <H> else <H> endif)""",
          "L",
          """
          x.peers; h.peers; net!Host.allInstances()->asSequence(); <H>.peers; \
          net!Router.allInstancesFrom('IN')->asSequence(); <L>->select(x | <C>); \
          <L>->reject(x | <C>); <L>->collect(x | <H>); <L>->collect(x | <L>)->flatten(); \
          <L>->union(<L>); <L>->including(<H>); Sequence{<H>, <H>}; <L>->asSet()->asSequence(); \
          <L>->sortedBy(x | <I>); <H>.refImmediateComposite().hosts; \
          (if <C> then <L> else <L> endif)""",
          "V",
          "OclUndefined; x.weight; x.role; 1.0; #client; <I>; <S>; <H>; <L>; (<C>)");

  private static final int LEAVES = 3;
  private static final Pattern HOLE = Pattern.compile("<([A-Z])>");

  private static final String HELPERS =
      """
      helper context net!Host def : cost : Integer = 1;
      helper context net!Router def : cost : Integer = self.hops;
      helper context net!Host def : test(n : Integer) : Boolean =
        if n < self.port then self.up else n = 0 endif;
      helper context net!Host def : down(n : Integer) : Integer =
        if n > 0 and n < 3 then self.down(n - 1) else 0 endif;
      """;

  private static final String BRANCHES =
      """
      rule R { from h : net!Host (let x : net!Host = h in <C>) using { x : net!Host = h; }
        to t : plan!Step (
          port <- if <C> then if <C> then 1 else 2 endif else if <C> then 3 else 4 endif endif,
          load <- <L>->collect(x | if <C> then 1 else 0 endif)->size()) }
      """;

  private static final String RULES =
      """
      rule First { from s : net!Service (s.kind = 'a') to t : plan!Step (port <- 1) }
      abstract rule A { from x : net!Host to t : plan!Step }
      rule B extends A { from x : net!Router (let h : net!Host = x in <C>) to t : plan!Step }
      rule D extends A { from x : net!Host (let h : net!Host = x in <C>)
        to t : plan!Step (port <- x.down(x.port)) }
      rule E extends A { from x : net!Host (let h : net!Host = x in not (<C>)) to t : plan!Step }
      rule Last { from s : net!Service (s.kind <> 'a') to t : plan!Step (port <- 1) }
      """;

  private static final String CRASHES =
      """
      rule First { from s : net!Service (s.kind = 'a') to t : plan!Step (port <- 1) }
      rule R { from h : net!Router (let x : net!Host = h in h.hops > 1 or (<C>))
        using { x : net!Host = h; } to t : plan!Step (port <- <K>, load <- h.down(h.port)) }
      rule H { from h : net!Host (h.oclIsTypeOf(net!Host))
        using { x : net!Host = h; n : Integer = <K>; } to t : plan!Step
        do { t.port <- <K>; if (<C>) { t.load <- <K>; } t.load <- 1; } }
      rule Last { from s : net!Service (s.kind <> 'a') to t : plan!Step (port <- 1) }
      """;

  private static String expand(String text, int depth, Random random) {
    return HOLE.matcher(text)
        .replaceAll(
            hole -> {
              String[] forms = GRAMMAR.get(hole.group(1)).split("; ");
              String form = forms[random.nextInt(depth == 0 ? LEAVES : forms.length)];
              return Matcher.quoteReplacement(expand(form, Math.max(0, depth - 1), random));
            });
  }

  @Test
  void noModelReachesADeadPoint(@TempDir Path drawn, @TempDir Path proved) {
    Nets free = Nets.in(proved, "");
    Nets listed = Nets.in(drawn, DRAWN);
    Map<String, byte[]> files = new ConcurrentSkipListMap<>();
    Sampler.draw(Plan.of(listed.tract(), SamplingOptions.of(SampleSize.of(120), 1)), files::put);
    Map<Nets, List<Model>> models = new IdentityHashMap<>();
    for (Nets nets : List.of(free, listed)) {
      models.put(nets, Lists.map(files.values(), nets::read));
      assertThat(models.get(nets)).hasSize(120).allMatch(nets.bounds()::admits);
    }
    Random random = new Random(MODULES);
    int dead = 0;
    int reachedInAll = 0;
    for (int i = 0; i < MODULES; i++) {
      Nets nets = i % 2 == 0 ? free : listed;
      String rules = List.of(BRANCHES, RULES, CRASHES).get(i % 3);
      String module = expand(HELPERS + rules, 1 + random.nextInt(3), random).replace("x<>", "x;");
      AtlProgram program = nets.compile(module);
      BitSet reached = Nets.reached(program, models.get(nets));
      Map<Integer, DeadPoint> proofs =
          nets.solver(program).solve(new BitSet(), 0, Progress.SILENT).dead();
      proofs.forEach(
          (point, proof) ->
              assertThat(reached.get(point))
                  .as("%s%n%s%n%s", module, program.probes().get(point), proof.reason())
                  .isFalse());
      dead += (int) proofs.values().stream().filter(one -> one.reason().startsWith("It ")).count();
      reachedInAll += reached.cardinality();
    }
    assertThat(dead).isGreaterThan(MODULES);
    assertThat(reachedInAll).isGreaterThan(5 * MODULES);
  }
}
