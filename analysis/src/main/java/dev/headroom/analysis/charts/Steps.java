package dev.headroom.analysis.charts;

/** Equal steps of {@code width} microseconds that cover a span, both of its ends included. */
record Steps(long start, long width, int count) {
  static Steps across(long start, long end, int most) {
    long width = (end - start) / most + 1;
    return new Steps(start, width, (int) ((end - start) / width) + 1);
  }

  long startOf(int step) {
    return start + step * width;
  }
}
