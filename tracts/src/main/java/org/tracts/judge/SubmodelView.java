package org.tracts.judge;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.eclipse.emf.common.notify.impl.AdapterImpl;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.impl.DynamicEObjectImpl;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.io.XmiResource;
import org.tracts.model.Model;
import org.tracts.model.Submodel;

/**
 * A transformation's inputs as the judge sees them: all together, and with each object in the class
 * of its {@link Submodel}. That class has the features of the declared one, so an object can take
 * it while OCL reads it.
 */
final class SubmodelView extends AdapterImpl {

  private record Member(DynamicEObjectImpl object, EClass own) {}

  private final List<Member> members = new ArrayList<>();

  private SubmodelView(Map<EObject, String> names, List<Submodel> submodels) {

    names.forEach(
        (root, name) ->
            submodels.stream()
                .filter(one -> one.name().equals(name) && one.holds(root.eClass()))
                .limit(1)
                .forEach(one -> add(root, one)));
  }

  private void add(EObject root, Submodel home) {
    for (EObject object : new Model(List.of(root)).objects()) {
      if (object instanceof DynamicEObjectImpl dynamic && home.holds(object.eClass())) {
        members.add(new Member(dynamic, home.classOf(object.eClass()).orElseThrow()));
      }
    }
  }

  /** Calls the reader with the inputs in this view, if the object is in one of several. */
  static <T> T read(EObject object, List<Submodel> submodels, Supplier<T> reader) {
    if (submodels.isEmpty()
        || Submodel.of(object.eClass()) != null
        || !(object.eResource() instanceof XmiResource file)
        || file.submodels().roots().isEmpty()) {
      return reader.get();
    }
    SubmodelView view = (SubmodelView) EcoreUtil.getExistingAdapter(file, SubmodelView.class);
    if (view == null) {
      view = new SubmodelView(file.submodels().roots(), submodels);
      file.eAdapters().add(view);
    }
    view.members.forEach(member -> member.object.eSetClass(member.own));
    try {
      return reader.get();
    } finally {
      view.members.forEach(member -> member.object.eSetClass(Submodel.declared(member.own)));
    }
  }

  @Override
  public boolean isAdapterForType(Object type) {
    return type == SubmodelView.class;
  }
}
