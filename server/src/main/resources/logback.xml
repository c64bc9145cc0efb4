<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <!-- Messages quote names from outside, which must not forge a line or drive a terminal. -->
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss'Z',UTC} %-5level %replace(%msg){'\p{Cc}', ' '}%n</pattern>
    </encoder>
  </appender>

  <logger name="dev.headroom" level="INFO"/>
  <!-- Kafka warns at every ordinary start and stop. The HTTP libraries have no such switch, since
       they log headers, and so tokens, at their lower levels. -->
  <logger name="kafka" level="${HEADROOM_KAFKA_LOG_LEVEL:-ERROR}"/>
  <logger name="org.apache.kafka" level="${HEADROOM_KAFKA_LOG_LEVEL:-ERROR}"/>
  <logger name="io.javalin" level="OFF"/>
  <logger name="org.eclipse.jetty" level="OFF"/>

  <root level="ERROR">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
