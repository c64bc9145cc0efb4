package dev.headroom.cluster;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How one source is doing.
 *
 * @param source such as {@code watch/pods}
 * @param started whether it has once caught up with what there was to read
 * @param problem one line with the remedy, or null while all is well
 * @param lastActivity when the source last sent anything, even if that held no fact
 * @param skipped how many records could not be read
 */
public record FeedHealth(
    String source,
    boolean started,
    @Nullable String problem,
    @Nullable Instant lastActivity,
    long facts,
    long skipped) {}
