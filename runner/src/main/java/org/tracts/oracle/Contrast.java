package org.tracts.oracle;

import java.util.List;
import org.tracts.compare.Difference;
import org.tracts.execution.protocol.WorkerReply;

/**
 * How a model that an oracle got by other means than the run differs from one of the run.
 *
 * @param differences whose objects are the target's or, after a round trip, those that came back
 * @param file the name under which a failure's folder holds the other model
 * @param run the further run that gave it, or what stands for one
 */
public record Contrast(List<Difference> differences, String file, WorkerReply.Ran run) {}
