package org.tracts.engine.chain;

import java.nio.charset.Charset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.input.Setting;
import org.tracts.tract.Engine;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;
import org.tracts.tract.TransformationReader;

/** Reads the steps of a chain, each with its own engine. */
public final class ChainEngine implements Engine {
  @Override
  public List<String> keys() {
    return List.of("chain");
  }

  @Override
  public DeclaredTransformation read(Setting.Mapping keys, Duration timeout, Charset encoding) {
    Setting chain = keys.get("chain").orElseThrow();
    if (!(chain instanceof Setting.Items) || chain.list().isEmpty()) {
      throw chain.error(
          "list the steps, as in [{atl: A2B.atl, metamodel: B.ecore}, {atl: B2C.atl}]");
    }
    List<DeclaredTransformation> steps = new ArrayList<>();
    List<Tract> intermediates = new ArrayList<>();
    for (Setting item : chain.list()) {
      Setting step = item instanceof Setting.Mapping own ? program(own, keys) : item;
      steps.add((DeclaredTransformation) TransformationReader.read(step, encoding));
      if (steps.size() == chain.list().size()) {
        refuse(
            item.mapping(),
            TractReader.STEP_OUTPUT,
            "the last step makes the target; say this under 'target'");
      } else if (item.mapping().get("metamodel").isEmpty()) {
        throw item.error("every step but the last needs the 'metamodel' of what it makes");
      } else {
        intermediates.add(TractReader.ofStep(item.mapping(), encoding));
      }
    }
    return new ChainTransformation(
        chain.position(),
        timeout,
        encoding,
        List.copyOf(steps),
        Lists.map(chain.list(), Setting::position),
        List.copyOf(intermediates));
  }

  /** The keys of the step's own engine, with the time-out of the chain. */
  private static Setting.Mapping program(Setting.Mapping step, Setting.Mapping chain) {
    refuse(
        step, List.of("timeout"), "the time-out is that of the whole chain; put it beside 'chain'");
    refuse(step, List.of("chain"), "a step cannot be a chain; list its steps here");
    step.only(
        Stream.concat(TransformationReader.keys().stream(), TractReader.STEP_OUTPUT.stream())
            .filter(key -> !List.of("timeout", "chain").contains(key))
            .toArray(String[]::new));
    Map<String, Setting.Entry> own = new LinkedHashMap<>(step.entries());
    own.keySet().removeAll(TractReader.STEP_OUTPUT);
    own.putAll(chain.without("chain").entries());
    return new Setting.Mapping(step.position(), own);
  }

  private static void refuse(Setting.Mapping step, List<String> keys, String why) {
    for (String key : keys) {
      if (step.entries().containsKey(key)) {
        throw step.entries().get(key).key().error(why);
      }
    }
  }
}
