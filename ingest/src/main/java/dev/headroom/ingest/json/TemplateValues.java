package dev.headroom.ingest.json;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How the value last read fills in a template: which blanks differ, and how that moves the rest. */
final class TemplateValues {
  byte[] bytes = {};

  /** For each blank of the template, how many of those before it differ. */
  private int[] changesBefore = {};

  /** After so many changes, what to add to an offset in the template for that in {@link #bytes}. */
  private int[] shifts = {};

  /** Where each changed blank starts in {@link #bytes}. */
  private int[] changeStarts = {};

  /** For each changed blank that is a repeated part, that part. */
  private RepeatedParts.@Nullable Part[] changeParts = {};

  private final RepeatedParts parts;

  /** The text that {@link #abridge} wrote last. */
  byte[] abridged = {};

  // Where the comparison has got to.
  private int blank;
  private int changes;
  private int offset;

  TemplateValues(RepeatedParts parts) {
    this.parts = parts;
  }

  void makeRoomFor(JsonTemplate template) {
    int needed = template.blankEnds.length + 1;
    if (shifts.length < needed) {
      changesBefore = Arrays.copyOf(changesBefore, needed);
      shifts = Arrays.copyOf(shifts, needed);
      changeStarts = Arrays.copyOf(changeStarts, needed);
      changeParts = Arrays.copyOf(changeParts, needed);
    }
  }

  void begin(byte[] json, int from) {
    parts.makeRoom();
    bytes = json;
    blank = 0;
    changes = 0;
    offset = 0;
    shifts[0] = from;
  }

  /**
   * Compares on, until more than a blank differs.
   *
   * @return whether the template was filled in to its end
   * @throws Malformed if a blank holds no JSON
   */
  boolean follow(JsonTemplate template, int limit) {
    byte[] text = template.text;
    while (true) {
      int from = position();
      int same = Arrays.mismatch(
          text, offset, text.length, bytes, from, Math.min(limit, from + text.length - offset));
      offset = same < 0 ? text.length : offset + same;
      passBlanksBeforeOffset(template.blankEnds);
      if (same < 0) {
        return true;
      }
      if (position() == limit || !refill(template, limit)) {
        return false;
      }
    }
  }

  /** One that ends just there is kept, since a number may go on. */
  private void passBlanksBeforeOffset(int[] blankEnds) {
    int[] counts = changesBefore;
    int next = blank;
    for (int reached = offset, count = changes; blankEnds[next] < reached; ) {
      counts[++next] = count;
    }
    blank = next;
  }

  /** If the difference at the offset is within a blank, takes the value's own text for it. */
  private boolean refill(JsonTemplate template, int limit) {
    int start = template.blankStarts[blank];
    int end = template.blankEnds[blank];
    if (offset < start) {
      return false;
    }
    int ownStart = start + shifts[changes];
    int ownEnd;
    if (template.text[start] == '"') {
      if (offset == start || offset == end) {
        return false;
      }
      ownEnd = JsonScalars.endOfString(
          bytes, Math.min(offset, template.plainEnds[blank]) + shifts[changes], limit);
    } else if (template.isPart(blank)) {
      RepeatedParts.Part part = offset == start + 1
          ? parts.at(bytes, ownStart, limit, InputLimits.NESTING - template.index.nesting())
          : null;
      if (part == null) {
        return false;
      }
      changeParts[changes] = part;
      ownEnd = ownStart + part.length();
    } else {
      if (!JsonScalars.startsNumber(bytes[ownStart])) {
        return false;
      }
      ownEnd = JsonScalars.endOfNumber(bytes, ownStart, limit);
      if (offset == end && ownEnd == position()) {
        return false;
      }
    }
    changeStarts[changes] = ownStart;
    shifts[++changes] = ownEnd - end;
    changesBefore[++blank] = changes;
    offset = end;
    return true;
  }

  /** How far into the template's text the comparison has got. */
  int offset() {
    return offset;
  }

  /** The same, in {@link #bytes}. */
  int position() {
    return offset + shifts[changes];
  }

  /** Where an offset in the template, after so many of its blanks, lies in {@link #bytes}. */
  int locate(int templateOffset, int blanksBefore) {
    return templateOffset + shifts[changesBefore[blanksBefore]];
  }

  boolean differs(int firstBlank, int endBlank) {
    return changesBefore[firstBlank] != changesBefore[endBlank];
  }

  /** What fills the blank of a repeated part; null if it is empty, as in the template. */
  RepeatedParts.@Nullable Part part(int partBlank) {
    return differs(partBlank, partBlank + 1) ? changeParts[changesBefore[partBlank]] : null;
  }

  /**
   * Writes a value's text with a zero byte, which no JSON has, and a serial for each repeated part.
   * That stands for the same value in far fewer bytes.
   *
   * @return its length
   */
  int abridge(int start, int end, int firstBlank, int endBlank) {
    int most = end - start + (endBlank - firstBlank) * (1 + Long.BYTES);
    abridged = abridged.length < most ? new byte[most] : abridged;
    int length = 0;
    int from = start;
    for (int change = changesBefore[firstBlank]; change < changesBefore[endBlank]; change++) {
      int at = changeStarts[change];
      if (bytes[at] == '[' || bytes[at] == '{') {
        RepeatedParts.Part part = Objects.requireNonNull(changeParts[change]);
        System.arraycopy(bytes, from, abridged, length, at - from);
        length += at - from;
        abridged[length++] = 0;
        Bytes.putWord(abridged, length, part.serial);
        length += Long.BYTES;
        from = at + part.length();
      }
    }
    System.arraycopy(bytes, from, abridged, length, end - from);
    return length + end - from;
  }
}
