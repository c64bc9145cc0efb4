package dev.headroom.history;

import dev.headroom.admission.Body;
import dev.headroom.admission.Budget;
import dev.headroom.admission.Claim;
import dev.headroom.admission.Container;
import dev.headroom.admission.DeviceClaim;
import dev.headroom.admission.DeviceClaimTemplate;
import dev.headroom.admission.LimitRange;
import dev.headroom.admission.Pod;
import dev.headroom.admission.PodSpec;
import dev.headroom.admission.PodStatus;
import dev.headroom.admission.Quota;
import dev.headroom.admission.Requirements;
import dev.headroom.admission.Resources;
import dev.headroom.workloads.PodGroup;
import dev.headroom.workloads.PodPlan;
import dev.headroom.workloads.Workload;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Roughly how many bytes of heap a value holds on to. Limits go by weight as well as by number,
 * since one pod can have thousands of containers. Equal values weigh the same on every machine.
 */
public final class Weight {
  public static final long MEBIBYTE = 1 << 20;

  /** A few small objects, or one with its entry in a map. */
  public static final long ENTRY = 100;

  private Weight() {}

  public static long of(Fact fact) {
    Detail detail = fact.detail();
    long own = 2 * ENTRY
        + fact.id().length()
        + fact.namespace().name().length()
        + fact.actor().user().length()
        + fact.actor().agent().length()
        + fact.actor().impersonator().length();
    if (detail instanceof Detail.Attempt attempt) {
      return own + of(attempt);
    }
    if (detail instanceof Detail.State state) {
      return own + of(state);
    }
    if (detail instanceof Detail.Patch patch) {
      return own + patch.name().length() + of(patch.edit());
    }
    return detail instanceof Detail.Sighting sighting
        ? own + sighting.series().length() + of(sighting.subject()) + of(sighting.outcome())
        : own;
  }

  public static long of(Detail.State state) {
    return of(state.meta()) + of(state.body());
  }

  public static long of(Detail.@Nullable Attempt attempt) {
    return attempt == null
        ? 0
        : of(attempt.target())
            + of(attempt.submitted())
            + of(attempt.stored())
            + of(attempt.edit())
            + of(attempt.injected())
            + of(attempt.outcome());
  }

  public static long of(@Nullable Body body) {
    if (body instanceof Pod pod) {
      return of(pod.spec()) + of(pod.status()) + pod.defaultsNote().length();
    }
    if (body instanceof Workload workload) {
      long weight = workload.schedule().length() + of(workload.plan());
      for (PodGroup group : workload.podGroups()) {
        weight += group.name().length() + of(group.template().spec()) + ofClaims(group.claims());
      }
      return weight;
    }
    if (body instanceof Claim claim) {
      return ENTRY
          + Objects.toString(claim.storageClass(), "").length()
          + ofTexts(claim.attributeClasses());
    }
    if (body instanceof DeviceClaim claim) {
      return ENTRY + of(claim.devices());
    }
    if (body instanceof DeviceClaimTemplate template) {
      return template.name().length() + of(template.claim());
    }
    if (body instanceof Quota quota) {
      return of(quota);
    }
    if (body instanceof LimitRange range) {
      return ENTRY + range.name().length() + ofLimits(range.items());
    }
    if (body instanceof Namespace namespace) {
      return ENTRY + ofTexts(namespace.labels()) + ofTexts(namespace.annotations());
    }
    if (body instanceof Budget budget) {
      return 5 * ENTRY + budget.policies().mapToLong(Weight::of).sum();
    }
    return body == null ? 0 : ENTRY;
  }

  public static long of(PodSpec spec) {
    Requirements own = spec.podResources();
    return ENTRY
        + of(spec.containers())
        + of(spec.overhead())
        + (own == null ? 0 : of(own))
        + spec.priorityClass().length()
        + spec.runtimeClass().length()
        + ofClaims(spec.claims())
        + ofTexts(spec.deviceTemplates());
  }

  public static long of(PodStatus status) {
    return ofActuals(status.containers());
  }

  /** Beyond its pod groups. */
  private static long of(@Nullable PodPlan plan) {
    if (plan == null) {
      return 0;
    }
    return ofClaims(plan.claims())
        + ofTexts(plan.alsoMakes())
        + ofTexts(plan.unknowns())
        + ofTexts(plan.surgePlaces())
        + sum(
            plan.groups(),
            group -> (long) Integer.BYTES * group.counts().size()
                + ofTexts(group.places())
                + ofTexts(group.added())
                + ofTexts(group.sharers())
                + of(group.quotaLimits()));
  }

  private static long of(Quota quota) {
    long weight = ENTRY
        + quota.name().length()
        + ofTexts(quota.scopes())
        + of(quota.hard())
        + of(quota.status().hard())
        + of(quota.status().used());
    for (Quota.Scope scope : quota.selector()) {
      weight += ENTRY + scope.name().length() + scope.operator().length() + ofTexts(scope.values());
    }
    return weight;
  }

  private static long of(@Nullable Edit edit) {
    if (edit instanceof Edit.Resize resize) {
      return ofEdits(resize.containers())
          + (resize.pod() == null ? 0 : ofEdits(List.of(resize.pod())));
    }
    if (edit instanceof Edit.Desire desire) {
      return ofEdits(desire.containers());
    }
    if (edit instanceof Edit.Progress progress) {
      return ofActuals(progress.containers());
    }
    if (edit instanceof Edit.Hard hard) {
      return of(hard.hard());
    }
    if (edit instanceof Edit.Labels labels) {
      return ofTexts(labels.set())
          + ofTexts(labels.removed())
          + ofTexts(labels.annotated())
          + ofTexts(labels.unannotated());
    }
    return edit instanceof Edit.Limits limits ? ofLimits(limits.items()) : 0;
  }

  private static long of(Outcome outcome) {
    return outcome instanceof Outcome.Denied denied ? denied.message().length() : 0;
  }

  private static long of(Meta meta) {
    Ref owner = meta.owner();
    return 2 * ENTRY
        + meta.name().length()
        + meta.generateName().length()
        + (meta.run() == null
            ? 0
            : ENTRY + meta.run().application().length() + meta.run().id().length())
        + (owner == null ? 0 : of(owner));
  }

  private static long of(Ref ref) {
    return (long) ref.kind().kind().length()
        + ref.kind().group().length()
        + ref.name().length();
  }

  private static long of(List<Container> containers) {
    long weight = 0;
    for (Container container : containers) {
      weight += ENTRY + container.name().length() + of(container.resources());
    }
    return weight;
  }

  private static long of(Requirements requirements) {
    return of(requirements.requests()) + of(requirements.limits());
  }

  private static long of(Resources resources) {
    long weight = 0;
    for (int i = 0; i < resources.size(); i++) {
      weight += ENTRY + resources.nameAt(i).length();
    }
    return weight;
  }

  private static long of(ResourceEdit edit) {
    return of(edit.set()) + ofTexts(edit.removed());
  }

  private static long ofEdits(List<ContainerEdit> edits) {
    return sum(
        edits, edit -> ENTRY + edit.name().length() + of(edit.requests()) + of(edit.limits()));
  }

  private static long ofActuals(List<PodStatus.Actual> actuals) {
    return sum(
        actuals,
        actual -> ENTRY + actual.name().length() + of(actual.resources()) + of(actual.allocated()));
  }

  private static long ofLimits(List<LimitRange.Item> items) {
    return sum(
        items,
        item -> ENTRY
            + item.type().length()
            + of(item.min())
            + of(item.max())
            + of(item.maxRatio())
            + of(item.defaults()));
  }

  private static long ofClaims(Map<String, Claim> claims) {
    return claims.isEmpty()
        ? 0
        : ofTexts(claims.keySet()) + sum(claims.values(), claim -> ENTRY + of(claim));
  }

  private static long ofTexts(Map<String, String> texts) {
    return texts.isEmpty() ? 0 : ofTexts(texts.keySet()) + ofTexts(texts.values());
  }

  private static long ofTexts(Collection<String> texts) {
    return sum(texts, text -> ENTRY + text.length());
  }

  private static <T> long sum(Collection<T> all, ToLongFunction<T> weigher) {
    long weight = 0;
    for (T each : all) {
      weight += weigher.applyAsLong(each);
    }
    return weight;
  }
}
