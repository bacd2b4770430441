package org.tracts.machines.search;

import java.util.List;
import java.util.Map;
import org.tracts.machines.chart.Condition;
import org.tracts.machines.flat.Edge;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;

/**
 * One step of a test, with its data and its oracle.
 *
 * @param expected the attributes and the result to which the model gives one value
 * @param checks invariants and postconditions, in which each reference is to be read from the
 *     driver
 * @param unchecked the postconditions that speak of an open value which the driver cannot show
 * @param adjustments the attributes that the model leaves open, with the values that later steps
 *     need
 */
public record TestStep(
    Edge edge,
    Map<DataVariable, Constant> inputs,
    Map<DataVariable, Constant> expected,
    List<Condition> checks,
    List<String> unchecked,
    Map<DataVariable, Constant> adjustments) {}
