package dev.headroom.check;

import dev.headroom.admission.Body;
import dev.headroom.admission.Chargeable;
import dev.headroom.admission.Claim;
import dev.headroom.admission.Counted;
import dev.headroom.admission.Pod;
import dev.headroom.admission.Quantity;
import dev.headroom.history.Kinds;
import dev.headroom.history.Meta;
import java.util.Locale;

/** An object as quotas see it on its way in: without status, and often just as one of its kind. */
final class AsSubmitted {
  private AsSubmitted() {}

  static Chargeable of(Meta meta, Body body) {
    if (body instanceof Pod pod) {
      return Pod.of(pod.spec());
    }
    if (body instanceof Claim claim) {
      return new Claim(
          claim.storage(), claim.storageClass(), Quantity.ZERO, claim.attributeClasses());
    }
    return body instanceof Chargeable chargeable ? chargeable : counted(meta.kind());
  }

  /** One object of a built-in kind whose plural just adds an s. */
  static Counted counted(String kind) {
    return new Counted(kind.toLowerCase(Locale.ROOT) + "s" + groupSuffix(kind));
  }

  /** The kind as a validation error names it, such as {@code Deployment.apps}. */
  static String qualified(String kind) {
    return kind + groupSuffix(kind);
  }

  private static String groupSuffix(String kind) {
    return switch (kind) {
      case Kinds.DEPLOYMENT, Kinds.REPLICA_SET, Kinds.STATEFUL_SET, Kinds.DAEMON_SET -> ".apps";
      case Kinds.JOB, Kinds.CRON_JOB -> ".batch";
      case Kinds.AUTOSCALER -> ".autoscaling";
      default -> "";
    };
  }
}
