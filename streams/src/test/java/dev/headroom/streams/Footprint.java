package dev.headroom.streams;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Counts the fields and elements that an object holds on to, which is steadier than heap use. */
final class Footprint {
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  private Footprint() {}

  /** Objects of other libraries, such as a store, count as one. */
  static int of(Object root) {
    return new Footprint().count(root);
  }

  private int count(@Nullable Object object) {
    return object != null && seen.add(object) ? 1 + within(object) : 1;
  }

  private int within(Object object) {
    if (object instanceof Map<?, ?> map) {
      return within(map.keySet()) + within(map.values());
    }
    if (object instanceof Collection<?> items) {
      return items.stream().mapToInt(this::count).sum();
    }
    if (object.getClass().isArray()) {
      return object instanceof Object[] items
          ? within(Arrays.asList(items))
          : Array.getLength(object);
    }
    if (!object.getClass().getName().startsWith("dev.headroom.")) {
      return 0;
    }
    return ReflectionSupport.streamFields(
            object.getClass(), Footprint::isOwnState, HierarchyTraversalMode.TOP_DOWN)
        .mapToInt(field -> count(
            ReflectionSupport.tryToReadFieldValue(field, object).toOptional().orElse(null)))
        .sum();
  }

  private static boolean isOwnState(Field field) {
    return !Modifier.isStatic(field.getModifiers())
        && field.getDeclaringClass().getName().startsWith("dev.headroom.");
  }
}
