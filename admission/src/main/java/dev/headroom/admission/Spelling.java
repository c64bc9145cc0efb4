package dev.headroom.admission;

import java.util.stream.IntStream;

/** How near a mistyped word is to another. */
public final class Spelling {
  private Spelling() {}

  /** The fewest characters to insert, delete or replace. */
  public static int distance(String one, String other) {
    int[] row = IntStream.rangeClosed(0, other.length()).toArray();
    for (int i = 0; i < one.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < other.length(); j++) {
        int replaced = diagonal + (one.charAt(i) == other.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replaced, Math.min(diagonal, row[j]) + 1);
      }
    }
    return row[other.length()];
  }
}
