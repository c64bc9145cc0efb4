package dev.headroom.cluster;

import static org.awaitility.Awaitility.await;

import dev.headroom.history.Coverage;
import dev.headroom.history.Fact;
import dev.headroom.history.History;
import dev.headroom.history.Ledger;
import dev.headroom.history.MemoryHistory;
import dev.headroom.history.NamespaceId;
import dev.headroom.history.UnreachableException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** A sink that keeps its facts, and can be made to fail as a broker does. */
final class Collected implements Consumer<List<Fact>> {
  static final String CLUSTER = "test";

  final List<Fact> facts = new CopyOnWriteArrayList<>();
  volatile boolean down;

  static void eventually(Callable<Boolean> condition) {
    await().pollInterval(Duration.ofMillis(20)).atMost(Duration.ofMinutes(2)).until(condition);
  }

  /** The objects that a history leaves alive, such as {@code Pod/web}. */
  static List<String> alive(History history, String namespace) {
    Ledger ledger = new Ledger();
    history.forEach(new NamespaceId(CLUSTER, namespace), Long.MAX_VALUE, ledger::apply);
    return ledger.objects().stream().map(object -> object.meta().ref().label()).toList();
  }

  static String pod(String namespace, String name) {
    return """
        {apiVersion: v1, kind: Pod, metadata: {namespace: %s, name: %s},
         spec: {containers: [{name: app, image: example.com/app}]}}
        """.formatted(namespace, name);
  }

  @Override
  public void accept(List<Fact> batch) {
    if (down) {
      throw new UnreachableException("the broker is down");
    }
    facts.addAll(batch);
  }

  List<String> alive(String namespace) {
    return alive(history(), namespace);
  }

  List<Coverage.Outage> gaps() {
    return history().coverage().outages();
  }

  private History history() {
    return new MemoryHistory(List.copyOf(facts));
  }
}
