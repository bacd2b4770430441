package org.tracts.engine;

import java.io.Serializable;

/**
 * Why a model could not be run, such as a server that is down. It says nothing of the
 * transformation, so the test neither passes nor fails.
 *
 * @param ofModel whether the cause lies in this model, so that the next may well be run
 */
public record InfrastructureFailure(String reason, boolean ofModel) implements Serializable {
  public InfrastructureFailure(String reason) {
    this(reason, false);
  }
}
