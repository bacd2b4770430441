package org.tracts.store;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.std.StdDelegatingDeserializer;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.StdDelegatingSerializer;
import com.fasterxml.jackson.databind.util.StdConverter;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.function.Failable;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;

/** Stores records as JSON, in the same bytes on every machine, and with a format number. */
public final class JsonFile {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .annotationIntrospector(new RequiredUnlessAdded())
          .addModule(new Jdk8Module())
          .addModule(
              new SimpleModule()
                  .addSerializer(Path.class, new StdDelegatingSerializer(new Shown()))
                  .addDeserializer(Path.class, new StdDelegatingDeserializer<>(new Typed())))
          .build();

  private static final class RequiredUnlessAdded extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1L;

    @Override
    public Boolean hasRequiredMarker(AnnotatedMember member) {
      return member instanceof AnnotatedParameter ? !member.hasAnnotation(Added.class) : null;
    }

    @Override
    public JsonSetter.Value findSetterInfo(Annotated member) {
      return member.hasAnnotation(Added.class)
          ? JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)
          : JsonSetter.Value.empty();
    }
  }

  /** A path is stored as the user would type it, so that it holds in another checkout too. */
  private static final class Shown extends StdConverter<Path, String> {
    @Override
    public String convert(Path path) {
      return Position.shown(path);
    }
  }

  private static final class Typed extends StdConverter<String, Path> {
    @Override
    public Path convert(String shown) {
      return Path.of(shown).toAbsolutePath();
    }
  }

  private JsonFile() {}

  public static void write(Path file, Record content) {
    Failable.run(() -> Files.write(file, bytes(content)));
  }

  public static byte[] bytes(Record content) {
    DefaultIndenter lines = new DefaultIndenter("  ", "\n");
    DefaultPrettyPrinter layout =
        new DefaultPrettyPrinter(
                Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
            .withObjectIndenter(lines)
            .withArrayIndenter(lines);
    return (Failable.get(() -> JSON.writer(layout).writeValueAsString(content)) + "\n")
        .getBytes(StandardCharsets.UTF_8);
  }

  /** Reads a file whose {@code format} is at most {@code newest}. */
  public static <T extends Record> T read(Path file, Class<T> type, int newest) {
    try {
      JsonNode tree = JSON.readTree(TextFile.bytes(file, Limit.XML_BYTES));
      int format = tree.path("format").asInt(0);
      if (format < 1 || format > newest) {
        throw new BadInputException(
            Position.of(file),
            format < 1
                ? "Tracts did not write this file: it has no 'format'"
                : "this has format "
                    + format
                    + ", and this release of Tracts reads up to "
                    + newest
                    + "; use a newer one");
      }
      return JSON.treeToValue(tree, type);
    } catch (JsonProcessingException e) {
      throw damaged(file, e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads the content of a file whose format another file has given. */
  public static <T extends Record> T parse(Path file, byte[] content, Class<T> type) {
    try {
      return JSON.readValue(content, type);
    } catch (JsonProcessingException e) {
      throw damaged(file, e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static BadInputException damaged(Path file, JsonProcessingException e) {
    int line = e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNr());
    return new BadInputException(
        new Position(file, line, 0), "this file is damaged: " + e.getOriginalMessage());
  }
}
