package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import families.FamiliesPackage;
import families.Family;
import families.Member;
import families.Role;
import families.Town;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.resource.Resource;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.tracts.junit.TractTests;
import persons.Person;
import persons.PersonsFactory;
import persons.PersonsPackage;
import persons.Register;

final class Families2PersonsTest {
  private static final Path FOLDER = Path.of(System.getProperty("examples"), "families2persons");

  @TestFactory
  Stream<DynamicTest> theTractsOwnTransformation() {
    return TractTests.of(FOLDER.resolve("platforms/etl.tract.yaml")).size(20).search(0).stream();
  }

  @TestFactory
  Stream<DynamicTest> generatedClasses() {
    return testsOf((source, target) -> transform(source, target, Role.DAUGHTER));
  }

  @Test
  void aFailureHoldsTheShrunkModel() {
    List<DynamicTest> tests =
        testsOf((source, target) -> transform(source, target, Role.MOTHER)).toList();

    assertEquals(7, tests.size());
    String message = assertThrows(AssertionError.class, tests.get(4).getExecutable()).getMessage();
    assertTrue(message.contains("sameNameAndSex"), message);
    assertTrue(message.contains("role=\"daughter\""), message);
    assertEquals(1, message.lines().filter(line -> line.contains("<members")).count(), message);
  }

  private static Stream<DynamicTest> testsOf(TractTests.Transformation code) {
    return TractTests.of(FOLDER.resolve("tract.yaml"))
        .size(50).search(50)
        .transformation(code, FamiliesPackage.eINSTANCE, PersonsPackage.eINSTANCE)
        .stream();
  }

  /** It is right if {@code alsoFemale} is the daughter. */
  private static void transform(Resource source, Resource target, Role alsoFemale) {
    PersonsFactory factory = PersonsFactory.eINSTANCE;
    Register register = factory.createRegister();
    target.getContents().add(register);
    for (Family family : ((Town) source.getContents().get(0)).getFamilies()) {
      List<Person> parents = new ArrayList<>();
      List<Person> children = new ArrayList<>();
      for (Member member : family.getMembers()) {
        Role role = member.getRole();
        Person person =
            role == Role.MOTHER || role == alsoFemale
                ? factory.createFemale()
                : factory.createMale();
        person.setFullName(member.getFirstName() + " " + family.getSurname());
        register.getPersons().add(person);
        (role == Role.MOTHER || role == Role.FATHER ? parents : children).add(person);
      }
      children.forEach(child -> child.getParents().addAll(parents));
    }
  }
}
