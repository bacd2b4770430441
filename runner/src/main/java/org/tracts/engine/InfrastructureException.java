package org.tracts.engine;

/** Something kept a model from being run, such as a server that is down. It is no failure. */
public final class InfrastructureException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final InfrastructureFailure failure;

  public InfrastructureException(String message) {
    this(new InfrastructureFailure(message));
  }

  public InfrastructureException(InfrastructureFailure failure) {
    super(failure.reason());
    this.failure = failure;
  }

  public InfrastructureFailure failure() {
    return failure;
  }
}
