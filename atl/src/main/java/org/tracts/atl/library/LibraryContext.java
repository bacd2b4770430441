package org.tracts.atl.library;

import java.util.Optional;
import java.util.function.BinaryOperator;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.tracts.atl.model.AtlModel;
import org.tracts.atl.model.AtlModels;

/** What the standard library needs from the run that calls it. */
public interface LibraryContext {
  AtlModels models();

  /** Reads a feature, attribute helper or part. */
  Object get(Object receiver, String property);

  void set(Object receiver, String property, Object value);

  void unset(Object receiver, String property);

  /** Calls an operation as ATL code would. */
  Object call(Object receiver, String operation, Object... arguments);

  /** The binary operation that this value has, to be applied to any other. */
  Optional<BinaryOperator<Object>> operatorOf(Object value, String name);

  EObject create(EClass type, AtlModel model);

  /** Hears of a call on a string before it is made, and fails if the run cannot afford it. */
  void foresee(String text, String operation, Object[] arguments);

  /** Hears of a call of a Java method before it is made, and fails if the run may make none. */
  void foreseeJava();

  void log(String line);

  void write(String file, String text);
}
