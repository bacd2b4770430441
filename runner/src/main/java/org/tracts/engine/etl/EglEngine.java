package org.tracts.engine.etl;

import java.io.File;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.EngineSettings;
import org.tracts.engine.SourceFile;
import org.tracts.engine.TextOutput;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.Setting;
import org.tracts.input.TextFile;
import org.tracts.tract.Engine;
import org.tracts.tract.Tract;

/** Reads the settings and the files of an EGL template, or of an EGX module. */
public final class EglEngine implements Engine.FileBased {
  private static final String SOURCE = "Source";

  /** Templates are loaded by name as it runs, so any string that names one is taken to. */
  private static final Pattern NAMED_FILE =
      Pattern.compile("([\"'])([\\p{L}\\p{N}_ ./+@-]{1,500}\\.(?:egl|egx|eol))\\1");

  @Override
  public List<String> keys() {
    return List.of("egl", "models");
  }

  @Override
  public List<String> extensions() {
    return List.of("egl", "egx");
  }

  @Override
  public DeclaredTransformation read(Setting.Mapping keys, Duration timeout, Charset encoding) {
    Setting main = keys.get("egl").orElseThrow();
    if (main.list().size() != 1 || !main.list().get(0).string().matches("(?s).*\\.eg[lx]")) {
      throw main.error("name one .egl template or one .egx module; it can load others");
    }
    String source =
        keys.child("models").only("source").get("source").map(Setting::string).orElse(SOURCE);
    return new Egl(main.position(), timeout, main.list().get(0).existing(), source);
  }

  @Override
  public DeclaredTransformation ofFile(Path file, Charset encoding, Tract tract) {
    String source = EngineSettings.own(tract, Egl.class).map(Egl::sourceName).orElse(SOURCE);
    return new Egl(Position.of(file), tract.timeout(), file, source);
  }

  private record Egl(Position position, Duration timeout, Path main, String sourceName)
      implements DeclaredTransformation {
    @Override
    public List<String> settings() {
      return List.of(sourceName);
    }

    @Override
    public List<Path> files() {
      return Lists.map(texts(), TextFile::path);
    }

    /** An import starts from its own file, and the name of a template from the main one. */
    private List<TextFile> texts() {
      List<TextFile> texts = new ArrayList<>(List.of(text(main)));
      for (int i = 0; i < texts.size(); i++) {
        for (MatchResult found : NAMED_FILE.matcher(texts.get(i).text()).results().toList()) {
          Stream.of(texts.get(i).path(), main)
              .map(from -> new File(from.toFile().getAbsoluteFile().getParent(), found.group(2)))
              .filter(File::isFile)
              .map(file -> text(file.toPath()))
              .filter(text -> texts.stream().map(TextFile::path).noneMatch(text.path()::equals))
              .forEach(texts::add);
        }
      }
      return texts;
    }

    private static TextFile text(Path file) {
      return TextFile.read(
          file.toAbsolutePath().normalize(), StandardCharsets.UTF_8, "save templates as UTF-8");
    }

    @Override
    public CompiledTransformation compile(Tract tract) {
      if (!TextOutput.isWanted(tract)) {
        throw new BadInputException(
            position, "EGL makes text, so the tract needs 'target: {text: true}'");
      }
      List<TextFile> texts = texts();
      EglProgram program =
          new EglProgram(
              Lists.map(texts, text -> text.path().toFile()),
              Lists.map(texts, text -> new SourceFile(Position.shown(text.path()), text.text())),
              sourceName);
      return new CompiledTransformation(
          program,
          program.sources(),
          List.of(),
          Optional.of(program.probes(program.parse())),
          Optional.empty());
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
