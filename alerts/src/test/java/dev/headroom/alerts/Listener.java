package dev.headroom.alerts;

import com.sun.net.httpserver.HttpServer;
import dev.headroom.api.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A webhook on loopback that answers with a chosen status. */
final class Listener implements AutoCloseable {
  final List<Alert> taken = new CopyOnWriteArrayList<>();
  volatile int status = 200;
  volatile String authorization;
  private final HttpServer server;

  Listener() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", exchange -> {
      int answer = status;
      authorization = exchange.getRequestHeaders().getFirst("Authorization");
      if (answer == 200) {
        taken.add(Json.MAPPER.readValue(exchange.getRequestBody(), Alert.class));
      }
      exchange.sendResponseHeaders(answer, -1);
      exchange.close();
    });
    server.start();
  }

  String address() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
