package org.tracts.io;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.emf.common.notify.impl.AdapterImpl;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.emf.ecore.resource.URIConverter;
import org.eclipse.emf.ecore.resource.impl.ResourceSetImpl;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.xml.type.XMLTypePackage;
import org.tracts.builtin.BuiltIn;
import org.tracts.input.ClassPath;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.model.Model;

/**
 * A resource set that knows the models to which Ecore and UML files refer by a URI: Ecore's and XML
 * Schema's data types, and UML's primitive types. They are of the classes that the set reads with.
 */
final class Libraries extends ResourceSetImpl {

  /** The libraries of one dynamic copy of Ecore, by namespace. Threads share them. */
  private static final class Loaded extends AdapterImpl {
    private final Map<String, Resource> byNamespace = new HashMap<>();

    @Override
    public boolean isAdapterForType(Object type) {
      return type == Loaded.class;
    }
  }

  /** Most sets open no file, so this and the next are made on demand. */
  @Override
  public URIConverter getURIConverter() {
    if (uriConverter == null) {
      uriConverter = new LocalUris(this);
    }
    return uriConverter;
  }

  @Override
  public Resource.Factory.Registry getResourceFactoryRegistry() {
    if (resourceFactoryRegistry == null) {
      super.getResourceFactoryRegistry()
          .getExtensionToFactoryMap()
          .put(Resource.Factory.Registry.DEFAULT_EXTENSION, (Resource.Factory) XmiResource::new);
    }
    return resourceFactoryRegistry;
  }

  /** A link may lead to the stand-in of a profile. Code that asks for one needs its stereotypes. */
  @Override
  public EObject getEObject(URI uri, boolean loadOnDemand) {
    URI file = uri.trimFragment();
    UmlLibraries.profile(file)
        .filter(xmi -> getResource(file, false) == null)
        .ifPresent(xmi -> standIn(file, xmi));
    return super.getEObject(uri, loadOnDemand);
  }

  /** None where a transformation has mapped the URI to the file itself. */
  private Optional<Resource> standIn(URI uri, byte[] xmi) {
    if (!getPackageRegistry().containsKey(BuiltIn.UML_NAMESPACE)
        || !getURIConverter().normalize(uri).equals(uri)) {
      return Optional.empty();
    }
    XmiResource resource = new XmiResource(uri);
    getResources().add(resource);
    resource.read(xmi);
    return Optional.of(resource);
  }

  @Override
  protected Resource delegatedGetResource(URI uri, boolean loadOnDemand) {
    Optional<Resource> types = UmlLibraries.library(uri).flatMap(xmi -> standIn(uri, xmi));
    if (types.isPresent()) {
      return types.get();
    }
    Optional<EPackage> wanted = ownPackage(uri);
    if (wanted.isEmpty()) {
      return super.delegatedGetResource(uri, loadOnDemand);
    }
    EPackage ecore = getPackageRegistry().getEPackage(EcorePackage.eNS_URI);
    return ecore == null || ecore == EcorePackage.eINSTANCE
        ? wanted.get().eResource()
        : library(ecore, wanted.get());
  }

  /** One of EMF's own packages, by its namespace or by a file of its name that is not there. */
  private Optional<EPackage> ownPackage(URI uri) {
    String name = uri.toString();
    if (name.endsWith("/Ecore.ecore") || name.endsWith("/XMLType.ecore")) {
      return getURIConverter().exists(uri, Map.of())
          ? Optional.empty()
          : Optional.of(
              name.endsWith("/Ecore.ecore") ? EcorePackage.eINSTANCE : XMLTypePackage.eINSTANCE);
    }
    return name.equals(EcorePackage.eNS_URI)
        ? Optional.of(EcorePackage.eINSTANCE)
        : name.equals(XMLTypePackage.eNS_URI)
            ? Optional.of(XMLTypePackage.eINSTANCE)
            : Optional.empty();
  }

  /** Ecore as a model of a copy of itself. */
  static Resource ecore(EPackage copy) {
    return library(copy, EcorePackage.eINSTANCE);
  }

  private static synchronized Resource library(EPackage copy, EPackage wanted) {
    if (EcoreUtil.getExistingAdapter(copy, Loaded.class) == null) {
      copy.eAdapters().add(new Loaded());
    }
    Map<String, Resource> known =
        ((Loaded) EcoreUtil.getExistingAdapter(copy, Loaded.class)).byNamespace;
    if (!known.containsKey(wanted.getNsURI())) {
      ResourceSet set = XmiResource.newSet();
      set.getPackageRegistry().put(EcorePackage.eNS_URI, copy);
      XmiResource library = new XmiResource(URI.createURI(wanted.getNsURI())).keepingFlaws();
      set.getResources().add(library);
      known.put(wanted.getNsURI(), library);
      String file = wanted == EcorePackage.eINSTANCE ? "Ecore" : "XMLType";
      library.read(
          TextFile.bytes(
              ClassPath.OWN.find("model/" + file + ".ecore").orElseThrow(), Limit.XML_BYTES));
      // EMF makes an object's lists when they are first read, and without a lock.
      for (EObject object : new Model(library.getContents()).objects()) {
        object.eClass().getEAllStructuralFeatures().forEach(object::eGet);
      }
    }
    return known.get(wanted.getNsURI());
  }
}
