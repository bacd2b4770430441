package org.tracts.pipeline;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.tracts.exhaustive.Enumerator;
import org.tracts.exhaustive.ExhaustiveSuiteBuilder;
import org.tracts.input.Limit;
import org.tracts.input.Shard;
import org.tracts.plan.Sampler;
import org.tracts.progress.Progress;
import org.tracts.results.OutputKind;
import org.tracts.sampling.SamplingOptions;
import org.tracts.shard.JobFingerprint;
import org.tracts.shard.ShardFolder;
import org.tracts.shard.Shards;
import org.tracts.store.JsonFile;
import org.tracts.store.OutputFolder;
import org.tracts.suite.Enumeration;
import org.tracts.tract.Fingerprint;
import org.tracts.tract.Tract;

/** Lists the classes of a tract's scope into its folder: all of them, or a shard's. */
public record EnumerationJob(Pipeline pipeline, Tract tract) {
  /** A class, with the path of its model. */
  public record Entry(long unit, String path, List<String> breaks, BigInteger labellings) {}

  /** What one shard listed. A job without shards has one part. */
  public record Part(
      String tract,
      String inputsHash,
      int limit,
      Enumerator.Outcome outcome,
      List<Entry> entries) {}

  /** Numbers the demonstrations and the counterexamples apart. */
  private static final class Paths {
    private final Map<String, Integer> used = new HashMap<>();

    String next(List<String> breaks) {
      String folder = breaks.isEmpty() ? "models/valid/" : "models/invalid/";
      int number = used.merge(folder, 1, Integer::sum);
      return folder + Sampler.padded(number, Limit.DRAWS.max()) + ".xmi";
    }
  }

  public Enumeration whole() {
    try (OutputFolder output = pipeline.open(OutputKind.ENUMERATION, tract, List.of())) {
      Part part = list(Shard.WHOLE, output);
      if (part.entries().isEmpty() && part.outcome().end() == Enumeration.End.COMPLETE) {
        throw ExhaustiveSuiteBuilder.noModel(tract, pipeline.sampling());
      }
      return publish(part, part.outcome().end(), part.entries(), output);
    }
  }

  public Part shard(Shard shard) {
    SamplingOptions sampling = pipeline.sampling();
    JobFingerprint job =
        new JobFingerprint("enumerate", tract, pipeline.together())
            .with("--limit", sampling.enumerating().limit())
            .with("--orders", sampling.enumerating().orders())
            .with("--solver-budget", sampling.solverBudget())
            .with("the constraints", Fingerprint.ofChecks(tract));
    try (OutputFolder output = pipeline.open(shard, tract)) {
      Part part = list(shard, output);
      ShardFolder.commit(output, job, shard, part);
      return part;
    }
  }

  private Part list(Shard shard, OutputFolder output) {
    Progress progress = pipeline.progress();
    Enumerator.warning(tract).ifPresent(progress::warn);
    List<Entry> entries = new ArrayList<>();
    Paths paths = new Paths();
    Sampler.Sink sink = Sampler.into(output, progress::step);
    Consumer<Enumerator.Member> keep =
        member -> {
          String path = paths.next(member.breaks());
          sink.accept(path, member.xmi());
          entries.add(new Entry(member.unit(), path, member.breaks(), member.labellings()));
        };
    SamplingOptions sampling = pipeline.sampling();
    Enumerator.Outcome outcome =
        progress.phase(
            "Enumerating",
            Progress.UNKNOWN,
            () -> new Enumerator(tract, sampling, shard, breaks -> true, keep).run(List.of()));
    int limit = sampling.enumerating().limit();
    return new Part(tract.name(), tract.inputsHash(), limit, outcome, entries);
  }

  /** Puts the shards' classes in the order of one search, up to its limit. */
  public static Enumeration merge(Shards shards, Path folder) {
    record Owned(int part, Entry entry) {}
    List<Part> parts = shards.parts(Part.class);
    List<Owned> all =
        IntStream.range(0, parts.size())
            .boxed()
            .flatMap(
                part -> parts.get(part).entries().stream().map(entry -> new Owned(part, entry)))
            .sorted(Comparator.comparingLong(owned -> owned.entry().unit()))
            .toList();
    int limit = parts.get(0).limit();
    Enumeration.End end =
        all.size() > limit
            ? Enumeration.End.LIMIT
            : Collections.max(parts.stream().map(part -> part.outcome().end()).toList());
    try (OutputFolder output = shards.open(OutputKind.ENUMERATION, folder, List.of())) {
      Paths paths = new Paths();
      List<Entry> entries = new ArrayList<>();
      for (Owned owned : all.subList(0, Math.min(limit, all.size()))) {
        Entry entry = owned.entry();
        String path = paths.next(entry.breaks());
        output.write(Path.of(path), shards.bytes(owned.part(), entry.path()));
        entries.add(new Entry(entry.unit(), path, entry.breaks(), entry.labellings()));
      }
      return publish(parts.get(0), end, entries, output);
    }
  }

  private static Enumeration publish(
      Part first, Enumeration.End end, List<Entry> entries, OutputFolder output) {
    Enumeration enumeration =
        new Enumeration(
            Enumeration.FORMAT,
            first.tract(),
            end == Enumeration.End.COMPLETE,
            end,
            first.inputsHash(),
            first.outcome().notes(),
            entries.stream().map(Entry::labellings).reduce(BigInteger.ZERO, BigInteger::add),
            entries.stream().filter(entry -> entry.breaks().isEmpty()).map(Entry::path).toList(),
            entries.stream()
                .filter(entry -> !entry.breaks().isEmpty())
                .map(entry -> new Enumeration.Counterexample(entry.path(), entry.breaks()))
                .toList());
    JsonFile.write(output.staging().resolve(Enumeration.FILE), enumeration);
    OutputKind.ENUMERATION.commit(output);
    return enumeration;
  }
}
