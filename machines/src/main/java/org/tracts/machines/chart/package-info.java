/** A hierarchical state machine with its data: {@link org.tracts.machines.chart.Statechart}. */
package org.tracts.machines.chart;
