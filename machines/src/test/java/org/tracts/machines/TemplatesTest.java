package org.tracts.machines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tracts.machines.Uml.attribute;
import static org.tracts.machines.Uml.does;
import static org.tracts.machines.Uml.enumeration;
import static org.tracts.machines.Uml.go;
import static org.tracts.machines.Uml.guard;
import static org.tracts.machines.Uml.invariant;
import static org.tracts.machines.Uml.machine;
import static org.tracts.machines.Uml.many;
import static org.tracts.machines.Uml.model;
import static org.tracts.machines.Uml.on;
import static org.tracts.machines.Uml.region;
import static org.tracts.machines.Uml.rule;
import static org.tracts.machines.Uml.signal;
import static org.tracts.machines.Uml.signals;
import static org.tracts.machines.Uml.state;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.text.StringEscapeUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.input.BadInputException;
import org.tracts.machines.report.MachineReport;

final class TemplatesTest {
  private static final String ODD = "a \"b\" */ </script> \\u000a ??/ {{x}} %s\né😀";

  /** Its invariant, which is true of the one value of n, uses every operator. */
  private static final String MODEL =
      model(
          signal(ODD + "!") + enumeration("Mode", "class", "off"),
          attribute("n", "Integer", "-7"),
          attribute("r", "Real", "2.5"),
          attribute("mode", "Mode", "Mode::class"),
          attribute("b", "Boolean", "true"),
          attribute("t", "String", "'\\u00e9,\\\\ \"x'"),
          many("words", "Set", "String", "Set{'a,b', ''}"),
          many("open", "Sequence", "Real", "Sequence{1.5, 2}"),
          machine(
              "class " + ODD,
              region(
                  ODD,
                  state(
                      ODD,
                      rule("ownedRule", "java:" + ODD + "\\"),
                      invariant(
                          "n.div(2) = -3 and n.mod(2) = -1 and n / 2 = -3.5 and (n / 2).floor() = -4 and r.round() = 3"
                              + " and n.abs() >= 7 and n.max(1) <= 1 and r.min(3) < 2.6 and -n * 2 + 1 > r and (b xor n > 0)"
                              + " and (not b implies n <> -7) and (mode = Mode::off or mode <> Mode::off) and mode = Mode::class"
                              + " and t.size() = 6 and t.substring(2, 2).concat('y') = ',y' and t.indexOf('x') = 6 and words->includes('')")),
                  go(
                      ODD,
                      ODD,
                      on(ODD + "!"),
                      guard("java:" + ODD),
                      does("effect", "open->size() < 3 and open->includes(2)")))));

  @TempDir private Path folder;

  private static void assertPassed(GeneratedTestRunner.Score score) {
    assertThat(List.of(score.passed(), score.failed())).as(score.log()).containsExactly(2L, 0L);
  }

  private GeneratedTestRunner runner(String template) {
    return new GeneratedTestRunner(new MachineFolder(folder).generate(MODEL, template), folder);
  }

  @Test
  void whatIsLeftOutIsSaidInEachLanguage() {
    Path out =
        new MachineFolder(folder)
            .generate(
                model("", machine("M", region("A", state("A", invariant("lost"))))),
                "junit",
                "pytest",
                "cpp")
            .folder();

    for (String file : List.of("junit/mtest/MTest.java", "pytest/test_m.py", "cpp/m_test.cpp")) {
      assertThat(out.resolve(file))
          .content()
          .contains("Caveat: \"the invariant of A [lost] is left out");
    }
  }

  @Test
  void oddNamesAndEveryOperatorSurviveInJava() throws Exception {
    TestGenerator.Output generated = new MachineFolder(folder).generate(MODEL, "junit");
    String adapter =
        """
        package %stest;
        import java.util.*;
        public class Adapter implements Driver {
          public void start(Map<String, Value> attributes) {}
          public void fake(String name, Value answer) {}
          public void set(String name, Value value) { value.asList().get(0).asDouble(); }
          public Value send(String event, Map<String, Value> arguments) { return null; }
          public Set<String> state() { return Set.of("%s"); }
          public Value get(String name) {
            if (name.equals("words")) { return Value.of(List.of("", "a,b")); }
            if (name.equals("open")) { return Value.of(List.of(1.5, 2.0)); }
            if (name.equals("t")) { return Value.of("é,\\\\ \\"x"); }
            return Value.of(Map.of("n", "-7", "r", "2.5", "mode", "class", "b", "true").get(name));
          }
        }
        """
            .formatted(
                generated.folder().getFileName().toString().toLowerCase(Locale.ROOT),
                StringEscapeUtils.escapeJava(ODD));
    new GeneratedTestRunner(generated, folder)
        .junit(Map.of("Adapter.java", adapter), true)
        .forEach(TemplatesTest::assertPassed);
  }

  @Test
  void oddNamesAndEveryOperatorSurviveInPython() throws Exception {
    String adapter =
        """
        import pytest
        from unittest.mock import Mock
        @pytest.fixture
        def driver():
            values = {"n": -7, "r": 2.5, "mode": "class", "b": True, "t": 'é,\\\\ "x', "words": {"", "a,b"}, "open": (1.5, 2)}
            return Mock(state=lambda: [r'''%s'''], get=values.get)
        """
            .formatted(ODD);
    assertPassed(runner("pytest").pytest(Map.of("conftest.py", adapter)));
  }

  @Test
  void oddNamesAndEveryOperatorSurviveInCpp() throws Exception {
    String adapter =
        """
        #include "driver.hpp"
        struct Adapter : Driver {
          void start(const Values&) override {}
          void fake(const std::string&, const Value&) override {}
          void set(const std::string&, const Value&) override {}
          Value send(const std::string&, const Values&) override { return {}; }
          std::set<std::string> state() override { return {R"raw(%s)raw"}; }
          Value get(const std::string& name) override {
            return Values{{"n", -7LL}, {"r", 2.5}, {"mode", std::string("class")}, {"b", true},
              {"t", std::string("é,\\\\ \\"x")}, {"words", Elements{std::string(), std::string("a,b")}}, {"open", Elements{1.5, 2.0}}}.at(name);
          }
        };
        std::unique_ptr<Driver> make_driver() { return std::make_unique<Adapter>(); }
        """
            .formatted(ODD);
    assertPassed(runner("cpp").cpp(Map.of("adapter.cpp", adapter)));
  }

  @Test
  void oddNamesStayTextInTheReport() throws IOException {
    Document page =
        Jsoup.parse(new MachineFolder(folder).generate(MODEL).folder().resolve(MachineReport.FILE));
    assertThat(page.selectFirst("h1").wholeText()).isEqualTo("class " + ODD);
    assertThat(page.select("svg .state > title").last().wholeText()).startsWith(ODD);
    assertThat(page.select("svg .link")).hasSize(1);
    assertThat(page.select("script")).isEmpty();
  }

  private TestGenerator.Output generateWith(String settings, String body) {
    MachineFolder files = new MachineFolder(folder);
    files.write("mine/template.properties", settings);
    files.write("mine/body", body);
    String model =
        model(
            signals("push"),
            attribute("n", "Integer", "1"),
            machine(
                "Door",
                region(
                    "Shut",
                    state("Shut"),
                    state("Open", invariant("n > 0")),
                    go("Shut", "Open", on("push")))));
    return files.generate(model, folder.resolve("mine").toString());
  }

  @Test
  void aUsersFolderIsATemplate() {
    Path out =
        generateWith(
                "file.body = {{lowerName}}.lisp\ngreater = (> %s %s)\nattribute = %s",
                "{{#tests}}{{#steps}}{{event}}:{{#state}}{{name}}{{/state}}{{#checks}}{{&code}}{{/checks}} {{/steps}}{{/tests}}")
            .folder();
    assertThat(out.resolve("mine/door.lisp")).hasContent("start:Shut push:Open(> n 0) ");
  }

  @ParameterizedTest
  @CsvSource({
    "file.body = x, {{#test}}{{/test}}, did you mean 'tests'?",
    "file.body = x, {{#tests}}, Failed to close",
    "file.body = ../x, text, plain relative path",
    "file.other = x, text, no such file",
    "graeter = x, text, did you mean 'greater'?",
    "'file.body = x\ngreater = %s %s %s', text, 'greater'' is no format'"
  })
  void aFaultyTemplateIsRefusedAndTheEarlierTestsAreKept(
      String settings, String body, String cause) {
    Path earlier = generateWith("file.body = kept", "text").folder().resolve("mine/kept");
    assertThatThrownBy(() -> generateWith(settings, body))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("mine", cause);
    assertThat(earlier).hasContent("text");
  }

  @Test
  void aFailureGivesTheFakedValuesAndTheWrongCollection() throws Exception {
    String model =
        model(
            signals("e"),
            many("xs", "Bag", "Integer", "Bag{}"),
            machine(
                "M",
                region(
                    "A",
                    state("A"),
                    go(
                        "A",
                        "A",
                        on("e"),
                        guard("java:ready"),
                        does("effect", "xs = Bag{1, 1, 2}")))));
    String adapter =
        """
        package mtest;
        import java.util.*;
        public class Adapter implements Driver {
          private List<Long> xs = List.of();
          public void start(Map<String, Value> attributes) {}
          public void fake(String name, Value answer) { xs = answer.asBoolean() ? List.of(2L, 1L, 2L) : xs; }
          public Value send(String event, Map<String, Value> arguments) { return null; }
          public Set<String> state() { return Set.of("A"); }
          public Value get(String name) { return Value.of(xs); }
        }
        """;
    String fixture =
        """
        import pytest
        from unittest.mock import Mock
        @pytest.fixture
        def driver():
            return Mock(state=lambda: ["A"], get=Mock(side_effect=[[], [2, 1, 2]]))
        """;
    GeneratedTestRunner runner =
        new GeneratedTestRunner(
            new MachineFolder(folder).generate(model, "junit", "pytest"), folder);

    GeneratedTestRunner.Score score = runner.junit(Map.of("Adapter.java", adapter), false).get(0);
    assertThat(List.of(score.passed(), score.failed())).containsExactly(1L, 1L);
    assertThat(score.log())
        .contains("xs after start, e [ready=true]: expected [", "but was [2, 1, 2]");
    assertThat(runner.pytest(Map.of("conftest.py", fixture)).log())
        .contains("xs after start, e [ready=True]");
  }

  @Test
  void theExampleWithStringsAndCollectionsPassesItsTests() throws Exception {
    Path example = Path.of("../examples/machines/print-queue");
    TestGenerator.Output generated =
        new MachineFolder(folder)
            .generate(
                example.resolve("PrintQueue.uml"),
                "states,transitions",
                MachineFolder.LIMITS,
                "junit");
    Map<String, String> sources =
        Map.of(
            "Adapter.java",
            Files.readString(example.resolve("Adapter.java")),
            "PrintQueue.java",
            Files.readString(example.resolve("PrintQueue.java")));

    GeneratedTestRunner.Score score =
        new GeneratedTestRunner(generated, folder).junit(sources, false).get(0);

    assertThat(score.passed()).as(score.log()).isEqualTo(generated.results().tests().size());
    assertThat(generated.results().findings()).isEmpty();
    assertThat(generated.results().boundaryValues())
        .filteredOn(row -> !row.test().isEmpty())
        .extracting(row -> row.comparison() + " " + row.side())
        .contains(
            "user.startsWith('guest') true", "users->includes(user) false", "jobs->size() < 3 on");
  }
}
