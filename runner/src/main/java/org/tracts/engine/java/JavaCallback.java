package org.tracts.engine.java;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.Finding;
import org.tracts.engine.JavaCrash;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.engine.Program;
import org.tracts.engine.TextOutput;
import org.tracts.input.Position;
import org.tracts.io.TextFiles;
import org.tracts.testcode.TestThread;
import org.tracts.testcode.UserFrames;
import org.tracts.tract.Tract;

/**
 * A test's own code. No tract file can name it, and it is never serialized: its worker is a thread
 * of the test's JVM.
 */
public record JavaCallback(
    Position position, TestThread.Limited thread, Body body, List<EPackage> generated)
    implements DeclaredTransformation, Program {
  /** Fills the target. */
  public interface Body {
    void transform(Resource source, Resource target) throws Exception;
  }

  /** None, since the test's thread keeps the time. */
  @Override
  public Duration timeout() {
    return NO_TIMEOUT;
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
    BytecodeLines lines =
        new BytecodeLines(Objects.requireNonNullElse(tests, body.getClass().getClassLoader()));
    return (source, target, trace, log) -> {
      try {
        return LoadedTransformation.Result.of(
            thread.run(() -> body.transform(source, target)).map(thrown -> finding(thrown, lines)));
      } catch (TestThread.Overdue overdue) {
        return LoadedTransformation.Result.failed(overdue.finding());
      }
    };
  }

  private static Finding finding(Throwable thrown, BytecodeLines lines) {
    if (thrown instanceof TextFiles.RefusedException refused) {
      return TextOutput.finding(refused);
    }
    return UserFrames.discard(thrown)
        .orElseGet(
            () -> lines.identify(JavaCrash.of(thrown, UserFrames.of(thrown.getStackTrace()))));
  }
}
