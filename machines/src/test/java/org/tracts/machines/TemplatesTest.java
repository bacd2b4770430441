package org.tracts.machines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tracts.machines.Uml.attribute;
import static org.tracts.machines.Uml.enumeration;
import static org.tracts.machines.Uml.go;
import static org.tracts.machines.Uml.guard;
import static org.tracts.machines.Uml.invariant;
import static org.tracts.machines.Uml.machine;
import static org.tracts.machines.Uml.model;
import static org.tracts.machines.Uml.on;
import static org.tracts.machines.Uml.region;
import static org.tracts.machines.Uml.signal;
import static org.tracts.machines.Uml.signals;
import static org.tracts.machines.Uml.state;

import java.io.IOException;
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
          machine(
              "class " + ODD,
              region(
                  ODD,
                  state(
                      ODD,
                      invariant(
                          "n.div(2) = -3 and n.mod(2) = -1 and n / 2 = -3.5 and (n / 2).floor() = -4 and r.round() = 3"
                              + " and n.abs() >= 7 and n.max(1) <= 1 and r.min(3) < 2.6 and -n * 2 + 1 > r and (b xor n > 0)"
                              + " and (not b implies n <> -7) and (mode = Mode::off or mode <> Mode::off) and mode = Mode::class")),
                  go(ODD, ODD, on(ODD + "!"), guard("java:" + ODD)))));

  @TempDir private Path folder;

  private static void assertPassed(GeneratedTestRunner.Score score) {
    assertThat(List.of(score.passed(), score.failed())).as(score.log()).containsExactly(2L, 0L);
  }

  private GeneratedTestRunner runner(String template) {
    return new GeneratedTestRunner(new MachineFolder(folder).generate(MODEL, template), folder);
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
          public Value send(String event, Map<String, Value> arguments) { return null; }
          public Set<String> state() { return Set.of("%s"); }
          public Value get(String name) {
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
            values = {"n": -7, "r": 2.5, "mode": "class", "b": True}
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
          Value send(const std::string&, const Values&) override { return {}; }
          std::set<std::string> state() override { return {R"raw(%s)raw"}; }
          Value get(const std::string& name) override {
            return Values{{"n", -7LL}, {"r", 2.5}, {"mode", std::string("class")}, {"b", true}}.at(name);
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
}
