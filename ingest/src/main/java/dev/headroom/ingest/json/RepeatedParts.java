package dev.headroom.ingest.json;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The long parts of a pod's spec that were seen lately. Their shape differs from one workload to the
 * next, but each write of a workload or its pods repeats them exactly. So a part is checked once, and
 * from then on only compared. One thread uses an instance.
 */
final class RepeatedParts {
  /** {@code f:spec} is in {@code managedFields}, and has a key for each variable and mount. */
  private static final List<String> KEYS =
      List.of("containers", "initContainers", "volumes", "volumeMounts", "f:spec");

  private static final int LONGEST = 1 << 18;

  /** Of a part's own objects, which matters where parts are short. */
  private static final int OVERHEAD = 200;

  /** One array or object. */
  static final class Part {
    private static final AtomicLong SERIALS = new AtomicLong();

    /** No other part has it, in any thread. */
    final long serial = SERIALS.incrementAndGet();

    final Node node;
    private final int nesting;
    private final Branches<Part> branches = new Branches<>();

    private Part(Node node, int nesting) {
      this.node = node;
      this.nesting = nesting;
    }

    int length() {
      return node.end() - node.start();
    }
  }

  private final JsonIndex plain = new JsonIndex();

  /** All parts are copied into one index, which is used again, so that they leave no garbage. */
  private final JsonIndex copies = new JsonIndex();

  private final int mostWeight;
  private Branches<Part> roots = new Branches<>();
  private int weight;

  RepeatedParts(int mostWeight) {
    this.mostWeight = mostWeight;
  }

  static boolean isOne(Node member) {
    return (member.isArray() || member.isObject()) && KEYS.contains(member.key());
  }

  /** Between two entries, since it may forget every part. */
  void makeRoom() {
    if (weight > mostWeight) {
      roots = new Branches<>();
      copies.clear();
      weight = 0;
    }
  }

  /**
   * The array or object at {@code from}; null if it has several lines, or there is no room for it.
   *
   * @throws Malformed if it is no JSON, or does not end within the longest that is kept
   */
  @Nullable
  Part at(byte[] json, int from, int limit, int mostNesting) {
    Branches<Part> nearest = roots;
    int shared = 0;
    for (Part known = nearest.at(0, json[from]); known != null; ) {
      int start = known.node.start();
      int length = known.length();
      int same = Arrays.mismatch(
          copies.bytes,
          start + shared,
          start + length,
          json,
          from + shared,
          Math.min(limit, from + length));
      if (same < 0) {
        return known.nesting <= mostNesting ? known : null;
      }
      shared += same;
      nearest = known.branches;
      known = nearest.at(shared, JsonScalars.byteAt(json, from + shared, limit));
    }
    int length = plain.read(json, from, Math.min(limit, from + LONGEST)).end() - from;
    boolean fits = weight <= 2 * mostWeight && plain.nesting() <= mostNesting;
    if (!fits || plain.lineBreaks() > 0) {
      return null;
    }
    Part part = new Part(copies.append(plain), plain.nesting());
    nearest.add(shared, json[from + shared], part);
    weight += OVERHEAD + length + Integer.BYTES * plain.rows[JsonIndex.NEXT];
    return part;
  }
}
