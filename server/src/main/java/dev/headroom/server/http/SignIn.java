package dev.headroom.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.HttpStatus;
import io.javalin.http.SameSite;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Trades the read token for a cookie. The cookie is an expiry time signed with the token, so it
 * does not reveal the token, and every instance accepts it.
 */
final class SignIn {
  static final String PATH = "/sign-in";

  private static final String COOKIE = "headroom-session";
  private static final Duration LIFETIME = Duration.ofDays(7);
  private static final Pattern SESSION = Pattern.compile("(\\d{1,12})\\.\\p{XDigit}+");
  /** A browser reads {@code //host} and {@code /\host} as another site. */
  private static final Pattern LOCAL_PATH = Pattern.compile("/(?![/\\\\])[!-~]*");

  private final Access access;

  SignIn(Access access) {
    this.access = access;
  }

  void submit(Context context) {
    String asked = Objects.requireNonNullElse(context.formParam("next"), "");
    String next = LOCAL_PATH.matcher(asked).matches() ? asked : "/";
    String token = Objects.requireNonNullElse(context.formParam("token"), "").strip();
    if (!access.tokens().accepts(Role.READER, token)) {
      context.redirect(form(next) + "&failed=true", HttpStatus.SEE_OTHER);
      return;
    }
    String session = session(token, Instant.now().plus(LIFETIME).getEpochSecond());
    // Lax, not Strict, so that a link in an alert opens signed in.
    context.cookie(new Cookie(
        COOKIE,
        session,
        "/",
        (int) LIFETIME.toSeconds(),
        isSecure(context),
        true,
        null,
        SameSite.LAX));
    context.redirect(next, HttpStatus.SEE_OTHER);
  }

  boolean isSignedIn(Context context) {
    Matcher session = SESSION.matcher(Objects.requireNonNullElse(context.cookie(COOKIE), ""));
    if (!session.matches()) {
      return false;
    }
    long expiry = Long.parseLong(session.group(1));
    return expiry > Instant.now().getEpochSecond()
        && access
            .tokens()
            .of(Role.READER)
            .filter(token -> Tokens.same(session(token, expiry), session.group()))
            .isPresent();
  }

  void redirectToForm(Context context) {
    String query = context.queryString();
    context.redirect(
        form(context.path() + (query == null ? "" : "?" + query)), HttpStatus.SEE_OTHER);
  }

  private boolean isSecure(Context context) {
    String origin = context.header("Origin");
    return access.tls() != null || (origin != null && origin.startsWith("https://"));
  }

  private static String form(String next) {
    return PATH + "?next=" + URLEncoder.encode(next, UTF_8);
  }

  private static String session(String token, long expiry) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(token.getBytes(UTF_8), mac.getAlgorithm()));
      return expiry + "."
          + HexFormat.of().formatHex(mac.doFinal(Long.toString(expiry).getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK has HmacSHA256", e);
    }
  }
}
