package dev.headroom.alerts;

import java.util.List;

/** One receiver's alerts, kept until it has taken them. Used by one thread. */
interface Outbox extends AutoCloseable {
  /** The next alerts in order, waiting briefly for one. */
  List<Alert> take() throws InterruptedException;

  /** Records that all that was taken has been delivered. */
  void delivered();

  /** What is firing now. */
  List<Alert> firing();

  @Override
  void close();
}
