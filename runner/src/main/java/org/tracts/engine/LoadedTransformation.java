package org.tracts.engine;

import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.resource.Resource;

/** A transformation that is loaded and can run. Only a worker runs one. */
public sealed interface LoadedTransformation
    permits AtlSubject, JavaSubject, EtlSubject, CommandSubject, HttpSubject, CallbackSubject {
  /**
   * What a run leaves beside its target.
   *
   * @param crash why there is no target
   */
  record Effect(
      Optional<Finding> crash, BitSet coverage, List<TraceEntry> trace, List<String> warnings) {
    static Effect of(Optional<Finding> crash) {
      return new Effect(crash, new BitSet(), List.of(), List.of());
    }
  }

  /**
   * @throws BadInputException if the program cannot be used
   */
  static LoadedTransformation load(Program program, Metamodels metamodels, Duration timeout) {
    if (program instanceof Program.Atl atl) {
      return new AtlSubject(atl, metamodels);
    }
    if (program instanceof Program.Etl etl) {
      return EtlSubject.load(etl, metamodels);
    }
    if (program instanceof Program.Command command) {
      return new CommandSubject(command, metamodels.hasTarget(), timeout);
    }
    if (program instanceof Program.Http http) {
      return new HttpSubject(http, metamodels.hasTarget(), timeout);
    }
    return new JavaSubject((Program.Java) program);
  }

  /**
   * Fills the target. A failure of the transformation is returned, but for lack of memory.
   *
   * @throws InfrastructureException if the transformation never got to see the model
   */
  Effect transform(Resource source, Resource target, boolean trace, Consumer<String> log);

  /** Where the transformation is, innermost first, given the stack of the thread that runs it. */
  default List<CodeLocation> sites(StackTraceElement[] frames) {
    return List.of();
  }
}
