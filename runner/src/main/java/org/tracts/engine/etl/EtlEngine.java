package org.tracts.engine.etl;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.tracts.atl.trace.Probe;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.EngineSettings;
import org.tracts.engine.SourceFile;
import org.tracts.engine.TextOutput;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.Setting;
import org.tracts.input.TextFile;
import org.tracts.tract.Engine;
import org.tracts.tract.Tract;

/** Reads the settings and the files of an ETL module. */
public final class EtlEngine implements Engine.FileBased {
  private static final String SOURCE = "Source";
  private static final String TARGET = "Target";
  private static final Pattern IMPORT =
      Pattern.compile("(?m)(?:^|;)\\s*import\\s*([\"'])([^\"'\\p{Cntrl}]+)\\1");

  @Override
  public List<String> keys() {
    return List.of("etl", "models");
  }

  @Override
  public DeclaredTransformation read(Setting.Mapping keys, Duration timeout, Charset encoding) {
    Setting module = keys.get("etl").orElseThrow();
    if (module.list().size() != 1) {
      throw module.error("name one module; it can import others");
    }
    Setting.Mapping models = keys.child("models").only("source", "target");
    String source = models.get("source").map(Setting::string).orElse(SOURCE);
    String target = models.get("target").map(Setting::string).orElse(TARGET);
    if (source.equals(target)) {
      throw models.error("the source and the target need different names");
    }
    return new Etl(
        module.position(), timeout, module.list().get(0).existing(), encoding, source, target);
  }

  @Override
  public DeclaredTransformation ofFile(Path file, Charset encoding, Tract tract) {
    Optional<Etl> own = EngineSettings.own(tract, Etl.class);
    String source = own.map(Etl::sourceName).orElse(SOURCE);
    String target = own.map(Etl::targetName).orElse(TARGET);
    return new Etl(Position.of(file), tract.timeout(), file, encoding, source, target);
  }

  /** A module, with the names by which it knows the two models. */
  private record Etl(
      Position position,
      Duration timeout,
      Path module,
      Charset encoding,
      String sourceName,
      String targetName)
      implements DeclaredTransformation {
    @Override
    public List<String> settings() {
      return List.of(encoding.name(), sourceName, targetName);
    }

    @Override
    public List<Path> files() {
      return texts().stream().map(TextFile::path).toList();
    }

    /** The module and all that it imports. Epsilon would not notice a wrong encoding, so we do. */
    private List<TextFile> texts() {
      String remedy = "name its encoding in the tract, as in 'encoding: ISO-8859-1'";
      List<TextFile> texts = new ArrayList<>();
      texts.add(TextFile.read(module.toAbsolutePath().normalize(), encoding, remedy));
      for (int i = 0; i < texts.size(); i++) {
        for (MatchResult found : IMPORT.matcher(texts.get(i).text()).results().toList()) {
          Path file = texts.get(i).path().resolveSibling(found.group(2)).normalize();
          if (Files.isRegularFile(file)
              && texts.stream().map(TextFile::path).noneMatch(file::equals)) {
            texts.add(
                TextFile.read(
                    file, StandardCharsets.UTF_8, "save the files that a module imports as UTF-8"));
          }
        }
      }
      return texts;
    }

    @Override
    public CompiledTransformation compile(Tract tract) {
      if (TextOutput.isWanted(tract)) {
        throw new BadInputException(
            position,
            "ETL makes models, and this tract's target is text; for Epsilon's templates, use 'egl'");
      }
      List<TextFile> texts = texts();
      TextFile text = texts.get(0);
      EtlProgram program =
          new EtlProgram(text.path().toFile(), text.text(), sourceName, targetName);
      program.check();
      Map<Path, SourceFile> sources = new LinkedHashMap<>();
      texts.forEach(
          each ->
              sources.put(each.path(), new SourceFile(Position.shown(each.path()), each.text())));
      List<Probe> probes =
          new EtlPoints(EtlTree.elements(program.parse()))
              .probes(
                  file ->
                      sources.computeIfAbsent(
                          file == null ? text.path() : file.toPath().normalize(),
                          path -> SourceFile.read(path, StandardCharsets.UTF_8, Limit.TEXT_BYTES)));
      return new CompiledTransformation(
          program, List.copyOf(sources.values()), List.of(), Optional.of(probes), Optional.empty());
    }

    @Override
    public int defaultSearch() {
      return 1_000;
    }

    @Override
    public boolean keepsState() {
      return true;
    }
  }
}
