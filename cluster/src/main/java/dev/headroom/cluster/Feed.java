package dev.headroom.cluster;

import java.util.List;

/** A running source of facts. It retries by itself until it is closed. */
public interface Feed extends AutoCloseable {
  List<FeedHealth> health();

  @Override
  void close();
}
