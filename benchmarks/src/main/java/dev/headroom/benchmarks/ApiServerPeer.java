package dev.headroom.benchmarks;

import dev.headroom.testkit.Api;
import dev.headroom.testkit.ControlPlane;
import dev.headroom.testkit.Reply;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The platform team's alternative: putting each pod before a real API server, one at a time. */
final class ApiServerPeer {
  static final String NAMESPACE = "bench";
  private static final int WARM_UP = 500;
  private static final int REQUESTS = 2000;

  /** {@code admitted} is the share of the requests. */
  record Result(double perSecond, double admitted) {}

  private ApiServerPeer() {}

  /** Under a quota of {@code cpu}, with nothing in the namespace. */
  static Result dryRuns(String cpu) {
    return measure(cpu, Api::dryRun);
  }

  static Result creates() {
    return measure("1M", Api::create);
  }

  private static Result measure(String cpu, BiFunction<Api, String, Reply> request) {
    try (ControlPlane plane =
        ControlPlane.with().controllers("--controllers=resourcequota").start()) {
      Api api = plane.api();
      api.createNamespace(NAMESPACE);
      api.mustCreate(
          SyntheticLog.quota(NAMESPACE, cpu).replace("\"1000\"", "\"1M\"").replace("100Gi", "1Pi"));
      api.awaitQuotas(NAMESPACE);
      Function<IntStream, Long> admitted = numbers -> numbers
          .filter(
              number -> request.apply(api, SyntheticLog.pod(NAMESPACE, number)).ok())
          .count();
      Timed.once(() -> admitted.apply(IntStream.range(0, WARM_UP)));
      Timed<Long> timed =
          Timed.once(() -> admitted.apply(IntStream.range(WARM_UP, WARM_UP + REQUESTS)));
      return new Result(REQUESTS / timed.seconds(), (double) timed.result() / REQUESTS);
    }
  }
}
