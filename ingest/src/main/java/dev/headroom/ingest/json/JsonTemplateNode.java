package dev.headroom.ingest.json;

import static dev.headroom.ingest.json.JsonIndex.END;
import static dev.headroom.ingest.json.JsonIndex.KEY_LENGTH;
import static dev.headroom.ingest.json.JsonIndex.KEY_START;
import static dev.headroom.ingest.json.JsonIndex.NEXT;
import static dev.headroom.ingest.json.JsonIndex.ROW;
import static dev.headroom.ingest.json.JsonIndex.START;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A part of a template, as the value last read fills it in. It outlives that value, so it can
 * remember where its members are, and what it means while its blanks stay the same.
 */
sealed class JsonTemplateNode extends Node permits RepeatedPartNode {
  private static final int MOST_KEYS = 40;

  private final JsonTemplate template;
  private final TemplateValues values;
  private final int templateStart;
  private final int templateEnd;
  private final int firstBlank;
  private final int endBlank;

  /** The members that were asked for. */
  private String[] keys = {};

  private Node[] members = {};
  private final boolean keysVary;
  private final boolean holdsParts;

  private Memo.@Nullable Entry<?> asInTemplate;
  private Memo.@Nullable Entry<?> lastFilled;

  JsonTemplateNode(JsonTemplate template, int row) {
    super(template.index, row);
    this.template = template;
    this.values = template.values;
    int[] rows = index.rows;
    templateStart = rows[row + START];
    templateEnd = rows[row + END];
    firstBlank = blanksBefore(templateStart);
    endBlank = blanksBefore(templateEnd);
    boolean escapes = false;
    for (int child = row + ROW; child < rows[row + NEXT]; child = rows[child + NEXT]) {
      escapes |= rows[child + KEY_LENGTH] < 0;
    }
    keysVary = escapes;
    holdsParts = template.hasPartAmong(firstBlank, endBlank);
  }

  private int blanksBefore(int offset) {
    int found = Arrays.binarySearch(template.blankEnds, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** What fills this blank, if it is a repeated part's; null while that is empty. */
  final RepeatedParts.@Nullable Part part() {
    return values.part(firstBlank);
  }

  @Override
  byte[] bytes() {
    return values.bytes;
  }

  @Override
  public int start() {
    return values.locate(templateStart, firstBlank);
  }

  @Override
  public int end() {
    return values.locate(templateEnd, endBlank);
  }

  @Override
  Node nodeAt(int childRow) {
    return template.node(childRow);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Keys are literals; an equal copy is merely looked up.
  public Node get(String key) {
    String[] asked = keys;
    for (int i = 0; i < asked.length; i++) {
      if (asked[i] == key) {
        return members[i];
      }
    }
    return lookUp(key);
  }

  private Node lookUp(String key) {
    Node member = super.get(key);
    int last = keys.length;
    if (!keysVary && last < MOST_KEYS) {
      keys = Arrays.copyOf(keys, last + 1);
      members = Arrays.copyOf(members, last + 1);
      keys[last] = key;
      members[last] = member;
    }
    return member;
  }

  @Override
  public String key() {
    int length = index.rows[row + KEY_LENGTH];
    if (length >= 0) {
      return super.key();
    }
    int closingQuote = values.locate(index.rows[row + KEY_START] - length, firstBlank);
    return JsonEscapes.decode(values.bytes, keyStart(), closingQuote);
  }

  @Override
  public int position() {
    return key().isEmpty() ? start() : keyStart();
  }

  private int keyStart() {
    boolean keyIsBlank = index.rows[row + KEY_LENGTH] < 0;
    return values.locate(index.rows[row + KEY_START], keyIsBlank ? firstBlank - 1 : firstBlank);
  }

  @Override
  @SuppressWarnings("unchecked") // The entry came from this very memo.
  <T> T meaning(Memo<T> memo) {
    if (!values.differs(firstBlank, endBlank)) {
      if (asInTemplate == null || asInTemplate.memo != memo) {
        asInTemplate = memo.entryOf(this);
      }
      return (T) asInTemplate.meaning;
    }
    if (holdsParts) {
      int length = values.abridge(start(), end(), firstBlank, endBlank);
      return memo.entryOf(this, values.abridged, 0, length).meaning;
    }
    Memo.Entry<?> entry = lastFilled;
    if (entry == null || entry.memo != memo || !entry.isOf(values.bytes, start(), end())) {
      entry = memo.entryOf(this);
      lastFilled = entry.isRemembered() ? entry : null;
    }
    return (T) entry.meaning;
  }
}
