package org.tracts.execution;

import java.util.function.Function;
import org.eclipse.emf.common.notify.Notification;
import org.eclipse.emf.common.notify.impl.AdapterImpl;
import org.tracts.engine.Metamodels;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.io.XmiResource;
import org.tracts.model.Model;

/**
 * A request's source, which is read once for both a run in this JVM and the oracles. If the run
 * changes it in any way, they get a new copy. For one thread.
 */
public final class SharedSource {
  private final Metamodels metamodels;
  private final WorkerRequest.Transform request;
  private XmiResource resource;
  private Model model;

  public SharedSource(Metamodels metamodels, WorkerRequest.Transform request) {
    this.metamodels = metamodels;
    this.request = request;
  }

  public WorkerRequest.Transform request() {
    return request;
  }

  /** Starts with what was read from the same bytes under another name, if it has any object. */
  public SharedSource startingWith(Model read) {
    if (!read.roots().isEmpty() && read.roots().get(0).eResource() instanceof XmiResource home) {
      home.setURI(XmiResource.uri(request.file().toPath()));
      resource = home;
      model = read;
    }
    return this;
  }

  public XmiResource resource() {
    if (resource == null) {
      resource = metamodels.readSource(request.file().toPath(), request.source());
      model = new Model(resource.getContents());
    }
    return resource;
  }

  public Model model() {
    resource();
    return model;
  }

  /** Lets a transformation work on it. */
  public <T> T lend(Function<XmiResource, T> run) {
    XmiResource lent = resource();
    AdapterImpl guard =
        new AdapterImpl() {
          @Override
          public void notifyChanged(Notification change) {
            if (change.getEventType() != Notification.REMOVING_ADAPTER) {
              resource = null;
            }
          }
        };
    lent.eAdapters().add(guard);
    model.objects().forEach(object -> object.eAdapters().add(guard));
    try {
      return run.apply(lent);
    } finally {
      lent.eAdapters().remove(guard);
    }
  }
}
