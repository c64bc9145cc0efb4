package dev.headroom.ingest.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.ingest.audit.AuditEntry;
import dev.headroom.ingest.audit.AuditFacts;
import dev.headroom.ingest.audit.GkeEntry;
import dev.headroom.ingest.json.InputLimits;
import dev.headroom.ingest.json.JsonEscapes;
import dev.headroom.ingest.json.JsonIndex;
import dev.headroom.ingest.json.Malformed;
import dev.headroom.ingest.json.Node;
import dev.headroom.ingest.manifests.Manifests;
import dev.headroom.ingest.objects.Dump;
import dev.headroom.ingest.objects.FactSink;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;

/** Recognises each JSON value by its content, takes it out of its envelopes, and counts it. */
final class Entries {
  /** The keys under which providers and kubectl put a list of entries. */
  static final List<String> LISTS = List.of("items", "events", "logEvents", "records", "results");

  /** The keys under which they put one entry, as text or as an object. */
  private static final List<String> WRAPPERS = List.of("message", "@message", "log_s", "log");

  /** The envelopes around a value: how many, and the {@link SourceCluster} that they name. */
  private record Around(int depth, String cluster) {
    static final Around NOTHING = new Around(0, "");

    Around plus(Node envelope) {
      return new Around(depth + 1, SourceCluster.of(envelope, cluster));
    }
  }

  private final FactSink facts;
  private final ClusterFiling filing;
  private final AuditFacts audit;
  private AuditFacts latestAudit;
  private String latestCluster = "";
  private final Dump dump = new Dump();

  long read;
  long skipped;
  long truncated;
  /** Whether anything had a known format, if only an empty list. */
  boolean recognised;

  String firstProblem = "";
  Consumer<String> skipListener = problem -> {};

  Entries(FactSink facts, ClusterFiling filing) {
    this.facts = facts;
    this.filing = filing;
    this.audit = new AuditFacts(facts);
    this.latestAudit = audit;
  }

  void add(Node value) {
    add(value, "", Around.NOTHING);
  }

  /** For an element of a list; {@code envelope} has the members before the list, or is missing. */
  void add(Node value, Node envelope) {
    if (!envelope.exists()) {
      add(value);
      return;
    }
    try {
      add(value, envelope.get("kind").word(), Around.NOTHING.plus(envelope));
    } catch (Malformed unreadable) {
      skip(unreadable.problem());
    }
  }

  /** Takes in the part of the same file that follows. */
  void addAll(Entries later) {
    firstProblem = skipped > 0 ? firstProblem : later.firstProblem;
    read += later.read;
    skipped += later.skipped;
    truncated += later.truncated;
    recognised |= later.recognised;
    dump.addAll(later.dump);
  }

  void finish() {
    dump.finish(facts);
  }

  void skip(String problem) {
    skipListener.accept(problem);
    if (skipped++ == 0) {
      firstProblem = problem;
    }
  }

  private void add(Node value, String listKind, Around around) {
    try {
      if (around.depth > InputLimits.WRAPPINGS) {
        throw value.malformed("it has more than " + InputLimits.WRAPPINGS + " envelopes");
      }
      if (value.isArray()) {
        Around list = around.plus(value);
        value.forEach(element -> add(element, listKind, list));
      } else if (value.exists()
          && !addEntry(value, listKind, around)
          && !addContents(value, around.plus(value))) {
        throw value.malformed("it is neither an audit entry nor a Kubernetes object");
      }
    } catch (Malformed unreadable) {
      skip(unreadable.problem());
    }
  }

  private boolean addEntry(Node value, String listKind, Around around) {
    AuditEntry entry = null;
    String cluster = around.cluster;
    if (value.get("auditID").exists()) {
      entry = AuditEntry.read(value, AuditEntry.Spelling.KUBERNETES);
    } else if (value.get("AuditId").exists()) {
      entry = AuditEntry.read(value, AuditEntry.Spelling.AKS);
      cluster = SourceCluster.of(value, cluster);
    } else if (value.get("protoPayload").exists()) {
      entry = GkeEntry.read(value);
      cluster = SourceCluster.of(value, cluster);
    } else if (!addObject(value, listKind)) {
      return false;
    }
    if (entry != null) {
      auditOf(cluster).add(entry);
      truncated += entry.isTruncatedWriteOf(facts.kinds()) ? 1 : 0;
    }
    recognised = true;
    read++;
    return true;
  }

  private AuditFacts auditOf(String sourceCluster) {
    if (sourceCluster.isEmpty()) {
      return audit;
    }
    String name = filing.nameFor(sourceCluster);
    if (!name.equals(latestCluster)) {
      latestCluster = name;
      latestAudit = new AuditFacts(facts.forCluster(name));
    }
    return latestAudit;
  }

  private boolean addObject(Node object, String listKind) {
    String kind = Manifests.kindOf(object, listKind);
    if (kind.isEmpty() || !object.get("metadata").get("name").exists()) {
      return false;
    }
    if (!Dump.isStored(object)) {
      throw object.malformed("it is a manifest, not an object from a cluster; manifests go to -f");
    }
    dump.add(object, kind, facts);
    return true;
  }

  private boolean addContents(Node envelope, Around around) {
    if (!isFromAuditStream(envelope)) {
      return true;
    }
    for (String key : LISTS) {
      Node list = envelope.get(key);
      if (list.isArray() || list.isRemoval()) {
        recognised |= !list.hasChildren();
        add(list, envelope.get("kind").word(), around);
        return true;
      }
    }
    if (envelope.get("tables").isArray()) {
      envelope.get("tables").forEach(table -> addRows(table, around));
      if (envelope.get("error").exists()) {
        skip("Log Analytics says that this result is partial; export shorter spans");
      }
      return true;
    }
    Node subscription = envelope.get("awslogs").get("data");
    if (subscription.exists()) {
      add(unpack(subscription), "", around);
      return true;
    }
    return addWrapped(envelope, around);
  }

  private boolean addWrapped(Node envelope, Around around) {
    Node field = envelope.get("field");
    if (field.exists() && !field.word().equals("@message")) {
      return true;
    }
    Node content = field.exists() ? envelope.get("value") : wrappedIn(envelope);
    Node entry = content.unquoted();
    if (entry.exists()) {
      add(entry, "", around);
    }
    return entry.exists();
  }

  private static Node wrappedIn(Node envelope) {
    Node content = envelope.get("properties").get("log");
    for (String key : WRAPPERS) {
      content = content.or(envelope.get(key));
    }
    return content;
  }

  /** Exports mix in the control plane's other logs, which are not damage. */
  private static boolean isFromAuditStream(Node envelope) {
    Node stream = envelope
        .get("category")
        .or(envelope.get("Category"))
        .or(envelope.get("logStreamName"))
        .or(envelope.get("logStream"))
        .or(envelope.get("@logStream"));
    return !stream.exists() || stream.word().contains("audit");
  }

  /** Log Analytics' own answer names the columns once, before the rows. */
  private void addRows(Node table, Around around) {
    recognised = true;
    List<String> columns = table.get("columns").map(column -> column.get("name").text());
    for (Node row : table.get("rows")) {
      add(record(columns, row.map(Node::json)), "", around);
    }
  }

  /** An object of these keys and JSON values. */
  static Node record(List<String> keys, List<String> values) {
    StringJoiner object = new StringJoiner(",", "{", "}");
    for (int i = 0; i < Math.min(keys.size(), values.size()); i++) {
      object.add(JsonEscapes.quote(keys.get(i)) + ":" + values.get(i));
    }
    return JsonIndex.parse(object.toString());
  }

  private static Node unpack(Node data) {
    try (InputStream json = new GZIPInputStream(
        new ByteArrayInputStream(Base64.getDecoder().decode(data.text().getBytes(UTF_8))))) {
      byte[] bytes = json.readNBytes(InputLimits.ENTRY_BYTES + 1);
      if (bytes.length > InputLimits.ENTRY_BYTES) {
        throw data.malformed(
            "awslogs.data unpacks beyond " + InputLimits.describe(InputLimits.ENTRY_BYTES));
      }
      return JsonIndex.parse(bytes);
    } catch (IOException | IllegalArgumentException broken) {
      throw data.malformed("awslogs.data is not gzip in base64");
    }
  }
}
