package org.tracts.atl.library;

import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.Enumerator;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.model.AtlModels;
import org.tracts.atl.value.BuiltinType;
import org.tracts.atl.value.EnumValue;
import org.tracts.atl.value.Tuple;

/** Turns values into text. */
public record Printer(AtlModels models) {

  /** What {@code toString()} and {@code debug()} show. */
  public String pretty(Object value) {
    if (value instanceof String text) {
      return "'" + text + "'";
    } else if (value instanceof EnumValue) {
      return "#" + value;
    } else if (value instanceof Collection<?> values) {
      return braces(BuiltinType.of(value).toString(), values.stream().map(this::pretty));
    } else if (value instanceof Tuple tuple) {
      return braces(
          "Tuple",
          tuple.parts().keySet().stream()
              .map(name -> name + " = " + pretty(tuple.parts().get(name))));
    } else if (value instanceof Map<?, ?> map) {
      return braces(
          "Map",
          map.entrySet().stream()
              .map(entry -> "(" + pretty(entry.getKey()) + ", " + pretty(entry.getValue()) + ")"));
    } else if (value instanceof EObject object) {
      EStructuralFeature feature = object.eClass().getEStructuralFeature("name");
      return models.placeOf(object)
          + "!"
          + (feature != null && object.eGet(feature) instanceof String name ? name : "<unnamed>");
    }
    return String.valueOf(value);
  }

  /** What {@code +} appends: Java's text, except where that would hold an object's address. */
  String plain(Object value) {
    if (value instanceof Collection<?> values) {
      return values.stream().map(this::plain).collect(Collectors.joining(", ", "[", "]"));
    }
    return value instanceof EObject && !(value instanceof Enumerator)
        ? pretty(value)
        : String.valueOf(value);
  }

  private static String braces(String head, Stream<String> items) {
    return items.collect(Collectors.joining(", ", head + " {", "}"));
  }
}
