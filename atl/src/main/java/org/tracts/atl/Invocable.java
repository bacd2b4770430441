package org.tracts.atl;

/** Something that ATL code can call: a built-in operation, a helper, or a lazy or called rule. */
interface Invocable {
  Object[] NO_ARGUMENTS = {};

  /** Returns null where there is no value, as from {@code println()} and most called rules. */
  Object call(Execution run, Object self, Object[] arguments);

  default Object callOnModule(Execution run) {
    return call(run, run.thisModule, NO_ARGUMENTS);
  }
}
