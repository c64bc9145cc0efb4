package dev.headroom.ingest.json;

import static dev.headroom.ingest.json.JsonIndex.END;
import static dev.headroom.ingest.json.JsonIndex.KEY_LENGTH;
import static dev.headroom.ingest.json.JsonIndex.KEY_START;
import static dev.headroom.ingest.json.JsonIndex.NEXT;
import static dev.headroom.ingest.json.JsonIndex.ROW;
import static dev.headroom.ingest.json.JsonIndex.START;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A checked JSON object that stands for all that differ from it only in their <em>blanks</em>: the
 * strings, the numbers, keys with escapes, in which {@code managedFields} puts UIDs, and the
 * {@linkplain RepeatedParts repeated parts}, which it has emptied.
 */
final class JsonTemplate {
  final byte[] text;

  /** The blanks in order, with any quotes. A last one lies beyond the text, and ends searches. */
  final int[] blankStarts;

  final int[] blankEnds;

  /** For each blank, where its first escape is, or else its closing quote. */
  final int[] plainEnds;

  final JsonIndex index;
  final TemplateValues values;
  private final @Nullable Node[] nodes;

  final Branches<JsonTemplate> branches = new Branches<>();

  /** Its nodes show whatever {@code filling} holds at the time. */
  JsonTemplate(byte[] text, TemplateValues values) {
    this.text = text;
    this.values = values;
    this.index = JsonIndex.parse(text).index;
    int[] rows = index.rows;
    int most = 2 * rows[NEXT] / ROW + 1;
    int[] starts = new int[most];
    int[] ends = new int[most];
    int count = 0;
    for (int row = 0; row < rows[NEXT]; row += ROW) {
      if (rows[row + KEY_LENGTH] < 0) {
        starts[count] = rows[row + KEY_START] - 1;
        ends[count++] = rows[row + KEY_START] - rows[row + KEY_LENGTH] + 1;
      }
      byte first = text[rows[row + START]];
      if (first == '"' || JsonScalars.startsNumber(first) || isEmptiedPart(row)) {
        starts[count] = rows[row + START];
        ends[count++] = rows[row + END];
      }
    }
    starts[count] = Integer.MAX_VALUE;
    ends[count++] = Integer.MAX_VALUE;
    blankStarts = Arrays.copyOf(starts, count);
    blankEnds = Arrays.copyOf(ends, count);
    plainEnds = new int[count - 1];
    Arrays.setAll(plainEnds, blank -> Bytes.endOfPlainText(text, starts[blank] + 1, ends[blank]));
    nodes = new Node[rows[NEXT] / ROW];
  }

  Node node(int row) {
    Node node = nodes[row / ROW];
    if (node == null) {
      node = isEmptiedPart(row) ? new RepeatedPartNode(this, row) : new JsonTemplateNode(this, row);
      nodes[row / ROW] = node;
    }
    return node;
  }

  /** Roughly what it takes in memory, with the nodes that it will come to hold. */
  int weight() {
    return text.length + 2 * Integer.BYTES * index.rows.length;
  }

  boolean isPart(int blank) {
    byte first = text[blankStarts[blank]];
    return first == '[' || first == '{';
  }

  boolean hasPartAmong(int firstBlank, int endBlank) {
    for (int blank = firstBlank; blank < endBlank; blank++) {
      if (isPart(blank)) {
        return true;
      }
    }
    return false;
  }

  private boolean isEmptiedPart(int row) {
    return index.rows[row + END] - index.rows[row + START] == "[]".length()
        && RepeatedParts.isOne(new Node(index, row));
  }

  /** The value's text from {@code from} on, with the repeated parts that start there or later emptied. */
  static byte[] textOf(Node value, int from) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    byte[] bytes = value.bytes();
    int at = from;
    for (int row = 0; row < value.index.rows[NEXT]; row += ROW) {
      Node member = value.nodeAt(row);
      if (member.start() >= at
          && RepeatedParts.isOne(member)
          && Bytes.countLineBreaks(bytes, member.start(), member.end()) == 0) {
        text.write(bytes, at, member.start() + 1 - at);
        at = member.end() - 1;
      }
    }
    text.write(bytes, at, value.end() - at);
    return text.toByteArray();
  }
}
