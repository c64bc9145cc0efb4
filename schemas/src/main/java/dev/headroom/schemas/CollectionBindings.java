package dev.headroom.schemas;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Avro's arrays as lists, and its maps as sorted maps. */
final class CollectionBindings {
  private CollectionBindings() {}

  static Binding list(Binding item) {
    return new Binding(
        in -> {
          List<@Nullable Object> items = new ArrayList<>();
          for (long block = in.avro().readArrayStart();
              block > 0;
              block = in.avro().arrayNext()) {
            for (long i = 0; i < block; i++) {
              items.add(item.reader().read(in));
            }
          }
          return items.isEmpty() ? List.of() : items;
        },
        (value, out) -> {
          List<?> items = (List<?>) value;
          out.writeArrayStart();
          out.setItemCount(items.size());
          for (Object each : items) {
            out.startItem();
            item.writer().write(each, out);
          }
          out.writeArrayEnd();
        });
  }

  static Binding map(Binding item) {
    return new Binding(
        in -> {
          SortedMap<String, @Nullable Object> entries = new TreeMap<>();
          for (long block = in.avro().readMapStart();
              block > 0;
              block = in.avro().mapNext()) {
            for (long i = 0; i < block; i++) {
              entries.put(in.avro().readString(), item.reader().read(in));
            }
          }
          return entries;
        },
        (value, out) -> {
          Map<?, ?> entries = (Map<?, ?>) value;
          out.writeMapStart();
          out.setItemCount(entries.size());
          for (Map.Entry<?, ?> entry : entries.entrySet()) {
            out.startItem();
            out.writeString((String) entry.getKey());
            item.writer().write(entry.getValue(), out);
          }
          out.writeMapEnd();
        });
  }
}
