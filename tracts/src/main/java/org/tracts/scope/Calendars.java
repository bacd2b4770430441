package org.tracts.scope;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.datatype.DatatypeConstants;
import javax.xml.datatype.DatatypeFactory;
import javax.xml.datatype.Duration;
import javax.xml.datatype.XMLGregorianCalendar;
import javax.xml.namespace.QName;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.util.ExtendedMetaData;
import org.eclipse.emf.ecore.xml.type.XMLTypePackage;
import org.tracts.model.Facets;

/** XML Schema's dates, times and durations. */
final class Calendars {
  private static final DatatypeFactory XML = DatatypeFactory.newDefaultInstance();

  /** The first fresh value, the step to the next, and the edges. */
  private record Kind(String origin, String step, String... edges) {}

  private static final Map<String, Kind> KINDS =
      Map.of(
          "date", new Kind("2020-01-01", "P1D", "2000-02-29", "1970-01-01", "1999-12-31+14:00"),
          "dateTime",
              new Kind(
                  "2020-01-01T12:00:00Z",
                  "PT1H",
                  "2000-02-29T00:00:00",
                  "1970-01-01T00:00:00Z",
                  "1999-12-31T23:59:59.999+14:00"),
          "time", new Kind("08:00:00", "PT7S", "00:00:00", "23:59:59.999", "12:00:00+14:00"),
          "gYear", new Kind("2020", "P1Y", "0001", "1970", "9999"),
          "gYearMonth", new Kind("2020-01", "P1M", "1970-01", "1999-12"),
          "gMonthDay", new Kind("--01-01", "P1D", "--02-29", "--12-31"),
          "gMonth", new Kind("--01", "P1M", "--12"),
          "gDay", new Kind("---01", "P1D", "---31"),
          "duration", new Kind("PT1M", "PT1M", "PT0S", "-P1D", "P1Y2M3DT4H5M6.7S"));

  private Calendars() {}

  private static Optional<Kind> kind(EDataType root) {
    return root.getEPackage() == XMLTypePackage.eINSTANCE
        ? Optional.ofNullable(KINDS.get(ExtendedMetaData.INSTANCE.getName(root)))
        : Optional.empty();
  }

  /** EMF reads any of them as any other. A date may stand for the start of its day. */
  static boolean isOfKind(EDataType root, String text) {
    if (kind(root).isEmpty() || root == XMLTypePackage.Literals.DURATION) {
      return true;
    }
    QName found = XML.newXMLGregorianCalendar(text).getXMLSchemaType();
    return found.getLocalPart().equals(ExtendedMetaData.INSTANCE.getName(root))
        || root == XMLTypePackage.Literals.DATE_TIME && found.equals(DatatypeConstants.DATE);
  }

  /** Empty for a type of another kind. */
  static Optional<DataTypeSamples> samples(Facets facets, int count) {
    return kind(facets.root()).map(kind -> samples(kind, facets, count));
  }

  private static DataTypeSamples samples(Kind kind, Facets facets, int count) {
    List<String> fresh = new ArrayList<>();
    List<String> edges = new ArrayList<>(List.of(kind.edges()));
    if (facets.min().isPresent() || facets.max().isPresent()) {
      // Validators differ on the order of a time with a zone and one without.
      edges.removeIf(text -> text.contains("+"));
    }
    // A narrow range is met in seconds.
    List<Duration> steps = Stream.of(kind.step(), "PT1S").map(XML::newDuration).toList();
    for (Duration step : steps) {
      facets.min().ifPresent(end -> fresh.addAll(walk(end.text(), step, count + 4)));
      facets.max().ifPresent(end -> fresh.addAll(walk(end.text(), step.negate(), count + 4)));
      facets.min().ifPresent(end -> edges.addAll(walk(end.text(), step, end.inclusive() ? 1 : 2)));
      facets
          .max()
          .ifPresent(end -> edges.addAll(walk(end.text(), step.negate(), end.inclusive() ? 1 : 2)));
    }
    // A pattern may forbid the zone.
    fresh.addAll(walk(kind.origin().replace("Z", ""), steps.get(0), count + 4));
    return new DataTypeSamples(
        DataTypeSamples.concat(walk(kind.origin(), steps.get(0), count + 4), fresh),
        List.of(),
        edges);
  }

  /** Ends early at a text that is malformed, or a duration that has no such neighbour. */
  private static List<String> walk(String from, Duration step, int count) {
    List<String> texts = new ArrayList<>();
    try {
      for (String text = from.strip(); texts.size() < count; text = plus(text, step)) {
        texts.add(text);
      }
      return texts;
    } catch (IllegalArgumentException | IllegalStateException e) {
      return texts;
    }
  }

  private static String plus(String text, Duration step) {
    if (text.contains("P")) {
      return XML.newDuration(text).add(step).toString();
    }
    XMLGregorianCalendar calendar = XML.newXMLGregorianCalendar(text);
    calendar.add(step);
    return calendar.toXMLFormat();
  }
}
