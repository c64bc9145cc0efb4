package dev.headroom.ingest.json;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The texts that part from one text, by where they part and with which byte. */
final class Branches<T> {
  private int[] forks = {};
  private Object[] branches = {};

  @SuppressWarnings("unchecked") // Only add fills the array.
  @Nullable
  T at(int offset, byte next) {
    int[] all = forks;
    int fork = fork(offset, next);
    for (int i = 0; i < all.length; i++) {
      if (all[i] == fork) {
        return (T) branches[i];
      }
    }
    return null;
  }

  void add(int offset, byte next, T branch) {
    int last = forks.length;
    forks = Arrays.copyOf(forks, last + 1);
    branches = Arrays.copyOf(branches, last + 1);
    forks[last] = fork(offset, next);
    branches[last] = branch;
  }

  private static int fork(int offset, byte next) {
    return offset << Byte.SIZE | (next & 0xff);
  }
}
