package org.tracts.engine.java.coverage;

import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.resource.Resource;
import org.jacoco.core.internal.data.CRC64;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.ExecutedProbes;
import org.tracts.engine.Finding;
import org.tracts.engine.LoadedTransformation.Result;
import org.tracts.feedback.Feedback;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;

/** The worker's side: it gives a loader the instrumented classes, and measures each run. */
public final class CoverageMeter {
  /** The class that a loader is to define from {@link #hooks}, and then to {@link #connect}. */
  public static final String HOOKS = Hooks.class.getName();

  private final Instrumentation instrumentation;
  private final Metamodel metamodel;
  private final ProbeRecorder recorder;
  private final Map<Long, ProbedClass> classes = new ConcurrentHashMap<>();
  private final Set<String> names = new HashSet<>();
  private final Predicate<String> wantedByAgent;
  private JavaTracker tracker;

  /** The one whose values are heard; null while there is none, and while one is being heard. */
  private Thread heard;

  /** {@code metamodel} is the source's. */
  public CoverageMeter(Instrumentation instrumentation, Metamodel metamodel) {
    this.instrumentation = instrumentation;
    this.metamodel = metamodel;
    recorder = new ProbeRecorder(instrumentation.classes);
    wantedByAgent = instrumentation.agent.predicate();
    for (Instrumentation.Measured each : instrumentation.classes) {
      classes.put(each.probed().id(), each.probed());
      names.add(each.probed().name());
    }
  }

  ProbeRecorder recorder() {
    return recorder;
  }

  public static byte[] hooks() throws IOException {
    try (InputStream in = Hooks.class.getResourceAsStream("Hooks.class")) {
      return in.readAllBytes();
    }
  }

  public void connect(Class<?> hooks) throws ReflectiveOperationException {
    IntFunction<boolean[]> probes = recorder::probes;
    IntConsumer initializing = recorder::initializing;
    IntPredicate wanted = site -> heard == Thread.currentThread() && !recorder.isInitializing();
    ObjIntConsumer<Object> values = this::hear;
    hooks
        .getMethod(
            "connect",
            IntFunction.class,
            IntConsumer.class,
            IntPredicate.class,
            ObjIntConsumer.class)
        .invoke(null, probes, initializing, wanted, values);
  }

  /** Whether it wants to see the file of the class with this binary name. */
  public boolean measures(String name) {
    return names.contains(name.replace('.', '/')) || wantedByAgent.test(name);
  }

  /** What to define in place of a class file. One that has changed since is not measured. */
  public byte[] instrumented(String name, byte[] original) {
    try {
      ProbedClass probed =
          classes.computeIfAbsent(
              CRC64.classId(original),
              id -> wantedByAgent.test(name) ? recorder.add(original) : null);
      return probed == null ? original : probed.bytes();
    } catch (RuntimeException cannotBeProbed) {
      // The agent would leave it as it is, too.
      return original;
    }
  }

  private void hear(Object value, int site) {
    heard = null;
    try {
      heard = tracker.heard(value, site) ? Thread.currentThread() : null;
    } catch (RuntimeException | StackOverflowError e) {
      // The user's code is not to see this. The run goes on, and gives no more values.
      heard = null;
    }
  }

  /** Makes a run on this thread, and adds its coverage and, if asked, its feedback. */
  public Result measure(Resource source, boolean feedback, Supplier<Result> run) {
    boolean tracked = feedback && instrumentation.sites.length > 0;
    if (tracked) {
      tracker = tracker == null ? new JavaTracker(instrumentation.sites, metamodel) : tracker;
      tracker.begin(new Model(source.getContents()));
    }
    if (!instrumentation.agent.isEmpty()) {
      // Generated classes have run to read the source.
      recorder.collect();
    }
    recorder.begin();
    heard = tracked ? Thread.currentThread() : null;
    Result result;
    try {
      result = run.get();
    } finally {
      heard = null;
    }
    return new Result(
        result.crash(),
        reached(result.crash().map(Finding::stack).orElse(List.of())),
        result.trace(),
        result.warnings(),
        tracked ? tracker.report(result.crash().isPresent()) : Feedback.Report.NONE);
  }

  /** The points of the present run, which stopped at {@code stack} unless that is empty. */
  public BitSet reached(List<CodeLocation> stack) {
    BitSet points = recorder.reached();
    for (CodeLocation frame : stack) {
      String place = Instrumentation.place(frame.rule(), frame.line());
      IntStream.of(instrumentation.thrown.getOrDefault(place, new int[0])).forEach(points::set);
    }
    return points;
  }

  /** For the project's agent, if there is one. Any thread may ask, even during a run. */
  public List<ExecutedProbes> takeExecuted() {
    return instrumentation.agent.isEmpty()
        ? List.of()
        : Lists.filter(recorder.takeNew(), each -> wantedByAgent.test(each.name()));
  }
}
