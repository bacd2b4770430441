package org.tracts.engine.etl;

import java.util.Optional;
import org.eclipse.epsilon.common.module.ModuleElement;
import org.eclipse.epsilon.eol.exceptions.EolRuntimeException;
import org.eclipse.epsilon.eol.execute.Return;
import org.eclipse.epsilon.eol.execute.context.IEolContext;
import org.eclipse.epsilon.eol.execute.control.IExecutionListener;

/**
 * Passes on what Epsilon runs on one thread. What a parallel operation runs on others is not heard.
 */
record EtlListener(Thread thread, EtlPoints points, Optional<EtlTracker> tracker)
    implements IExecutionListener {
  @Override
  public void aboutToExecute(ModuleElement element, IEolContext context) {
    if (Thread.currentThread() == thread) {
      points.began(element);
    }
  }

  @Override
  public void finishedExecuting(ModuleElement element, Object result, IEolContext context) {
    if (Thread.currentThread() == thread) {
      Object value = result instanceof Return returned ? returned.getValue() : result;
      points.ended(element, value);
      tracker.ifPresent(each -> each.ended(element, value));
    }
  }

  @Override
  public void finishedExecutingWithException(
      ModuleElement element, EolRuntimeException exception, IEolContext context) {
    // An element that fails has no value.
  }
}
