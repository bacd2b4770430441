package org.tracts.atl.syntax;

import org.antlr.v4.runtime.Token;
import org.tracts.atl.diagnostic.InvalidAtlException;

/** Counts levels of nesting, so that nothing which recurses over a tree can overflow the stack. */
final class NestingDepth {
  static final int LIMIT = 400;

  private final SourceText source;
  private int depth;

  NestingDepth(SourceText source) {
    this.source = source;
  }

  void enter(Token at) {
    if (++depth > LIMIT) {
      throw new InvalidAtlException(
          source.span(at), "this nests deeper than the limit of " + LIMIT + " levels");
    }
  }

  void leave() {
    depth--;
  }
}
