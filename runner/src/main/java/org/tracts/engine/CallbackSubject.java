package org.tracts.engine;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.tract.Transformation;

/** A test's own code, which runs in the test's JVM. */
public final class CallbackSubject implements LoadedTransformation {
  /** The test shares our class loader, so only a name tells its frames from a library's. */
  private static final Pattern LIBRARY =
      Pattern.compile(
          "(java|jdk|sun|org\\.eclipse\\.emf|org\\.junit|org\\.opentest4j|org\\.assertj)\\..*");

  private final Transformation.Callback.Body body;

  public CallbackSubject(Transformation.Callback.Body body) {
    this.body = body;
  }

  @Override
  public Effect transform(Resource source, Resource target, boolean trace, Consumer<String> log) {
    try {
      body.transform(source, target);
      return Effect.of(Optional.empty());
    } catch (Exception | Error e) {
      return Effect.of(Optional.of(JavaCrash.of(e, sites(e.getStackTrace()))));
    }
  }

  @Override
  public List<CodeLocation> sites(StackTraceElement[] frames) {
    return JavaCrash.sites(
        Arrays.stream(frames)
            .takeWhile(frame -> !frame.getClassName().equals(CallbackSubject.class.getName()))
            .filter(frame -> !LIBRARY.matcher(frame.getClassName()).matches()));
  }
}
