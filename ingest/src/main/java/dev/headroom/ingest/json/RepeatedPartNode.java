package dev.headroom.ingest.json;

import java.util.Iterator;

/** Where a template leaves out a {@linkplain RepeatedParts repeated part}: the part that stands there now. */
final class RepeatedPartNode extends JsonTemplateNode {
  RepeatedPartNode(JsonTemplate template, int row) {
    super(template, row);
  }

  @Override
  public boolean hasChildren() {
    RepeatedParts.Part part = part();
    return part != null && part.node.hasChildren();
  }

  @Override
  public Node get(String key) {
    RepeatedParts.Part part = part();
    return part == null ? MISSING : part.node.get(key);
  }

  @Override
  public Iterator<Node> iterator() {
    RepeatedParts.Part part = part();
    return part == null ? super.iterator() : part.node.iterator();
  }
}
