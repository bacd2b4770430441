package printqueue;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Queues up to three jobs of registered users, with a hundred pages in all. */
public final class PrintQueue {
  private final Set<String> users = new HashSet<>();
  private final List<Long> jobs = new ArrayList<>();

  public void register(String user) {
    if (user.length() >= 3 && user.length() <= 12 && !user.startsWith("guest")) {
      users.add(user);
    }
  }

  public void submit(String user, long count) {
    if (users.contains(user) && count > 0 && pages() + count <= 100 && jobs.size() < 3) {
      jobs.add(count);
    }
  }

  public void printed() {
    jobs.remove(0);
  }

  private long pages() {
    return jobs.stream().mapToLong(Long::longValue).sum();
  }

  public String state() {
    return jobs.isEmpty() ? "Idle" : "Printing";
  }

  public Set<String> users() {
    return users;
  }

  public List<Long> jobs() {
    return jobs;
  }
}
