package dev.headroom.admission;

import java.util.Map;

/**
 * A Service.
 *
 * @param statedNodePorts how many of its ports set {@code nodePort}
 * @param allocatesNodePorts {@code allocateLoadBalancerNodePorts}, true if unstated
 */
public record Service(Type type, int ports, int statedNodePorts, boolean allocatesNodePorts)
    implements Chargeable {
  /** ExternalName counts as ClusterIP does. */
  public enum Type {
    CLUSTER_IP,
    NODE_PORT,
    LOAD_BALANCER
  }

  @Override
  public String resource() {
    return "services";
  }

  @Override
  public Charge charge() {
    int nodePorts = switch (type) {
      case CLUSTER_IP -> 0;
      case NODE_PORT -> ports;
      case LOAD_BALANCER -> allocatesNodePorts ? ports : statedNodePorts;
    };
    return new Charge(
        Resources.of(Map.of(
            "services",
            Quantity.ONE,
            "count/services",
            Quantity.ONE,
            "services.loadbalancers",
            type == Type.LOAD_BALANCER ? Quantity.ONE : Quantity.ZERO,
            "services.nodeports",
            Quantity.of(nodePorts))),
        Traits.UNSCOPED);
  }
}
