package org.tracts.atl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.value.Bag;
import org.tracts.atl.value.BuiltinType;
import org.tracts.atl.value.EnumValue;
import org.tracts.atl.value.OclMap;
import org.tracts.atl.value.OclSet;
import org.tracts.atl.value.Tuple;
import org.tracts.atl.value.Undefined;

/** Compiles literals. A collection, map or tuple is built afresh at each evaluation. */
final class LiteralCompiler {
  private LiteralCompiler() {}

  static Node compile(Expr literal, Node[] parts, Compilation compilation) {
    if (literal instanceof Expr.CollectionLiteral e) {
      return collection(BuiltinType.named(e.kind().text()), parts);
    } else if (literal instanceof Expr.MapLiteral) {
      return frame -> map(Node.evalAll(parts, frame));
    } else if (literal instanceof Expr.TupleLiteral e) {
      e.names().forEach(name -> compilation.declaredNames.fields.add(name.text()));
      return frame -> tuple(e.names(), Node.evalAll(parts, frame));
    }
    Object value = constant(literal, compilation);
    return frame -> value;
  }

  private static Object constant(Expr literal, Compilation compilation) {
    if (literal instanceof Expr.StringLiteral e) {
      return e.value();
    } else if (literal instanceof Expr.IntegerLiteral e) {
      return e.value();
    } else if (literal instanceof Expr.RealLiteral e) {
      return e.value();
    } else if (literal instanceof Expr.BooleanLiteral e) {
      return e.value();
    } else if (literal instanceof Expr.EnumLiteral e) {
      compilation.lint.literal(e);
      return new EnumValue(e.name());
    }
    return Undefined.VALUE;
  }

  private static Node collection(BuiltinType kind, Node[] elements) {
    Function<List<Object>, Collection<Object>> make =
        switch (kind) {
          case SET -> LiteralCompiler::set;
          case ORDERED_SET -> LinkedHashSet::new;
          case BAG -> Bag::new;
          default -> ArrayList::new;
        };
    return frame -> make.apply(Arrays.asList(Node.evalAll(elements, frame)));
  }

  /** EMFVM copies a set or map for each element, which decides its capacity and so its order. */
  private static Collection<Object> set(List<Object> elements) {
    Set<Object> set = new OclSet(List.of());
    for (Object element : elements) {
      set = new OclSet(set);
      set.add(element);
    }
    return set;
  }

  private static Map<Object, Object> map(Object[] keysAndValues) {
    Map<Object, Object> map = new OclMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map = new OclMap<>(map);
      map.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return map;
  }

  private static Tuple tuple(List<Name> names, Object[] values) {
    Tuple tuple = new Tuple();
    for (int i = 0; i < values.length; i++) {
      tuple.parts().put(names.get(i).text(), values[i]);
    }
    return tuple;
  }
}
