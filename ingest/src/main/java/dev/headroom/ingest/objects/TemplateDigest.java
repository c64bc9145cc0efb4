package dev.headroom.ingest.objects;

import dev.headroom.ingest.json.Bytes;
import dev.headroom.ingest.json.Memo;
import dev.headroom.ingest.json.Node;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * A digest of a pod template that ignores layout, the order of keys, and empty values.
 *
 * <p>Digests are stored, and a workload whose digest differs from the stored one has rolled out.
 * The arithmetic is therefore part of the stored format, and shares nothing with the caches' hashes.
 */
public final class TemplateDigest {
  private static final Node.Digest TEXT = TemplateDigest::digest;
  private static final long TEMPLATE_HASH = TEXT.of(ObjectReader.TEMPLATE_HASH);
  private static final Memo<String> DIGESTS = new Memo<>(TemplateDigest::inHex);

  /** A Deployment's and its ReplicaSet's templates differ in a label, and share the spec. */
  private static final Memo<Long> MEMBERS = new Memo<>(TemplateDigest::digest);

  private static final Memo<String> IMAGES = new Memo<>(TemplateDigest::ofImagesIn);

  private TemplateDigest() {}

  public static String of(Node template) {
    return DIGESTS.of(template);
  }

  /** Of each container's name and image alone, which the API server never defaults. */
  public static String ofImages(Node template) {
    return IMAGES.of(template.get("spec"));
  }

  private static String ofImagesIn(Node spec) {
    long sum = 0;
    for (String list : List.of("containers", "initContainers")) {
      for (Node container : spec.get(list)) {
        sum += mix(mix(digest(container.get("name"))) + digest(container.get("image")));
      }
    }
    return sum == 0 ? "" : Long.toHexString(sum);
  }

  private static String inHex(Node template) {
    return Long.toHexString(digest(template, MEMBERS::of));
  }

  private static long digest(Node value) {
    return digest(value, TemplateDigest::digest);
  }

  private static long digest(Node value, ToLongFunction<Node> ofChild) {
    if (!value.isObject() && !value.isArray()) {
      return value.exists() ? value.digestOfText(TEXT) : 0;
    }
    long sum = 0;
    for (Node child : value) {
      long part = ofChild.applyAsLong(child);
      if (value.isArray()) {
        sum = mix(sum + part + 1);
      } else if (part != 0) {
        long key = child.digestOfKey(TEXT);
        sum += key == TEMPLATE_HASH ? 0 : mix(mix(key) + part);
      }
    }
    return sum;
  }

  private static long digest(byte[] utf8, int from, int to) {
    long hash = (long) to - from;
    int last = to - Long.BYTES;
    if (last < from) {
      for (int at = from; at < to; at++) {
        hash = (hash << Byte.SIZE) | (utf8[at] & 0xff);
      }
      return mix(hash);
    }
    for (int at = from; at < last; at += Long.BYTES) {
      hash = mix(hash + Bytes.word(utf8, at));
    }
    return mix(mix(hash + Bytes.word(utf8, last)));
  }

  private static long mix(long value) {
    long spread = value * 0x9E3779B97F4A7C15L;
    return spread ^ (spread >>> 29);
  }
}
