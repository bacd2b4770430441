package org.tracts.init;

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

  private final ModuleQueries code;
  private final AtlToOcl translator;
  private final Predicate<String> reads;

  /** {@code reads} says whether a text is good source-target OCL. */
  ContractDrafts(ModuleQueries code, Predicate<String> reads) {
    this.code = code;
    this.translator = new AtlToOcl(code, "src::");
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
    List<Draft> drafts = code.matchedRules().stream().flatMap(this::drafts).toList();
    Set<Draft> whole = Set.copyOf(readable(drafts));
    StringBuilder text = new StringBuilder();
    for (Draft draft : drafts) {
      List<Draft> kept =
          whole.contains(draft)
              ? List.of(draft)
              : readable(
                  List.of(
                      draft.with(
                          draft.conditions().stream()
                              .filter(one -> reads.test(draft.with(List.of(one)).ocl()))
                              .toList())));
      for (Draft one : kept) {
        text.append("\n-- -- From the rule on line ")
            .append(one.rule().name().span().line())
            .append(".\n");
        one.ocl().lines().forEach(line -> text.append("-- ").append(line).append('\n'));
      }
    }
    return HEADER + (text.isEmpty() ? "" : DERIVED + text);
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
        || code.rules().stream().anyMatch(other -> parent(other) == rule)) {
      return Stream.empty();
    }
    rule.variables()
        .forEach(
            local ->
                translator
                    .of(local.value(), variables, true)
                    .ifPresent(ocl -> variables.put(local.name().text(), ocl)));
    String context =
        "context s : src::"
            + AtlToOcl.name(
                code.source(), code.sourceClass(rule.sources().get(0).type()).orElseThrow());
    String premise =
        guards.isEmpty()
            ? ""
            : guards.stream()
                .map(Optional::get)
                .collect(Collectors.joining(" and ", "  ", " implies\n"));
    Metamodel made = code.tract().target().orElseThrow().metamodel();
    return rule.targets().stream()
        .filter(target -> target.forEach().isEmpty())
        .flatMap(
            target ->
                code.eClass(target.type()).filter(made::contains).stream()
                    .map(
                        type ->
                            new Draft(
                                rule,
                                context
                                    + " inv "
                                    + AtlToOcl.name(rule.name().text() + "_" + target.name().text())
                                    + ":\n"
                                    + premise
                                    + "  trg::"
                                    + AtlToOcl.name(made, type)
                                    + ".allInstances()",
                                conditions(target, type, variables))));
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
    return code.rules().stream()
        .filter(
            other ->
                rule.parent().filter(name -> name.text().equals(other.name().text())).isPresent())
        .findFirst()
        .orElse(null);
  }
}
