package dev.headroom.ingest.json;

import static dev.headroom.ingest.json.JsonScalars.unexpected;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Checks one JSON value and notes where its parts are, without decoding any. An audit entry is
 * mostly text that Headroom never reads, so this is several times faster than a token parser.
 *
 * <p>Each value has one row of integers, in document order. An index can be used again, which
 * invalidates its earlier nodes.
 */
public final class JsonIndex {
  static final int KEY_START = 0;
  /** Negative if the key has escapes. */
  static final int KEY_LENGTH = 1;

  static final int START = 2;
  /** 0 while an object or array is still open. */
  static final int END = 3;
  /** The row after this value's last descendant. */
  static final int NEXT = 4;

  static final int ROW = 5;

  byte[] bytes = {};
  int[] rows = new int[64 * ROW];
  private int size;
  private int limit;
  private int lineBreaks;
  private int nesting;

  /** The one value that the text holds. */
  public static Node parse(byte[] json) {
    JsonIndex index = new JsonIndex();
    Node value = index.read(json, 0, json.length);
    int rest = index.skipSpace(value.end());
    if (rest < json.length) {
      throw new Malformed(rest, "there is text after the JSON value");
    }
    return value;
  }

  public static Node parse(String json) {
    return parse(json.getBytes(UTF_8));
  }

  /** The value at {@code from}. If it is merely cut short, the failure's offset is {@code to}. */
  public Node read(byte[] json, int from, int to) {
    bytes = json;
    limit = to;
    size = 0;
    lineBreaks = 0;
    nesting = 0;
    scan(skipSpace(from));
    return new Node(this, 0);
  }

  /** Within the value last read. */
  public int lineBreaks() {
    return lineBreaks;
  }

  /** How deep the value last read is. */
  int nesting() {
    return nesting;
  }

  /** Adds a copy of the value that {@code source} last read. Earlier nodes stay valid. */
  Node append(JsonIndex source) {
    int from = source.rows[START];
    int length = source.rows[END] - from;
    int first = size;
    if (limit + length > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (limit + length));
    }
    if (first + source.size > rows.length) {
      rows = Arrays.copyOf(rows, 2 * (first + source.size));
    }
    System.arraycopy(source.bytes, from, bytes, limit, length);
    System.arraycopy(source.rows, 0, rows, first, source.size);
    int shift = limit - from;
    size += source.size;
    limit += length;
    for (int row = first; row < size; row += ROW) {
      rows[row + KEY_START] += shift;
      rows[row + START] += shift;
      rows[row + END] += shift;
      rows[row + NEXT] += first;
    }
    return new Node(this, first);
  }

  /** Drops what was appended. */
  void clear() {
    size = 0;
    limit = 0;
  }

  /** After a failure: the outermost object's members so far. The last may be unfinished. */
  public List<Node> membersSoFar() {
    List<Node> members = new ArrayList<>();
    for (int row = ROW; row < size; row = rows[row + END] == 0 ? size : rows[row + NEXT]) {
      members.add(new Node(this, row));
    }
    return members;
  }

  private void scan(int from) {
    int at = from;
    int open = -1;
    int depth = 0;
    boolean inObject = false;
    while (true) {
      int row = addRow();
      if (inObject) {
        at = key(row, at);
      }
      byte first = byteAt(at);
      rows[row + START] = at;
      if (first == '{' || first == '[') {
        nesting = Math.max(nesting, ++depth);
        if (depth > InputLimits.NESTING) {
          throw new Malformed(at, "it is nested deeper than the limit of " + InputLimits.NESTING);
        }
        // Until it closes, a row points to its parent.
        rows[row + NEXT] = open;
        open = row;
        inObject = first == '{';
        size += ROW;
        at = skipSpace(at + 1);
        if (byteAt(at) != (inObject ? '}' : ']')) {
          continue;
        }
      } else {
        at = first == '"'
            ? JsonScalars.endOfString(bytes, at + 1, limit)
            : JsonScalars.endOfLiteral(bytes, at, limit);
        rows[row + END] = at;
        size += ROW;
        rows[row + NEXT] = size;
        if (open < 0) {
          return;
        }
        at = skipSpace(at);
      }
      for (byte next = byteAt(at); next != ','; next = byteAt(at)) {
        if (next != (inObject ? '}' : ']')) {
          throw unexpected(at, "a comma or a closing bracket");
        }
        int parent = rows[open + NEXT];
        rows[open + END] = at + 1;
        rows[open + NEXT] = size;
        if (parent < 0) {
          return;
        }
        open = parent;
        depth--;
        inObject = bytes[rows[open + START]] == '{';
        at = skipSpace(at + 1);
      }
      at = skipSpace(at + 1);
    }
  }

  private int addRow() {
    if (size == rows.length) {
      rows = Arrays.copyOf(rows, 2 * size);
    }
    rows[size + KEY_LENGTH] = 0;
    rows[size + END] = 0;
    return size;
  }

  /** Returns where the key's value starts. */
  private int key(int row, int at) {
    if (byteAt(at) != '"') {
      throw unexpected(at, "a quoted key");
    }
    int plain = Bytes.endOfPlainText(bytes, at + 1, limit);
    boolean escaped = byteAt(plain) != '"';
    int end = escaped ? JsonScalars.endOfString(bytes, plain, limit) : plain + 1;
    int length = end - at - 2;
    rows[row + KEY_START] = at + 1;
    rows[row + KEY_LENGTH] = escaped ? -length : length;
    int colon = skipSpace(end);
    if (byteAt(colon) != ':') {
      throw unexpected(colon, "a colon");
    }
    return skipSpace(colon + 1);
  }

  private int skipSpace(int from) {
    int at = from;
    while (at < limit && isSpace(bytes[at])) {
      lineBreaks += bytes[at++] == '\n' ? 1 : 0;
    }
    return at;
  }

  public static boolean isSpace(byte b) {
    return b <= ' ' && (b == ' ' || b == '\n' || b == '\r' || b == '\t');
  }

  private byte byteAt(int at) {
    return JsonScalars.byteAt(bytes, at, limit);
  }
}
