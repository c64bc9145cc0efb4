package dev.headroom.server;

import dev.headroom.history.BadInputException;
import java.util.regex.Pattern;

/** A cluster's name goes into keys, labels and links. */
public final class ClusterNames {
  private static final Pattern VALID = Pattern.compile("[A-Za-z0-9][\\w.:/@-]{0,252}");

  private ClusterNames() {}

  public static String requireValid(String name) {
    if (!VALID.matcher(name).matches()) {
      throw new BadInputException("--cluster-name: \"" + name
          + "\" must be up to 253 letters, digits and . _ - : / @, such as prod-eu-1");
    }
    return name;
  }
}
