package org.tracts.engine;

import java.io.Serializable;

/**
 * Why a model could not be run, such as a server that is down. It says nothing of the
 * transformation, so the test neither passes nor fails.
 */
public record InfrastructureFailure(String reason) implements Serializable {}
