package org.tracts.search.symbolic;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EClass;
import org.tracts.collect.Lists;

/**
 * The values of the variables in scope. A name that is missing has an unknown one.
 *
 * @param iterators those of the selects and collects that are being translated, outermost first
 * @param contexts a class of the running helper's receiver, which its sort may not show
 */
record Bindings(Map<String, Symbol> values, List<Symbol> iterators, Map<Symbol, EClass> contexts) {
  static final Bindings NONE = new Bindings(Map.of(), List.of(), Map.of());

  Bindings with(String name, Symbol value) {
    Map<String, Symbol> more = new HashMap<>(values);
    more.put(name, value);
    return new Bindings(more, iterators, contexts);
  }

  Bindings without(Collection<String> names) {
    Map<String, Symbol> fewer = new HashMap<>(values);
    fewer.keySet().removeAll(names);
    return new Bindings(fewer, iterators, contexts);
  }

  /** Those with which a helper or rule begins. */
  Bindings calling(
      Routines.Routine routine, Symbol self, List<String> parameters, List<Symbol> arguments) {
    Map<String, Symbol> given = new HashMap<>(Map.of("self", self));
    for (int i = 0; i < Math.min(parameters.size(), arguments.size()); i++) {
      given.put(parameters.get(i), arguments.get(i));
    }
    return new Bindings(
        given, iterators, routine.contextClass().map(type -> Map.of(self, type)).orElse(Map.of()));
  }

  /** The variable of a further iterator. Equal loops get equal ones. */
  Symbol nextIterator(Symbol collection) {
    return collection.element("e" + iterators.size());
  }

  Bindings iterating(String name, Symbol iterator) {
    return new Bindings(
        with(name, iterator).values, Lists.concat(iterators, List.of(iterator)), contexts);
  }
}
