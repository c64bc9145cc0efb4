package dev.headroom.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(description = "Print a completion script for bash or zsh: source <(headroom completion)")
final class CompletionCommand implements Runnable {
  @Override
  public void run() {
    Terminal.verbatim(AutoComplete.bash("headroom", Headroom.everyCommand()));
  }
}
