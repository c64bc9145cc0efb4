package dev.headroom.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.testkit.Needs;
import dev.headroom.testkit.Program;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ComposeFileTest {
  @Test
  void isValidAndPublishesOnlyHeadroomOnLoopbackWithTheUsersTokens() {
    JsonNode services = Program.at(Needs.program("docker-compose"))
        .withEnv("HEADROOM_TOKEN", "reading")
        .withEnv("HEADROOM_INGEST_TOKEN", "ingesting")
        .run("config", "--format=json")
        .json()
        .path("services");

    assertThat(services.propertyNames()).containsExactlyInAnyOrder("kafka", "headroom");
    assertThat(services.findValuesAsString("host_ip")).containsExactly("127.0.0.1");
    JsonNode options = services.at("/headroom/environment");
    assertThat(options.path("HEADROOM_TOKEN").asString()).isEqualTo("reading");
    assertThat(options.path("HEADROOM_INGEST_TOKEN").asString()).isEqualTo("ingesting");
    assertThat(services.at("/kafka/environment/KAFKA_ADVERTISED_LISTENERS").asString())
        .endsWith("//" + options.path("HEADROOM_KAFKA").asString());
  }
}
