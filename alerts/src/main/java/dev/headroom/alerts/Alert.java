package dev.headroom.alerts;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Harm that someone should hear of. This record is also the generic webhook's JSON body.
 *
 * @param id the same when it fires and when it resolves
 * @param namespace empty for an alert about Headroom itself, like {@code workload}
 * @param source the source that has fallen silent; otherwise empty
 * @param ratePerMinute how fast the attempts come; 0 where no rate applies
 * @param endsAt null while it fires
 */
public record Alert(
    String id,
    Status status,
    String name,
    Severity severity,
    String cluster,
    String namespace,
    String workload,
    String source,
    List<String> users,
    long ratePerMinute,
    String summary,
    String cause,
    String fix,
    String link,
    Instant startsAt,
    @Nullable Instant endsAt) {

  /** Whether the harm goes on. */
  public enum Status {
    FIRING,
    RESOLVED
  }

  /** Critical is meant to page. */
  public enum Severity {
    CRITICAL,
    WARNING,
    INFO
  }

  public Alert {
    users = List.copyOf(users);
  }

  Alert resolvedAt(Instant end) {
    return new Alert(
        id,
        Status.RESOLVED,
        name,
        severity,
        cluster,
        namespace,
        workload,
        source,
        users,
        ratePerMinute,
        summary,
        cause,
        fix,
        link,
        startsAt,
        end);
  }

  /** An alert that shows whether the way to a receiver works. */
  public static Alert trial(String link, Instant now) {
    return new Alert(
        "trial/" + now,
        Status.FIRING,
        "HeadroomTrial",
        Severity.INFO,
        "",
        "",
        "",
        "",
        List.of(),
        0,
        "A trial alert from Headroom",
        "Someone ran `headroom alerts test`.",
        "Nothing to do: alerts reach this receiver.",
        link,
        now,
        null);
  }
}
