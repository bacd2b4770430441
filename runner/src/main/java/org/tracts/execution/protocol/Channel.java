package org.tracts.execution.protocol;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import org.apache.commons.lang3.SerializationUtils;

/**
 * One end of the socket between the controller and a worker. One thread may send while another
 * receives. It carries nothing but our own records.
 */
public record Channel(SocketChannel socket) implements AutoCloseable {
  /** What the names of our packages start with, which the library's build changes. */
  private static final String OURS =
      Channel.class.getPackageName().replace("execution.protocol", "");

  private static final ObjectInputFilter OUR_RECORDS =
      ObjectInputFilter.Config.createFilter(
          ("@execution.protocol.*;@engine.**;@input.BadInputException;"
                  + "@feedback.Feedback$*;@edit.Hint$*;"
                  + "@feedback.Site;@feedback.Operator;"
                  + "java.lang.*;java.util.*;java.io.File;java.net.URI;java.time.*;!*")
              .replace("@", OURS));

  public void send(Serializable message) throws IOException {
    byte[] bytes = SerializationUtils.serialize(message);
    ByteBuffer frame = ByteBuffer.allocate(Integer.BYTES + bytes.length);
    frame.putInt(bytes.length).put(bytes).flip();
    while (frame.hasRemaining()) {
      socket.write(frame);
    }
  }

  public <T extends Serializable> T receive(Class<T> type) throws IOException {
    byte[] bytes = read(read(Integer.BYTES).getInt()).array();
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      in.setObjectInputFilter(OUR_RECORDS);
      return type.cast(in.readObject());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("the two ends are different releases", e);
    }
  }

  private ByteBuffer read(int length) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(length);
    while (buffer.hasRemaining()) {
      if (socket.read(buffer) < 0) {
        throw new EOFException("the other end has gone");
      }
    }
    return buffer.flip();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
