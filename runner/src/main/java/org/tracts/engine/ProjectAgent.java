package org.tracts.engine;

import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jacoco.core.runtime.WildcardMatcher;

/**
 * The JaCoCo agent of the project whose tests run in this JVM. Workers have no agent: their probes
 * are added to this one's, which alone writes the file, so none can damage it by being killed.
 */
public final class ProjectAgent {
  /** The agent puts this class in the JDK, for instrumented code to get its probes through. */
  private static final String RUNTIME = "java.lang.$JaCoCo";

  private static final Optional<Object> DATA = data();

  /** The agent's options of these names. Without {@code includes}, no class fits. */
  public record Filter(String includes, String excludes) implements Serializable {
    /** Of the agent among a JVM's arguments. */
    public static Filter of(List<String> arguments) {
      String agent =
          arguments.stream()
              .filter(argument -> argument.matches("(?i)-javaagent:[^=]*jacoco.*"))
              .findFirst()
              .orElse("");
      return new Filter(option(agent, "includes", "*"), option(agent, "excludes", ""));
    }

    public boolean isEmpty() {
      return includes.isEmpty();
    }

    /** On binary or internal names. */
    public Predicate<String> predicate() {
      WildcardMatcher in = new WildcardMatcher(includes.replace('.', '/'));
      WildcardMatcher out = new WildcardMatcher(excludes.replace('.', '/'));
      return name -> in.matches(name.replace('.', '/')) && !out.matches(name.replace('.', '/'));
    }
  }

  private ProjectAgent() {}

  private static Optional<Object> data() {
    try {
      return Optional.ofNullable(Class.forName(RUNTIME).getField("data").get(null));
    } catch (ReflectiveOperationException noAgent) {
      return Optional.empty();
    }
  }

  /** The classes that the agent measures. */
  public static Filter filter() {
    return DATA.isEmpty()
        ? new Filter("", "")
        : Filter.of(ManagementFactory.getRuntimeMXBean().getInputArguments());
  }

  private static String option(String agent, String name, String usual) {
    Matcher given = Pattern.compile("[=,]" + name + "=([^,]*)").matcher(agent);
    return given.find() ? given.group(1) : usual;
  }

  /** Tells the agent, as the class would have had it run here. */
  public static void record(ExecutedProbes executed) {
    Object[] call = {executed.id(), executed.name(), executed.count()};
    // JaCoCo's protocol: equals puts the class's array in the place of its id.
    DATA.ifPresent(data -> data.equals(call));
    if (call[0] instanceof boolean[] probes) {
      executed.hit().stream().forEach(probe -> probes[probe] = true);
    }
  }
}
