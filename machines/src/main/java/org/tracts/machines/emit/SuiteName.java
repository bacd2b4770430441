package org.tracts.machines.emit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.apache.commons.lang3.StringUtils;
import org.tracts.input.BadInputException;

/**
 * What one machine's tests are called.
 *
 * @param className in ASCII letters and digits, starting with a capital; also the name of the
 *     folder
 */
public record SuiteName(String className, String packageName) {
  private static final int MAX_NAME = 60;

  public String lowerName() {
    return className.toLowerCase(Locale.ROOT);
  }

  /**
   * Names that differ in more than case. Namesakes take the names of what holds them, and at last a
   * number.
   *
   * @param machines for each its own name, and then those of its owners, inside out
   * @param given the package of a single machine, or the parent of those of several
   */
  public static List<SuiteName> of(List<List<String>> machines, Optional<String> given) {
    given.ifPresent(SuiteName::requirePackage);
    Set<String> taken = new HashSet<>();
    List<SuiteName> names = new ArrayList<>();
    for (List<String> machine : machines) {
      String plain =
          IntStream.range(0, machine.size())
              .filter(
                  owner ->
                      machines.stream()
                              .filter(
                                  other ->
                                      className(other, owner)
                                          .equalsIgnoreCase(className(machine, owner)))
                              .count()
                          == 1)
              .mapToObj(owner -> className(machine, owner))
              .findFirst()
              .orElse(className(machine, 0));
      String name = plain;
      for (int i = 2; !taken.add(name.toLowerCase(Locale.ROOT)); i++) {
        name = plain + i;
      }
      String own = name.toLowerCase(Locale.ROOT) + "test";
      names.add(
          new SuiteName(
              name,
              given.map(parent -> machines.size() == 1 ? parent : parent + "." + own).orElse(own)));
    }
    return names;
  }

  private static String className(List<String> names, int owner) {
    String words = (owner > 0 && owner < names.size() ? names.get(owner) + " " : "") + names.get(0);
    String name =
        Stream.of(StringUtils.stripAccents(words).split("[^A-Za-z0-9]+"))
            .map(StringUtils::capitalize)
            .collect(Collectors.joining());
    return StringUtils.left(name.matches("[A-Z].*") ? name : "Machine" + name, MAX_NAME);
  }

  private static void requirePackage(String name) {
    if (!name.matches("[\\w.]+") || !SourceVersion.isName(name) || name.matches("java(\\..*)?")) {
      throw new BadInputException(
          "--package '"
              + name
              + "' must be a Java package of your own in ASCII, such as com.example.door");
    }
  }
}
