package org.tracts.machines.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.Sort;

/**
 * A well-formed state machine with its data.
 *
 * @param attributes those that its OCL mentions, each with its value at the start
 * @param invariants of its class
 * @param comparisons the words for each comparison of numbers or strings, and each test of
 *     membership, in its OCL, all in version 0
 */
public record Statechart(
    Vertex root,
    List<Vertex> vertices,
    List<Event> events,
    Map<DataVariable, SmtTerm> attributes,
    List<Condition> invariants,
    Map<SmtTerm, String> comparisons) {

  /** The options that bound the data of this machine. */
  public List<String> bounds() {
    List<SmtTerm> terms =
        new ArrayList<>(Lists.concat(attributes.values(), List.copyOf(comparisons.keySet())));
    vertices.forEach(vertex -> vertex.outgoing().forEach(out -> terms.add(out.guard().term())));
    for (Event event : events) {
      event.parameters().forEach(parameter -> terms.add(new Ref(parameter, 0)));
      event.contract().post().forEach(post -> terms.add(post.term()));
    }
    List<DataVariable> data =
        Stream.concat(
                attributes.keySet().stream(),
                terms.stream().flatMap(term -> term.refs().stream()).map(Ref::variable))
            .filter(variable -> variable.isInput() || variable.part().isPresent())
            .flatMap(variable -> variable.parts().stream())
            .toList();
    List<String> bounds = new ArrayList<>();
    if (data.stream().anyMatch(variable -> variable.sort().isNumber() && !variable.isSize())) {
      bounds.add("--bound");
    }
    if (data.stream().anyMatch(variable -> variable.sort().equals(Sort.STRING))) {
      bounds.add("--length");
    }
    if (data.stream().anyMatch(DataVariable::isSize)) {
      bounds.add("--elements");
    }
    return bounds;
  }
}
