package dev.headroom.ingest.json;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON objects by comparing them with earlier ones. A log's entries come in few shapes, and
 * comparing bytes is many times faster than checking them.
 *
 * <p>The templates form a tree: a branch shares its parent's text up to where their shapes part, so
 * no byte is compared twice. What fits none is read the plain way. One thread uses an instance.
 */
public final class JsonTemplates {
  private static final int LONGEST_TEXT = 1 << 16;
  private static final int MOST_WEIGHT = 8 * InputLimits.MEBIBYTE;

  /**
   * Learning costs about two plain readings, and many shapes come only a few times. So one
   * misfit in so many is learnt, which soon catches the shapes that are common.
   */
  private static final int MISFITS_PER_TEMPLATE = 31;

  private static final int LEARNT_AT_ONCE = 64;

  private final TemplateValues values;
  private final int mostWeight;
  private @Nullable JsonTemplate trunk;
  private int weight;
  private long misfits;

  public JsonTemplates() {
    this(MOST_WEIGHT);
  }

  /** The templates are forgotten once they take more than so many bytes, and so are the parts. */
  JsonTemplates(int mostWeight) {
    this.mostWeight = mostWeight;
    this.values = new TemplateValues(new RepeatedParts(mostWeight));
  }

  /** For a server's input, whose parsing is too small a part of the work to repay learning. */
  public static JsonTemplates none() {
    return new JsonTemplates(0);
  }

  /** The object at {@code from}, just as {@code plain} would read it; valid until the next call. */
  public Node read(byte[] json, int from, int to, JsonIndex plain) {
    JsonTemplate nearest = null;
    try {
      if (trunk != null) {
        values.begin(json, from);
      }
      for (JsonTemplate next = trunk; next != null; next = branchOf(nearest, to)) {
        nearest = next;
        if (values.follow(nearest, to)) {
          return nearest.node(0);
        }
      }
    } catch (Malformed broken) {
      // The plain reading takes a very long part, or fails too and leaves what the caller needs.
    }
    Node value = plain.read(json, from, to);
    boolean due = ++misfits <= LEARNT_AT_ONCE || misfits % MISFITS_PER_TEMPLATE == 0;
    if (due && mostWeight > 0 && value.end() - from <= LONGEST_TEXT) {
      learn(value, nearest);
    }
    return value;
  }

  private @Nullable JsonTemplate branchOf(JsonTemplate template, int to) {
    int at = values.position();
    return at < to ? template.branches.at(values.offset(), values.bytes[at]) : null;
  }

  private void learn(Node value, @Nullable JsonTemplate nearest) {
    JsonTemplate learnt;
    if (nearest == null || weight > mostWeight) {
      learnt = new JsonTemplate(JsonTemplate.textOf(value, value.start()), values);
      trunk = learnt;
      weight = 0;
    } else {
      int shared = values.offset();
      byte[] own = JsonTemplate.textOf(value, values.position());
      byte[] text = Arrays.copyOf(nearest.text, shared + own.length);
      System.arraycopy(own, 0, text, shared, own.length);
      learnt = new JsonTemplate(text, values);
      nearest.branches.add(shared, own[0], learnt);
    }
    weight += learnt.weight();
    values.makeRoomFor(learnt);
  }
}
