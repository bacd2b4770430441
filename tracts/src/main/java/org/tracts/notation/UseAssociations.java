package org.tracts.notation;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.eclipse.emf.ecore.EClass;
import org.tracts.notation.Association.End;
import org.tracts.notation.Association.Kind;
import org.tracts.notation.grammar.UseParser.EndContext;
import org.tracts.notation.grammar.UseParser.ModifierContext;
import org.tracts.notation.grammar.UseParser.NameContext;

/** Turns the associations of a USE model into references, and invariants for what is left. */
final class UseAssociations {
  /** Each end gets a role for every other. */
  private static final int MOST_ENDS = 20;

  private final NotationSource source;
  private final EcoreDraft draft;
  private final UseTypes types;
  private final Roles roles;
  private final List<Association> all = new ArrayList<>();

  UseAssociations(NotationSource source, EcoreDraft draft, UseTypes types) {
    this.source = source;
    this.draft = draft;
    this.types = types;
    this.roles = new Roles(draft);
  }

  static String defaultRole(EClass type) {
    return Character.toLowerCase(type.getName().charAt(0)) + type.getName().substring(1);
  }

  /**
   * @param keyword null for a plain association
   * @param linkClass null for a binary association that is no class
   * @param declaredClass whether the file declares it as a class
   */
  void add(
      NameContext name,
      Token keyword,
      List<EndContext> ends,
      EClass linkClass,
      boolean declaredClass) {
    Kind kind =
        keyword == null
            ? Kind.ASSOCIATION
            : Kind.valueOf(keyword.getText().toUpperCase(Locale.ROOT));
    Association association = new Association(name.getText(), name.start, kind, linkClass);
    for (EndContext node : ends) {
      Optional<EClass> type = types.findClass(node.name(0));
      Multiplicity multiplicity = Multiplicity.read(node.range(), draft);
      if (type.isPresent()) {
        String role = node.role == null ? defaultRole(type.get()) : node.role.getText();
        association.addEnd(node, type.get(), role, multiplicity);
      }
    }
    association.ends.forEach(end -> refuseModifiers(end, ends.size()));
    if (association.ends.size() < ends.size() || !isSound(association)) {
      return;
    }
    all.add(association);
    if (linkClass == null) {
      association.ends.forEach(roles::add);
    } else {
      new LinkClasses(draft, roles).add(association, declaredClass);
    }
  }

  private void refuseModifiers(End end, int arity) {
    String refused =
        end.association().linkClass == null ? "qualifier" : arity == 2 ? "(?!ordered).*" : ".*";
    for (ModifierContext modifier : end.modifiers(refused)) {
      String keyword = modifier.kind.getText();
      String why =
          keyword.equals("qualifier")
              ? "; make the qualifier an attribute of a class between the ends"
              : ", since each of its links is an object";
      String where = " on the end " + end.role + " of " + end.association().name;
      draft.refuse(modifier.start, "Ecore cannot hold '" + keyword + "'" + where + why);
    }
  }

  private boolean isSound(Association association) {
    Set<String> names = new HashSet<>();
    String problem = null;
    if (association.ends.size() > MOST_ENDS) {
      problem = " is past the limit of " + MOST_ENDS + " ends";
    } else if (association.ends.size() > 2 && association.kind != Kind.ASSOCIATION) {
      problem = " has a whole, and so must have two ends";
    } else if (association.ends.stream().mapToInt(end -> end.modifiers("derived?").size()).sum()
        > (association.isUnion() ? 0 : 1)) {
      problem = " is derived in more than one way";
    } else if ((association.linkClass != null
            || association.whole().type == association.part().type)
        && !association.ends.stream().allMatch(end -> names.add(end.role))) {
      problem = " has two ends of one name; name them with 'role'";
    }
    if (problem != null) {
      draft.refuse(association.place, association.name + problem);
    }
    return problem == null;
  }

  /** Relates the associations, once all are added. */
  void finish(List<EClass> classes) {
    List<Association> binary = all.stream().filter(one -> one.linkClass == null).toList();
    Subsets subsets = new Subsets(draft, binary);
    for (Association association : binary) {
      if (association.isComputed()) {
        association.ends.forEach(end -> compute(end, subsets));
        continue;
      }
      Roles.oppose(association.whole().feature, association.part().feature);
      association.ends.stream()
          .filter(end -> !end.multiplicity.fitsBounds())
          .forEach(end -> roles.requireSize(end, "self." + end.role));
    }
    subsets.require();
    new PartWhole(draft, classes, all, subsets).require();
  }

  /** No file holds a derived end, so only an invariant checks its multiplicity. */
  private void compute(End end, Subsets subsets) {
    if (end.has("derived?")) {
      ModifierContext given = end.modifiers("derived?").get(0);
      if (given.group() != null) {
        draft.refuse(given.start, "only an end of an n-ary association is derived with parameters");
      }
      Roles.markDerived(end.feature);
      String ocl = UseOcl.of(source, given.expression());
      draft.quoted(end.feature, Roles.DERIVATION, "", ocl, given.expression().start);
      roles.requireSize(end, "self." + end.role);
      return;
    }
    String objects =
        end.association().isUnion()
            ? subsets.union(end)
            : "%s.allInstances()->select(o_ | o_.%s->includes(self))"
                .formatted(end.type.getName(), end.other().role);
    roles.derive(end.feature, objects);
    roles.requireSize(end, objects);
  }
}
