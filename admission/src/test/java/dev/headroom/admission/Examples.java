package dev.headroom.admission;

import java.util.List;

/** Short ways to write pods and policies. Resource lists are written as {@code cpu=1,memory=1Gi}. */
final class Examples {
  private Examples() {}

  static Resources list(String text) {
    return Resources.parse(text);
  }

  static Requirements stating(String requests, String limits) {
    return new Requirements(list(requests), list(limits));
  }

  static Container app(String name, String requests, String limits) {
    return new Container(name, Container.Role.APP, stating(requests, limits));
  }

  static Container init(String name, String requests) {
    return new Container(name, Container.Role.INIT, stating(requests, ""));
  }

  static Container sidecar(String name, String requests) {
    return new Container(name, Container.Role.SIDECAR, stating(requests, ""));
  }

  static Pod pod(Container... containers) {
    return Pod.of(PodSpec.of(List.of(containers)));
  }

  static Pod pod(String requests, String limits) {
    return pod(app("main", requests, limits));
  }

  static Pod withPodLevel(Pod pod, String requests, String limits) {
    return pod.withSpec(pod.spec().withPodResources(stating(requests, limits)));
  }

  static Pod withDeadline(Pod pod) {
    return Pod.of(
        new PodSpec(pod.spec().containers(), null, Resources.NONE, "", "", true, false, 30));
  }

  static Quota quota(String hard, String... scopes) {
    return new Quota("compute", list(hard), List.of(scopes), List.of(), Quota.Status.UNCOUNTED);
  }

  static Quota selecting(String hard, String scope, String operator, String... values) {
    List<Quota.Scope> selector = List.of(new Quota.Scope(scope, operator, List.of(values)));
    return new Quota("compute", list(hard), List.of(), selector, Quota.Status.UNCOUNTED);
  }

  static LimitRange bounds(String type, String min, String max, String ratio) {
    return new LimitRange(
        "bounds",
        List.of(new LimitRange.Item(type, list(min), list(max), list(ratio), Requirements.NONE)));
  }

  static LimitRange defaults(String name, String requests, String limits) {
    Resources none = Resources.NONE;
    return new LimitRange(
        name,
        List.of(new LimitRange.Item("Container", none, none, none, stating(requests, limits))));
  }

  static Admission under(Body... policies) {
    return new Admission(Policies.of(List.of(policies)));
  }

  static Admission.Used used(String amounts) {
    Resources all = list(amounts);
    return (quota, key) -> all.orZero(key);
  }

  /** The API server's message for an object named x, or {@code admitted}. */
  static String answer(Verdict verdict) {
    return verdict instanceof Verdict.Denied denied ? denied.message("x") : "admitted";
  }

  static String answer(Chargeable object, Body... policies) {
    return answer(under(policies).create(object, Admission.Used.NOTHING));
  }

  static Pod stored(Pod pod, Body... policies) {
    return (Pod) under(policies).prepare(pod).object();
  }
}
