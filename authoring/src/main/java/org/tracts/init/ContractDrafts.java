package org.tracts.init;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EReference;
import org.tracts.atl.ast.Rule;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.io.TextFiles;

/**
 * Drafts a source-target constraint for each element that a matched rule makes, and for each of its
 * links.
 */
final class ContractDrafts {
  private static final String HEADER =
      """
      -- The contract: what the target must be, given the source. For example:
      --
      """;
  private static final String OF_MODELS =
      "--   context Tract inv sameCount: src::A.allInstances()->size() = trg::B.allInstances()->size()\n";
  private static final String OF_TEXT =
      "--   context a : src::A inv named: trg::File.allInstances()->exists(content.indexOf(a.name) > 0)\n";

  private static final String DERIVED =
      """

      -- The drafts below are DERIVED FROM THE CODE UNDER TEST, so they repeat its mistakes. Hold each
      -- against what the transformation is meant to do, put it right, and only then uncomment it.
      """;

  /** How many of its attributes tell an object from others in a draft about a link. */
  private static final int IDENTIFYING = 2;

  private final ModuleQueries queries;
  private final Function<String, Set<String>> trial;

  /** By the name of an element's draft, the attributes whose conditions hold. */
  private final Map<String, Set<String>> trusted = new HashMap<>();

  /**
   * {@code trial} names the invariants of a text that the module breaks. If it is bad OCL, it
   * throws with the places in that text.
   */
  ContractDrafts(ModuleQueries queries, Function<String, Set<String>> trial) {
    this.queries = queries;
    this.trial = trial;
  }

  /**
   * That a rule's source has an object of an element's class which meets some conditions.
   *
   * @param identity the conditions that are known to hold
   */
  private record Draft(
      String name, RuleInOcl rule, EClass type, List<String> identity, List<String> conditions) {
    String ocl() {
      ModuleQueries queries = rule.queries();
      List<String> all = Lists.concat(identity, conditions);
      return "context s : src::%s inv %s:\n%s  trg::%s.allInstances()%s"
          .formatted(
              AtlToOcl.name(queries.source(), rule.sourceClass()),
              AtlToOcl.name(name),
              rule.premises().isEmpty()
                  ? ""
                  : "  " + String.join(" and ", rule.premises()) + " implies\n",
              AtlToOcl.name(queries.target(), type),
              all.isEmpty()
                  ? "->notEmpty()"
                  : "->exists(t |\n    " + String.join(" and\n    ", all) + ")");
    }

    Draft with(String suffix, List<String> others) {
      return new Draft(name + suffix, rule, type, identity, others);
    }
  }

  /** Each is commented out, and reads as OCL once it is not. */
  String text() {
    List<RuleInOcl> rules =
        queries.matchedRules().stream()
            .flatMap(rule -> RuleInOcl.of(queries, rule, "s").stream())
            .toList();
    List<Draft> objects = soundParts(rules.stream().flatMap(ContractDrafts::objects).toList());
    objects.forEach(draft -> trusted.put(draft.name(), Set.copyOf(draft.conditions())));
    List<Draft> links = soundParts(rules.stream().flatMap(this::links).toList());
    List<Draft> all =
        new ArrayList<>(
            Lists.concat(objects, Lists.filter(links, it -> !it.conditions().isEmpty())));
    all.sort(Comparator.comparing(draft -> draft.rule().rule().span().start()));
    StringBuilder text = new StringBuilder();
    for (Draft draft : all) {
      text.append("\n-- -- From the rule on line ")
          .append(draft.rule().rule().name().span().line())
          .append(".\n");
      draft.ocl().lines().forEach(line -> text.append("-- ").append(line).append('\n'));
    }
    return HEADER
        + (TextFiles.isText(queries.target()) ? OF_TEXT : OF_MODELS)
        + (text.isEmpty() ? "" : DERIVED + text);
  }

  private static String name(RuleInOcl rule, RuleInOcl.Element element) {
    return rule.rule().name().text() + "_" + element.name();
  }

  private static Stream<Draft> objects(RuleInOcl rule) {
    return rule.elements().stream()
        .map(
            element ->
                new Draft(
                    name(rule, element),
                    rule,
                    element.type(),
                    List.of(),
                    List.copyOf(rule.attributes(element, "t").values())));
  }

  private Stream<Draft> links(RuleInOcl rule) {
    LinkDrafts links = new LinkDrafts(queries, this::identity);
    List<Draft> drafts = new ArrayList<>();
    for (RuleInOcl.Element element : rule.elements()) {
      for (Rule.Binding binding : element.bindings()) {
        String feature = binding.feature().text();
        if (trusted.containsKey(name(rule, element))
            && element.type().getEStructuralFeature(feature) instanceof EReference link) {
          drafts.add(
              new Draft(
                  name(rule, element) + "_" + feature,
                  rule,
                  element.type(),
                  identity(rule, element, "t"),
                  links.conditions(rule, link, binding.value())));
        }
      }
    }
    return drafts.stream().filter(draft -> !draft.conditions().isEmpty());
  }

  /** A lazy rule has no draft of its own, so its conditions are tried as a part of the link's. */
  private List<String> identity(RuleInOcl rule, RuleInOcl.Element element, String object) {
    Set<String> holding = trusted.getOrDefault(name(rule, element), Set.of());
    Map<String, String> tried =
        RuleInOcl.of(queries, rule.rule(), "s").orElseThrow().attributes(element, "t");
    return rule.attributes(element, object).entrySet().stream()
        .filter(it -> rule.rule().kind().isLazy() || holding.contains(tried.get(it.getKey())))
        .map(Map.Entry::getValue)
        .limit(IDENTIFYING)
        .toList();
  }

  /** Each draft with those of its conditions that are sound, if it is sound then. */
  private List<Draft> soundParts(List<Draft> drafts) {
    Set<String> whole = sound(drafts);
    List<Draft> doubtful = Lists.filter(drafts, draft -> !whole.contains(draft.name()));
    Function<Draft, List<Draft>> parts =
        draft ->
            Lists.tabulate(
                draft.conditions().size(),
                i -> draft.with("_" + i, List.of(draft.conditions().get(i))));
    Set<String> single = sound(doubtful.stream().map(parts).flatMap(List::stream).toList());
    UnaryOperator<Draft> cut =
        draft ->
            draft.with(
                "",
                parts.apply(draft).stream()
                    .filter(part -> single.contains(part.name()))
                    .map(part -> part.conditions().get(0))
                    .toList());
    Set<String> mended = sound(Lists.map(doubtful, cut));
    return drafts.stream()
        .filter(draft -> whole.contains(draft.name()) || mended.contains(draft.name()))
        .map(draft -> whole.contains(draft.name()) ? draft : cut.apply(draft))
        .toList();
  }

  /** The names of those that read and hold. Reading takes a while, so many are tried at once. */
  private Set<String> sound(List<Draft> drafts) {
    Set<String> names = new HashSet<>();
    if (drafts.isEmpty()) {
      return names;
    }
    try {
      Set<String> broken =
          trial.apply(drafts.stream().map(Draft::ocl).collect(Collectors.joining("\n")));
      drafts.forEach(draft -> names.add(draft.name()));
      names.removeAll(broken);
    } catch (BadInputException e) {
      List<Draft> rest = unblamed(drafts, e.places());
      if (rest.size() < drafts.size()) {
        names.addAll(sound(rest));
      } else if (drafts.size() > 1) {
        names.addAll(sound(drafts.subList(0, drafts.size() / 2)));
        names.addAll(sound(drafts.subList(drafts.size() / 2, drafts.size())));
      }
    }
    return names;
  }

  /** Those on whose lines, in the text of them all, there is no error. */
  private static List<Draft> unblamed(List<Draft> drafts, List<Position> errors) {
    BitSet wrong = new BitSet();
    errors.forEach(error -> wrong.set(error.line()));
    List<Draft> rest = new ArrayList<>();
    int line = 1;
    for (Draft draft : drafts) {
      int next = line + (int) draft.ocl().lines().count();
      if (wrong.get(line, next).isEmpty()) {
        rest.add(draft);
      }
      line = next;
    }
    return rest;
  }
}
