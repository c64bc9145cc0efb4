package dev.headroom.cluster;

import dev.headroom.testkit.Api;
import dev.headroom.testkit.ControlPlane;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;

/** Gives every test that asks for it the same control plane, which JUnit closes at the end. */
final class SharedControlPlane extends TypeBasedParameterResolver<ControlPlane>
    implements BeforeAllCallback {
  /** Authorization learns of a new binding a moment after it is stored. */
  static void awaitPermission(
      Api api, String account, String namespace, String verb, String resource) {
    String review = """
        {apiVersion: authorization.k8s.io/v1, kind: SubjectAccessReview,
         spec: {user: "system:serviceaccount:%s",
                resourceAttributes: {namespace: "%s", verb: %s, resource: %s}}}
        """.formatted(account, namespace, verb, resource);
    Collected.eventually(
        () -> api.create(review).succeeded().at("/status/allowed").asBoolean());
  }

  /** Starts it here, where missing binaries skip the class instead of failing a parameter. */
  @Override
  public void beforeAll(ExtensionContext context) {
    plane(context);
  }

  @Override
  public ControlPlane resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return plane(context);
  }

  private static ControlPlane plane(ExtensionContext context) {
    return context
        .getRoot()
        .getStore(ExtensionContext.Namespace.GLOBAL)
        .getOrComputeIfAbsent(
            ControlPlane.class, key -> ControlPlane.with().start(), ControlPlane.class);
  }
}
