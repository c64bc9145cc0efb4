package dev.headroom.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.history.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;

/** A text made short and safe enough to stand in a URL. */
final class UrlText {
  /** In bytes, unpacked. */
  static final int LONGEST = 256 * 1024;

  private UrlText() {}

  static String pack(String text) {
    try (InputStream in = new DeflaterInputStream(new ByteArrayInputStream(text.getBytes(UTF_8)))) {
      return Base64.getUrlEncoder().withoutPadding().encodeToString(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String unpack(String packed) {
    try (InputStream in =
        new InflaterInputStream(new ByteArrayInputStream(Base64.getUrlDecoder().decode(packed)))) {
      byte[] text = in.readNBytes(LONGEST + 1);
      if (text.length > LONGEST) {
        throw new BadInputException(
            "This link holds more than " + LONGEST / 1024 + " KiB of policies.");
      }
      return new String(text, UTF_8);
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(
          "This link is damaged; it may have been cut short when it was copied.", e);
    }
  }
}
