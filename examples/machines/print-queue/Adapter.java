package printqueuetest;

import java.util.Map;
import java.util.Set;
import printqueue.PrintQueue;

/** Lets the generated tests drive a {@link PrintQueue}. */
public final class Adapter implements Driver {
  private PrintQueue queue;

  @Override
  public void start(Map<String, Value> attributes) {
    queue = new PrintQueue();
  }

  @Override
  public Value send(String event, Map<String, Value> given) {
    switch (event) {
      case "register" -> queue.register(given.get("user").text());
      case "submit" -> queue.submit(given.get("user").text(), given.get("count").asLong());
      case "printed" -> queue.printed();
      default -> throw new IllegalArgumentException(event);
    }
    return null;
  }

  @Override
  public Set<String> state() {
    return Set.of(queue.state());
  }

  @Override
  public Value get(String attribute) {
    return attribute.equals("users") ? Value.of(queue.users()) : Value.of(queue.jobs());
  }
}
