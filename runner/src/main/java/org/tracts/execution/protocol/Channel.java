package org.tracts.execution.protocol;

import java.io.EOFException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/**
 * One end of the socket between the controller and a worker. One thread may send while another
 * receives. It carries nothing but our own records.
 */
public record Channel(SocketChannel socket) implements AutoCloseable {
  public void send(Serializable message) throws IOException {
    ByteBuffer frame = Frames.encode(message);
    while (frame.hasRemaining()) {
      socket.write(frame);
    }
  }

  public <T extends Serializable> T receive(Class<T> type) throws IOException {
    return type.cast(Frames.decode(read(read(Integer.BYTES).getInt())));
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
