package org.tracts.ocl.parser;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.ocl.expressions.Variable;
import org.eclipse.ocl.expressions.VariableExp;

/**
 * The variables in scope while an expression is typed. All that evaluates a tree finds a variable
 * by its name, so one that hides another gets a prime.
 */
final class VariableScopes {
  private final ClassLookup lookup;
  private final Deque<Variable<EClassifier, EParameter>> unnamed = new ArrayDeque<>();

  VariableScopes(ClassLookup lookup) {
    this.lookup = lookup;
  }

  /** One without a name is an implicit iterator. Eclipse takes it out of any tree that has it. */
  void enter(Variable<EClassifier, EParameter> variable) {
    String name = variable.getName();
    if (name == null) {
      unnamed.push(variable);
    } else if (lookup.lookupLocal(name) != null) {
      name = innermost(name) + "'";
    }
    lookup.addElement(name, variable, name != null);
  }

  void leave(Variable<EClassifier, EParameter> variable) {
    unnamed.remove(variable);
    lookup.deleteElement(variable.getName());
  }

  /** The name of the variable that the user means by this one. */
  String innermost(String name) {
    return lookup.lookupLocal(name + "'") == null ? name : innermost(name + "'");
  }

  /** What a call without a source may be made on, the nearest first. */
  List<Variable<EClassifier, EParameter>> implicit() {
    List<Variable<EClassifier, EParameter>> all = new ArrayList<>(unnamed);
    all.add(lookup.getSelfVariable());
    return all;
  }

  VariableExp<EClassifier, EParameter> use(Variable<EClassifier, EParameter> variable) {
    VariableExp<EClassifier, EParameter> use = lookup.getOCLFactory().createVariableExp();
    use.setReferredVariable(variable);
    use.setName(variable.getName());
    use.setType(variable.getType());
    return use;
  }
}
