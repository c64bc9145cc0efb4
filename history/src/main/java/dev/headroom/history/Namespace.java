package dev.headroom.history;

import dev.headroom.admission.Body;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/** A Namespace. Its facts belong to the namespace that it names. */
public record Namespace(SortedMap<String, String> labels) implements Body {
  public Namespace {
    labels = Collections.unmodifiableSortedMap(new TreeMap<>(labels));
  }
}
