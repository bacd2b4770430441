package org.tracts.tract;

import java.util.function.Function;
import org.tracts.input.BadInputException;

/** The population that a tract or the command line names, and the way to blame that place. */
public record PopulationName(String name, Function<String, BadInputException> error) {
  public static final PopulationName GENERATIVE = of("generative");
  public static final PopulationName UNIFORM = of("uniform");

  public static PopulationName of(String name) {
    return new PopulationName(name, message -> new BadInputException("--population: " + message));
  }
}
