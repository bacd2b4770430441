package org.tracts.engine;

import java.io.Serializable;

/** The text of one of a transformation's files, and its path as messages show it. */
public record SourceFile(String file, String content) implements Serializable {}
