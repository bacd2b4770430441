/** The results as JSON, text and HTML: {@link org.tracts.machines.report.MachineReport}. */
package org.tracts.machines.report;
