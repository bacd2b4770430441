package org.tracts.population.uniform;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.eclipse.emf.ecore.EObject;
import org.tracts.circuit.Netlist;
import org.tracts.collect.Lists;
import org.tracts.encoding.Encoding;
import org.tracts.input.BadInputException;
import org.tracts.population.uniform.components.Component;
import org.tracts.population.uniform.components.ComponentSampler;
import org.tracts.sampling.SampleValidator;
import org.tracts.strata.FixedCountProblem;
import org.tracts.tract.TermValue;
import org.tracts.universe.ModelDecoder;

/** A supply of a stratum's models that all have the same object counts. For one thread. */
final class FixedCountSampler {
  private final FixedCountProblem problem;
  private final List<TermValue> stratum;
  private final SampleValidator validator;
  private final SplittableRandom random;
  private final Supplier<BadInputException> refusal;
  private final List<ComponentSampler> draws = new ArrayList<>();
  private final Map<String, Integer> rejections = new TreeMap<>();

  /** {@code refusal} is thrown when rejection sampling runs out of budget. */
  FixedCountSampler(
      FixedCountProblem problem,
      List<Component> components,
      List<TermValue> stratum,
      SampleValidator validator,
      SplittableRandom random,
      Supplier<BadInputException> refusal) {
    this.refusal = refusal;
    this.problem = problem;
    this.stratum = stratum;
    this.validator = validator;
    this.random = random;
    for (Component component : components) {
      draws.add(new ComponentSampler(component, random.split()));
    }
  }

  /**
   * The next model of each of these samplers, which are of one stratum and may repeat. Some are
   * missing if the filters turn down {@code attempts} draws in a row.
   */
  static List<Optional<SampleValidator.Validation>> nextOfEach(
      List<FixedCountSampler> samplers, int attempts) {
    List<Optional<SampleValidator.Validation>> kept =
        new ArrayList<>(Collections.nCopies(samplers.size(), Optional.empty()));
    List<Integer> open = Lists.tabulate(samplers.size(), place -> place);
    for (int refused = 0; !open.isEmpty() && refused < attempts; ) {
      List<FixedCountSampler> due = Lists.map(open, samplers::get);
      List<int[]> assignments = Lists.map(due, FixedCountSampler::assignment);
      List<List<EObject>> models =
          Lists.tabulate(due.size(), i -> due.get(i).assemble(assignments.get(i)));
      List<SampleValidator.Validation> validations =
          due.get(0).validator.validateAll(models, due.get(0).stratum);
      for (int i = 0; i < due.size(); i++) {
        if (validations.get(i).objections().isEmpty()) {
          kept.set(open.get(i), Optional.of(validations.get(i)));
          refused = 0;
        } else {
          due.get(i).reject(assignments.get(i), validations.get(i));
          refused++;
        }
      }
      open = Lists.filter(open, place -> kept.get(place).isEmpty());
    }
    return kept;
  }

  private void reject(int[] assignment, SampleValidator.Validation validation) {
    for (String name : validation.encodable()) {
      int doubt = problem.doubt(name);
      if (doubt != Netlist.TRUE && !problem.netlist().evaluate(assignment).test(doubt)) {
        throw validation.disagreement();
      }
      rejections.merge(name, 1, Integer::sum);
    }
  }

  int[] assignment() {
    int[] assignment = problem.layout().draw(random);
    for (ComponentSampler component : draws) {
      if (!component.next(assignment)) {
        throw refusal.get();
      }
    }
    return assignment;
  }

  List<EObject> assemble(int[] assignment) {
    return ModelDecoder.assemble(problem.layout(), assignment, random);
  }

  /** The filter that has turned down the most draws. */
  String strictestFilter() {
    return Collections.max(rejections.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  Map<String, Encoding.Doubt> filters() {
    return problem.filters();
  }
}
