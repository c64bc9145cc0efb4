package dev.headroom.ingest.audit;

import dev.headroom.history.Detail;
import dev.headroom.history.Edit;
import dev.headroom.history.Fact;
import dev.headroom.history.Meta;
import dev.headroom.history.Outcome;
import dev.headroom.history.Ref;
import dev.headroom.ingest.json.Node;
import dev.headroom.ingest.objects.BudgetReader;
import dev.headroom.ingest.objects.FactSink;
import dev.headroom.ingest.objects.ObjectReader;
import dev.headroom.ingest.objects.Patches;
import dev.headroom.ingest.objects.Sightings;
import dev.headroom.workloads.KindDefinition;
import dev.headroom.workloads.Kinds;
import dev.headroom.workloads.Workload;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns audit entries into facts. */
public final class AuditFacts {
  private static final Set<String> WHOLE_OBJECT =
      Set.of("", "status", "resize", "finalize", "ephemeralcontainers");

  private final FactSink facts;

  public AuditFacts(FactSink facts) {
    this.facts = facts;
  }

  public void add(AuditEntry entry) {
    AuditEntry.Target target = entry.target();
    if (entry.dryRun() || deleteOptions(entry).get("dryRun").hasChildren()) {
      return;
    }
    KindDefinition kind = facts.kinds().findResource(target.group(), target.resource());
    if (!entry.succeeded()) {
      if (entry.code() >= 400 && !target.namespace().isEmpty()) {
        emit(
            entry,
            target.namespace(),
            "",
            AuditedRequests.refused(entry, kind, facts.kinds().runners()));
      }
    } else if (kind != null) {
      addWrite(entry, kind);
    } else if (target.resource().equals("events") && !entry.verb().startsWith("delete")) {
      Node event = entry.result().or(entry.submission());
      Sightings.ofEvent(event, target.namespace(), Fact.Source.AUDIT, facts);
    }
  }

  private void addWrite(AuditEntry entry, KindDefinition kind) {
    AuditEntry.Target target = entry.target();
    if (entry.is("deletecollection")) {
      addVictims(entry, kind);
      return;
    }
    if (kind.isBudget() && isRecount(entry)) {
      return;
    }
    Detail detail = detail(entry, kind);
    String name = detail instanceof Detail.State state ? state.meta().name() : target.name();
    String namespace = kind.home(target.namespace(), name);
    if (kind.isClusterWide() || !namespace.isEmpty()) {
      emit(entry, namespace, "", placed(entry, kind, detail));
    }
    if (detail instanceof Detail.State state && state.body() instanceof Workload) {
      Node object = entry.result().or(entry.submission());
      emit(entry, namespace, "/failure", Sightings.ofCondition(object, state.meta()));
    }
  }

  /** HNC writes a quota's status with the whole object. */
  private static boolean isRecount(AuditEntry entry) {
    return entry.target().subresource().equals("status")
        || (entry.is("update")
            && entry.actor().user().startsWith("system:serviceaccount:hnc-system:"));
  }

  private static @Nullable Detail placed(
      AuditEntry entry, KindDefinition kind, @Nullable Detail detail) {
    if (detail == null || !kind.isBudget()) {
      return detail;
    }
    return BudgetReader.clusterWide(
        detail instanceof Detail.State state ? BudgetReader.withoutStatus(state) : detail,
        entry.target().namespace());
  }

  private @Nullable Detail detail(AuditEntry entry, KindDefinition kind) {
    String subresource = entry.target().subresource();
    if (entry.is("delete")) {
      return subresource.isEmpty() ? deletion(entry, kind) : null;
    }
    return switch (subresource) {
      case "binding" -> patch(entry, kind, new Edit.Binding());
      case "eviction" -> patch(entry, kind, delete(entry));
      case "scale" -> patch(entry, kind, scale(entry, kind));
      case "resize" ->
        AuditedRequests.of(entry, kind, Outcome.ADMITTED, facts.kinds().runners());
      default -> WHOLE_OBJECT.contains(subresource) ? write(entry, kind) : null;
    };
  }

  private @Nullable Detail write(AuditEntry entry, KindDefinition kind) {
    String subresource = entry.target().subresource();
    if (kind.isChargeable() && subresource.isEmpty() && isJudged(entry, kind)) {
      return AuditedRequests.of(entry, kind, Outcome.ADMITTED, facts.kinds().runners());
    }
    Node result = entry.result();
    if (result.exists()) {
      return facts.kinds().state(kind, result);
    }
    Node submission = entry.submission();
    if (submission.exists()) {
      Detail.State state = facts.kinds().state(kind, submission);
      return state.meta().name().isEmpty()
          ? null
          : new Detail.State(unstored(entry, state.meta()), state.body());
    }
    Node request = entry.is("patch") ? entry.request() : Node.MISSING;
    return patch(entry, kind, Patches.read(kind, subresource, request));
  }

  private static boolean isJudged(AuditEntry entry, KindDefinition kind) {
    if (kind.is(Kinds.POD) || !entry.is("patch")) {
      return entry.is("create");
    }
    Edit edit = Patches.read(kind, "", entry.request());
    return edit instanceof Edit.Growth || edit instanceof Edit.Exposure;
  }

  /** A request's version is the one that it replaces, and a create's identity is overwritten. */
  static Meta unstored(AuditEntry entry, Meta stated) {
    boolean fresh = entry.is("create");
    return new Meta(
        stated.kind(),
        stated.name(),
        stated.generateName(),
        fresh ? "" : stated.uid(),
        0,
        stated.owner(),
        stated.templateHash(),
        fresh ? 0 : stated.created(),
        fresh ? null : stated.deletion(),
        stated.held(),
        stated.run());
  }

  private static @Nullable Edit scale(AuditEntry entry, KindDefinition kind) {
    Node whole = entry.result().or(entry.submission());
    // A Scale leaves out its replicas when they are zero.
    return whole.exists()
        ? new Edit.Desire(whole.get("spec").get("replicas").count(0), null, List.of(), "")
        : Patches.read(kind, "scale", entry.request());
  }

  private @Nullable Detail deletion(AuditEntry entry, KindDefinition kind) {
    Node result = entry.result();
    if (result.exists()) {
      Detail.State state = facts.kinds().state(kind, result);
      Meta meta = state.meta();
      return meta.deletion() == null || meta.isGone() ? new Detail.End(meta.ref()) : state;
    }
    // The API server answers with a Status only when the object is gone. Policies go at once.
    Node status = entry.response().or(entry.status());
    boolean bodiless = !entry.request().exists() && !entry.response().exists();
    if (status.get("status").word().equals("Success") || (bodiless && kind.isPolicy())) {
      String uid = status.get("details").get("uid").word();
      return new Detail.End(new Ref(kind.kind(), entry.target().name(), uid));
    }
    return patch(entry, kind, delete(entry));
  }

  private void addVictims(AuditEntry entry, KindDefinition kind) {
    String namespace = entry.target().namespace();
    Node victims = entry.response().get("items");
    if (!victims.exists() && !victims.isRemoval()) {
      Edit edit = entry.selective() ? Patches.UNKNOWN : delete(entry);
      emit(
          entry,
          kind.isBudget() ? "" : namespace,
          "",
          placed(entry, kind, new Detail.Patch(kind.kind(), "", edit)));
    }
    int ordinal = 0;
    for (Node victim : victims) {
      Meta meta = ObjectReader.meta(kind.kind(), victim);
      // The list is from before the deletion, which a finalizer or a grace period may hold up.
      boolean lingers = meta.held() || kind.is(Kinds.POD);
      Detail detail = lingers
          ? new Detail.Patch(kind.kind(), meta.name(), delete(entry))
          : new Detail.End(meta.ref());
      if (!meta.name().isEmpty()) {
        emit(
            entry, kind.home(namespace, meta.name()), "/" + ordinal++, placed(entry, kind, detail));
      }
    }
  }

  private static Edit delete(AuditEntry entry) {
    Node grace = deleteOptions(entry).get("gracePeriodSeconds");
    if (grace.exists()) {
      return new Edit.Delete(grace.number(0));
    }
    // A node deletes a pod only once it has stopped, and then without grace.
    return new Edit.Delete(entry.actor().user().startsWith("system:node:") ? 0L : null);
  }

  private static Node deleteOptions(AuditEntry entry) {
    if (entry.target().subresource().equals("eviction")) {
      return entry.request().get("deleteOptions");
    }
    return entry.verb().startsWith("delete") ? entry.request() : Node.MISSING;
  }

  private static @Nullable Detail patch(
      AuditEntry entry, KindDefinition kind, @Nullable Edit edit) {
    String name = entry.target().name();
    return edit == null || name.isEmpty() ? null : new Detail.Patch(kind.kind(), name, edit);
  }

  private void emit(AuditEntry entry, String namespace, String ordinal, @Nullable Detail detail) {
    if (detail != null) {
      String id = ordinal.isEmpty() ? entry.id() : entry.id() + ordinal;
      facts.add(namespace, entry.time(), id, Fact.Source.AUDIT, entry.actor(), detail);
    }
  }
}
