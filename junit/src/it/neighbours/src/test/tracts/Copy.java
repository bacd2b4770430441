import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;

/** Copies the source. */
public final class Copy {
  public void transform(Resource source, Resource target) {
    target.getContents().addAll(EcoreUtil.copyAll(source.getContents()));
  }
}
