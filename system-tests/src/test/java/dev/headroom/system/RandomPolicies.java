package dev.headroom.system;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Seeded ResourceQuotas and LimitRanges. {@code sloppiness} is how often a choice is a wild one. */
record RandomPolicies(RandomObjects random, double sloppiness) {
  private static final String[] WILD_NAMES = {
    "limit.cpu",
    "gpu",
    "storage",
    "pods",
    "limits.storage",
    "a b",
    "a/b/c",
    "/a",
    "A.com/b",
    "limits.hugepages-2Mi",
    RandomObjects.HUGE_PAGES,
    RandomObjects.GPU,
    "count/pods",
    "requests.a.com/b"
  };
  private static final String[] POD_SCOPES = {
    "Terminating", "NotTerminating", "NotBestEffort", "CrossNamespacePodAffinity", "PriorityClass"
  };
  private static final Map<String, String> UNSCOPED_KEYS = new TreeMap<>(Map.of(
      "requests." + RandomObjects.GPU,
      "2",
      RandomObjects.HUGE_PAGES,
      "6Mi",
      "requests.ephemeral-storage",
      "1Gi",
      "limits.ephemeral-storage",
      "4G",
      "requests.storage",
      "9Gi",
      "gold.storageclass.storage.k8s.io/requests.storage",
      "5Gi",
      "silver.storageclass.storage.k8s.io/persistentvolumeclaims",
      "1",
      "services.nodeports",
      "3",
      "services.loadbalancers",
      "1",
      "count/services",
      "2"));

  ObjectNode quota(String namespace, String name) {
    ObjectNode quota = RandomObjects.named("ResourceQuota", namespace, name);
    ObjectNode spec = quota.putObject("spec");
    ObjectNode hard = spec.putObject("hard");
    if (random.chance(0.1)) {
      hard.put("requests.storage", "3Gi").put("persistentvolumeclaims", "2");
      select(spec, "VolumeAttributesClass");
      return quota;
    }
    hard.put(random.oneOf("pods", "count/pods"), String.valueOf(random.between(1, 12)));
    if (random.chance(0.05)) {
      spec.putArray("scopes").add("BestEffort");
      return quota;
    }
    for (String resource : List.of("cpu", "memory")) {
      for (String prefix : List.of("", "requests.", "limits.")) {
        if (random.chance(0.35)) {
          hard.put(prefix + resource, random.size(resource, prefix.equals("limits.") ? 8 : 6, 9));
        }
      }
    }
    if (random.chance(0.35)) {
      scope(spec);
    }
    if (spec.size() == 1 || isWild()) {
      UNSCOPED_KEYS.entrySet().stream()
          .filter(key -> random.chance(0.6))
          .forEach(key -> hard.put(key.getKey(), key.getValue()));
    }
    if (isWild()) {
      hard.put(random.oneOf(WILD_NAMES), random.oneOf("1", "-1", "1.5"));
    }
    return quota;
  }

  private void scope(ObjectNode spec) {
    do {
      String scope = isWild() ? random.oneOf("BestEffort", "Burstable") : random.oneOf(POD_SCOPES);
      if (random.chance(0.5) && !scope.equals("PriorityClass")) {
        spec.withArrayProperty("scopes").add(scope);
      } else {
        select(spec, scope);
      }
    } while (random.chance(0.2 + sloppiness));
  }

  private void select(ObjectNode spec, String scope) {
    String operator = scope.endsWith("Class") || isWild()
        ? random.oneOf("In", "In", "NotIn", "Exists", "DoesNotExist", isWild() ? "Equals" : "In")
        : "Exists";
    ObjectNode term = spec.withArray("/scopeSelector/matchExpressions")
        .addObject()
        .put("scopeName", scope)
        .put("operator", operator);
    if (operator.endsWith("In") != isWild()) {
      term.putArray("values").add(random.oneOf("usual", "urgent"));
    }
  }

  ObjectNode limitRange(String namespace, String name) {
    ObjectNode range = RandomObjects.named("LimitRange", namespace, name);
    ArrayNode items = range.putObject("spec").putArray("limits");
    for (String type : List.of("Container", "Pod")) {
      if (random.chance(type.equals("Pod") ? 0.3 : 0.8)) {
        item(items
            .addObject()
            .put("type", isWild() ? random.oneOf("Pod", "pod", "", "a.com/b") : type));
      }
    }
    if (random.chance(0.3)) {
      items
          .addObject()
          .put("type", "PersistentVolumeClaim")
          .putObject(random.oneOf("min", "max"))
          .put(isWild() ? "cpu" : "storage", RandomObjects.STORAGE.get(random.between(1, 5)));
    }
    return range;
  }

  private void item(ObjectNode item) {
    for (String resource : random.someResources(0.7)) {
      bound(item, "min", resource, 0, 2);
      bound(item, "max", resource, 6, 8);
      if (!item.path("type").asString().equals("Pod") || isWild()) {
        bound(item, "defaultRequest", resource, 2, 4);
        bound(item, "default", resource, 4, 6);
      }
      if (random.chance(0.15 + sloppiness)) {
        item.withObjectProperty("maxLimitRequestRatio")
            .put(resource, isWild() ? "0.5" : random.oneOf("2.5", "10", "23.333", "300"));
      }
    }
    while (isWild()) {
      item.withObjectProperty(random.oneOf("min", "max", "default", "defaultRequest"))
          .put(random.oneOf(WILD_NAMES), random.oneOf("1", "2"));
    }
  }

  private void bound(ObjectNode item, String field, String resource, int lowest, int highest) {
    if (random.chance(0.45)) {
      String size = isWild() ? random.size(resource, 0, 9) : random.size(resource, lowest, highest);
      item.withObjectProperty(field).put(resource, size);
    }
  }

  private boolean isWild() {
    return random.chance(sloppiness);
  }
}
