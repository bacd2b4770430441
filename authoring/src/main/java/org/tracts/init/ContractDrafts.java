package org.tracts.init;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Variable;
import org.tracts.model.Metamodel;

/** Drafts a source-target constraint for each element that a matched rule makes. */
final class ContractDrafts {
  private static final String HEADER =
      """
      -- The contract: what the target must be, given the source. For example:
      --
      --   context Tract inv sameCount: src::A.allInstances()->size() = trg::B.allInstances()->size()
      """;

  private static final String DERIVED =
      """

      -- The drafts below are DERIVED FROM THE CODE UNDER TEST, so they repeat its mistakes. Hold each
      -- against what the transformation is meant to do, put it right, and only then uncomment it.
      """;

  private final ModuleQueries queries;
  private final AtlToOcl translator;
  private final Predicate<String> reads;

  /** {@code reads} says whether a text is good source-target OCL. */
  ContractDrafts(ModuleQueries queries, Predicate<String> reads) {
    this.queries = queries;
    this.translator = new AtlToOcl(queries, "src::");
    this.reads = reads;
  }

  /** One element of a rule. {@code conditions} each say what one of its attributes is to be. */
  private record Draft(Rule rule, String head, List<String> conditions) {
    String ocl() {
      return head
          + (conditions.isEmpty()
              ? "->notEmpty()"
              : conditions.stream()
                  .collect(Collectors.joining(" and\n    ", "->exists(t |\n    ", ")")));
    }

    Draft with(List<String> others) {
      return new Draft(rule, head, others);
    }
  }

  /** Each is commented out, and reads as OCL once it is not. */
  String text() {
    List<Draft> drafts = queries.matchedRules().stream().flatMap(this::drafts).toList();
    Set<Draft> whole = Set.copyOf(readable(drafts));
    StringBuilder text = new StringBuilder();
    for (Draft draft : drafts) {
      for (Draft one : whole.contains(draft) ? List.of(draft) : readablePart(draft)) {
        text.append("\n-- -- From the rule on line ")
            .append(one.rule().name().span().line())
            .append(".\n");
        one.ocl().lines().forEach(line -> text.append("-- ").append(line).append('\n'));
      }
    }
    return HEADER + (text.isEmpty() ? "" : DERIVED + text);
  }

  /** The draft with only its readable conditions, if it is readable then. */
  private List<Draft> readablePart(Draft draft) {
    Predicate<String> readable = one -> reads.test(draft.with(List.of(one)).ocl());
    return readable(List.of(draft.with(draft.conditions().stream().filter(readable).toList())));
  }

  /** Reading takes a while, so it is tried on many at once. */
  private List<Draft> readable(List<Draft> drafts) {
    if (drafts.isEmpty()
        || reads.test(drafts.stream().map(Draft::ocl).collect(Collectors.joining("\n")))) {
      return drafts;
    }
    int half = drafts.size() / 2;
    return half == 0
        ? List.of()
        : Stream.of(drafts.subList(0, half), drafts.subList(half, drafts.size()))
            .flatMap(part -> readable(part).stream())
            .toList();
  }

  /** A rule that others extend may be overridden, and says nothing certain. */
  private Stream<Draft> drafts(Rule rule) {
    Map<String, String> variables = new HashMap<>(Map.of(rule.sources().get(0).name().text(), "s"));
    List<Optional<String>> guards =
        Stream.iterate(rule, Objects::nonNull, this::parent)
            .flatMap(each -> each.guard().stream())
            .map(guard -> translator.of(guard, variables, true))
            .toList();
    if (rule.isAbstract()
        || guards.contains(Optional.empty())
        || queries.rules().stream().anyMatch(other -> parent(other) == rule)) {
      return Stream.empty();
    }
    for (Variable local : rule.variables()) {
      translator
          .of(local.value(), variables, true)
          .ifPresent(ocl -> variables.put(local.name().text(), ocl));
    }
    String context =
        "context s : src::"
            + AtlToOcl.name(
                queries.source(), queries.sourceClass(rule.sources().get(0).type()).orElseThrow());
    String premise =
        guards.isEmpty()
            ? ""
            : guards.stream()
                .map(Optional::get)
                .collect(Collectors.joining(" and ", "  ", " implies\n"));
    Metamodel made = queries.tract().target().orElseThrow().metamodel();
    List<Draft> drafts = new ArrayList<>();
    for (Rule.Target target : rule.targets()) {
      Optional<EClass> type = queries.eClass(target.type()).filter(made::contains);
      if (target.forEach().isEmpty() && type.isPresent()) {
        String name = AtlToOcl.name(rule.name().text() + "_" + target.name().text());
        String all = "  trg::" + AtlToOcl.name(made, type.get()) + ".allInstances()";
        String head = context + " inv " + name + ":\n" + premise + all;
        drafts.add(new Draft(rule, head, conditions(target, type.get(), variables)));
      }
    }
    return drafts.stream();
  }

  private List<String> conditions(Rule.Target target, EClass type, Map<String, String> variables) {
    return target.bindings().stream()
        .filter(
            binding ->
                type.getEStructuralFeature(binding.feature().text()) instanceof EAttribute attribute
                    && !attribute.isMany())
        .flatMap(
            binding ->
                translator
                    .of(binding.value(), variables, true)
                    .map(ocl -> "t." + AtlToOcl.name(binding.feature().text()) + " = " + ocl)
                    .stream())
        .toList();
  }

  private Rule parent(Rule rule) {
    return queries.rules().stream()
        .filter(
            other ->
                rule.parent().filter(name -> name.text().equals(other.name().text())).isPresent())
        .findFirst()
        .orElse(null);
  }
}
