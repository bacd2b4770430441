package org.tracts.atl.ast;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A rule. Matched and lazy rules have sources; the other kinds have parameters instead. */
public record Rule(
    Kind kind,
    Name name,
    boolean isAbstract,
    boolean isNoDefault,
    Optional<Name> parent,
    List<Parameter> parameters,
    List<Source> sources,
    Optional<Expr> guard,
    List<Variable> variables,
    Optional<Span> drop,
    List<Target> targets,
    Optional<Statement.Block> block,
    Span span) {

  /** The outermost expressions in the rule's own text. */
  public List<Expr> expressions() {
    List<Expr> all = new ArrayList<>(guard.stream().toList());
    variables.forEach(variable -> all.add(variable.value()));
    for (Target target : targets) {
      target.forEach().ifPresent(each -> all.add(each.collection()));
      target.bindings().forEach(binding -> all.add(binding.value()));
    }
    block.ifPresent(statements -> statements.expressions().forEach(all::add));
    return all;
  }

  public Rule with(Kind otherKind, List<Source> otherSources) {
    return new Rule(
        otherKind,
        name,
        isAbstract,
        isNoDefault,
        parent,
        parameters,
        otherSources,
        guard,
        variables,
        drop,
        targets,
        block,
        span);
  }

  /** What makes a rule fire. */
  public enum Kind {
    MATCHED,
    LAZY,
    UNIQUE_LAZY,
    CALLED,
    ENTRYPOINT,
    ENDPOINT;

    public boolean isEntryOrEnd() {
      return this == ENTRYPOINT || this == ENDPOINT;
    }

    public boolean isLazy() {
      return this == LAZY || this == UNIQUE_LAZY;
    }
  }

  /** An element of {@code from}; {@code models} lists the names after {@code in}. */
  public record Source(Name name, TypeName type, List<Name> models, Span span) {}

  /** An element of {@code to}; {@code model} is the name after {@code in}. */
  public record Target(
      Name name,
      TypeName.OfModel type,
      Optional<Name> model,
      Optional<ForEach> forEach,
      Optional<Name> mapsTo,
      List<Expr> reverseBindings,
      List<Binding> bindings,
      Span span) {}

  /** The head of a {@code distinct ... foreach} element. */
  public record ForEach(Name iterator, Expr collection) {}

  /** {@code feature <- value}, or {@code feature <:= value}, which replaces what was there. */
  public record Binding(Name feature, boolean replaces, Expr value, Span span) {}
}
