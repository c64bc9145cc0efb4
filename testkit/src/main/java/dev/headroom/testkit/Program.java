package dev.headroom.testkit;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A command line to run as a user would, to its end or in the background. Immutable. */
public final class Program {
  private final List<String> command;
  private final Map<String, String> environment;
  private final Path directory;

  private Program(List<String> command, Map<String, String> environment, Path directory) {
    this.command = command;
    this.environment = environment;
    this.directory = directory;
  }

  public static Program at(Path executable) {
    return new Program(List.of(executable.toString()), Map.of(), Project.root());
  }

  /** {@code ./headroom}, kept away from the developer's own cluster and server. */
  public static Program headroom() {
    return at(Project.file("headroom"))
        .withEnv("KUBECONFIG", Project.file("target/no-kubeconfig").toString())
        .withEnv("KUBERNETES_SERVICE_HOST", "")
        .withEnv("HEADROOM_SERVER", "http://127.0.0.1:" + Ports.free());
  }

  public Program withArguments(String... arguments) {
    List<String> longer =
        Stream.concat(command.stream(), Arrays.stream(arguments)).toList();
    return new Program(longer, environment, directory);
  }

  /** An empty value unsets the variable. */
  public Program withEnv(String name, String value) {
    Map<String, String> more = new HashMap<>(environment);
    more.put(name, value);
    return new Program(command, more, directory);
  }

  public Program in(Path workingDirectory) {
    return new Program(command, environment, workingDirectory);
  }

  public Finished run(String... arguments) {
    return runWithInput("", arguments);
  }

  public Finished runWithInput(String input, String... arguments) {
    try (Running running = start(arguments)) {
      return running.finishAfter(input);
    }
  }

  public Running start(String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(withArguments(arguments).command).directory(directory.toFile());
    builder.environment().putAll(environment);
    environment.keySet().forEach(name -> builder.environment().remove(name, ""));
    return Unchecked.call(() -> new Running(builder));
  }
}
