package org.tracts.engine.java;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.JavaCrash;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.engine.Program;
import org.tracts.input.Position;
import org.tracts.tract.Tract;

/**
 * A test's own code. No tract file can name it, and it is never serialized: its worker is a thread
 * of the test's JVM.
 */
public record JavaCallback(Position position, Duration timeout, Body body, List<EPackage> generated)
    implements DeclaredTransformation, Program {
  /** The test shares our class loader, so only a name tells its frames from a library's. */
  private static final Pattern LIBRARY =
      Pattern.compile(
          "(java|jdk|sun|org\\.eclipse\\.emf|org\\.junit|org\\.opentest4j|org\\.assertj)\\..*");

  /** Fills the target. */
  public interface Body {
    void transform(Resource source, Resource target) throws Exception;
  }

  @Override
  public int defaultSearch() {
    return 3_000;
  }

  @Override
  public boolean isCallback() {
    return true;
  }

  @Override
  public CompiledTransformation compile(Tract tract) {
    return new CompiledTransformation(this, List.of());
  }

  @Override
  public LoadedTransformation load(Metamodels metamodels) {
    ClassLoader tests = Thread.currentThread().getContextClassLoader();
    return new Loaded(
        body,
        new BytecodeLines(Objects.requireNonNullElse(tests, body.getClass().getClassLoader())));
  }

  private record Loaded(Body body, BytecodeLines lines) implements LoadedTransformation {
    @Override
    public Result transform(Resource source, Resource target, boolean trace, Consumer<String> log) {
      try {
        body.transform(source, target);
        return Result.of(Optional.empty());
      } catch (Exception | Error e) {
        return Result.failed(lines.identify(JavaCrash.of(e, locate(e.getStackTrace()))));
      }
    }

    @Override
    public List<CodeLocation> locate(StackTraceElement[] frames) {
      return JavaCrash.locate(
          Arrays.stream(frames)
              .takeWhile(frame -> !frame.getClassName().equals(Loaded.class.getName()))
              .filter(frame -> !LIBRARY.matcher(frame.getClassName()).matches()));
    }
  }
}
