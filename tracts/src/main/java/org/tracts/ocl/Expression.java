package org.tracts.ocl;

import java.util.ArrayList;
import java.util.List;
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
  /** Where a node of the tree starts in the user's file. */
  public Position position(OCLExpression<EClassifier> node) {
    return text.positions().apply(node.getStartPosition());
  }

  public Position position() {
    return position(tree);
  }

  /** The node as the user wrote it, on one line. */
  public String quote(OCLExpression<EClassifier> node) {
    int start = node.getStartPosition();
    return text.text()
        .substring(start, Math.max(start, node.getEndPosition()))
        .replaceAll("\\s+", " ");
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
