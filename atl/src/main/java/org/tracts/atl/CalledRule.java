package org.tracts.atl;

/** Calls a called, entrypoint or endpoint rule. */
record CalledRule(RuleBody body) implements Invocable {

  @Override
  public Object call(Execution run, Object self, Object[] arguments) {
    return run.stack.within(
        body.rule().name(),
        () -> {
          TransientLinks.Link link = body.create(run, arguments);
          body.apply(link);
          return link.frame().result;
        });
  }
}
