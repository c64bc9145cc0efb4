# Kafka and Headroom as two services. docs/install.md shows how to build the image and set the tokens.
name: headroom

services:
  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      # There is no replica, so what is acknowledged must be on disk.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:9092", --list]
      interval: 15s
      timeout: 15s
      start_period: 60s
    volumes:
      - kafka:/var/lib/kafka/data

  headroom:
    image: headroom:0.1.0
    pull_policy: never
    command: [serve]
    restart: on-failure:3
    depends_on:
      kafka: {condition: service_healthy}
    environment:
      HEADROOM_KAFKA: kafka:9092
      HEADROOM_LISTEN: 0.0.0.0:8642
      HEADROOM_DATA: /data/headroom
      HEADROOM_KUBECONFIG: /etc/headroom/kubeconfig
      HEADROOM_NO_WATCH: ${HEADROOM_NO_WATCH:-true}
      # Taken from your environment or from .env. There is no default: without a token, serve refuses to start.
      HEADROOM_TOKEN:
      HEADROOM_INGEST_TOKEN:
    ports:
      - 127.0.0.1:8642:8642
    mem_limit: 1536m
    cap_drop: [ALL]
    stop_grace_period: 60s
    volumes:
      - headroom:/data
      - ${HEADROOM_KUBECONFIG:-/dev/null}:/etc/headroom/kubeconfig:ro

volumes:
  kafka:
  headroom:
