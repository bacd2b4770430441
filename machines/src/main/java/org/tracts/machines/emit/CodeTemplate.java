package org.tracts.machines.emit;

import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.MustacheException;
import com.github.mustachejava.reflect.MissingWrapper;
import com.github.mustachejava.reflect.ReflectionObjectHandler;
import com.github.mustachejava.util.Wrapper;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.Writer;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.Failable;
import org.tracts.input.BadInputException;
import org.tracts.input.Spelling;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.search.TestSuite;

/** Writes a suite in one language, from Mustache files in which text is escaped for its strings. */
public final class CodeTemplate {
  private static final Pattern PLAIN_PATH = Pattern.compile("\\w[\\w.-]*(/\\w[\\w.-]*)*");

  private final TemplateSource source;
  private final TargetSyntax syntax;

  /** {@code given} is the name of one of ours, or a folder. */
  public CodeTemplate(String given) {
    source = TemplateSource.of(given);
    syntax = new TargetSyntax(source);
  }

  public String name() {
    return source.name();
  }

  /** The text of each file, by its path in the template's folder of the output. */
  public Map<String, String> render(
      SuiteName name, FlatMachine machine, TestSuite suite, List<String> caveats) {
    TemplateModel view = TemplateModel.of(name, machine, suite, caveats, syntax);
    Map<String, String> files = new TreeMap<>();
    for (Map.Entry<String, String> file : syntax.files().entrySet()) {
      String path = render(TemplateSource.SETTINGS, file.getValue(), view);
      if (!PLAIN_PATH.matcher(path).matches() || files.containsKey(path)) {
        throw source.error("'" + path + "' must be a plain relative path that no other file has");
      }
      files.put(path, render(file.getKey(), source.read(file.getKey()), view));
    }
    return files;
  }

  private String render(String file, String text, TemplateModel view) {
    DefaultMustacheFactory factory =
        new DefaultMustacheFactory(partial -> new StringReader(source.read(partial))) {
          @Override
          public void encode(String value, Writer writer) {
            Failable.run(() -> writer.write(syntax.escape(value)));
          }
        };
    factory.setObjectHandler(new Strict());
    try {
      return factory
          .compile(new StringReader(text), file)
          .execute(new StringWriter(), view)
          .toString();
    } catch (MustacheException e) {
      Throwable cause = ExceptionUtils.getRootCause(e);
      throw cause instanceof BadInputException bad ? bad : source.error(file, cause.getMessage());
    }
  }

  /** Mustache leaves out a misspelt name, which here would drop a check without a word. */
  private static final class Strict extends ReflectionObjectHandler {
    @Override
    public Wrapper find(String name, List<Object> scopes) {
      Wrapper found = super.find(name, scopes);
      if (found instanceof MissingWrapper) {
        List<String> known =
            scopes.stream()
                .filter(Record.class::isInstance)
                .flatMap(scope -> Stream.of(scope.getClass().getRecordComponents()))
                .map(RecordComponent::getName)
                .toList();
        throw new MustacheException("unknown name '" + name + "'" + Spelling.hint(name, known));
      }
      return found;
    }
  }
}
