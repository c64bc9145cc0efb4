package dev.headroom.schemas;

import java.io.IOException;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** Avro's decoder together with the bytes that it reads, so that a value's bytes can be compared. */
@SuppressWarnings("ArrayRecordComponent") // Inputs are never compared.
record Input(byte[] bytes, int end, BinaryDecoder avro) {
  static Input of(byte[] bytes, int start, int end) {
    return new Input(
        bytes, end, DecoderFactory.get().binaryDecoder(bytes, start, end - start, null));
  }

  int position() throws IOException {
    return end - avro.inputStream().available();
  }
}
