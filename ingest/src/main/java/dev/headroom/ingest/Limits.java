package dev.headroom.ingest;

/** What input may not exceed. Each is well above real use; docs/evidence.md states them. */
final class Limits {
  static final int MEBIBYTE = 1 << 20;

  /** One audit entry or object. Lists of them may be of any size. */
  static final int ENTRY_BYTES = 16 * MEBIBYTE;

  /** A file that is read whole, after decompression: manifests, and YAML. */
  static final int DOCUMENT_BYTES = 128 * MEBIBYTE;

  static final int NESTING = 200;

  /** What all the aliases of one YAML file may expand to. */
  static final int ALIAS_BYTES = 16 * MEBIBYTE;

  /** Envelopes within envelopes. */
  static final int WRAPPINGS = 8;

  private Limits() {}

  static String describe(int bytes) {
    return "the limit of " + bytes / MEBIBYTE + " MiB";
  }
}
