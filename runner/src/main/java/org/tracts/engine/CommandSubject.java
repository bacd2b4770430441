package org.tracts.engine;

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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;

/** A program that reads and writes XMI files. It keeps its own time, and no shell is involved. */
public final class CommandSubject implements LoadedTransformation {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(source|target)(s?)}");

  private static final String REJECTED = ".rejected";

  private final Program.Command command;
  private final boolean hasTarget;
  private final Duration timeout;

  /**
   * How one start of the program went.
   *
   * @param failure of the program as a whole, in which case nothing is known of each model
   */
  public record Outcome(Optional<Finding> failure, List<Effect> effects) {}

  CommandSubject(Program.Command command, boolean hasTarget, Duration timeout) {
    this.command = command;
    this.hasTarget = hasTarget;
    this.timeout = timeout;
  }

  @Override
  public Effect transform(Resource source, Resource target, boolean trace, Consumer<String> log) {
    Outcome outcome = transformAll(List.of(new XmiExchange(source, target)), log);
    return outcome.failure().isPresent() ? Effect.of(outcome.failure()) : outcome.effects().get(0);
  }

  /** Starts the program once. Only one that takes folders can be given several models. */
  public Outcome transformAll(List<XmiExchange> models, Consumer<String> log) {
    try (TemporaryFolder scratch = new TemporaryFolder()) {
      Path folder = scratch.folder();
      for (int i = 0; i < models.size(); i++) {
        Files.createDirectories(file(folder, "source", i).getParent());
        Files.createDirectories(file(folder, "target", i).getParent());
        Files.write(file(folder, "source", i), models.get(i).send(file(folder, "source", i)));
      }
      CommandProcess launch = new CommandProcess(arguments(folder), command.folder());
      Optional<Finding> failure = launch.await(timeout, () -> written(folder), command.rejects());
      // The folder has another name each time, and results should not.
      String printed =
          launch.printed().replace(folder + folder.getFileSystem().getSeparator(), "").strip();
      if (!printed.isEmpty()) {
        log.accept(printed);
      }
      if (failure.isPresent()) {
        return new Outcome(failure.map(finding -> quoting(finding, printed)), List.of());
      }
      List<Effect> effects = new ArrayList<>();
      for (int i = 0; i < models.size(); i++) {
        effects.add(
            Effect.of(collect(models.get(i), folder, i, models.size() == 1 ? printed : "")));
      }
      return new Outcome(Optional.empty(), effects);
    } catch (IOException e) {
      throw new InfrastructureException("the command could not be run: " + e.getMessage());
    }
  }

  private Path file(Path folder, String side, int index) {
    return folder.resolve(
        command.batch() ? String.format(Locale.ROOT, "%ss/%04d.xmi", side, index) : side + ".xmi");
  }

  private List<String> arguments(Path folder) {
    return command.arguments().stream()
        .map(
            argument ->
                PLACEHOLDER
                    .matcher(argument)
                    .replaceAll(
                        found ->
                            Matcher.quoteReplacement(
                                folder
                                    .resolve(
                                        found.group(1) + (found.group(2).isEmpty() ? ".xmi" : "s"))
                                    .toString())))
        .toList();
  }

  /** The targets of a batch so far. */
  private static int written(Path folder) {
    String[] names =
        folder
            .resolve("targets")
            .toFile()
            .list((in, name) -> name.matches("\\d{4}\\.xmi(\\.rejected)?"));
    return names == null ? 0 : names.length;
  }

  private Optional<Finding> collect(XmiExchange model, Path folder, int index, String printed)
      throws IOException {
    Path target = file(folder, "target", index);
    Path rejection = target.resolveSibling(target.getFileName() + REJECTED);
    if (command.batch() && Files.isRegularFile(rejection)) {
      return Optional.of(
          Finding.rejected(
              new String(TextFile.bytes(rejection, Limit.TEXT_BYTES), StandardCharsets.UTF_8)));
    }
    if (!hasTarget) {
      return Optional.empty();
    }
    if (!Files.isRegularFile(target)) {
      return Optional.of(
          quoting(
              new Finding(Finding.Kind.CRASH, "no target", "the command wrote no target"),
              printed));
    }
    try (InputStream in = Files.newInputStream(target)) {
      return model.receive(
          file(folder, "source", index), target, in.readNBytes(Limit.XML_BYTES.max() + 1));
    }
  }

  private static Finding quoting(Finding finding, String printed) {
    return printed.isEmpty()
        ? finding
        : new Finding(
                finding.kind(),
                finding.place(),
                finding.message()
                    + "; it last printed: "
                    + printed.substring(printed.lastIndexOf('\n') + 1).strip())
            .asRejection(finding.rejection());
  }
}
