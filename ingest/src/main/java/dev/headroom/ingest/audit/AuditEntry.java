package dev.headroom.ingest.audit;

import dev.headroom.history.Actor;
import dev.headroom.ingest.json.Malformed;
import dev.headroom.ingest.json.Node;
import dev.headroom.ingest.json.Timestamps;
import dev.headroom.ingest.objects.TrackedKinds;
import org.jspecify.annotations.Nullable;

/**
 * One audit entry, whichever provider wrote it. Parts that its level lacks are missing nodes.
 *
 * @param status its {@code message} and {@code details}
 * @param dryRun whether the URI or a label says so; a delete can also say so in its body
 * @param selective whether a deletecollection has a selector, or may have one
 * @param truncated whether a body that its level has was dropped for its size
 * @param mayUpdate whether this create is an apply that changed its object instead, if that existed
 */
public record AuditEntry(
    String id,
    long time,
    long duration,
    String verb,
    Target target,
    Actor actor,
    int code,
    Node status,
    Node request,
    Node response,
    Node annotations,
    boolean dryRun,
    boolean selective,
    boolean truncated,
    boolean mayUpdate) {
  static final String TRUNCATED = "audit.k8s.io/truncated";

  /** The {@code objectRef}. */
  record Target(String group, String resource, String subresource, String namespace, String name) {}

  /** The names of the fields, which AKS's tables spell their own way. */
  public record Spelling(boolean capitalised, String id, String uri, String start, String end) {
    public static final Spelling KUBERNETES =
        new Spelling(false, "auditID", "requestURI", "requestReceivedTimestamp", "stageTimestamp");
    public static final Spelling AKS =
        new Spelling(true, "AuditId", "RequestUri", "RequestReceivedTime", "StageReceivedTime");

    Node in(Node entry, String field) {
      return entry.get(capitalised ? capitalise(field) : field);
    }

    /** When the request was received, or else answered; 0 if the entry does not say. */
    long timeOf(Node entry) {
      return Timestamps.of(entry.get(start).or(entry.get(end)));
    }

    private static String capitalise(String field) {
      return Character.toUpperCase(field.charAt(0)) + field.substring(1);
    }

    /** Whether a table has a remark, or a part, where {@code object} should be. */
    boolean lost(Node entry, String field, Node object) {
      Node cell = object.exists() ? Node.MISSING : in(entry, field);
      return cell.isString() && cell.text().matches("(?s)\\s*([{\\[]|skipped-too-big).*");
    }

    /** A table cuts a long column short, which loses that part but not the entry. */
    Node objectIn(Node entry, String field) {
      try {
        return in(entry, field).unquoted();
      } catch (Malformed cut) {
        return Node.MISSING;
      }
    }
  }

  static boolean isWrite(String verb) {
    return switch (verb) {
      case "create", "update", "patch", "delete", "deletecollection" -> true;
      default -> false;
    };
  }

  /** Null unless it has the outcome of a write. */
  public static @Nullable AuditEntry read(Node entry, Spelling spelling) {
    String verb = spelling.in(entry, "verb").word();
    String stage = spelling.in(entry, "stage").word();
    if (!isWrite(verb) || stage.equals("RequestReceived") || stage.equals("ResponseStarted")) {
      return null;
    }
    long time = spelling.timeOf(entry);
    if (time == 0) {
      throw entry.malformed("the audit entry has no " + spelling.start);
    }
    Node status = spelling.objectIn(entry, "responseStatus");
    String query = entry.get(spelling.uri).textAfter('?');
    Node request = spelling.objectIn(entry, "requestObject");
    Node response = spelling.objectIn(entry, "responseObject");
    Node annotations = spelling.objectIn(entry, "annotations");
    return Applies.recognise(new AuditEntry(
        entry.get(spelling.id).text(),
        time,
        Math.max(0, Timestamps.of(entry.get(spelling.end)) - time),
        verb,
        target(spelling.objectIn(entry, "objectRef")),
        actor(
            spelling.objectIn(entry, "user").get("username"),
            spelling.objectIn(entry, "impersonatedUser").get("username"),
            spelling.in(entry, "userAgent")),
        status.get("code").count(0),
        status,
        request,
        response,
        annotations,
        query.contains("dryRun=All"),
        query.contains("Selector="),
        (!request.exists() && annotations.get(TRUNCATED).exists())
            || (spelling.capitalised
                && (spelling.lost(entry, "requestObject", request)
                    || spelling.lost(entry, "responseObject", response))),
        false));
  }

  AuditEntry asCreate(boolean orUpdate) {
    return new AuditEntry(
        id,
        time,
        duration,
        "create",
        target,
        actor,
        code,
        status,
        request,
        response,
        annotations,
        dryRun,
        selective,
        truncated,
        orUpdate);
  }

  /** Whether it lost a body that history would have used. */
  public boolean isTruncatedWriteOf(TrackedKinds kinds) {
    return truncated && !dryRun && kinds.findResource(target.group, target.resource) != null;
  }

  static Actor actor(Node signedIn, Node impersonated, Node agent) {
    return impersonated.word().isEmpty()
        ? new Actor(signedIn.word(), agent.word())
        : new Actor(impersonated.word(), agent.word(), signedIn.word());
  }

  private static Target target(Node objectRef) {
    return new Target(
        objectRef.get("apiGroup").word(),
        objectRef.get("resource").word(),
        objectRef.get("subresource").word(),
        objectRef.get("namespace").word(),
        objectRef.get("name").word());
  }

  boolean succeeded() {
    return code >= 200 && code < 300;
  }

  boolean is(String otherVerb) {
    return verb.equals(otherVerb);
  }

  /** The response, if it is an object and not a Status. */
  Node result() {
    return succeeded() && !response.get("kind").word().equals("Status") && isWhole(response)
        ? response
        : Node.MISSING;
  }

  /** The request, if it is a whole object. */
  Node submission() {
    return (is("create") || is("update")) && isWhole(request) ? request : Node.MISSING;
  }

  /** A client may ask for a response of metadata alone, or for a table. */
  private static boolean isWhole(Node object) {
    return object.get("metadata").exists()
        && !object.get("apiVersion").word().startsWith("meta.k8s.io/");
  }
}
