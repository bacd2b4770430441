package org.tracts.notation;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EcoreFactory;
import org.tracts.notation.grammar.UseParser.EndContext;
import org.tracts.notation.grammar.UseParser.ModifierContext;

/** An association of a USE model. Of an aggregation or composition, the first end is the whole. */
final class Association {
  enum Kind {
    ASSOCIATION,
    AGGREGATION,
    COMPOSITION
  }

  /** An end, with the reference that leads to it from the other end if there are only two. */
  final class End {
    final EndContext node;
    final EClass type;
    final String role;
    final Multiplicity multiplicity;
    final EReference feature = EcoreFactory.eINSTANCE.createEReference();

    private End(EndContext node, EClass type, String role, Multiplicity multiplicity) {
      this.node = node;
      this.type = type;
      this.role = role;
      this.multiplicity = multiplicity;
    }

    Association association() {
      return Association.this;
    }

    List<End> others() {
      return ends.stream().filter(end -> end != this).toList();
    }

    End other() {
      return ends.get(ends.get(0) == this ? 1 : 0);
    }

    /** The class that has the reference. */
    EClass owner() {
      return other().type;
    }

    Token place() {
      return node.role == null ? node.name(0).start : node.role.start;
    }

    /** Those whose keyword matches. */
    List<ModifierContext> modifiers(String keyword) {
      return node.modifier().stream().filter(one -> one.kind.getText().matches(keyword)).toList();
    }

    boolean has(String keyword) {
      return !modifiers(keyword).isEmpty();
    }

    /** OCL for the Set of those objects at this end, from a variable, that are {@code wanted}. */
    String from(String variable, EClass declared, String wanted) {
      String path = "." + role + "->asSet()";
      if (!type.getName().equals(wanted)) {
        path +=
            "->select(k_ | k_.oclIsKindOf(%s))->collect(k_ | k_.oclAsType(%1$s))->asSet()"
                .formatted(wanted);
      }
      return declared != null && owner().isSuperTypeOf(declared)
          ? variable + path
          : "(if %s.oclIsKindOf(%s) then %1$s.oclAsType(%2$s)%s else oclEmpty(Set(%s)) endif)"
              .formatted(variable, owner().getName(), path, wanted);
    }
  }

  final String name;
  final Token place;
  final Kind kind;
  final List<End> ends = new ArrayList<>();

  /** The class whose objects are the links, or null if references hold them. */
  final EClass linkClass;

  Association(String name, Token place, Kind kind, EClass linkClass) {
    this.name = name;
    this.place = place;
    this.kind = kind;
    this.linkClass = linkClass;
  }

  void addEnd(EndContext node, EClass type, String role, Multiplicity multiplicity) {
    ends.add(new End(node, type, role, multiplicity));
  }

  End whole() {
    return ends.get(0);
  }

  End part() {
    return ends.get(1);
  }

  boolean isUnion() {
    return ends.stream().anyMatch(end -> end.has("union"));
  }

  /** Whether it has no links of its own. */
  boolean isComputed() {
    return ends.stream().anyMatch(end -> end.has("union|derived?"));
  }
}
