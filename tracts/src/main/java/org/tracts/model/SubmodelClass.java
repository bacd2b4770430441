package org.tracts.model;

import org.eclipse.emf.ecore.EAnnotation;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.impl.EClassImpl;
import org.eclipse.emf.ecore.resource.Resource;

/**
 * The objects of a declared class that are in one {@link Submodel}. It adds no feature, and passes
 * for the declared class in a file: it has its name and its package, though that does not list it.
 */
final class SubmodelClass extends EClassImpl {

  final Submodel submodel;
  final EClass declared;

  SubmodelClass(Submodel submodel, EClass declared, boolean concrete) {
    this.submodel = submodel;
    this.declared = declared;
    setName(declared.getName());
    setAbstract(!concrete);
    getESuperTypes().add(declared);
    if (Features.isMapEntry(declared)) {
      setInstanceClassName(declared.getInstanceClassName());
    }
  }

  @Override
  public EPackage getEPackage() {
    return declared.getEPackage();
  }

  @Override
  public Resource eResource() {
    return declared.eResource();
  }

  /** Those of a class from an XML Schema say what it may contain. */
  @Override
  public EAnnotation getEAnnotation(String source) {
    return declared.getEAnnotation(source);
  }

  /** A second line of inheritance would hide the type arguments of the declared one. */
  @Override
  public boolean isSuperTypeOf(EClass other) {
    return other instanceof SubmodelClass sibling
        && sibling.submodel == submodel
        && declared.isSuperTypeOf(sibling.declared);
  }
}
