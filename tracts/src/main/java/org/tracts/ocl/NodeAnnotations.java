package org.tracts.ocl;

import java.util.Optional;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EModelElement;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.ocl.expressions.CallExp;
import org.eclipse.ocl.expressions.CollectionLiteralExp;
import org.eclipse.ocl.expressions.LoopExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.parser.AbstractOCLAnalyzer;

/** What a node of Eclipse's syntax tree means beyond what classic OCL can say. */
public final class NodeAnnotations {
  private static final String SOURCE = "urn:tracts:ocl";
  private static final String SAFE = "safe";
  private static final String FALLBACK = "fallback";
  private static final String USE = "use";
  private static final String SIDE = "side";
  private static final String DECIMAL = "decimal";
  private static final String DIGITS = "digits";

  private NodeAnnotations() {}

  /** Whether the call was written with {@code ?.} or {@code ?->}, and so passes over null. */
  public static boolean isSafe(CallExp<EClassifier> call) {
    return get(call, SAFE) != null;
  }

  /** What the node gives in place of null and invalid, if not those. */
  public static Optional<UndefinedFallback> fallback(OCLExpression<EClassifier> node) {
    return Optional.ofNullable(get(node, FALLBACK)).map(UndefinedFallback::valueOf);
  }

  /** Whether the iterator is USE's, which takes an undefined body for one more value. */
  public static boolean takesUndefined(LoopExp<EClassifier, ?> loop) {
    return get(loop, USE) != null;
  }

  /** The model that an {@code allInstances} reads; empty for the one that {@code self} is in. */
  public static Optional<Side> side(CallExp<EClassifier> allInstances) {
    return Optional.ofNullable(get(allInstances, SIDE)).map(Side::valueOf);
  }

  /** Whether the literal is the set that {@code ->} makes of a single value, empty for null. */
  public static boolean isImplicitSet(CollectionLiteralExp<EClassifier> literal) {
    return ((EModelElement) literal).getEAnnotation(AbstractOCLAnalyzer.OCL_ANNOTATIONS_URI)
        != null;
  }

  /** Whether the node computes its reals exactly. */
  static boolean isDecimal(OCLExpression<EClassifier> node) {
    return get(node, DECIMAL) != null;
  }

  /** The text of a literal that no double or long stands for. */
  public static Optional<String> digits(OCLExpression<EClassifier> literal) {
    return Optional.ofNullable(get(literal, DIGITS));
  }

  public static void setDecimal(OCLExpression<EClassifier> node) {
    set(node, DECIMAL, "");
  }

  public static void setDigits(OCLExpression<EClassifier> literal, String digits) {
    set(literal, DIGITS, digits);
  }

  public static void setSafe(CallExp<EClassifier> call) {
    set(call, SAFE, "");
  }

  public static void setFallback(OCLExpression<EClassifier> node, UndefinedFallback fallback) {
    set(node, FALLBACK, fallback.name());
  }

  public static void setTakesUndefined(LoopExp<EClassifier, ?> loop) {
    set(loop, USE, "");
  }

  public static void setSide(CallExp<EClassifier> allInstances, Side side) {
    set(allInstances, SIDE, side.name());
  }

  private static String get(OCLExpression<EClassifier> node, String key) {
    return EcoreUtil.getAnnotation((EModelElement) node, SOURCE, key);
  }

  private static void set(OCLExpression<EClassifier> node, String key, String value) {
    EcoreUtil.setAnnotation((EModelElement) node, SOURCE, key, value);
  }
}
