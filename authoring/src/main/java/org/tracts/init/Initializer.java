package org.tracts.init;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tracts.atl.ast.Unit;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.Spelling;
import org.tracts.input.TextFile;
import org.tracts.progress.Progress;
import org.tracts.tract.AssumptionsFile;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/**
 * Writes a first tract, which has been read and drawn from before it is written.
 *
 * @param out the tract's file, or its folder
 * @param program a file of ATL, EGL, EGX, ETL or Java
 * @param source with {@code target}, the metamodels that the user named; an ATL module needs none
 * @param metamodels the files that the user named for the metamodels of an ATL module
 * @param examples the files and folders that the user named; without a list they are looked for
 */
public record Initializer(
    Path out,
    Optional<Path> program,
    List<Path> source,
    List<Path> target,
    Map<String, Path> metamodels,
    List<Path> libraries,
    Optional<List<Path>> examples,
    Charset encoding) {
  private static final String TRACT = "tract.yaml";
  private static final Pattern GENERATE =
      Pattern.compile("\\bpublic\\s[^;=(){}]{1,200}\\sgenerate\\s*\\(");

  /** The files that were written, the tract first, its text, and what to know of the examples. */
  public record Written(List<Path> files, String text, List<String> notes) {}

  /** The same with its parts, from which a chain is put together. */
  record Draft(Written written, TractText text) {}

  public Written write(Progress progress) {
    return write(List.of(), "", progress).written();
  }

  /**
   * {@code launches} are the runs of the module that its project has set up. {@code stem} starts
   * the name of the contract.
   */
  Draft write(List<Launch> launches, String stem, Progress progress) {
    Path file = absolute(out.toString().matches("(?is).*\\.ya?ml") ? out : out.resolve(TRACT));
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new BadInputException(
          Position.of(file),
          "this file exists, and init overwrites none; choose another with --out NAME.tract.yaml");
    }
    try {
      return write(file, Files.createDirectories(file.getParent()), launches, stem, progress);
    } catch (IOException e) {
      throw new BadInputException(Position.of(file), "cannot be written: " + e);
    }
  }

  private Draft write(Path file, Path folder, List<Launch> launches, String stem, Progress progress)
      throws IOException {
    String kind =
        program
            .map(path -> path.toString().replaceFirst("(?s).*\\.", "").toLowerCase(Locale.ROOT))
            .orElse("");
    TractText text = kind.equals("atl") ? forAtl(folder, launches) : forOther(folder, kind);
    text.encoding(encoding);
    Function<String, Tract> reader = yaml -> TractReader.read(new TextFile(file, yaml));
    ModuleQueries queries =
        ModuleQueries.of(reader.apply(text.render(Optional.empty(), List.of(), false)));
    if (launches.stream().anyMatch(Launch::interModelReferences)
        || queries.program().isPresent() && queries.linksModels()) {
      text.interModelReferences();
    }
    ReadClasses read = ReadClasses.of(queries);
    ExampleFinder.Found found = examples(queries, launches);
    text.examples(found.paths());
    text.scope(new ScopeHints(queries, read, found.models()));
    // The proposals so far are for declared classes, and so hold for each input.
    text.separateInputs();
    if (queries.hasTwinOutputs()) {
      text.separateOutputs();
    }
    Tract scoped = reader.apply(text.render(Optional.empty(), List.of(), true));
    List<byte[]> pilot = TermHints.pilot(scoped, progress);
    List<TermHints.Hint> terms =
        new TermHints(
                queries, read, some -> reader.apply(text.render(Optional.empty(), some, false)))
            .choose(pilot);
    Optional<Path> contract =
        IntStream.iterate(1, n -> n + 1)
            .mapToObj(n -> folder.resolve(stem + "contract" + (n == 1 ? "" : n) + ".ocl"))
            .filter(path -> !Files.exists(path, LinkOption.NOFOLLOW_LINKS))
            .findFirst()
            .filter(path -> queries.tract().target().isPresent());
    if (contract.isPresent()) {
      Files.write(
          contract.get(),
          drafts(queries, text, reader, pilot).getBytes(encoding),
          StandardOpenOption.CREATE_NEW);
    }
    List<String> code =
        queries.program().stream().flatMap(atl -> atl.units().stream()).map(Unit::text).toList();
    Optional<String> likely = InvariantDrafts.text(scoped, code);
    Optional<Path> assumed = likely.map(any -> AssumptionsFile.place(file, List.of()));
    if (assumed.isPresent()) {
      Files.write(assumed.get(), likely.get().getBytes(encoding), StandardOpenOption.CREATE_NEW);
      text.assumptions(assumed.get());
    }
    String yaml = text.render(contract, terms, true);
    Files.writeString(file, yaml, StandardOpenOption.CREATE_NEW);
    Optional<Path> schema = SchemaCopy.writeTo(folder);
    List<Path> files =
        Stream.of(Optional.of(file), contract, assumed, schema).flatMap(Optional::stream).toList();
    return new Draft(new Written(files, yaml, found.notes(scoped)), text);
  }

  /** Without a program there is nothing to be beside, so only the tract's folder is searched. */
  private ExampleFinder.Found examples(ModuleQueries queries, List<Launch> launches) {
    Tract tract = queries.tract();
    if (examples.isPresent()) {
      return ExampleFinder.named(tract, Lists.map(examples.get(), Initializer::absolute));
    }
    Path beside = program.map(Initializer::absolute).orElse(tract.file());
    List<List<Path>> levels = new ArrayList<>(NearbyFiles.files(beside));
    levels.set(
        0,
        Lists.union(
            launches.stream().flatMap(launch -> launch.inputs().stream()).toList(), levels.get(0)));
    return ExampleFinder.among(
        tract,
        program.isPresent() ? levels : levels.subList(0, 1),
        beside.getParent(),
        queries.inputMetamodels());
  }

  private String drafts(
      ModuleQueries queries, TractText text, Function<String, Tract> reader, List<byte[]> pilot)
      throws IOException {
    // A module whose metamodel has derived features reads the tract's file for them.
    Path plain = Files.createTempFile(queries.tract().file().getParent(), "draft", ".yaml");
    DraftTrial results;
    try {
      Files.writeString(plain, text.render(Optional.empty(), List.of(), false));
      results = new DraftTrial(TractReader.read(plain), pilot);
    } finally {
      Files.delete(plain);
    }
    Path scratch = Files.createTempFile("tracts", ".ocl");
    Function<String, Set<String>> trial =
        ocl -> {
          try {
            Files.write(scratch, ocl.getBytes(encoding));
            return results.broken(
                reader.apply(text.render(Optional.of(scratch), List.of(), false)));
          } catch (BadInputException e) {
            throw new BadInputException(
                e.getMessage(), Lists.filter(e.places(), place -> place.file().equals(scratch)));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    try {
      return new ContractDrafts(queries, trial).text();
    } finally {
      Files.delete(scratch);
    }
  }

  private TractText forOther(Path folder, String kind) {
    boolean template = kind.equals("egl") || kind.equals("egx");
    if (program.isPresent() && !template && !kind.equals("java") && !kind.equals("etl")) {
      throw new BadInputException(
          Position.of(program.get()),
          "init takes an .atl, .egl, .egx, .etl or .java file; name metamodels with --source and --target");
    }
    if (source.isEmpty()) {
      throw new BadInputException(
          "name an .atl file, or the metamodels with --source and --target");
    }
    if (template && !target.isEmpty()) {
      throw new BadInputException("EGL makes text, which has no metamodel; drop --target");
    }
    TractText text = new TractText(folder, existing(source), existing(target));
    text.transformation(template ? "egl" : kind, existing(program.stream().toList()));
    if (template || kind.equals("java") && target.isEmpty() && isGenerator(program.get())) {
      text.targetOfText();
    }
    return text;
  }

  /** By its text, since it may not compile before the tract has a class path. */
  private boolean isGenerator(Path java) {
    return GENERATE.matcher(new String(TextFile.bytes(java, Limit.XML_BYTES), encoding)).find();
  }

  private TractText forAtl(Path folder, List<Launch> launches) {
    Path file = absolute(program.orElseThrow());
    List<Path> superimposed = launches.isEmpty() ? List.of() : launches.get(0).superimposed();
    DependencyFinder finder =
        new DependencyFinder(file, existing(libraries), superimposed, encoding, folder);
    Unit module = finder.module();
    Map<String, Path> files = new LinkedHashMap<>();
    metamodels.forEach(
        (name, path) -> {
          if (!module.metamodelNames().contains(name)) {
            throw new BadInputException(
                Position.of(file),
                "the module has no metamodel '"
                    + name
                    + "'"
                    + Spelling.hint(name, module.metamodelNames()));
          }
          files.put(name, existing(List.of(path)).get(0));
        });
    BiFunction<List<Path>, List<Unit.ModelDeclaration>, List<Path>> side =
        (given, models) ->
            given.isEmpty()
                ? models.stream()
                    .map(
                        model -> files.computeIfAbsent(model.metamodel().text(), finder::metamodel))
                    .distinct()
                    .toList()
                : existing(given);
    TractText text =
        new TractText(
            folder, side.apply(source, module.inputs()), side.apply(target, module.outputs()));
    if (module.kind() == Unit.Kind.QUERY) {
      text.targetOfText();
    }
    text.transformation("atl", List.of(file));
    text.transformation("libraries", finder.libraries());
    text.transformation("superimpose", superimposed);
    finder.guesses().forEach(text::guessed);
    if (module.inputs().size() > 1) {
      text.inputs(module.inputs().stream().map(input -> input.name().text()).toList());
    }
    if (module.models().size() > 2 && !files.isEmpty()) {
      text.metamodels(files);
    }
    return text;
  }

  /** So that a missing file is not blamed on a line of the tract, which the user has not seen. */
  private static List<Path> existing(List<Path> files) {
    files.forEach(file -> TextFile.bytes(file, Limit.XML_BYTES));
    return files.stream().map(Initializer::absolute).toList();
  }

  private static Path absolute(Path path) {
    return path.toAbsolutePath().normalize();
  }
}
