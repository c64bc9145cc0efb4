package dev.headroom.cli;

import dev.headroom.history.BadInputException;
import dev.headroom.history.UnreachableException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line: picks the command, and turns failures into one line and an exit status. */
@Command(
    name = "headroom",
    description =
        "History, explanations and what-ifs for Kubernetes ResourceQuotas and LimitRanges.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    abbreviateSynopsis = true,
    sortOptions = false,
    usageHelpAutoWidth = true,
    versionProvider = Headroom.Version.class)
public final class Headroom {
  static final int GATE_FAILED = 1;
  static final int BAD_INPUT = 2;
  static final int UNREACHABLE = 3;
  private static final int FAULT = 70;

  private static final List<String> COMMANDS = List.of(
      "denials",
      "explain",
      "storms",
      "usage",
      "timeline",
      "check",
      "simulate",
      "recommend",
      "report",
      "serve",
      "ui",
      "import",
      "export",
      "alerts",
      "completion");

  private Headroom() {}

  public static void main(String[] args) {
    // Looking for classes that are not there would open every jar.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    // Java would withhold the password in a proxy's URL, and reads this only once.
    System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
    if (List.of(args).contains("json")) {
      Terminal.prepareJson();
    }
    StandardOutput output = StandardOutput.install();
    int status = execute(args);
    Optional<String> lost = output.finish();
    lost.ifPresent(reason -> Terminal.error("standard output cannot be written (" + reason + ")"));
    System.exit(lost.isPresent() ? Math.max(status, BAD_INPUT) : status);
  }

  static int execute(String... args) {
    // Reading a command's options takes a while, so only the one that is asked for is read.
    boolean named = args.length > 0 && COMMANDS.contains(args[0]);
    try {
      return commandLine(named ? List.of(args[0]) : COMMANDS).execute(args);
    } catch (Error fatal) {
      // Left to the JVM it would exit with 1, as a failed gate does.
      return failed(fatal);
    }
  }

  static CommandLine everyCommand() {
    return commandLine(COMMANDS);
  }

  private static CommandLine commandLine(List<String> names) {
    CommandLine line = new CommandLine(new Headroom());
    names.forEach(name -> line.addSubcommand(name, command(name)));
    return line.setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .registerConverter(Instant.class, TimeArguments::instant)
        .registerConverter(Duration.class, TimeArguments::duration)
        .setParameterExceptionHandler((error, args) -> misused(error))
        .setExecutionExceptionHandler((error, command, parsed) -> failed(error));
  }

  private static Object command(String name) {
    return switch (name) {
      case "denials" -> new DenialsCommand();
      case "explain" -> new ExplainCommand();
      case "storms" -> new StormsCommand();
      case "usage" -> new UsageCommand();
      case "timeline" -> new TimelineCommand();
      case "check" -> new CheckCommand();
      case "simulate" -> new SimulateCommand();
      case "recommend" -> new RecommendCommand();
      case "report" -> new ReportCommand();
      case "serve" -> new ServeCommand();
      case "ui" -> new UiCommand();
      case "import" -> new ImportCommand();
      case "export" -> new ExportCommand();
      case "alerts" -> new AlertsCommand();
      case "completion" -> new CompletionCommand();
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static int misused(ParameterException error) {
    CommandLine command = error.getCommandLine();
    if (command.getParent() == null && !(error instanceof UnmatchedArgumentException)) {
      command.usage(System.err);
      return BAD_INPUT;
    }
    List<String> near =
        error instanceof UnmatchedArgumentException unknown ? unknown.getSuggestions() : List.of();
    Terminal.error(origin(error)
        + problem(error)
        + (near.isEmpty()
            ? "; see `" + command.getCommandSpec().qualifiedName() + " --help`"
            : "; did you mean " + near.get(0) + "?"));
    return BAD_INPUT;
  }

  /** Picocli's own words for these two speak of indexes and Java's constants. */
  private static String problem(ParameterException error) {
    if (error instanceof UnmatchedArgumentException unknown && !unknown.isUnknownOption()) {
      boolean command = !error.getCommandLine().getSubcommands().isEmpty();
      return (command ? "Unknown command: '" : "Unexpected argument: '")
          + unknown.getUnmatched().get(0) + "'";
    }
    if (error.getArgSpec() instanceof OptionSpec option
        && option.type().isEnum()
        && error.getValue() != null) {
      return "Invalid value for option '%s': '%s' is not one of %s"
          .formatted(
              option.longestName(),
              error.getValue(),
              String.join(", ", option.completionCandidates()).toLowerCase(Locale.ROOT));
    }
    return String.valueOf(error.getMessage());
  }

  /** Names the variable, if that is where a wrong value came from. */
  private static String origin(ParameterException error) {
    return error.getArgSpec() instanceof OptionSpec option
            && Objects.equals(error.getValue(), System.getenv(EnvironmentDefaults.variable(option)))
            && error.getValue() != null
        ? EnvironmentDefaults.variable(option) + ": "
        : "";
  }

  private static int failed(Throwable error) {
    Terminal.flush();
    if (error instanceof OutOfMemoryError || error.getCause() instanceof OutOfMemoryError) {
      Terminal.error(
          "this needs more than " + (Runtime.getRuntime().maxMemory() >> 20)
              + " MiB of heap; raise -Xmx in $HEADROOM_JAVA_OPTS, or ask about less with -n or --since");
      return BAD_INPUT;
    }
    if (error instanceof BadInputException || error instanceof UnreachableException) {
      Terminal.error(String.valueOf(error.getMessage()));
      return error instanceof BadInputException ? BAD_INPUT : UNREACHABLE;
    }
    Terminal.error("this is a fault in Headroom; please report it with the lines below");
    error.printStackTrace(System.err);
    return FAULT;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"headroom " + Headroom.class.getPackage().getImplementationVersion()};
    }
  }
}
