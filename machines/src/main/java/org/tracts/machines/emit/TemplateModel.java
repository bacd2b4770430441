package org.tracts.machines.emit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.input.Words;
import org.tracts.machines.chart.Event;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.search.TestStep;
import org.tracts.machines.search.TestSuite;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Sort;

/**
 * All that a template can name.
 *
 * @param className the machine's name in ASCII letters and digits, starting with a capital
 * @param lowerName the same in small letters
 * @param packagePath the package with slashes for its dots
 * @param caveats how the model was read, and what of it the tests leave out
 */
public record TemplateModel(
    String machine,
    String className,
    String lowerName,
    String packageName,
    String packagePath,
    List<String> caveats,
    List<TestCase> tests) {

  public record TestCase(String id, String title, String purpose, List<Action> steps) {}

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

  /**
   * @param value plain text
   * @param code an expression in the template's language
   * @param unordered whether it is a collection whose order means nothing
   */
  public record Item(String name, String value, String code, boolean unordered, boolean last) {}

  static TemplateModel of(
      SuiteName name,
      FlatMachine machine,
      TestSuite suite,
      List<String> caveats,
      TargetSyntax syntax) {
    List<TestCase> tests = new ArrayList<>();
    for (List<TestStep> steps : suite.tests()) {
      List<Action> actions = Lists.map(steps, step -> action(step, machine, syntax));
      tests.add(
          new TestCase(
              testId(tests.size()), title(steps), suite.purposes().get(tests.size()), actions));
    }
    return new TemplateModel(
        machine.chart().root().name(),
        name.className(),
        name.lowerName(),
        name.packageName(),
        name.packageName().replace('.', '/'),
        caveats,
        tests);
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
        step.inputs().keySet().stream()
            .filter(input -> !input.isSlot())
            .map(input -> input.name() + "=" + shown(input, step.inputs()))
            .collect(Collectors.joining(", "));
    return step.edge().event().name() + (data.isEmpty() ? "" : "(" + data + ")");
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
                .map(name -> new Item(name, "", "", false, false))),
        values(step.expected(), variable -> variable.role() == DataVariable.Role.RESULT, syntax),
        values(step.expected(), variable -> variable.role() == DataVariable.Role.ATTRIBUTE, syntax),
        marked(
            step.checks().stream()
                .map(check -> new Item(check.text(), "", syntax.code(check.term()), false, false))),
        values(step.adjustments(), variable -> true, syntax));
  }

  private static List<Item> values(
      Map<DataVariable, Constant> values, Predicate<DataVariable> wanted, TargetSyntax syntax) {
    return marked(
        values.keySet().stream()
            .filter(variable -> !variable.isSlot() && wanted.test(variable))
            .map(variable -> item(variable, values, syntax)));
  }

  private static Item item(
      DataVariable variable, Map<DataVariable, Constant> values, TargetSyntax syntax) {
    if (!variable.isSize()) {
      Constant value = values.get(variable);
      return new Item(variable.name(), value.text(), syntax.code(value), false, false);
    }
    boolean ordered = variable.part().orElseThrow().collection().ordered();
    return new Item(
        variable.name(),
        shown(variable, values),
        syntax.collection(elements(variable, values)),
        !ordered,
        false);
  }

  private static List<Constant> elements(DataVariable size, Map<DataVariable, Constant> values) {
    return Lists.map(size.parts().subList(1, 1 + values.get(size).value().intValue()), values::get);
  }

  private static String shown(DataVariable variable, Map<DataVariable, Constant> values) {
    return variable.isSize()
        ? Lists.map(elements(variable, values), TemplateModel::shown).toString()
        : shown(values.get(variable));
  }

  private static String shown(Constant value) {
    return value.sort().equals(Sort.STRING) ? "'" + value.text() + "'" : value.text();
  }

  private static List<Item> marked(Stream<Item> items) {
    List<Item> all = new ArrayList<>(items.toList());
    if (!all.isEmpty()) {
      Item last = all.remove(all.size() - 1);
      all.add(new Item(last.name(), last.value(), last.code(), last.unordered(), true));
    }
    return all;
  }
}
