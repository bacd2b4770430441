package org.tracts.ocl.document;

import java.util.List;
import java.util.Set;
import org.tracts.ocl.OclText;
import org.tracts.ocl.parser.Token;

/**
 * Tells where the declarations of a document start. A feature may be called {@code context} or
 * {@code post}, and an expression may be broken, so a keyword's neighbours decide.
 */
record DeclarationBoundaries(OclText text, List<Token> tokens) {
  static final Set<String> IMPORTS = Set.of("import", "include", "library");

  private static final Set<String> CLAUSES =
      Set.of("inv", "def", "derive", "der", "body", "init", "pre", "post");
  private static final Set<String> BEFORE_VARIABLE = Set.of("let", "(", "{", ",");
  private static final Set<String> NAVIGATIONS = Set.of(".", "?.", "->", "?->", "::");

  Token get(int at) {
    return at >= 0 && at < tokens.size()
        ? tokens.get(at)
        : new Token(
            Token.Kind.SYMBOL, "the end of the file", text.text().length(), Token.Mark.NONE);
  }

  /** Whether a declaration starts here, where the tokens before it are part of an expression. */
  boolean interrupts(int at) {
    Token before = get(at - 1);
    if (get(at).is("endpackage")) {
      return !NAVIGATIONS.contains(before.text());
    }
    if (endsOperand(at - 1) || before.is(";") && !declaresAccumulator(at)) {
      return startsSection(at) || isMisspeltKeyword(at);
    }
    // An operand is due, so this is a keyword only if the expression can make no use of it.
    boolean variable =
        (BEFORE_VARIABLE.contains(before.text()) || before.is(";"))
            && get(at + 1).is(":")
            && !(get(at).is("inv") && startsLine(at));
    return isUnmistakable(at) && !variable && (!isUnmistakable(at + 1) || before.is("*"));
  }

  boolean startsSection(int at) {
    return startsClause(at)
        || get(at).is("endpackage")
        || isUnmistakable(at)
        || get(at).is("context") && get(at + 1).text().matches("[(<]");
  }

  boolean startsClause(int at) {
    int keyword = afterModifier(at);
    return CLAUSES.contains(get(keyword).text())
        && (get(keyword + 1).is(":") || get(keyword + 1).isName() || get(keyword).is("inv"));
  }

  /** Whether what starts here could be no part of an expression, but for a variable's type. */
  boolean isUnmistakable(int at) {
    Token token = get(at);
    boolean named = isPlainName(at + 1);
    if (IMPORTS.contains(token.text())) {
      int alias = named && get(at + 2).is(":") && !CLAUSES.contains(get(at + 1).text()) ? 2 : 0;
      return get(at + alias + 1).kind() == Token.Kind.LITERAL;
    }
    if (token.is("context") || token.is("package")) {
      return named;
    }
    int keyword = afterModifier(at);
    return token.is("endpackage")
        || CLAUSES.contains(get(keyword).text())
            && (get(keyword + 1).is(":")
                || isPlainName(keyword + 1)
                    && (get(keyword + 2).is(":") || get(keyword + 2).is("(")));
  }

  /** Whether an expression could end with this token. */
  boolean endsOperand(int at) {
    Token token = get(at);
    return isPlainName(at)
        || token.isName() && NAVIGATIONS.contains(get(at - 1).text())
        || token.closes()
        || token.is("endif")
        || token.kind() == Token.Kind.LITERAL;
  }

  /** Whether this is a name, and not one of USE's infix operators. */
  boolean isPlainName(int at) {
    return get(at).isName() && !get(at).is("div") && !get(at).is("mod");
  }

  boolean startsLine(int at) {
    return at == 0 || gapBefore(at).chars().anyMatch(c -> c == '\n' || c == '\r');
  }

  /** The white space and comments before a token. */
  String gapBefore(int at) {
    int start = at == 0 ? 0 : get(at - 1).offset() + get(at - 1).text().length();
    return text.text().substring(Math.min(start, get(at).offset()), get(at).offset());
  }

  /** Left in the expression before it, a misspelt keyword would take a whole declaration along. */
  private boolean isMisspeltKeyword(int at) {
    return isPlainName(at)
        && (startsLine(at)
            ? isPlainName(at + 1) || get(at + 1).is(":")
            : followsOperand(at) && isPlainName(at + 1) && get(at + 2).is(":"));
  }

  private boolean followsOperand(int at) {
    Token before = get(at - 1);
    return before.closes()
        || before.kind() == Token.Kind.LITERAL
        || before.is("true")
        || before.is("false")
        || before.is("null")
        || before.is("endif")
        || isPlainName(at - 1) && at > 1 && get(at - 2).is(".");
  }

  private boolean declaresAccumulator(int at) {
    for (int i = at - 2; i >= 0 && (get(i).isName() || get(i).text().matches("::?|[(),]")); i--) {
      if (get(i).is("iterate")) {
        return true;
      }
    }
    return false;
  }

  private int afterModifier(int at) {
    return get(at).is("static") || get(at).is("existential") ? at + 1 : at;
  }
}
