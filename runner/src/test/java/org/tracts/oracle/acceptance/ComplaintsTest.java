package org.tracts.oracle.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EcoreFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.model.Model;

final class ComplaintsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          a/Error.java:3: warning: [x] odd#B.java:9: error: cannot find symbol#  Error e; | cannot find symbol
          B.java:2: error: variable a is already defined in class Person | variable _ is already defined in class
          B.java:2: error: method getName() is already defined in class B | method _ is already defined in class
          B.java:2: error: <identifier> expected | _ expected
          a.c:1:5: error: redefinition of 'count' | redefinition of
          a.ts(3,7): error TS2300: Duplicate identifier 'x'. | Duplicate identifier
          Parse error near line 12: table persons already exists | Parse error table _ already exists
          schema.sql: near "order": syntax error | near _ syntax error
          Traceback (most recent call last):#  raise error#KeyError: 'x' | KeyError
          """)
  void namesAndPlacesAreLeftOut(String output, String kind) {
    EClass person = EcoreFactory.eINSTANCE.createEClass();
    person.setName("Person");

    assertThat(Complaints.kind(output.replace('#', '\n'), new Model(List.of(person))))
        .contains(kind);
  }
}
