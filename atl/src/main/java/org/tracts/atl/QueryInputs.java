package org.tracts.atl;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.ast.Unit;

/** A query has no header, so its inputs are read off the instances that it asks for. */
final class QueryInputs {
  private static final String USUAL = "IN";

  private QueryInputs() {}

  /**
   * Each model that an {@code allInstancesFrom()} names, and one for each other metamodel that has
   * an {@code allInstances()}: IN, or else IN_ and the metamodel's name.
   *
   * @param units the query, then its libraries
   */
  static List<Unit.ModelDeclaration> of(List<Unit> units) {
    Stream<Expr> own =
        units.get(0).query().stream().flatMap(query -> query.body().descendants().stream());
    Map<String, Unit.ModelDeclaration> inputs = new LinkedHashMap<>();
    List<Name> unnamed = new ArrayList<>();
    for (Expr expression : Stream.concat(own, units.stream().flatMap(Unit::expressions)).toList()) {
      if (expression instanceof Expr.Call call
          && call.operation().text().matches("allInstances(From)?")
          && call.source() instanceof Expr.TypeLiteral literal
          && literal.type() instanceof TypeName.OfModel type) {
        if (call.arguments().size() == 1
            && call.arguments().get(0) instanceof Expr.StringLiteral model) {
          inputs.putIfAbsent(
              model.value(),
              new Unit.ModelDeclaration(new Name(model.value(), model.span()), type.metamodel()));
        } else {
          unnamed.add(type.metamodel());
        }
      }
    }
    for (Name metamodel : unnamed) {
      if (inputs.values().stream()
          .noneMatch(input -> input.metamodel().text().equals(metamodel.text()))) {
        String name = inputs.containsKey(USUAL) ? USUAL + "_" + metamodel.text() : USUAL;
        inputs.put(name, new Unit.ModelDeclaration(new Name(name, metamodel.span()), metamodel));
      }
    }
    // ATL counts a metamodel as a model, but it is no input.
    List<String> metamodels =
        inputs.values().stream().map(input -> input.metamodel().text()).toList();
    inputs.keySet().removeAll(metamodels);
    return List.copyOf(inputs.values());
  }
}
