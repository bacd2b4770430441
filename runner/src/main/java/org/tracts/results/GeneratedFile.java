package org.tracts.results;

/**
 * One file of a target of text, for a report to show.
 *
 * @param cut whether the text is only its start
 * @param line the one that a tool has complained of; 0 if there is none
 */
public record GeneratedFile(String path, String text, boolean cut, boolean atFault, int line) {}
