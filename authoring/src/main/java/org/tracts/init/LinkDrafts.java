package org.tracts.init;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Rule;
import org.tracts.model.Metamodel;

/** Says in OCL which objects a binding puts into a reference of the target object {@code t}. */
record LinkDrafts(ModuleQueries queries, Identities identities) {
  /** The rules that are spelt out for one value. */
  private static final int MAX_RULES = 6;

  /** Gives the conditions by which the object of an element is known. */
  interface Identities {
    List<String> of(RuleInOcl rule, RuleInOcl.Element element, String object);
  }

  /** One condition for each kind of object that the value may give. */
  List<String> conditions(RuleInOcl rule, EReference link, Expr value) {
    if (value instanceof Expr.CollectionLiteral literal) {
      return literal.children().stream()
          .limit(link.isMany() ? Long.MAX_VALUE : 1)
          .flatMap(part -> conditions(rule, link, part).stream())
          .distinct()
          .toList();
    }
    if (value instanceof Expr.Reference variable) {
      Optional<RuleInOcl.Element> sibling = named(rule, variable.name());
      if (sibling.isPresent()) {
        return List.of(holds(link, rule, sibling.get()));
      }
    }
    if (value instanceof Expr.Loop loop
        && loop.operation().text().equals("collect")
        && loop.body() instanceof Expr.Call call
        && isOnModule(call)
        && call.arguments().get(0) instanceof Expr.Reference argument
        && argument.name().equals(loop.iterators().get(0).text())) {
      return called(rule, link, loop.source(), call);
    }
    return value instanceof Expr.Call call && isOnModule(call)
        ? called(rule, link, call.arguments().get(0), call)
        : images(rule, link, value, resolving(), RuleInOcl::first);
  }

  private static boolean isOnModule(Expr.Call call) {
    return call.source() instanceof Expr.Reference receiver
        && receiver.name().equals("thisModule")
        && !call.arguments().isEmpty();
  }

  /** For {@code resolveTemp}, or a lazy rule that no other extends, on each of some sources. */
  private List<String> called(RuleInOcl rule, EReference link, Expr sources, Expr.Call call) {
    String name = call.operation().text();
    if (name.equals("resolveTemp")
        && call.arguments().get(call.arguments().size() - 1)
            instanceof Expr.StringLiteral element) {
      return images(rule, link, sources, resolving(), other -> named(other, element.value()));
    }
    Stream<Rule> lazy =
        queries.rules().stream()
            .filter(other -> other.kind().isLazy() && other.name().text().equals(name))
            .filter(other -> queries.children(other).isEmpty());
    return images(rule, link, sources, lazy, RuleInOcl::first);
  }

  private Stream<Rule> resolving() {
    return queries.matchedRules().stream().filter(rule -> !rule.isNoDefault());
  }

  private static Optional<RuleInOcl.Element> named(RuleInOcl rule, String name) {
    return rule.elements().stream().filter(element -> element.name().equals(name)).findFirst();
  }

  /** That the link holds what each of the rules makes of the sources that it takes. */
  private List<String> images(
      RuleInOcl rule,
      EReference link,
      Expr sources,
      Stream<Rule> rules,
      Function<RuleInOcl, Optional<RuleInOcl.Element>> image) {
    Optional<EClass> known = queries.classOf(sources).filter(queries.source()::contains);
    Optional<String> ocl = rule.ocl(sources);
    if (known.isEmpty() || ocl.isEmpty() || !link.isMany() && mayBeSeveral(sources)) {
      return List.of();
    }
    List<String> conditions = new ArrayList<>();
    for (RuleInOcl other : rules.flatMap(it -> RuleInOcl.of(queries, it, "y").stream()).toList()) {
      Optional<RuleInOcl.Element> element =
          image.apply(other).filter(it -> link.getEReferenceType().isSuperTypeOf(it.type()));
      if (element.isPresent() && queries.overlap(known.get(), other.sourceClass())) {
        String kind = selection(known.get(), other.sourceClass(), "src::", queries.source());
        String premise =
            other.premises().isEmpty() ? "" : String.join(" and ", other.premises()) + " implies";
        conditions.add(
            "%s%s->forAll(y |%s\n      %s)"
                .formatted(
                    ocl.get(),
                    kind,
                    premise.isEmpty() ? "" : " " + premise,
                    holds(link, other, element.get())));
      }
    }
    return conditions.stream().limit(MAX_RULES).toList();
  }

  /** A link that holds one object keeps only the first of several. */
  private boolean mayBeSeveral(Expr sources) {
    return sources instanceof Expr.Loop
        || queries.features(sources).stream().anyMatch(EStructuralFeature::isMany);
  }

  private String holds(EReference link, RuleInOcl rule, RuleInOcl.Element element) {
    List<String> identity = identities.of(rule, element, "u");
    return "t."
        + AtlToOcl.name(link.getName())
        + selection(link.getEReferenceType(), element.type(), "trg::", queries.target())
        + (identity.isEmpty()
            ? "->notEmpty()"
            : "->exists(u | " + String.join(" and ", identity) + ")");
  }

  private static String selection(EClass known, EClass wanted, String side, Metamodel metamodel) {
    return wanted.isSuperTypeOf(known)
        ? ""
        : "->selectByKind(" + side + AtlToOcl.name(metamodel, wanted) + ")";
  }
}
