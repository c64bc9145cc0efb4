package dev.headroom.cli;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Takes an option that is not given, such as {@code --audit-log}, from HEADROOM_AUDIT_LOG. */
final class EnvironmentDefaults implements IDefaultValueProvider {
  @Override
  public @Nullable String defaultValue(ArgSpec argument) {
    if (!(argument instanceof OptionSpec option) || option.usageHelp() || option.versionHelp()) {
      return null;
    }
    String value = System.getenv(variable(option));
    return value == null || value.isBlank() ? null : value.strip();
  }

  static String variable(OptionSpec option) {
    String name = option.longestName().replaceFirst("^-+", "");
    return "HEADROOM_" + name.toUpperCase(Locale.ROOT).replace('-', '_');
  }
}
