package dev.headroom.analysis.usage;

import dev.headroom.admission.Budget;
import dev.headroom.admission.ClusterClass;
import dev.headroom.admission.Quota;
import dev.headroom.admission.ResourceNames;
import dev.headroom.admission.Resources;
import dev.headroom.history.DoubtedObjects;
import dev.headroom.history.Ledger;
import dev.headroom.history.NamespaceId;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One quota at one moment. {@code used} and {@code reported} have exactly the keys of {@code hard}.
 *
 * @param quota null for a namespace without one; {@code used} then has every resource
 * @param used what the objects add up to
 * @param reported the quota's own {@code status.used}, which can be stale
 * @param untracked the keys whose objects history does not hold, so that {@code used} repeats the
 *     cluster's figure
 * @param uncounted the keys that the quota's status lacks, which {@code reported} gives as 0
 */
public record QuotaUsage(
    String cluster,
    String namespace,
    @Nullable String quota,
    Resources hard,
    Resources used,
    Resources reported,
    List<String> untracked,
    List<String> uncounted) {

  public QuotaUsage {
    untracked = List.copyOf(untracked);
    uncounted = List.copyOf(uncounted);
  }

  /** For a caller that has counted every key itself. */
  public static QuotaUsage of(NamespaceId namespace, Quota quota, Resources used) {
    return of(namespace, quota, used, List.of());
  }

  static Function<Quota, QuotaUsage> tracked(NamespaceId namespace, Ledger ledger) {
    DoubtedObjects doubted = new DoubtedObjects(ledger);
    return quota -> tracked(namespace, quota, ledger, doubted);
  }

  /** The keys of which history shows no objects, or doubts some, come from the quota's status. */
  private static QuotaUsage tracked(
      NamespaceId namespace, Quota quota, Ledger ledger, DoubtedObjects doubted) {
    Resources unseen = ledger.unseenUse(quota).orElse(doubted.recounted(quota));
    Resources untracked = quota
        .hard()
        .only(key -> unseen.has(key) || !ResourceNames.isChargedByPodsClaimsOrServices(key));
    Resources used =
        quota.status().used().only(untracked::has).orElse(ledger.tally().used(quota));
    return of(namespace, quota, used, untracked.names());
  }

  private static QuotaUsage of(
      NamespaceId namespace, Quota quota, Resources used, List<String> untracked) {
    Resources hard = quota.hard();
    Resources reported = quota.status().used();
    return new QuotaUsage(
        namespace.cluster(),
        namespace.name(),
        quota.name(),
        hard,
        hard.mapped((key, limit) -> used.orZero(key)),
        hard.mapped((key, limit) -> reported.orZero(key)),
        untracked,
        hard.only(key -> !reported.has(key)).names());
  }

  /** One item for each quota, or one for the namespace if it has none. */
  public static List<QuotaUsage> in(NamespaceId namespace, Ledger ledger) {
    List<Quota> quotas = ledger.policies().quotas();
    if (!quotas.isEmpty()) {
      return quotas.stream().map(tracked(namespace, ledger)).toList();
    }
    if (ledger.objects().stream()
        .allMatch(
            object -> object.body() instanceof ClusterClass || object.body() instanceof Budget)) {
      return List.of();
    }
    return List.of(new QuotaUsage(
        namespace.cluster(),
        namespace.name(),
        null,
        Resources.NONE,
        ledger.tally().total(),
        Resources.NONE,
        List.of(),
        List.of()));
  }

  public Fullness fullness(String key) {
    return new Fullness(used.orZero(key), hard.orZero(key));
  }

  /** The share that is taken of the fullest key. */
  public double fullness() {
    return hard.names().stream()
        .mapToDouble(key -> fullness(key).share().doubleValue())
        .max()
        .orElse(0);
  }
}
