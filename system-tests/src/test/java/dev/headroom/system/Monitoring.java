package dev.headroom.system;

import dev.headroom.api.Json;
import dev.headroom.testkit.Needs;
import dev.headroom.testkit.Ports;
import dev.headroom.testkit.Program;
import dev.headroom.testkit.Project;
import dev.headroom.testkit.Running;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** A real Alertmanager, and a real Prometheus that scrapes one Headroom. */
final class Monitoring implements AutoCloseable {
  private final String alertmanagerAddress = "127.0.0.1:" + Ports.free();
  private final String prometheusAddress = "127.0.0.1:" + Ports.free();
  private final Running alertmanager;
  private final Running prometheus;

  /** Alertmanager passes its notifications, also of resolutions, on to {@code pagerUrl}. */
  Monitoring(Path folder, String headroomAddress, String pagerUrl) throws IOException {
    Program alertmanagerProgram =
        Program.at(Needs.program("prometheus-alertmanager", "alertmanager"));
    Program prometheusProgram = Program.at(Needs.program("prometheus"));
    Path routes = Files.writeString(folder.resolve("alertmanager.yaml"), """
        route: {receiver: pager, group_by: ['...'], group_wait: 0s, group_interval: 1s}
        receivers: [{name: pager, webhook_configs: [{url: '%s', send_resolved: true}]}]
        """.formatted(pagerUrl));
    Path scrapes = Files.writeString(folder.resolve("prometheus.yaml"), """
        global: {scrape_interval: 1s, evaluation_interval: 1s}
        rule_files: ['%s']
        scrape_configs: [{job_name: headroom, static_configs: [{targets: ['%s']}]}]
        """.formatted(
            Project.file("deploy/prometheus/harm.yaml"), headroomAddress));
    alertmanager = alertmanagerProgram.start(
        "--config.file=" + routes,
        "--storage.path=" + folder.resolve("alertmanager"),
        "--web.listen-address=" + alertmanagerAddress,
        "--cluster.listen-address=");
    prometheus = prometheusProgram.start(
        "--config.file=" + scrapes,
        "--storage.tsdb.path=" + folder.resolve("prometheus"),
        "--web.listen-address=" + prometheusAddress);
    alertmanager.await(() -> answers(alertmanagerUrl() + "/-/ready"));
    prometheus.await(() -> answers("http://" + prometheusAddress + "/-/ready"));
  }

  String alertmanagerUrl() {
    return "http://" + alertmanagerAddress;
  }

  /** The series that a PromQL expression gives now. */
  List<JsonNode> query(String expression) throws IOException {
    String url = "http://" + prometheusAddress + "/api/v1/query?query="
        + URLEncoder.encode(expression, StandardCharsets.UTF_8);
    return Json.MAPPER.readTree(read(url)).at("/data/result").valueStream().toList();
  }

  static String read(String url) throws IOException {
    try (InputStream body = URI.create(url).toURL().openStream()) {
      return new String(body.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  static boolean answers(String url) {
    try {
      read(url);
      return true;
    } catch (IOException notYet) {
      return false;
    }
  }

  @Override
  public void close() {
    prometheus.close();
    alertmanager.close();
  }
}
