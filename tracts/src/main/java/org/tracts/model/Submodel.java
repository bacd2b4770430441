package org.tracts.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EReference;

/**
 * One of the models that together are a source or a target: an input or an output of the
 * transformation. Its objects are of {@link SubmodelClass subclasses of its own}, so that
 * generator, solver and OCL tell the models apart as they do any classes.
 */
public final class Submodel {

  private final String name;
  private final BiPredicate<EClass, EReference> crossing;
  private final Map<EClass, SubmodelClass> classes = new LinkedHashMap<>();

  /**
   * @param held the concrete classes of which it can have objects
   * @param crossing whether a reference on a class may point to another model's objects of these
   */
  Submodel(String name, Collection<EClass> held, BiPredicate<EClass, EReference> crossing) {
    this.name = name;
    this.crossing = crossing;
    held.forEach(type -> classes.put(type, new SubmodelClass(this, type, true)));
    for (EClass type : held) {
      type.getEAllSuperTypes()
          .forEach(
              above -> classes.computeIfAbsent(above, key -> new SubmodelClass(this, key, false)));
    }
  }

  /** The submodel of the objects of a class, or null if it has none. */
  public static Submodel of(EClass type) {
    return type instanceof SubmodelClass own ? own.submodel : null;
  }

  /** The class as its metamodel declares it. */
  public static EClass declared(EClass type) {
    return type instanceof SubmodelClass own ? own.declared : type;
  }

  /** The name of a class, after that of its submodel if it has one. */
  public static String className(EClass type) {
    return (type instanceof SubmodelClass own ? own.submodel.name + "::" : "") + type.getName();
  }

  /** The classes of its own submodel above a class, the nearest first. EMF lists none of them. */
  public static List<EClass> above(EClassifier type) {
    List<EClass> above = new ArrayList<>();
    if (type instanceof SubmodelClass own) {
      own.declared
          .getEAllSuperTypes()
          .forEach(each -> above.add(0, own.submodel.classes.get(each)));
    }
    return above;
  }

  public String name() {
    return name;
  }

  /** The class of those objects of a declared class that are in this model. */
  public Optional<EClass> classOf(EClass declared) {
    return Optional.ofNullable(classes.get(declared));
  }

  /** Whether it can have direct instances of a declared class. */
  public boolean holds(EClass declared) {
    return classOf(declared).filter(Metamodel::isConcrete).isPresent();
  }

  Collection<SubmodelClass> classes() {
    return classes.values();
  }

  /** Whether the models of these classes keep a reference on the one from pointing to the other. */
  public static boolean separates(EClass owner, EReference reference, EClass target) {
    if (!(owner instanceof SubmodelClass from && target instanceof SubmodelClass to)
        || from.submodel == to.submodel) {
      return false;
    }
    EReference opposite = reference.getEOpposite();
    return reference.isContainment()
        || reference.isContainer()
        || !from.submodel.lets(from, reference, to)
            && (opposite == null || !to.submodel.lets(to, opposite, from));
  }

  /** Whether the tract lets a reference on a class point to another model of the same classes. */
  public static boolean mayCross(EClass owner, EReference reference) {
    return owner instanceof SubmodelClass own && own.submodel.crossing.test(own, reference);
  }

  private boolean lets(SubmodelClass owner, EReference reference, SubmodelClass target) {
    return !holds(target.declared) || mayCross(owner, reference);
  }
}
