package org.tracts.oracle.acceptance;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureFailure;
import org.tracts.execution.process.CommandLine;
import org.tracts.execution.process.OutputHead;
import org.tracts.execution.process.TemporaryFolder;
import org.tracts.input.Words;
import org.tracts.io.TextFiles;
import org.tracts.model.Model;
import org.tracts.oracle.Assessment;
import org.tracts.oracle.KnownFailure;
import org.tracts.oracle.Observation;
import org.tracts.oracle.Oracle;
import org.tracts.oracle.TransformationRunner;
import org.tracts.tract.Acceptor;
import org.tracts.tract.Tract;

/** Expects each command under {@code accepted-by} to end with status 0 on the generated files. */
public final class AcceptanceOracle implements Oracle {
  private static final int KEPT_BYTES = 64 << 10;
  private static final long DRAIN_MILLIS = 1_000;

  /** A shell could not start a program, or a signal from outside ended it. */
  private static final Set<Integer> NO_ANSWER = Set.of(126, 127, 130, 137, 143, 9009);

  /** Those of the tract that it is prepared for, with the full paths of their programs. */
  private final Map<Acceptor, List<String>> commands = new LinkedHashMap<>();

  @Override
  public Oracle preparedFor(Tract tract) {
    AcceptanceOracle prepared = new AcceptanceOracle();
    tract
        .acceptors()
        .forEach(acceptor -> prepared.commands.put(acceptor, line(acceptor).resolve()));
    return prepared;
  }

  private static CommandLine line(Acceptor acceptor) {
    return new CommandLine(acceptor.position(), acceptor.command());
  }

  @Override
  public boolean appliesTo(Tract tract) {
    return Oracle.super.appliesTo(tract) && !tract.acceptors().isEmpty();
  }

  @Override
  public boolean looksFor(Tract tract, KnownFailure failure) {
    return failure.is(Finding.Kind.REFUSED)
        && tract.acceptors().stream()
            .anyMatch(one -> failure.place().startsWith(one.name() + ": "));
  }

  @Override
  public List<Assessment> assess(
      Tract tract, List<Observation> batch, TransformationRunner runner) {
    return Lists.map(
        batch,
        seen ->
            tract.acceptors().stream()
                .map(acceptor -> assess(acceptor, seen))
                .reduce(Assessment.PASS, Assessment::plus));
  }

  /** Each command gets a copy of its own, since it may write there. */
  private Assessment assess(Acceptor acceptor, Observation seen) {
    if (seen.target().isEmpty()) {
      return Assessment.PASS;
    }
    try (TemporaryFolder scratch = new TemporaryFolder()) {
      Path folder = scratch.folder();
      List<String> own = write(seen.target().get(), folder, acceptor);
      if (own.isEmpty()) {
        return Assessment.PASS;
      }
      List<String> arguments =
          commands.get(acceptor).stream()
              .flatMap(
                  one ->
                      one.equals(Acceptor.FILES)
                          ? own.stream()
                          : Stream.of(one.replace(Acceptor.FOLDER, folder.toString())))
              .toList();
      ProcessBuilder builder =
          new ProcessBuilder(arguments)
              .directory(line(acceptor).folder().toFile())
              .redirectErrorStream(true);
      return await(acceptor, builder.start(), folder, seen.source());
    } catch (IOException | InvalidPathException | TextFiles.RefusedException e) {
      return undecided(acceptor, "could not be run: " + e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the run was interrupted");
    }
  }

  /** Writes all the files, and returns those that the command is for. */
  private static List<String> write(Model target, Path folder, Acceptor acceptor)
      throws IOException {
    List<String> own = new ArrayList<>();
    for (Map.Entry<String, byte[]> entry : TextFiles.bytes(target.roots()).entrySet()) {
      Path file = folder.resolve(TextFiles.checked(entry.getKey()));
      Files.createDirectories(file.getParent());
      // Where the disk does not tell case apart, one file must not replace another unseen.
      Files.write(file, entry.getValue(), StandardOpenOption.CREATE_NEW);
      if (acceptor.takes(folder.relativize(file))) {
        own.add(file.toString());
      }
    }
    return own;
  }

  private static Assessment await(Acceptor acceptor, Process process, Path folder, Model source)
      throws IOException, InterruptedException {
    OutputHead output = new OutputHead(process.getInputStream(), KEPT_BYTES);
    try {
      process.getOutputStream().close();
      if (!process.waitFor(acceptor.timeout().toMillis(), TimeUnit.MILLISECONDS)) {
        String late = " gave no answer in time; if it is only slow, raise its 'timeout'";
        return exercised(
            acceptor,
            List.of(
                refusal(acceptor, "time-out", acceptor.name() + late)
                    .with(Finding.Trait.TOOK_ALL_ITS_TIME)));
      }
      output.awaitEnd(DRAIN_MILLIS);
    } finally {
      List<ProcessHandle> started = process.descendants().toList();
      process.destroyForcibly();
      started.forEach(ProcessHandle::destroyForcibly);
    }
    int status = process.exitValue();
    // The folder has another name each time, and results should not.
    String said =
        new String(output.bytes(), StandardCharsets.UTF_8)
            .replace(folder + File.separator, "")
            .replace(folder.toString(), ".")
            .replace("\r\n", "\n")
            .strip();
    String ended = "ended with status " + status + (said.isEmpty() ? "" : ":\n" + said);
    if (NO_ANSWER.contains(status)) {
      return undecided(acceptor, ended);
    }
    return status == 0
        ? exercised(acceptor, List.of())
        : exercised(
            acceptor,
            List.of(
                refusal(
                    acceptor,
                    Complaints.kind(said, source).orElse("exit " + status),
                    acceptor.name() + " " + ended)));
  }

  private static Finding refusal(Acceptor acceptor, String kind, String message) {
    return new Finding(Finding.Kind.REFUSED, acceptor.name() + ": " + kind, message);
  }

  private static Assessment exercised(Acceptor acceptor, List<Finding> findings) {
    return Assessment.of(findings, Set.of(acceptor.key()));
  }

  private static Assessment undecided(Acceptor acceptor, String how) {
    return Assessment.undecided(
        new InfrastructureFailure(Words.cut(acceptor.name() + " " + how, 500)));
  }
}
