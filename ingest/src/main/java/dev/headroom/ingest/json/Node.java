package dev.headroom.ingest.json;

import static dev.headroom.ingest.json.JsonIndex.END;
import static dev.headroom.ingest.json.JsonIndex.KEY_LENGTH;
import static dev.headroom.ingest.json.JsonIndex.KEY_START;
import static dev.headroom.ingest.json.JsonIndex.NEXT;
import static dev.headroom.ingest.json.JsonIndex.ROW;
import static dev.headroom.ingest.json.JsonIndex.START;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JSON value, decoded only when asked. What is absent reads as null, and null as empty. */
public sealed class Node implements Iterable<Node> permits JsonTemplateNode {
  public static final Node MISSING = JsonIndex.parse("null");
  private static final Memo<String> WORDS = new Memo<>(Node::text);
  private static final Memo<Long> NUMBERS = new Memo<>(Node::wholeNumber);

  /** A function of text in UTF-8, which need not be decoded for it. */
  @FunctionalInterface
  public interface Digest {
    long of(byte[] utf8, int from, int to);

    default long of(String text) {
      byte[] utf8 = text.getBytes(UTF_8);
      return of(utf8, 0, utf8.length);
    }
  }

  public final JsonIndex index;
  final int row;
  private final byte first;

  Node(JsonIndex index, int row) {
    this.index = index;
    this.row = row;
    this.first = index.bytes[index.rows[row + START]];
  }

  byte[] bytes() {
    return index.bytes;
  }

  public int start() {
    return index.rows[row + START];
  }

  public int end() {
    return index.rows[row + END];
  }

  /** The member or element in this row of the index. */
  Node nodeAt(int childRow) {
    return new Node(index, childRow);
  }

  /** What this value means to the memo's reader. */
  <T> T meaning(Memo<T> memo) {
    return memo.entryOf(this).meaning;
  }

  public boolean isObject() {
    return first == '{';
  }

  public boolean isArray() {
    return first == '[';
  }

  public boolean isString() {
    return first == '"';
  }

  public boolean isTrue() {
    return first == 't';
  }

  /** Neither absent nor null. */
  public boolean exists() {
    return first != 'n';
  }

  /** An explicit null, with which a patch removes a field. */
  public boolean isRemoval() {
    return !exists() && index != MISSING.index;
  }

  public boolean hasChildren() {
    return index.rows[row + NEXT] > row + ROW;
  }

  /** The first member with this key, which must be ASCII. */
  public Node get(String key) {
    int[] rows = index.rows;
    int length = key.length();
    for (int child = row + ROW, end = rows[row + NEXT]; child < end; child = rows[child + NEXT]) {
      int found = rows[child + KEY_LENGTH];
      if (found == length
          ? spells(rows[child + KEY_START], key)
          : found < 0 && hasKey(child, key)) {
        return nodeAt(child);
      }
    }
    return MISSING;
  }

  private boolean hasKey(int child, String key) {
    return nodeAt(child).key().equals(key);
  }

  private boolean spells(int from, String ascii) {
    byte[] bytes = index.bytes;
    for (int i = 0; i < ascii.length(); i++) {
      if (bytes[from + i] != ascii.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  public Node or(Node other) {
    return exists() ? this : other;
  }

  /** This member's key; empty for an array's element. */
  public String key() {
    int from = index.rows[row + KEY_START];
    int length = Math.abs(index.rows[row + KEY_LENGTH]);
    return length == 0 ? "" : JsonEscapes.decode(index.bytes, from, from + length);
  }

  public boolean keyStartsWith(String ascii) {
    int length = index.rows[row + KEY_LENGTH];
    return length < 0
        ? key().startsWith(ascii)
        : length >= ascii.length() && spells(index.rows[row + KEY_START], ascii);
  }

  /** Where the member's key is, or else the value. */
  public int position() {
    return index.rows[row + KEY_LENGTH] == 0 ? start() : index.rows[row + KEY_START];
  }

  /** A scalar's text; empty for anything else. */
  public String text() {
    return switch (first) {
      case '"' -> JsonEscapes.decode(bytes(), start() + 1, end() - 1);
      case '{', '[', 'n' -> "";
      default -> json();
    };
  }

  /** The digest of {@link #text}. */
  public long digestOfText(Digest digest) {
    int from = start() + 1;
    int to = end() - 1;
    return isString() && Bytes.isAsciiWithout('\\', bytes(), from, to)
        ? digest.of(bytes(), from, to)
        : digest.of(text());
  }

  /** The digest of {@link #key}. */
  public long digestOfKey(Digest digest) {
    int from = index.rows[row + KEY_START];
    int to = from + index.rows[row + KEY_LENGTH];
    return to > from && Bytes.isAsciiWithout('\\', index.bytes, from, to)
        ? digest.of(index.bytes, from, to)
        : digest.of(key());
  }

  /** As {@link #text}, for text that recurs: equal ones mostly share one string. */
  public String word() {
    return exists() ? meaning(WORDS) : "";
  }

  /** What follows the first {@code mark} in the text; empty if there is none. */
  public String textAfter(char mark) {
    if (Bytes.isAsciiWithout(mark, bytes(), start(), end())) {
      return "";
    }
    String text = text();
    int found = text.indexOf(mark);
    return found < 0 ? "" : text.substring(found + 1);
  }

  public String json() {
    return new String(bytes(), start(), end() - start(), UTF_8);
  }

  public long number(long ifAbsent) {
    return exists() ? meaning(NUMBERS) : ifAbsent;
  }

  private long wholeNumber() {
    String text = text();
    try {
      // Exports through protobuf's Struct write 3 as 3.0.
      return Long.parseLong(text.endsWith(".0") ? text.substring(0, text.length() - 2) : text);
    } catch (NumberFormatException notWhole) {
      throw malformed(key() + " must be a whole number");
    }
  }

  /** A number of things. */
  public int count(int ifAbsent) {
    long count = number(ifAbsent);
    if (count < 0 || count > Integer.MAX_VALUE) {
      throw malformed(key() + " must be between 0 and " + Integer.MAX_VALUE);
    }
    return (int) count;
  }

  public @Nullable Integer countOrNull() {
    return exists() ? count(0) : null;
  }

  public <T> List<T> map(Function<Node, T> reader) {
    if (!hasChildren()) {
      return List.of();
    }
    List<T> all = new ArrayList<>();
    for (Node child : this) {
      all.add(reader.apply(child));
    }
    return all;
  }

  /** The first element whose {@code key} is {@code value}, as in a list of conditions. */
  public Node find(String key, String value) {
    for (Node child : this) {
      if (child.get(key).word().equals(value)) {
        return child;
      }
    }
    return MISSING;
  }

  /** The value itself or, where an export has turned it into a string, what that string holds. */
  public Node unquoted() {
    if (!isString()) {
      return this;
    }
    String text = text().strip();
    if (!text.startsWith("{") && !text.startsWith("[")) {
      return MISSING;
    }
    try {
      return JsonIndex.parse(text);
    } catch (Malformed inside) {
      throw malformed(inside.problem());
    }
  }

  public Malformed malformed(String problem) {
    return new Malformed(index, position(), problem);
  }

  /** At the value, which may stand on another line than its key. */
  public Malformed malformedValue(String problem) {
    return new Malformed(index, start(), problem);
  }

  /** An array's elements, or an object's members. */
  @Override
  public Iterator<Node> iterator() {
    return new Iterator<>() {
      private int child = row + ROW;

      @Override
      public boolean hasNext() {
        return child < index.rows[row + NEXT];
      }

      @Override
      public Node next() {
        Node next = nodeAt(child);
        child = index.rows[child + NEXT];
        return next;
      }
    };
  }
}
