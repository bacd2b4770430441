package org.tracts.machines.emit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.tracts.collect.Lists;
import org.tracts.input.Words;
import org.tracts.machines.chart.Event;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.search.TestStep;
import org.tracts.machines.search.TestSuite;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;

/**
 * All that a template can name.
 *
 * @param className the machine's name in ASCII letters and digits, starting with a capital
 * @param lowerName the same in small letters
 */
public record TemplateModel(
    String machine, String className, String lowerName, List<TestCase> tests) {
  private static final int MAX_NAME = 60;

  public record TestCase(String id, String title, List<Action> steps) {}

  public record Action(
      boolean start,
      String kind,
      String event,
      List<Item> fakes,
      List<Item> arguments,
      List<Item> state,
      List<Item> returned,
      List<Item> attributes,
      List<Item> checks,
      List<Item> adjustments) {}

  /** {@code value} is plain text, and {@code code} an expression in the template's language. */
  public record Item(String name, String value, String code, boolean last) {}

  static TemplateModel of(FlatMachine machine, TestSuite suite, TargetSyntax syntax) {
    List<TestCase> tests = new ArrayList<>();
    for (List<TestStep> steps : suite.tests()) {
      List<Action> actions = Lists.map(steps, step -> action(step, machine, syntax));
      tests.add(new TestCase(testId(tests.size()), title(steps), actions));
    }
    String className = className(machine.chart().root().name());
    return new TemplateModel(
        machine.chart().root().name(), className, className.toLowerCase(Locale.ROOT), tests);
  }

  public static String testId(int index) {
    return String.format(Locale.ROOT, "test%03d", index + 1);
  }

  /** The events of a test, with their data. */
  public static String title(List<TestStep> steps) {
    return steps.stream().map(TemplateModel::title).collect(Collectors.joining(", "));
  }

  private static String title(TestStep step) {
    String data =
        step.inputs().entrySet().stream()
            .map(input -> input.getKey().name() + "=" + input.getValue().text())
            .collect(Collectors.joining(", "));
    return step.edge().event().name() + (data.isEmpty() ? "" : "(" + data + ")");
  }

  public static String className(String machine) {
    String name =
        Stream.of(StringUtils.stripAccents(machine).split("[^A-Za-z0-9]+"))
            .map(StringUtils::capitalize)
            .collect(Collectors.joining());
    return StringUtils.left(name.matches("[A-Z].*") ? name : "Machine" + name, MAX_NAME);
  }

  private static Action action(TestStep step, FlatMachine machine, TargetSyntax syntax) {
    Event event = step.edge().event();
    return new Action(
        event.kind() == Event.Kind.START,
        Words.of(event.kind()),
        event.name(),
        values(step.inputs(), DataVariable::isFaked, syntax),
        values(step.inputs(), variable -> !variable.isFaked(), syntax),
        marked(
            machine.observed(step.edge().target()).stream()
                .map(name -> new Item(name, "", "", false))),
        values(step.expected(), variable -> variable.role() == DataVariable.Role.RESULT, syntax),
        values(step.expected(), variable -> variable.role() == DataVariable.Role.ATTRIBUTE, syntax),
        marked(
            step.checks().stream()
                .map(check -> new Item(check.text(), "", syntax.code(check.term()), false))),
        values(step.adjustments(), variable -> true, syntax));
  }

  private static List<Item> values(
      Map<DataVariable, Constant> values, Predicate<DataVariable> wanted, TargetSyntax syntax) {
    return marked(
        values.entrySet().stream()
            .filter(entry -> wanted.test(entry.getKey()))
            .map(entry -> item(entry.getKey(), entry.getValue(), syntax)));
  }

  private static Item item(DataVariable variable, Constant value, TargetSyntax syntax) {
    return new Item(variable.name(), value.text(), syntax.code(value), false);
  }

  private static List<Item> marked(Stream<Item> items) {
    List<Item> all = new ArrayList<>(items.toList());
    if (!all.isEmpty()) {
      Item last = all.remove(all.size() - 1);
      all.add(new Item(last.name(), last.value(), last.code(), true));
    }
    return all;
  }
}
