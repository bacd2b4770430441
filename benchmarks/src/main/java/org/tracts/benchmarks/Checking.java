package org.tracts.benchmarks;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Times {@code check} on models that are large in each of the ways that EMF alone is slow at. */
final class Checking {
  private static final String METAMODEL =
      """
      @namespace(uri="urn:town", prefix="town")
      package town;
      class Town { val Person[*] people; val House[*] houses; val Club club; }
      class Person {
        id attr String[1] code;
        attr String[1] name;
        ref Person[*] friends;
        ref House[1]#residents home;
        ref Club[*]#members clubs;
      }
      class House { ref Person[*]#home residents; }
      class Club { ref Person[*]#clubs members; }
      """;
  private static final String INVARIANT =
      "context Person inv distinct: Person.allInstances()->isUnique(name)";
  private static final int RESIDENTS = 4;

  private Checking() {}

  static void sizes() {
    Commands.write("town.emf", METAMODEL);
    Commands.write("town.ocl", INVARIANT);
    for (int objects : new int[] {10_000, 100_000}) {
      String model = Commands.write("town.xmi", town(objects)).toString();
      Benchmarks.print(
          "check, %,d objects: %.1f s; with isUnique on each person: %.1f s; with a command that copies it: %.1f s",
          objects,
          time("source: {metamodel: town.emf}", model),
          time("source: {metamodel: town.emf, invariants: town.ocl}", model),
          time(
              """
              source: {metamodel: town.emf}
              target: {metamodel: town.emf}
              transformation: {command: [cp, "{source}", "{target}"], timeout: 120s}
              """,
              model));
    }
  }

  private static double time(String yaml, String model) {
    Path tract = Commands.write(yaml);
    return Launcher.OURS.time(3, "1g", List.of("check", tract.toString(), "--source", model));
  }

  /** Everyone has two friends, by ID, and a home, by path, and is in the one club. */
  private static CharSequence town(int objects) {
    int houses = objects / (RESIDENTS + 1);
    int people = objects - houses - 2;
    StringBuilder xmi = new StringBuilder("<town:Town xmlns:town='urn:town'>\n");
    for (int i = 0; i < people; i++) {
      xmi.append(
          "<people code='p%d' name='n%d' friends='%s' home='//@houses.%d' clubs='//@club'/>\n"
              .formatted(
                  i,
                  i,
                  codes(IntStream.of(i + 1, i + people / 2).map(other -> other % people)),
                  i / RESIDENTS));
    }
    for (int i = 0; i < houses; i++) {
      IntStream residents = IntStream.range(i * RESIDENTS, Math.min(people, (i + 1) * RESIDENTS));
      xmi.append("<houses residents='%s'/>\n".formatted(codes(residents)));
    }
    String members = codes(IntStream.range(0, people).map(i -> people - 1 - i));
    return xmi.append("<club members='%s'/>\n</town:Town>\n".formatted(members));
  }

  private static String codes(IntStream people) {
    return people.mapToObj(i -> "p" + i).collect(Collectors.joining(" "));
  }
}
