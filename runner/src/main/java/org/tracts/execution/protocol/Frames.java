package org.tracts.execution.protocol;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import org.apache.commons.lang3.SerializationUtils;

/**
 * Messages as bytes: a length, a kind, and some fields with their own lengths. Java's serialization
 * costs more than most transformations, so a model and a run with nothing to report do without it.
 */
final class Frames {
  private static final byte SERIALIZED = 0;
  private static final byte TRANSFORM = 1;
  private static final byte RAN = 2;

  /** What the names of our packages start with, which the library's build changes. */
  private static final String OURS =
      Frames.class.getPackageName().replace("execution.protocol", "");

  private static final ObjectInputFilter OUR_RECORDS =
      ObjectInputFilter.Config.createFilter(
          ("@execution.protocol.*;@engine.**;@input.BadInputException;"
                  + "@feedback.Feedback$*;@edit.Hint$*;"
                  + "@feedback.Site;@feedback.Operator;"
                  + "java.lang.*;java.util.*;java.io.File;java.net.URI;java.time.*;!*")
              .replace("@", OURS));

  private Frames() {}

  static ByteBuffer encode(Serializable message) {
    if (message instanceof WorkerRequest.Transform model && !model.trace() && !model.feedback()) {
      return frame(
          TRANSFORM, model.file().getPath().getBytes(StandardCharsets.UTF_8), model.source());
    }
    if (message instanceof WorkerReply.Ran run && run.isQuiet()) {
      return frame(RAN, run.target(), run.coverage().toByteArray());
    }
    return frame(SERIALIZED, SerializationUtils.serialize(message));
  }

  /** Of what follows a frame's length. */
  static Object decode(ByteBuffer frame) throws IOException {
    byte kind = frame.get();
    if (kind == TRANSFORM) {
      File file = new File(new String(field(frame), StandardCharsets.UTF_8));
      return new WorkerRequest.Transform(file, field(frame), false);
    }
    if (kind == RAN) {
      return WorkerReply.Ran.quiet(field(frame), BitSet.valueOf(field(frame)));
    }
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(field(frame)))) {
      in.setObjectInputFilter(OUR_RECORDS);
      return in.readObject();
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("the two ends are different releases", e);
    }
  }

  private static ByteBuffer frame(byte kind, byte[]... fields) {
    int length = 1;
    for (byte[] field : fields) {
      length += Integer.BYTES + field.length;
    }
    ByteBuffer frame = ByteBuffer.allocate(Integer.BYTES + length).putInt(length).put(kind);
    for (byte[] field : fields) {
      frame.putInt(field.length).put(field);
    }
    return frame.flip();
  }

  private static byte[] field(ByteBuffer frame) {
    byte[] field = new byte[frame.getInt()];
    frame.get(field);
    return field;
  }
}
