package org.tracts.atl;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;

/**
 * The changes of a refining run. They wait until every rule has been applied, so that all
 * expressions read the model as it was.
 */
final class Refinement {
  private final ExecutionRecorder recorder;
  private final Map<Object, List<Runnable>> edits = new LinkedHashMap<>();
  private final List<Runnable> reverseEdits = new ArrayList<>();
  private final List<EObject> dropped = new ArrayList<>();

  Refinement(ExecutionRecorder recorder) {
    this.recorder = recorder;
  }

  /** Edits are made object by object, in the order in which the objects were matched or made. */
  void register(Object target) {
    edits.putIfAbsent(target, new ArrayList<>());
  }

  void edit(Object target, Runnable edit) {
    edits.get(target).add(recorder.postponed(edit));
  }

  void editLast(Runnable edit) {
    reverseEdits.add(recorder.postponed(edit));
  }

  void drop(EObject object) {
    dropped.add(object);
  }

  void apply() {
    edits.values().forEach(list -> list.forEach(Runnable::run));
    reverseEdits.forEach(Runnable::run);
    dropped.forEach(EcoreUtil::remove);
  }
}
