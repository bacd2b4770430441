package org.tracts.tract;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.judge.Judge;
import org.tracts.judge.Violation;

/** The constraints of a USE file, in a metamodel or listed in a tract. */
class UseDocumentsTest {
  private static final String CONSTRAINTS =
      """
      context b : Book inv thick: b.pages > 8
      @Doc(why = "no twins")
      inv named: b.name <> ''
      context Book::lend(to : Writer) : Boolean pre free: true post: writer@pre <> to
      context a, b : Book inv alike: a.pages = b.pages
      context Book existential inv huge: pages > 99
      """;

  @TempDir Path folder;

  private static List<String> broken(Tract tract) {
    return new Judge(tract)
        .source(Books.model(tract.source().metamodel())).violations().stream()
            .map(Violation::name)
            .toList();
  }

  @Test
  void aPackageHoldsADocument() {
    Books books = new Books(folder);
    String ocl = "@\"http://www.eclipse.org/emf/2002/Ecore/OCL\"(\"%s\"=\"%s\")\n";
    books.write(
        "library.emf",
        ocl.formatted("document", CONSTRAINTS.replaceAll("@Doc.*|\n", " "))
            + Books.METAMODEL.replace(
                "class Writer", ocl.formatted("inv#2", "false") + "class Writer"));
    Tract tract = books.with("");
    assertThat(broken(tract)).containsExactly("thick", "alike", "huge", "Writer::inv");
    assertThat(tract.notes()).anyMatch(note -> note.contains("'pre' describes behaviour"));
  }

  @Test
  void aWholeFileGivesItsInvariantsWhereverTheyStand() {
    Tract tract =
        new Books(folder)
            .withRules(
                """
                @Doc(by = "us") model Library
                enum Genre { novel, poem }
                class Writer < Named
                operations
                  rename(to : String) begin if to <> '' then self.name := to end end
                    pre given: to <> ''
                constraints
                  inv short: name.size() < 3
                end
                constraints
                """
                    + CONSTRAINTS
                    + """
                    composition Holds between Library [1] role library Book [*] role books end
                    abstract class Named attributes name : String constraints inv: name = 'One' end
                    """);
    assertThat(broken(tract)).containsExactly("short", "thick", "alike", "huge", "Named::inv");
  }
}
