package org.tracts.atl;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tracts.atl.diagnostic.Diagnostic;
import org.tracts.atl.trace.CallSite;
import org.tracts.atl.trace.Trace;

/**
 * What a finished run leaves beside its output models.
 *
 * @param coverage the indexes in {@link AtlProgram#probes()} of the places reached
 * @param trace present if the options asked for it
 * @param warnings such as for a value that a binding dropped, each distinct warning once
 * @param files the text that {@code writeTo()} asked to write, by file name; nothing is written
 * @param value what a query gives, unless that is only the news that its files are written
 * @param misfit the first reason why the target that EMFVM would write is not valid
 */
public record RunResult(
    BitSet coverage,
    Optional<Trace> trace,
    List<Diagnostic> warnings,
    Map<String, String> files,
    Optional<String> value,
    Optional<Misfit> misfit) {

  /**
   * An object of the wrong class that was given to a list. The outputs here lack that link.
   *
   * @param feature as {@code Class.feature}
   * @param history what made the object, if a trace is kept
   */
  public record Misfit(String feature, String message, CallSite site, Trace history) {}
}
