package org.tracts.search.symbolic;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.trace.Probe;
import org.tracts.collect.Lists;
import org.tracts.concurrent.TimeLimit;
import org.tracts.progress.Progress;
import org.tracts.results.DeadPoint;
import org.tracts.sampling.SamplingOptions;
import org.tracts.scope.DeclaredScope;
import org.tracts.scope.Scope;
import org.tracts.scope.SearchBounds;
import org.tracts.tract.Tract;

/**
 * Proves unreached points of an ATL module dead, and finds models for the others. It is for one
 * thread. It remembers its questions, so a later call asks others. Its work is bounded by gates and
 * conflicts, never by time, so the same calls give the same answers.
 */
public final class PathSolver {

  /**
   * @param dead by index in the program's probes
   * @param models the XMI of valid sources within the bounds that may reach an unreached point, or
   *     on which two rules may match one object
   */
  public record Answers(Map<Integer, DeadPoint> dead, List<byte[]> models) {}

  /** One question in this many is kept for rules that may overlap. */
  private static final int OVERLAP_SHARE = 4;

  /** On average, in propagations. Hard questions leave room for fewer. */
  private static final long WORK_PER_QUESTION = 400_000;

  private final Tract tract;
  private final SearchBounds bounds;
  private final List<Probe> probes;
  private final SamplingOptions options;
  private final SourceSchema schema;
  private final PathExplorer explorer;
  private final PathRefuter refuter;
  private final List<ReachCondition> overlaps;
  private final List<List<String>> crashFree;
  private final Set<String> asked = new HashSet<>(Set.of("true"));

  /** {@code program} is the plain one, compiled against the tract's own metamodels. */
  public PathSolver(Tract tract, SearchBounds bounds, AtlProgram program, SamplingOptions options) {
    this.tract = tract;
    this.bounds = bounds;
    this.options = options;
    probes = program.probes();
    schema = new SourceSchema(bounds);
    explorer = new PathExplorer(program, schema, new ModuleEffects(tract, program, schema));
    refuter = new PathRefuter(explorer, new PathProver(tract, schema));
    RuleConditions rules = new RuleConditions(explorer);
    overlaps = rules.overlaps();
    crashFree = Lists.map(rules.crashFree(), condition -> OclPrinter.conjuncts(condition, schema));
  }

  /**
   * @param reached by index in the program's probes
   * @param questions the most models to look for. Proofs are cheap, and have a budget of their own.
   */
  public Answers solve(BitSet reached, int questions, Progress progress) {
    Map<Integer, DeadPoint> dead = new TreeMap<>();
    List<ReachCondition> open = new ArrayList<>();
    for (int point = reached.nextClearBit(0);
        point < probes.size();
        point = reached.nextClearBit(point + 1)) {
      TimeLimit.checkInterrupt();
      List<ReachCondition> paths = explorer.paths(probes.get(point));
      Optional<String> reason = explorer.neverRun(probes.get(point));
      Optional<ReachCondition> possible =
          paths.stream().filter(path -> refuter.conflict(path).isEmpty()).findFirst();
      possible.ifPresent(open::add);
      if (possible.isEmpty() && !paths.isEmpty()) {
        reason = refuter.conflict(paths.get(0)).map(first -> withOthers(first, paths.size() - 1));
      }
      if (reason.isPresent()) {
        dead.put(point, new DeadPoint(reason.get(), boundsInWords()));
      }
    }
    boolean solvable = bounds.scope().given().isEmpty();
    return new Answers(
        dead,
        models(
            choose(open, reached, solvable ? questions : 0),
            WORK_PER_QUESTION * questions,
            progress));
  }

  private static String withOthers(String reason, int others) {
    return others == 0 ? reason : reason + " No other call can lead here either.";
  }

  private String boundsInWords() {
    Scope scope = bounds.scope();
    List<String> keys = new ArrayList<>();
    DeclaredScope declared = scope.declared();
    Map.of(
            "objects",
            declared.objects(),
            "roots",
            declared.roots(),
            "values",
            declared.values(),
            "links",
            declared.links())
        .forEach(
            (key, given) -> {
              if (!given.isEmpty()) {
                keys.add("scope." + key);
              }
            });
    declared.total().ifPresent(total -> keys.add("scope.total"));
    Collections.sort(keys);
    List<String> roots =
        scope.roots().stream()
            .flatMap(bound -> bound.classes().stream())
            .map(scope.metamodel()::name)
            .distinct()
            .toList();
    return "Proved for all valid models whose roots are of %s, %s."
        .formatted(
            StringUtils.abbreviate(String.join(", ", roots), 80),
            keys.isEmpty()
                ? "of any size and with any values"
                : "within the tract's " + String.join(", ", keys));
  }

  /** The outermost decisions first, each with as much as possible of the code that follows it. */
  private List<OclPrinter.Query> choose(List<ReachCondition> open, BitSet reached, int questions) {
    reached.stream()
        .filter(point -> point < probes.size() && questions > 0)
        .mapToObj(point -> explorer.paths(probes.get(point)))
        .filter(paths -> paths.size() == 1)
        .map(paths -> paths.get(0))
        .distinct()
        .forEach(path -> asked.add(OclPrinter.print(path, schema).text()));
    List<OclPrinter.Query> overlapping = new ArrayList<>();
    for (ReachCondition both : overlaps) {
      if (overlapping.size() < questions / OVERLAP_SHARE && refuter.conflict(both).isEmpty()) {
        ask(both, overlapping);
      }
    }
    List<OclPrinter.Query> queries = new ArrayList<>();
    open.sort(
        Comparator.<ReachCondition>comparingInt(path -> path.decisions)
            .thenComparingInt(path -> -path.length));
    Set<ReachCondition> branches = new HashSet<>();
    for (ReachCondition path : open) {
      if (queries.size() + overlapping.size() < questions
          && !branches.contains(path.branch)
          && ask(path, queries)) {
        branches.add(path.branch);
      }
    }
    return Lists.concat(queries, overlapping);
  }

  private boolean ask(ReachCondition path, List<OclPrinter.Query> queries) {
    OclPrinter.Query query = OclPrinter.print(path, schema);
    return asked.add(query.text()) && queries.add(query);
  }

  private List<byte[]> models(List<OclPrinter.Query> queries, long work, Progress progress) {
    if (queries.isEmpty()) {
      return List.of();
    }

    WitnessFinder finder =
        new WitnessFinder(tract, bounds, schema, options.solverBudget(), queries, crashFree);
    return progress.phase(
        "Solving",
        queries.size(),
        () -> {
          Set<ByteBuffer> models = new LinkedHashSet<>();
          for (OclPrinter.Query query : queries) {
            if (finder.work() < work && !progress.isStopped()) {
              finder.find(query).ifPresent(xmi -> models.add(ByteBuffer.wrap(xmi)));
            } else {
              asked.remove(query.text());
            }
            progress.step();
          }
          return Lists.map(models, ByteBuffer::array);
        });
  }
}
