package org.tracts.ocl.parser;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.ocl.expressions.OCLExpression;
import org.tracts.ocl.OclText;

/** An expression as the classic parser is given it, and the way back to the user's own text. */
final class ClassicText {
  private final OclText text;
  private final StringBuilder input = new StringBuilder("inv:");
  private final NavigableMap<Integer, Token> tokens = new TreeMap<>();

  ClassicText(OclText text, List<Token> classic) {
    this.text = text;
    for (Token token : classic) {
      tokens.put(input.append(' ').length(), token);
      input.append(token.spelling());
    }
  }

  OclText original() {
    return text;
  }

  @Override
  public String toString() {
    return input.toString();
  }

  Token after(int offset) {
    return tokens.higherEntry(offset).getValue();
  }

  /** The first token from this offset on that opens no parenthesis. */
  Token wordFrom(int offset) {
    return tokens.tailMap(offset, true).values().stream()
        .filter(token -> !token.is("("))
        .findFirst()
        .orElse(at(offset));
  }

  /** The qualified name that starts at this offset of the rewritten text. */
  List<String> path(int offset) {
    List<String> path = new ArrayList<>();
    Iterator<Token> rest =
        tokens.tailMap(offset, true).values().stream().dropWhile(token -> token.is("(")).iterator();
    while (rest.hasNext()) {
      path.add(rest.next().name());
      if (!rest.hasNext() || !rest.next().is("::")) {
        break;
      }
    }
    return path.isEmpty() ? List.of(at(offset).name()) : path;
  }

  Token at(int offset) {
    Map.Entry<Integer, Token> entry = tokens.floorEntry(offset);
    return (entry == null ? tokens.firstEntry() : entry).getValue();
  }

  /**
   * Gives a node, whose parts have theirs, the place of all the user's text that it stands for. One
   * that the parser made up has the place of its parts, or else no text.
   */
  void place(OCLExpression<EClassifier> node) {
    EObject near = node;
    while (!(near instanceof org.eclipse.ocl.ecore.OCLExpression known
        && known.getStartPosition() >= 0)) {
      near = near.eContainer();
    }
    int start = at(((OCLExpression<?>) near).getStartPosition()).offset();
    int end = near == node ? at(node.getEndPosition()).end() : start;
    for (OCLExpression<?> part : parts(node)) {
      if (part.getStartPosition() < part.getEndPosition()) {
        start = start == end ? part.getStartPosition() : Math.min(start, part.getStartPosition());
        end = Math.max(end, part.getEndPosition());
      }
    }
    node.setStartPosition(start);
    node.setEndPosition(Math.min(text.text().length(), end));
  }

  private static List<OCLExpression<?>> parts(EObject whole) {
    List<OCLExpression<?>> parts = new ArrayList<>();
    for (EObject part : whole.eContents()) {
      parts.addAll(part instanceof OCLExpression<?> node ? List.of(node) : parts(part));
    }
    return parts;
  }
}
