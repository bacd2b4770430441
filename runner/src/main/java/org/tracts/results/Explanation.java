package org.tracts.results;

import java.util.List;
import org.tracts.engine.CodeLocation;
import org.tracts.store.Added;

/**
 * Why one model failed, and where to look.
 *
 * @param reasons from the constraint down to its innermost parts that failed
 * @param suspects the likeliest first
 * @param pictures of the source, and then of the target if there is one and it is no text
 * @param files of a target of text, those at fault first
 */
public record Explanation(
    List<Reason> reasons,
    List<Suspect> suspects,
    List<ObjectDiagram> pictures,
    @Added List<GeneratedFile> files) {
  public static final Explanation NONE = new Explanation(List.of(), List.of(), List.of());

  public Explanation(List<Reason> reasons, List<Suspect> suspects, List<ObjectDiagram> pictures) {
    this(reasons, suspects, pictures, List.of());
  }

  /**
   * One part of a constraint.
   *
   * @param depth how many of the reasons before it enclose it
   * @param outcome its value, as in {@code is false for p = Person //@person.0}
   * @param values of its operands, as in {@code p.name = 'Ada'}; only an innermost part has them
   */
  public record Reason(
      int depth, String position, String expression, String outcome, List<String> values) {}

  /**
   * @param text of the line; empty if the transformation's source is not at hand
   */
  public record Suspect(CodeLocation site, String text, String why) {}
}
