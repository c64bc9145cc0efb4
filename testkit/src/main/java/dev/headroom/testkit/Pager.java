package dev.headroom.system;

import com.sun.net.httpserver.HttpServer;
import dev.headroom.api.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;

/** A webhook on loopback that keeps what it is sent, unless it is playing dead. */
final class Pager implements AutoCloseable {
  final List<JsonNode> pages = new CopyOnWriteArrayList<>();
  volatile boolean down;
  private final HttpServer server;

  Pager() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", exchange -> {
      boolean refusing = down;
      if (!refusing) {
        pages.add(Json.MAPPER.readTree(exchange.getRequestBody()));
      }
      exchange.sendResponseHeaders(refusing ? 503 : 200, -1);
      exchange.close();
    });
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
