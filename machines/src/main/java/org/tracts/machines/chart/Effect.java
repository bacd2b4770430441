package org.tracts.machines.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtTerm;

/**
 * What an operation or behaviour does. It changes the {@code written} variables and no others.
 *
 * @param unread the attributes that a postcondition may change which could not be read
 */
public record Effect(
    List<Condition> pre, List<Condition> post, Set<DataVariable> written, Set<String> unread) {
  public static final Effect NONE = new Effect(List.of(), List.of(), Set.of(), Set.of());

  /** Gives each attribute its term. */
  public static Effect assigning(Map<DataVariable, SmtTerm> values) {
    List<Condition> post = new ArrayList<>();
    values.forEach(
        (attribute, value) -> post.add(new Condition("", new Ref(attribute, 1).is(value))));
    return new Effect(List.of(), post, values.keySet(), Set.of());
  }

  /** With more attributes that may change in a way that is not known. */
  public Effect alsoChanging(Set<String> attributes) {
    return new Effect(
        pre,
        post,
        written,
        Stream.concat(unread.stream(), attributes.stream()).collect(Collectors.toSet()));
  }

  /**
   * Whether this is a method of the operation with that contract, and so promises all that it does.
   */
  public boolean fulfils(Effect contract) {
    return !contract.post.isEmpty() && post.containsAll(contract.post);
  }

  public Effect withoutPreconditionsOf(Effect other) {
    return new Effect(Lists.filter(pre, one -> !other.pre.contains(one)), post, written, unread);
  }
}
