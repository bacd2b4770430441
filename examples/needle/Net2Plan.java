import java.util.List;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.resource.Resource;

/** Plans a step for each cache. It forgets that a host may have no gateway. */
public class Net2Plan {
  public void transform(Resource source, Resource target) {
    for (var all = source.getAllContents(); all.hasNext(); ) {
      EObject object = all.next();
      String type = object.eClass().getName();
      if (type.equals("Service") && get(object, "kind").equals("edge-cache")) {
        addStep(target, cachePort((EObject) get(object, "host")));
      } else if (type.equals("Host") && (int) get(object, "port") < 0) {
        addStep(target, 0);
      }
    }
  }

  private static int cachePort(EObject host) {
    if ((int) get(host, "port") - 80 != 8001) {
      return 0;
    }
    if (((List<?>) get(host, "services")).size() > 2) {
      EObject gateway = (EObject) get(host, "gateway");
      return (int) gateway.eGet(gateway.eClass().getEStructuralFeature("port"));
    }
    return 1;
  }

  private static void addStep(Resource target, int port) {
    EPackage plan = target.getResourceSet().getPackageRegistry().getEPackage("urn:tracts:plan");
    EObject step = plan.getEFactoryInstance().create((EClass) plan.getEClassifier("Step"));
    step.eSet(step.eClass().getEStructuralFeature("port"), port);
    target.getContents().add(step);
  }

  private static Object get(EObject object, String feature) {
    return object.eGet(object.eClass().getEStructuralFeature(feature));
  }
}
