package org.tracts.ocl.eval;

import java.util.List;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.ocl.expressions.CallExp;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.expressions.CollectionLiteralExp;
import org.eclipse.ocl.expressions.IfExp;
import org.eclipse.ocl.expressions.IntegerLiteralExp;
import org.eclipse.ocl.expressions.LetExp;
import org.eclipse.ocl.expressions.LoopExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.eclipse.ocl.expressions.RealLiteralExp;
import org.eclipse.ocl.expressions.TypeExp;
import org.eclipse.ocl.expressions.UnlimitedNaturalLiteralExp;
import org.eclipse.ocl.expressions.VariableExp;
import org.tracts.ocl.Connectives;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.NodeAnnotations;
import org.tracts.ocl.OclNumbers;
import org.tracts.ocl.OclTypes;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Operation;
import org.tracts.ocl.Side;
import org.tracts.ocl.UndefinedFallback;

/**
 * What the evaluator asks of a node each time that it meets it, worked out once: Eclipse's tree
 * answers through interfaces and annotations, which costs more than most operations. There is one
 * for each node, and threads share it.
 */
final class CompiledNode {
  /** {@code OTHER} is left to the visitor. */
  enum Form {
    CONSTANT,
    VARIABLE,
    PROPERTY,
    OPERATION,
    LOOP,
    IF,
    LET,
    OTHER
  }

  final OCLExpression<EClassifier> tree;
  final Form form;

  /** The source and arguments, the source and body, the condition and branches, or a let's two. */
  final CompiledNode[] parts;

  /** The source and the arguments of a call of any kind. */
  final List<OCLExpression<EClassifier>> operands;

  /** Whether it is worth keeping, as it has one value on a model. */
  final boolean closed;

  final boolean safe;

  /** Whether the tract defines the member for some class. */
  final boolean defined;

  /** Whether it reads a reference into a collection, and the ID of the feature that it reads. */
  final boolean links;

  final int featureId;

  // Each of these is null where the node has none.
  final CollectionKind kind;
  final UndefinedFallback fallback;
  final Object constant;
  final String variable;
  final ETypedElement member;
  final EStructuralFeature feature;
  final OperationCallExp<EClassifier, EOperation> call;
  final Operation operation;
  final IteratorEvaluation.Plan plan;

  /** The class of the metamodel whose instances it gives, and the side if it names one. */
  final EClass extent;

  final Side side;

  @SuppressWarnings("unchecked") // Ecore's binding of OCL has no other type arguments
  private CompiledNode(OCLExpression<EClassifier> tree, Definitions definitions) {
    this.tree = tree;

    safe = tree instanceof CallExp<EClassifier> any && NodeAnnotations.isSafe(any);
    kind = OclValues.kind(tree.getType());
    fallback = NodeAnnotations.fallback(tree).orElse(null);
    constant = constant(tree);
    variable = variable(tree);
    member = Definitions.member(tree);
    defined = member != null && definitions.defines(member);
    feature = member instanceof EStructuralFeature property ? property : null;
    links = kind != null && feature instanceof EReference;
    featureId = feature == null ? -1 : feature.getFeatureID();
    call =
        tree instanceof OperationCallExp ? (OperationCallExp<EClassifier, EOperation>) tree : null;
    operation = Operation.of(tree);
    plan =
        tree instanceof LoopExp
            ? IteratorEvaluation.Plan.of((LoopExp<EClassifier, EParameter>) tree, definitions)
            : null;
    form = form();
    operands = List.copyOf(Connectives.operands(tree));
    parts = parts(tree).stream().map(part -> of(part, definitions)).toArray(CompiledNode[]::new);
    extent =
        operation == Operation.ALL_INSTANCES
                && parts[0].constant instanceof EClass type
                && OclTypes.isClass(type)
                && type.eResource() != null
            ? type
            : null;
    side = extent == null ? null : NodeAnnotations.side(call).orElse(null);
    // A model keeps its extents.
    closed =
        extent == null
            && (tree instanceof CallExp || tree instanceof CollectionLiteralExp)
            && Expression.freeVariables(tree).isEmpty();
  }

  static CompiledNode of(OCLExpression<EClassifier> tree, Definitions definitions) {
    return definitions.analysis(tree, CompiledNode.class, CompiledNode::new);
  }

  private Form form() {
    if (constant != null) {
      return Form.CONSTANT;
    } else if (variable != null) {
      return tree instanceof LetExp ? Form.LET : Form.VARIABLE;
    } else if (call != null) {
      return Form.OPERATION;
    } else if (feature != null) {
      return Form.PROPERTY;
    } else if (plan != null) {
      return Form.LOOP;
    }
    return tree instanceof IfExp ? Form.IF : Form.OTHER;
  }

  private static Object constant(OCLExpression<EClassifier> tree) {
    if (tree instanceof UnlimitedNaturalLiteralExp) {
      return OclValues.UNLIMITED;
    } else if (tree instanceof IntegerLiteralExp<EClassifier> literal) {
      return OclNumbers.literal(literal);
    } else if (tree instanceof RealLiteralExp<EClassifier> literal) {
      return OclNumbers.literal(literal);
    }
    return tree instanceof TypeExp<EClassifier> name ? name.getReferredType() : null;
  }

  private static String variable(OCLExpression<EClassifier> tree) {
    if (tree instanceof LetExp<EClassifier, ?> let) {
      return let.getVariable().getName();
    }
    return tree instanceof VariableExp<EClassifier, ?> use
        ? use.getReferredVariable().getName()
        : null;
  }

  private static List<OCLExpression<EClassifier>> parts(OCLExpression<EClassifier> tree) {
    if (tree instanceof LoopExp<EClassifier, ?> loop) {
      return List.of(loop.getSource(), loop.getBody());
    } else if (tree instanceof IfExp<EClassifier> choice) {
      return List.of(choice.getCondition(), choice.getThenExpression(), choice.getElseExpression());
    } else if (tree instanceof LetExp<EClassifier, ?> let) {
      return List.of(let.getVariable().getInitExpression(), let.getIn());
    }
    return Connectives.operands(tree);
  }
}
