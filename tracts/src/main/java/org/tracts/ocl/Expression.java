package org.tracts.ocl;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.VariableExp;
import org.tracts.input.Position;

/**
 * A type-checked OCL expression.
 *
 * @param tree Eclipse's syntax tree, which nothing changes
 * @param words its tokens, without comments and layout
 */
public record Expression(OCLExpression<EClassifier> tree, OclText text, String words) {
  /** A string, to be kept as it is; or else white space and comments. */
  private static final Pattern LAYOUT =
      Pattern.compile(
          "('(?:[^'\\\\]++|\\\\.)*+')|(?:\\s++|(?:--|//)[^\\r\\n]*+|/\\*.*?\\*/)++",
          Pattern.DOTALL);

  /** Where a node of the tree starts in the user's file. */
  public Position position(OCLExpression<EClassifier> node) {
    return text.positions().apply(node.getStartPosition());
  }

  public Position position() {
    return position(tree);
  }

  /** The node as the user wrote it, on one line and without comments. */
  public String quote(OCLExpression<EClassifier> node) {
    int start = node.getStartPosition();
    return text.text()
        .substring(start, Math.max(start, node.getEndPosition()))
        .transform(
            words ->
                LAYOUT.matcher(words).replaceAll(found -> found.group(1) == null ? " " : "$1"));
  }

  /** All of it, as {@link #quote} gives a node. */
  public String oneLine() {
    return quote(tree);
  }

  /** The names of the variables that a node uses and does not declare. */
  public static List<String> freeVariables(OCLExpression<EClassifier> root) {
    return nodes(root).stream()
        .filter(
            node ->
                node instanceof VariableExp<?, ?> use
                    && !EcoreUtil.isAncestor(root, use.getReferredVariable()))
        .map(node -> ((VariableExp<?, ?>) node).getReferredVariable().getName())
        .distinct()
        .toList();
  }

  /** The node and every expression below it. */
  public static List<OCLExpression<EClassifier>> nodes(OCLExpression<EClassifier> root) {
    List<OCLExpression<EClassifier>> nodes = new ArrayList<>(List.of(root));
    root.eAllContents()
        .forEachRemaining(
            child -> {
              if (child instanceof org.eclipse.ocl.ecore.OCLExpression node) {
                nodes.add(node);
              }
            });
    return nodes;
  }
}
