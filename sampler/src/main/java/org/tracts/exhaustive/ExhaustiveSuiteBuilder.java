package org.tracts.exhaustive;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.tracts.input.BadInputException;
import org.tracts.input.Shard;
import org.tracts.plan.NegativePlanner;
import org.tracts.plan.Populations;
import org.tracts.plan.Sampler;
import org.tracts.plan.SuiteNotes;
import org.tracts.population.TermGrid;
import org.tracts.progress.Progress;
import org.tracts.sampling.SamplingContext;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Enumeration;
import org.tracts.suite.Fairness;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.suite.SuitePart;
import org.tracts.suite.Validity;
import org.tracts.tract.PopulationName;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/**
 * Makes the suite that has one model of each isomorphism class. A stratum weighs as its classes do.
 */
public final class ExhaustiveSuiteBuilder {
  private record Group(
      String id, Map<String, JsonNode> labels, Validity validity, List<byte[]> models) {}

  private final Tract tract;
  private final SamplingContext context;
  private final List<Enumerator.Member> members = new ArrayList<>();

  private ExhaustiveSuiteBuilder(Tract tract, SamplingOptions options) {
    this.tract = tract.uniform();
    this.context = SamplingContext.of(this.tract, options, Progress.SILENT);
  }

  /** Every shard lists all the classes, and passes on only its own. */
  public static SuitePart of(Tract tract, SamplingOptions options, Shard shard, Sampler.Sink sink) {
    Map<String, byte[]> files = new HashMap<>();
    SuitePart part = SuitePart.of(new ExhaustiveSuiteBuilder(tract, options).suite(files), shard);
    part.works().forEach(work -> work.draws().forEach(path -> sink.accept(path, files.get(path))));
    return part;
  }

  /** The error for a scope in which a whole search found no valid model. */
  public static BadInputException noModel(Tract tract, SamplingOptions options) {
    return SuiteNotes.noModel(
        Populations.named(PopulationName.UNIFORM)
            .open(SamplingContext.of(tract, options, Progress.SILENT)));
  }

  private Suite suite(Map<String, byte[]> files) {
    SamplingOptions options = context.options();
    Optional<NegativePlanner> negative =
        options.invalid()
            ? Optional.of(new NegativePlanner(context, Populations.named(PopulationName.UNIFORM)))
            : Optional.empty();
    Predicate<List<String>> wanted =
        breaks ->
            negative.isEmpty()
                ? breaks.isEmpty()
                : breaks.size() == 1 || breaks.isEmpty() && tract.target().isEmpty();
    Enumerator.Outcome outcome =
        new Enumerator(tract, options, Shard.WHOLE, wanted, members::add)
            .run(negative.isEmpty() ? tract.source().invariants() : List.of());
    boolean complete = outcome.end() == Enumeration.End.COMPLETE;
    List<String> notes = new ArrayList<>(outcome.notes());
    outcome.end().caveat().ifPresent(notes::add);
    List<Group> groups = negative.map(this::byInvariant).orElseGet(this::byTerms);
    List<Stratum> strata = new ArrayList<>();
    for (Group group : groups) {
      if (!group.models().isEmpty()) {
        strata.add(stratum(group, strata.size(), groups.size(), files));
      } else if (complete) {
        strata.add(
            negative
                .map(planner -> planner.empty(group.validity(), notes))
                .orElseGet(() -> without(group.id(), group.labels(), Status.INFEASIBLE)));
      } else {
        strata.add(without(group.id(), group.labels(), Status.UNKNOWN));
      }
    }
    if (!complete) {
      Map<String, JsonNode> labels = new LinkedHashMap<>();
      groups.stream()
          .limit(1)
          .forEach(
              group ->
                  group
                      .labels()
                      .keySet()
                      .forEach(term -> labels.put(term, JsonNodeFactory.instance.textNode("?"))));
      strata.add(without(TermGrid.UNLISTED, labels, Status.UNKNOWN));
    } else if (negative.isPresent()
        && members.stream().allMatch(member -> member.breaks().isEmpty())) {
      throw negative.get().unbreakable(notes);
    } else if (members.isEmpty()) {
      throw noModel(tract, options);
    }
    return context.suite(notes, strata);
  }

  private Stratum stratum(Group group, int index, int strata, Map<String, byte[]> files) {
    List<String> paths = new ArrayList<>();
    for (byte[] model : group.models()) {
      paths.add(Sampler.path(index, strata, paths.size(), group.models().size()));
      files.put(paths.get(paths.size() - 1), model);
    }
    return new Stratum(
        group.id(),
        group.labels(),
        (double) paths.size() / members.size(),
        paths.size(),
        paths,
        Status.FEASIBLE,
        List.of(),
        Fairness.EXACT,
        0);
  }

  private static Stratum without(String id, Map<String, JsonNode> labels, Status status) {
    return Stratum.planned(id, labels, 0, 0, status, List.of());
  }

  private List<Group> byTerms() {
    TermGrid grid = new TermGrid(tract);
    Map<List<TermValue>, List<byte[]>> found = models(Enumerator.Member::terms);
    found.keySet().forEach(grid::add);
    return grid.strata().stream()
        .map(
            values ->
                new Group(
                    TermGrid.id(values),
                    grid.labels(values),
                    Validity.VALID,
                    found.getOrDefault(values, List.of())))
        .toList();
  }

  private List<Group> byInvariant(NegativePlanner planner) {
    Map<Validity, List<byte[]>> found =
        models(member -> new Validity(member.breaks().stream().findFirst()));
    return planner.strata().stream()
        .map(one -> new Group(one.id(), one.terms(), one, found.getOrDefault(one, List.of())))
        .toList();
  }

  private <K> Map<K, List<byte[]>> models(Function<Enumerator.Member, K> key) {
    return members.stream()
        .collect(
            Collectors.groupingBy(
                key,
                LinkedHashMap::new,
                Collectors.mapping(Enumerator.Member::xmi, Collectors.toList())));
  }
}
