package org.tracts.cli;

import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableRunnable;

/**
 * Takes the first SIGINT or SIGTERM while it is open, and leaves the next to end the JVM. A
 * shutdown hook could do neither that nor set the exit status. The JDK supports {@code
 * sun.misc.Signal} for this (JEP 260), but javac warns of any code that names it.
 */
final class SignalTrap implements AutoCloseable {
  private final List<FailableRunnable<ReflectiveOperationException>> undo = new ArrayList<>();

  /** Where the JVM gives no signals, as with {@code -Xrs}, it takes none. */
  static SignalTrap open(Runnable action) {
    SignalTrap trap = new SignalTrap();
    try {
      trap.take(
          List.of("INT", "TERM"),
          () -> {
            trap.close();
            action.run();
          });
    } catch (ReflectiveOperationException unsupported) {
      trap.close();
    }
    return trap;
  }

  private synchronized void take(List<String> names, Runnable action)
      throws ReflectiveOperationException {
    Class<?> signalType = Class.forName("sun.misc.Signal");
    Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
    Object handler =
        MethodHandleProxies.asInterfaceInstance(
            handlerType,
            MethodHandles.dropArguments(
                MethodHandles.lookup()
                    .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                    .bindTo(action),
                0,
                signalType));
    Method handle = signalType.getMethod("handle", signalType, handlerType);
    for (String name : names) {
      Object signal = signalType.getConstructor(String.class).newInstance(name);
      Object earlier = handle.invoke(null, signal, handler);
      undo.add(() -> handle.invoke(null, signal, earlier));
    }
  }

  @Override
  public synchronized void close() {
    undo.forEach(Failable::run);
    undo.clear();
  }
}
