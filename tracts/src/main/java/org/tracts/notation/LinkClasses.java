package org.tracts.notation;

import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EcoreFactory;
import org.tracts.notation.Association.End;

/**
 * Reads an association class or an n-ary association as a class with one reference for each end.
 * The roles between the ends are derived from its objects.
 */
record LinkClasses(EcoreDraft draft, Roles roles) {

  /** {@code navigable}: whether OCL may go from an end to the links, as to an association class. */
  void add(Association association, boolean navigable) {
    EClass link = association.linkClass;
    for (End end : association.ends) {
      EReference toEnd = roles.add(reference(), link, end.role, end.type, Multiplicity.ONE, end);
      if (association.ends.size() == 2) {
        addBinary(end, toEnd);
      } else {
        addNary(end, toEnd, navigable);
      }
    }
    String sameEnds =
        association.ends.stream()
            .map(end -> "l_." + end.role + " = self." + end.role)
            .collect(Collectors.joining(" and "));
    draft.implied(
        link,
        association.name + "_distinctLinks",
        link.getName() + ".allInstances()->one(l_ | " + sameEnds + ")",
        association.place);
  }

  private void addBinary(End end, EReference toEnd) {
    End far = end.other();
    EClass link = end.association().linkClass;
    EReference links = roles.add(reference(), end.type, linksAt(end), link, far.multiplicity, far);
    Roles.oppose(links, toEnd);
    roles.add(far);
    roles.derive(far.feature, "self." + links.getName() + "->collect(l_ | l_." + far.role + ")");
    if (!far.multiplicity.fitsBounds()) {
      roles.requireSize(far, "self." + links.getName());
    }
  }

  private void addNary(End end, EReference toEnd, boolean navigable) {
    EClass link = end.association().linkClass;
    if (navigable) {
      Roles.oppose(
          roles.add(reference(), end.type, linksAt(end), link, Multiplicity.ANY, end), toEnd);
    }
    String links = link.getName() + ".allInstances()->select(l_ | ";
    for (End far : end.others()) {
      String name = nameAt(end, far.role, far.others());
      roles.derive(
          roles.add(reference(), end.type, name, far.type, Multiplicity.ANY, far),
          links + "l_." + end.role + " = self)->collect(l_ | l_." + far.role + ")");
    }
    if (!end.multiplicity.admitsAll()) {
      List<End> others = end.others();
      StringBuilder every = new StringBuilder();
      StringBuilder joined = new StringBuilder(links + "l_." + others.get(0).role + " = self");
      for (int i = 1; i < others.size(); i++) {
        every.append(others.get(i).type.getName() + ".allInstances()->forAll(o" + i + "_ | ");
        joined.append(" and l_." + others.get(i).role + " = o" + i + "_");
      }
      roles.require(
          others.get(0).type,
          end,
          "multiplicity",
          every + end.multiplicity.test(joined + ")") + ")".repeat(others.size() - 1));
    }
  }

  private static String linksAt(End end) {
    Association association = end.association();
    return nameAt(end, UseAssociations.defaultRole(association.linkClass), association.ends);
  }

  /** Where an object could stand at another of the starts too, USE writes {@code name[role]}. */
  private static String nameAt(End end, String name, List<End> starts) {
    return starts.stream().anyMatch(other -> other != end && overlap(end.type, other.type))
        ? name + "_" + end.role
        : name;
  }

  private static boolean overlap(EClass one, EClass other) {
    return one.getEPackage().getEClassifiers().stream()
        .filter(EClass.class::isInstance)
        .map(EClass.class::cast)
        .anyMatch(both -> one.isSuperTypeOf(both) && other.isSuperTypeOf(both));
  }

  private static EReference reference() {
    return EcoreFactory.eINSTANCE.createEReference();
  }
}
