package org.tracts.fairness;

import static org.tracts.testing.Drawn.all;
import static org.tracts.testing.Drawn.get;
import static org.tracts.testing.Drawn.linked;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EObject;
import org.tracts.model.Model;
import org.tracts.testing.Sketch;

/** A population, with the exact means of some measures of its models. */
record KnownPopulation(String name, Sketch sketch, List<Measure> measures) {
  record Measure(String name, double truth, ToDoubleFunction<Model> of) {}

  private KnownPopulation(
      String name, String classes, String invariants, String scope, Measure... measures) {
    this(
        name,
        new Sketch(classes, invariants, "population: uniform\nscope: " + scope),
        List.of(measures));
  }

  @Override
  public String toString() {
    return name;
  }

  private static Measure count(String name, double truth, String type, Predicate<EObject> test) {
    return new Measure(name, truth, model -> all(model, type).stream().filter(test).count());
  }

  private static Measure links(double truth, String type, String reference) {
    return new Measure(
        "links",
        truth,
        model -> all(model, type).stream().mapToInt(o -> linked(o, reference).size()).sum());
  }

  static KnownPopulation trees() {
    return new KnownPopulation(
        "trees",
        "class Node { val Node[*] kids; }",
        "",
        "{objects: {Node: 2..24}}",
        new Measure("objects", 13, model -> model.objects().size()),
        count(
            "leaves",
            IntStream.rangeClosed(2, 24)
                .mapToDouble(n -> n * Math.pow(1 - 1.0 / n, n - 1))
                .average()
                .orElseThrow(),
            "Node",
            node -> node.eContents().isEmpty()));
  }

  static KnownPopulation binaryTrees(int n) {
    return new KnownPopulation(
        "binary trees",
        "class Node { val Node left; val Node right; }",
        "",
        "{objects: {Node: " + n + "}}",
        count(
            "leaves",
            n * (n + 1) / (2.0 * (2 * n - 1)),
            "Node",
            node -> node.eContents().isEmpty()),
        count(
            "roots with one child",
            (n + 1) / (2.0 * n - 1),
            "Node",
            node -> node.eContainer() == null && node.eContents().size() == 1));
  }

  static KnownPopulation acyclicGraphs(int n) {
    return new KnownPopulation(
        "acyclic graphs",
        "class Node { ref Node[*] next; }",
        "",
        "{objects: {Node: " + n + "}, acyclic: Node.next}",
        links(Combinatorics.meanEdges(x -> Combinatorics.acyclicGraphs(n, x)), "Node", "next"));
  }

  static KnownPopulation connectedGraphs(int n) {
    return new KnownPopulation(
        "connected graphs",
        "class Node { ref Node[*] near; }",
        "context Node inv: near->forAll(other | other <> self and other.near->includes(self)) inv: near->closure(near)->size() = "
            + n,
        "{objects: {Node: " + n + "}}",
        links(
            2 * Combinatorics.meanEdges(x -> Combinatorics.connectedGraphs(n, x)), "Node", "near"));
  }

  static KnownPopulation pairings(int n) {
    return new KnownPopulation(
        "one-to-one pairings",
        "class Node { ref Node[1]#previous next; ref Node[1]#next previous; }",
        "",
        "{objects: {Node: " + n + "}}",
        count("fixed points", 1, "Node", node -> get(node, "next") == node),
        count(
            "in mutual pairs",
            1,
            "Node",
            node -> get(node, "next") != node && get(node, "next") == get(node, "previous")));
  }

  /** Each of the C(n + 9, n) ascending lists is as likely as any other. */
  static KnownPopulation sortedLists(int n) {
    return new KnownPopulation(
        "ordered references",
        "class List { val Item[*] items; } class Item { attr int[1] n; }",
        "context List inv: Sequence{2..items->size()}->forAll(i | items->at(i - 1).n <= items->at(i).n)",
        "{objects: {List: 1, Item: " + n + "}, values: {Item.n: 0..9}}",
        new Measure(
            "first value", 9.0 / (n + 1), model -> (Integer) get(all(model, "Item").get(0), "n")),
        new Measure(
            "different values",
            10.0 * n / (n + 9),
            model -> all(model, "Item").stream().map(item -> get(item, "n")).distinct().count()));
  }

  static KnownPopulation sums(int n) {
    double[] values = DoubleStream.generate(() -> 1).limit(201).toArray();
    double[] rest = Combinatorics.power(values, n - 1);
    double ways = Combinatorics.power(values, n)[300];
    return new KnownPopulation(
        "integer sums",
        "class Budget { val Item[*] items; } class Item { attr int[1] cost; }",
        "context Budget inv: items.cost->sum() = 300",
        "{objects: {Budget: 1, Item: " + n + "}, values: {Item.cost: 0..200}}",
        count(
            "below 10",
            n * Arrays.stream(rest, 291, 301).sum() / ways,
            "Item",
            item -> (Integer) get(item, "cost") < 10),
        count(
            "above 80",
            n * Arrays.stream(rest, 100, 220).sum() / ways,
            "Item",
            item -> (Integer) get(item, "cost") > 80));
  }

  /**
   * The ten names differ, so the one that is drawn ten times as often is there more often than not.
   */
  static KnownPopulation shares() {
    String others =
        IntStream.range(0, 11).mapToObj(i -> "n" + i + ": 1").collect(Collectors.joining(", "));
    return new KnownPopulation(
        "unequal shares",
        "class Item { attr String[1] name; }",
        "context Item inv: Item.allInstances()->isUnique(name)",
        "{objects: {Item: 10}, values: {Item.name: {often: 10, rare: 0.05, " + others + "}}}",
        count(
            "the rare name",
            (0.5 * 165 + 0.05 * 55) / (0.5 * 165 + 10.05 * 55 + 11),
            "Item",
            item -> get(item, "name").equals("rare")));
  }

  /** Plain rejection would accept one draw in 10^16. Each of the 100 codes is as likely. */
  static KnownPopulation copies() {
    return new KnownPopulation(
        "equal values",
        "class Order { attr int[1] code; attr boolean[1] paid; val Line[*] lines; } class Line { attr int[1] code; attr boolean[1] open; }",
        "context Order inv: Line.allInstances()->forAll(l | l.code = self.code and l.open <> self.paid)",
        "{objects: {Order: 1, Line: 7}, values: {Order.code: 0..99, Line.code: 0..99, Order.paid: {true: 3, false: 1}}}",
        new Measure("code", 49.5, model -> (Integer) get(all(model, "Line").get(0), "code")),
        count("open lines", 7 / 4.0, "Line", line -> get(line, "open").equals(true)));
  }

  /** Pairs of classes, where a Use needs a Def of its own kind. */
  static KnownPopulation subclasses(int kinds, int parts) {
    String pairs =
        IntStream.range(0, kinds)
            .mapToObj(
                i ->
                    "class Def%d extends Part {} class Use%d extends Part { ref Def%d[1] def; }"
                        .formatted(i, i, i))
            .collect(Collectors.joining("\n"));
    double[] pair = {1, 1, 2, 3, 3, 2, 1};
    double[] withUse = {0, 0, 1, 2, 3, 2, 1};
    double[] rest = Combinatorics.power(pair, kinds - 1);
    double share =
        IntStream.range(0, withUse.length).mapToDouble(n -> withUse[n] * rest[parts - n]).sum()
            / Combinatorics.power(pair, kinds)[parts];
    return new KnownPopulation(
        "many subclasses",
        "class Whole { val Part[*] parts; } abstract class Part {}\n" + pairs,
        "",
        "{total: " + (parts + 1) + "}",
        new Measure(
            "kinds of Use",
            kinds * share,
            model ->
                model.objects().stream()
                    .map(o -> o.eClass().getName())
                    .filter(n -> n.startsWith("Use"))
                    .distinct()
                    .count()));
  }

  /**
   * The BibTeX stratum in which nobody both edits and writes, at a multiple of the example's scope.
   */
  static KnownPopulation bibtex(int times) {
    List<int[]> feasible = new ArrayList<>();
    for (int procs = 1; procs <= 3 * times; procs++) {
      for (int papers = procs; papers <= 5 * times; papers++) {
        for (int persons = 2; persons <= 5 * times; persons++) {
          feasible.add(new int[] {procs, papers, persons});
        }
      }
    }
    String words =
        IntStream.range(0, 8 * times)
            .mapToObj(i -> "w" + i)
            .collect(Collectors.joining(", ", "[", "]"));
    return new KnownPopulation(
        "BibTeX at " + times + " times its scope",
        """
        class File { val Entry[+] entry; val Person[*] person; }
        abstract class Entry { attr String[1] title; }
        class Proc extends Entry { attr int[1] yearE; attr int[1] yearP; ref Person[+]#proc editor; }
        class InProc extends Entry { attr String[1] booktitle; ref Person[+]#inProc author; }
        class Person { attr String[1] name; ref Proc[*]#editor proc; ref InProc[*]#author inProc; }
        """,
        """
        context Person inv: Person.allInstances()->isUnique(name) inv: proc->notEmpty() xor inProc->notEmpty()
        context Proc inv: Proc.allInstances()->isUnique(title) inv: yearE < yearP
        inv: InProc.allInstances()->exists(booktitle = self.title)
        context InProc inv: InProc.allInstances()->isUnique(title) inv: Proc.allInstances()->exists(p | p.title = booktitle)
        """,
        "{objects: {File: 1, Proc: 1..%d, InProc: 1..%d, Person: 1..%d}, values: {Entry.title: %s, InProc.booktitle: %s, Person.name: %s, Proc.yearE: 2010..2015, Proc.yearP: 2010..2015}}"
            .formatted(3 * times, 5 * times, 5 * times, words, words, words),
        new Measure(
            "objects",
            Combinatorics.overCounts(feasible, n -> 1 + n[0] + n[1] + n[2]),
            model -> model.objects().size()),
        count(
            "editors",
            Combinatorics.overCounts(feasible, n -> overEditors(n, editors -> editors)),
            "Person",
            person -> !linked(person, "proc").isEmpty()),
        new Measure(
            "one editor in all",
            Combinatorics.overCounts(
                feasible, n -> overEditors(n, editors -> editors == 1 ? 1 : 0)),
            model ->
                all(model, "Person").stream()
                            .filter(person -> !linked(person, "proc").isEmpty())
                            .count()
                        == 1
                    ? 1
                    : 0),
        count(
            "published four years late",
            Combinatorics.overCounts(feasible, n -> n[0] * 3 / 15.0),
            "Proc",
            proc -> (Integer) get(proc, "yearP") - (Integer) get(proc, "yearE") >= 4),
        new Measure(
            "books of one paper",
            Combinatorics.overCounts(
                feasible,
                n ->
                    n[0]
                        * n[1]
                        * Combinatorics.surjections(n[1] - 1, n[0] - 1)
                        / Combinatorics.surjections(n[1], n[0])),
            model ->
                Collections.frequency(
                    all(model, "InProc").stream()
                        .collect(
                            Collectors.groupingBy(p -> get(p, "booktitle"), Collectors.counting()))
                        .values(),
                    1L)));
  }

  private static double overEditors(int[] counts, IntUnaryOperator value) {
    double[] ways =
        IntStream.range(0, counts[2])
            .mapToDouble(
                e ->
                    Combinatorics.choose(counts[2], e).doubleValue()
                        * Combinatorics.covers(e, counts[0])
                        * Combinatorics.covers(counts[2] - e, counts[1]))
            .toArray();
    return IntStream.range(0, ways.length).mapToDouble(e -> ways[e] * value.applyAsInt(e)).sum()
        / Arrays.stream(ways).sum();
  }
}
