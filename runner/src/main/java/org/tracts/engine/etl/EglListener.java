package org.tracts.engine.etl;

import java.io.File;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.epsilon.common.module.IModule;
import org.eclipse.epsilon.common.module.ModuleElement;
import org.eclipse.epsilon.eol.IEolModule;
import org.eclipse.epsilon.eol.dom.Import;
import org.eclipse.epsilon.eol.exceptions.EolRuntimeException;
import org.eclipse.epsilon.eol.execute.ExecutorFactory;
import org.eclipse.epsilon.eol.execute.context.IEolContext;
import org.eclipse.epsilon.eol.execute.control.IExecutionListener;
import org.tracts.collect.Lists;

/**
 * Hears one run. Epsilon parses a template each time that it loads one, so this passes each element
 * on as its twin in the parse that has the points. It also keeps a failure, which EGL wraps without
 * its place.
 */
final class EglListener implements IExecutionListener {
  private final Map<File, List<ModuleElement>> parsed;
  private final EtlListener next;
  private final Map<ModuleElement, ModuleElement> twins = new IdentityHashMap<>();
  private final List<ModuleElement> unwound = new ArrayList<>();
  private EolRuntimeException failure;
  private volatile ModuleElement active;

  EglListener(Map<File, List<ModuleElement>> parsed, EtlListener next) {
    this.parsed = parsed;
    this.next = next;
  }

  /** Listens to a module that is about to run. The templates of EGX have a context of their own. */
  void attach(IEolModule module) {
    ExecutorFactory executor = module.getContext().getExecutorFactory();
    if (!executor.getExecutionListeners().contains(this)) {
      executor.addExecutionListener(this);
    }
    add(module);
  }

  private void add(IEolModule module) {
    if (twins.putIfAbsent(module, module) != null) {
      return;
    }
    List<ModuleElement> own = EtlTree.ownElements(module);
    List<ModuleElement> known =
        module.getFile() == null
            ? null
            : parsed.get(module.getFile().toPath().normalize().toFile());
    for (int i = 0; known != null && known.size() == own.size() && i < own.size(); i++) {
      twins.put(own.get(i), known.get(i));
    }
    for (Import other : module.getImports()) {
      if (other.getImportedModule() instanceof IEolModule imported) {
        add(imported);
      }
    }
  }

  private boolean isHeard() {
    return Thread.currentThread() == next.thread();
  }

  @Override
  public void aboutToExecute(ModuleElement element, IEolContext context) {
    if (isHeard()) {
      failure = null;
      unwound.clear();
      active = element.getFile() == null ? active : element;
      next.aboutToExecute(twins.get(element), context);
    }
  }

  @Override
  public void finishedExecuting(ModuleElement element, Object result, IEolContext context) {
    if (isHeard()) {
      next.finishedExecuting(twins.get(element), result, context);
    }
  }

  @Override
  public void finishedExecutingWithException(
      ModuleElement element, EolRuntimeException exception, IEolContext context) {
    if (isHeard()) {
      failure = failure == null ? exception : failure;
      unwound.add(element);
    }
  }

  /** What was first thrown, if the run has failed. */
  Optional<EolRuntimeException> failure() {
    return Optional.ofNullable(failure);
  }

  /** The elements that the failure ended, the innermost first. */
  List<ModuleElement> unwound() {
    return Lists.filter(unwound, element -> !(element instanceof IModule));
  }

  /** Any thread may ask. */
  Optional<ModuleElement> active() {
    return Optional.ofNullable(active);
  }
}
