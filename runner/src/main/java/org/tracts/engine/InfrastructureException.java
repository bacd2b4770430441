package org.tracts.engine;

/** Something kept a model from being run, such as a server that is down. It is no failure. */
public final class InfrastructureException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InfrastructureException(String message) {
    super(message);
  }
}
