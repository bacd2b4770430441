package org.tracts.engine.command;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureException;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.engine.Program;
import org.tracts.engine.TextOutput;
import org.tracts.engine.XmiExchange;
import org.tracts.execution.process.TemporaryFolder;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.io.TextFiles;

/**
 * A program that reads XMI files, and writes XMI or text. No shell is involved.
 *
 * @param command the program's full path, then its arguments with their placeholders
 * @param batch whether it takes folders of models
 */
record CommandProgram(
    List<String> command,
    File directory,
    boolean batch,
    List<Integer> rejects,
    Output output,
    Duration timeout)
    implements Program, LoadedTransformation.Batching {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(source|target)(s?)}");

  private static final String REJECTED = ".rejected";

  /** What a command gives for one model. */
  enum Output {
    NONE,
    /** An XMI file. */
    MODEL,
    /** Text files, in a folder that it finds empty. */
    FILES,
    /** One text, on its standard output. */
    PRINTED
  }

  @Override
  public LoadedTransformation load(Metamodels metamodels) {
    return this;
  }

  @Override
  public Result transform(Resource source, Resource target, boolean trace, Consumer<String> log) {
    BatchResult outcome = transformAll(List.of(new XmiExchange(source, target)), log);
    return outcome.failure().isPresent() ? Result.of(outcome.failure()) : outcome.results().get(0);
  }

  /** Starts the program once. Only one that takes folders can be given several models. */
  @Override
  public BatchResult transformAll(List<XmiExchange> models, Consumer<String> log) {
    try (TemporaryFolder scratch = new TemporaryFolder()) {
      Path folder = scratch.folder();
      for (int i = 0; i < models.size(); i++) {
        Files.createDirectories(file(folder, "source", i).getParent());
        Path target = file(folder, "target", i);
        Files.createDirectories(output == Output.FILES ? target : target.getParent());
        Files.write(file(folder, "source", i), models.get(i).send(file(folder, "source", i)));
      }
      CommandProcess process =
          new CommandProcess(arguments(folder), directory, output == Output.PRINTED);
      Optional<Finding> failure = process.await(timeout, () -> written(folder), rejects);
      // The folder has another name each time, and results should not.
      String printed =
          process.printed().replace(folder + folder.getFileSystem().getSeparator(), "").strip();
      if (!printed.isEmpty()) {
        log.accept(printed);
      }
      if (failure.isPresent()) {
        return new BatchResult(failure.map(finding -> quoting(finding, printed)), List.of());
      }
      List<Result> results = new ArrayList<>();
      for (int i = 0; i < models.size(); i++) {
        XmiExchange model = models.get(i);
        results.add(
            Result.of(
                output == Output.PRINTED
                    ? TextOutput.collect(
                        () -> TextFiles.add(model.target(), TextFiles.DEFAULT_PATH, process.text()))
                    : collect(model, folder, i, models.size() == 1 ? printed : "")));
      }
      return new BatchResult(Optional.empty(), results);
    } catch (IOException e) {
      throw new InfrastructureException("the command could not be run: " + e.getMessage());
    }
  }

  private Path file(Path folder, String side, int index) {
    return folder.resolve(
        (batch ? String.format(Locale.ROOT, "%ss/%04d", side, index) : side) + ending(side));
  }

  private String ending(String side) {
    return output == Output.FILES && side.equals("target") ? "" : ".xmi";
  }

  private List<String> arguments(Path folder) {
    Function<MatchResult, String> path =
        found ->
            folder
                .resolve(found.group(1) + (found.group(2).isEmpty() ? ending(found.group(1)) : "s"))
                .toString();
    return command.stream()
        .map(
            argument ->
                PLACEHOLDER.matcher(argument).replaceAll(path.andThen(Matcher::quoteReplacement)))
        .toList();
  }

  /** The targets of a batch so far. */
  private static int written(Path folder) {
    File targets = folder.resolve("targets").toFile();
    String[] names =
        targets.list((in, name) -> name.matches("\\d{4}\\.xmi(\\.rejected)?|\\d{4}\\.rejected"));
    File[] filled = targets.listFiles(one -> ArrayUtils.isNotEmpty(one.list()));
    return ArrayUtils.getLength(names) + ArrayUtils.getLength(filled);
  }

  private Optional<Finding> collect(XmiExchange model, Path folder, int index, String printed)
      throws IOException {
    Path target = file(folder, "target", index);
    Path rejection = target.resolveSibling(target.getFileName() + REJECTED);
    if (batch && Files.isRegularFile(rejection)) {
      return Optional.of(
          Finding.rejected(
              new String(TextFile.bytes(rejection, Limit.TEXT_BYTES), StandardCharsets.UTF_8)));
    }
    if (output == Output.NONE) {
      return Optional.empty();
    }
    if (output == Output.FILES) {
      return TextOutput.collect(() -> TextFiles.read(target, model.target()));
    }
    if (!Files.isRegularFile(target)) {
      return Optional.of(
          quoting(Finding.crash("no target", "the command wrote no target"), printed));
    }
    try (InputStream in = Files.newInputStream(target)) {
      return model.receive(
          file(folder, "source", index), target, in.readNBytes(Limit.XML_BYTES.max() + 1));
    }
  }

  private static Finding quoting(Finding finding, String printed) {
    String lastLine = printed.substring(printed.lastIndexOf('\n') + 1).strip();
    String message = finding.message() + "; it last printed: " + lastLine;
    return printed.isEmpty()
        ? finding
        : new Finding(finding.kind(), finding.place(), message).asRejection(finding.rejection());
  }
}
