package dev.headroom.ingest;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON objects by comparing them with earlier ones. A log's entries come in few shapes, and
 * comparing bytes is many times faster than checking them.
 *
 * <p>The stencils form a tree: a branch shares its parent's text up to where their shapes part, so
 * no byte is compared twice. What fits none is read the plain way. One thread uses an instance.
 */
final class Stencils {
  private static final int LONGEST_TEXT = 1 << 16;
  private static final int MOST_WEIGHT = 8 * Limits.MEBIBYTE;

  /** Learning costs about two plain readings, so input that never repeats gets little of it. */
  private static final int PRICE = 32;

  private static final int EARNED_BY_FIT = 8;
  private static final int MOST_CREDIT = 256 * PRICE;

  private final Filling filling = new Filling();
  private final int mostWeight;
  private @Nullable Stencil trunk;
  private int weight;
  private int credit = MOST_CREDIT;

  Stencils() {
    this(MOST_WEIGHT);
  }

  /** All are forgotten once they take more than so many bytes. */
  Stencils(int mostWeight) {
    this.mostWeight = mostWeight;
  }

  /** For a server's input, whose batches are too short to repay learning. */
  static Stencils none() {
    return new Stencils(0);
  }

  /** The object at {@code from}, just as {@code plain} would read it; valid until the next call. */
  Node read(byte[] json, int from, int to, JsonIndex plain) {
    Stencil nearest = null;
    try {
      if (trunk != null) {
        filling.begin(json, from);
      }
      for (Stencil next = trunk; next != null; next = branchOf(nearest, to)) {
        nearest = next;
        if (filling.follow(nearest, to)) {
          credit = Math.min(MOST_CREDIT, credit + EARNED_BY_FIT);
          return nearest.node(0);
        }
      }
    } catch (Malformed broken) {
      // The plain reading fails too, and leaves what the caller needs to go on.
    }
    Node value = plain.read(json, from, to);
    credit = Math.min(MOST_CREDIT, credit + 1);
    if (mostWeight > 0 && credit >= PRICE && value.end() - from <= LONGEST_TEXT) {
      credit -= PRICE;
      learn(value, nearest);
    }
    return value;
  }

  private @Nullable Stencil branchOf(Stencil stencil, int to) {
    int at = filling.position();
    return at < to ? stencil.branch(filling.offset(), filling.bytes[at]) : null;
  }

  private void learn(Node value, @Nullable Stencil nearest) {
    Stencil learnt;
    if (nearest == null || weight > mostWeight) {
      learnt = new Stencil(Arrays.copyOfRange(value.bytes(), value.start(), value.end()), filling);
      trunk = learnt;
      weight = 0;
    } else {
      int shared = filling.offset();
      int own = value.end() - filling.position();
      byte[] text = Arrays.copyOf(nearest.text, shared + own);
      System.arraycopy(value.bytes(), filling.position(), text, shared, own);
      learnt = new Stencil(text, filling);
      nearest.addBranch(shared, learnt);
    }
    weight += learnt.weight();
    filling.makeRoomFor(learnt);
  }
}
