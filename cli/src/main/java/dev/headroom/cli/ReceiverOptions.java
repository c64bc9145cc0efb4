package dev.headroom.cli;

import dev.headroom.alerts.AlertSettings;
import dev.headroom.alerts.Receiver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where alerts go, for {@code serve} and {@code alerts test}. */
final class ReceiverOptions {
  @Option(
      names = "--alertmanager",
      paramLabel = "URL",
      split = ",",
      description = "Send alerts to this Alertmanager. Repeatable.")
  private List<String> alertmanagers = new ArrayList<>();

  @Option(
      names = "--alert-webhook",
      paramLabel = "URL",
      split = "\n",
      hideParamSyntax = true,
      description = "POST each alert as JSON to this URL. Repeatable.")
  private List<String> webhooks = new ArrayList<>();

  AlertSettings settings(@Nullable String externalUrl, Duration silentAfter) {
    List<Receiver> receivers = Stream.concat(
            alertmanagers.stream().map(Receiver::alertmanager),
            webhooks.stream().map(Receiver::webhook))
        .toList();
    return new AlertSettings(receivers, externalUrl, silentAfter);
  }
}
