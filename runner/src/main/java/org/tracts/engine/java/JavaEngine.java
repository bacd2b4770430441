package org.tracts.engine.java;

import java.io.File;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.EngineSettings;
import org.tracts.engine.Metamodels;
import org.tracts.engine.ProjectAgent;
import org.tracts.engine.SourceFile;
import org.tracts.engine.java.coverage.CoverageSettings;
import org.tracts.engine.java.coverage.JavaCoverage;
import org.tracts.input.ClassPath;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.ProjectClassPath;
import org.tracts.input.Setting;
import org.tracts.tract.Engine;
import org.tracts.tract.Fingerprint;
import org.tracts.tract.Tract;

/** Reads the settings of a transformation in Java. */
public final class JavaEngine implements Engine.FileBased {
  @Override
  public List<String> keys() {
    return List.of("java", "classpath", "coverage");
  }

  @Override
  public DeclaredTransformation read(Setting.Mapping keys, Duration timeout, Charset encoding) {
    Setting program = keys.get("java").orElseThrow();
    Optional<List<Path>> classpath = keys.get("classpath").map(given -> keys.files("classpath"));
    if (program.list().isEmpty()) {
      throw program.error("name a .java file or a class");
    }
    boolean compiled = !program.list().get(0).string().endsWith(".java");
    Optional<String> className = compiled ? Optional.of(program.string()) : Optional.empty();
    List<Path> sources = compiled ? List.of() : keys.files("java");
    CoverageSettings coverage = CoverageSettings.read(keys.child("coverage"));
    return new Java(program.position(), timeout, className, sources, encoding, classpath, coverage);
  }

  @Override
  public DeclaredTransformation ofFile(Path file, Charset encoding, Tract tract) {
    Optional<Java> own = EngineSettings.own(tract, Java.class);
    List<Path> sources = own.map(Java::sources).filter(all -> !all.isEmpty()).orElse(List.of(file));
    List<Path> others =
        EngineSettings.counterparts(sources.subList(1, sources.size()), sources.get(0), file);
    List<Path> all = Lists.union(List.of(file), others);
    Optional<List<Path>> classpath = own.flatMap(Java::classpath);
    CoverageSettings coverage = own.map(Java::coverage).orElse(CoverageSettings.DEFAULT);
    return new Java(
        Position.of(file), tract.timeout(), Optional.empty(), all, encoding, classpath, coverage);
  }

  /** A compiled class, or else source files of which the first has the {@code transform} method. */
  record Java(
      Position position,
      Duration timeout,
      Optional<String> className,
      List<Path> sources,
      Charset encoding,
      Optional<List<Path>> classpath,
      CoverageSettings coverage)
      implements DeclaredTransformation {
    /** What the code sees: its {@code classpath}, or without that key the project's. */
    List<File> visible() {
      return Metamodels.files(
          classpath
              .map(given -> new ClassPath(given).withReferenced().entries())
              .orElseGet(ProjectClassPath::entries));
    }

    @Override
    public List<String> settings() {
      List<Path> project = classpath.isPresent() ? List.of() : ProjectClassPath.entries();
      // A library's name has its version, and to read them all would take long.
      return Lists.concat(
          List.of(className.orElse(encoding.name()), coverage.include() + " " + coverage.exclude()),
          Lists.map(
              project,
              entry ->
                  Files.isDirectory(entry)
                      ? Fingerprint.of(entry)
                      : entry.getFileName().toString()));
    }

    @Override
    public List<Path> files() {
      return Stream.concat(sources.stream(), classpath.stream().flatMap(List::stream)).toList();
    }

    @Override
    public CompiledTransformation compile(Tract tract) {
      LoadedJava.Classes classes =
          className
              .map(name -> new LoadedJava.Classes(name, Map.of(), visible()))
              .orElseGet(() -> JavaSources.compile(this));
      List<SourceFile> texts =
          Lists.map(sources, file -> SourceFile.read(file, encoding, Limit.XML_BYTES));
      JavaCoverage measured =
          JavaCoverage.of(
              new JavaCoverage.Code(
                  classes.className(),
                  classes.compiled(),
                  classes.classpath(),
                  texts,
                  encoding,
                  name -> UserClassLoader.isShared(name) && !UserClassLoader.isUml(name)),
              coverage,
              ProjectAgent.filter());
      return new CompiledTransformation(
          new LoadedJava.Instrumented(classes, measured.instrumentation(), measured.unmeasurable()),
          measured.sources(),
          measured.warnings(),
          Optional.of(measured.probes()).filter(points -> !points.isEmpty()),
          Optional.empty());
    }

    @Override
    public int defaultSearch() {
      return 3_000;
    }

    @Override
    public boolean keepsState() {
      return true;
    }
  }
}
