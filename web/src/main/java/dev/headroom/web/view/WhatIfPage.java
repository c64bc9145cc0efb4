package dev.headroom.web.view;

import dev.headroom.simulator.Simulation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The editor, and what came of replaying its text.
 *
 * @param remarks about the text: likely typos, and what the replay leaves out
 */
public record WhatIfPage(
    Links links,
    String yaml,
    boolean prune,
    List<String> remarks,
    @Nullable Simulation simulation,
    @Nullable Fault fault) {

  /** {@code line} is 0 if the fault is not on any one. */
  public record Fault(int line, String message) {}
}
