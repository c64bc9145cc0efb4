package dev.headroom.analysis;

import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** The first few users behind a run of attempts. */
final class Users {
  private static final int MOST = 20;

  private final SortedSet<String> names = new TreeSet<>();

  void add(String user) {
    if (!user.isEmpty() && names.size() < MOST) {
      names.add(user);
    }
  }

  List<String> list() {
    return List.copyOf(names);
  }

  Users copy() {
    Users copy = new Users();
    copy.names.addAll(names);
    return copy;
  }
}
