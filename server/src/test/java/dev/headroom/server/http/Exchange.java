package dev.headroom.server.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** One request and its response, over a bare socket since HTTP clients will not set every header. */
record Exchange(int status, String head, String body) {
  static Exchange get(HttpServer server, String path, String... headers) {
    return of(server, "GET " + path, new byte[0], headers);
  }

  static Exchange post(HttpServer server, String path, String body, String... headers) {
    return of(server, "POST " + path, body.getBytes(ISO_8859_1), headers);
  }

  static Exchange of(HttpServer server, String request, byte[] body, String... headers) {
    Map<String, String> all = new LinkedHashMap<>();
    all.put("Host", "127.0.0.1:" + server.address().port());
    all.put("Content-Length", Integer.toString(body.length));
    Stream.of(headers).map(line -> line.split(": ", 2)).forEach(pair -> all.put(pair[0], pair[1]));
    StringBuilder text = new StringBuilder(request + " HTTP/1.0\r\n");
    all.forEach((name, value) -> text.append(name + ": " + value + "\r\n"));
    try (Socket socket =
        new Socket(InetAddress.getLoopbackAddress(), server.address().port())) {
      OutputStream out = socket.getOutputStream();
      out.write((text + "\r\n").getBytes(ISO_8859_1));
      out.write(body);
      String[] parts =
          new String(socket.getInputStream().readAllBytes(), ISO_8859_1).split("\r\n\r\n", 2);
      return new Exchange(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String header(String name) {
    return head.lines()
        .filter(line -> line.startsWith(name + ": "))
        .map(line -> line.substring(name.length() + 2))
        .findFirst()
        .orElse("");
  }
}
