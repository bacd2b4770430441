package org.tracts.atl;

import org.tracts.atl.value.EvaluationFault;

/** The variables of one call of a helper or one firing of a rule. Slot 0 is {@code self}. */
final class Frame {
  final Execution run;
  final Object[] slots;

  /** What a called rule returns, if anything. */
  Object result;

  /** How many values its statements have left on EMFVM's operand stack. */
  int leftOver;

  /** As in EMFVM, a surplus argument is an error only if the callee has no slot to spare. */
  Frame(Execution run, int size, Object self, Object[] arguments) {
    if (arguments.length >= size) {
      throw new EvaluationFault("called with too many arguments");
    }
    this.run = run;
    slots = new Object[size];
    slots[0] = self;
    System.arraycopy(arguments, 0, slots, 1, arguments.length);
  }
}
