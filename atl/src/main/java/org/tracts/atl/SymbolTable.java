package org.tracts.atl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Rule;

/** The variables in sight while one rule or helper is compiled, and their slots in its frame. */
final class SymbolTable {
  /**
   * A variable. ATL brings it into sight before it has a value, as in its own initializer, and then
   * fails on reading it.
   */
  static final class Local {
    final String name;
    final int slot;

    /** The class of its value or elements, where that is certain. */
    Optional<EClass> type = Optional.empty();

    boolean hasValue;

    /** Whether it is an output element of a refining rule, which EMFVM cannot navigate. */
    boolean isOpaque;

    /** Whether ATL's compiler loses an assignment to it. */
    boolean isConstant;

    private final Local shadowed;

    private Local(String name, int slot, Local shadowed) {
      this.name = name;
      this.slot = slot;
      this.shadowed = shadowed;
    }

    /** Makes the variable readable by what is compiled from now on. */
    Local give(Optional<EClass> known) {
      type = known;
      hasValue = true;
      return this;
    }
  }

  final OperandStack operands = new OperandStack();

  /** In a helper, the class or kind that it is declared on. */
  Optional<?> context = Optional.empty();

  private final List<Local> slots = new ArrayList<>();
  private final Map<String, Local> byName = new HashMap<>();
  private String owner;
  private int size;

  SymbolTable(Name owner, Optional<EClass> self) {
    this.owner = owner.text();
    declare("self").give(self);
  }

  /** The rule or helper whose text is being compiled. */
  String owner() {
    return owner;
  }

  /** Inherited text is compiled in the scope of the rule that inherits it. */
  void continueIn(Rule rule) {
    owner = rule.name().text();
  }

  Local declare(String name) {
    Local local = new Local(name, slots.size(), byName.get(name));
    slots.add(local);
    byName.put(name, local);
    size = Math.max(size, slots.size());
    return local;
  }

  /** Puts a variable, and all declared after it, out of sight. */
  void release(Local first) {
    while (slots.size() > first.slot) {
      Local last = slots.remove(slots.size() - 1);
      byName.compute(last.name, (name, local) -> last.shadowed);
    }
  }

  Optional<Local> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  Stream<String> names() {
    return Stream.concat(Stream.of("thisModule"), byName.keySet().stream());
  }

  /** The slots that a frame needs for everything compiled so far. */
  int size() {
    return size;
  }
}
