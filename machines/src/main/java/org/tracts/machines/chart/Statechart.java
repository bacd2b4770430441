package org.tracts.machines.chart;

import java.util.List;
import java.util.Map;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.SmtTerm;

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
    Map<SmtTerm, String> comparisons) {}
