package dev.headroom.api;

import dev.headroom.history.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Trust in a server whose certificate comes from a private authority. */
public final class Trust {
  public static final String VARIABLE = "HEADROOM_CA_CERT";

  private Trust() {}

  /** The authorities in the PEM file that {@link #VARIABLE} names; empty if it is unset. */
  public static Optional<SSLContext> fromEnvironment() {
    return Optional.ofNullable(System.getenv(VARIABLE)).map(Path::of).map(Trust::in);
  }

  public static SSLContext in(Path pem) {
    try (InputStream in = Files.newInputStream(pem)) {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        store.setCertificateEntry("authority-" + store.size(), each);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (IOException | GeneralSecurityException unreadable) {
      throw new BadInputException(pem + " is not a readable file of PEM certificates", unreadable);
    }
  }
}
