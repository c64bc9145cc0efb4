package dev.headroom.cluster;

import dev.headroom.history.BadInputException;
import dev.headroom.history.Fact;
import dev.headroom.history.FactBatcher;
import dev.headroom.ingest.objects.WatchReader;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a collection a page at a time, so that memory does not grow with the cluster. */
record Lister(ApiServer api, String cluster, Resource resource, Fact.Source source) {
  private static final int MOST_OBJECTS = 500;

  /** A tenant can fill a page with objects of a megabyte each, so pages are sized for half of this. */
  static final int LARGEST_PAGE = 4 << 20;

  /**
   * @param version the resourceVersion that all pages share
   * @param skipped objects that could not be read
   */
  record Listed(String version, int skipped) {}

  Listed list(@Nullable String namespace, Consumer<List<Fact>> pages) throws InterruptedException {
    WatchReader reader = resource.reader(cluster);
    String next = "";
    int skipped = 0;
    long objects = MOST_OBJECTS;
    while (true) {
      byte[] json = api.get(
          resource.collection(namespace) + "limit=" + objects + "&continue="
              + URLEncoder.encode(next, StandardCharsets.UTF_8),
          objects == 1 ? ApiServer.ANY_LENGTH : LARGEST_PAGE);
      if (json == null) {
        objects = Math.max(1, objects / 4);
        continue;
      }
      FactBatcher facts = new FactBatcher(FactBatcher.INTAKE_WEIGHT, pages);
      WatchReader.Page page = read(json, reader, facts);
      pages.accept(facts.takeRest());
      // It grows by degrees, since the API server builds each page that is too large in vain.
      long fitting = Math.max(1, objects * LARGEST_PAGE / 2 / json.length);
      objects = Math.min(fitting, Math.min(2 * objects, MOST_OBJECTS));
      skipped += page.skipped();
      next = page.continueToken();
      if (next.isEmpty()) {
        return new Listed(page.resourceVersion(), skipped);
      }
    }
  }

  private WatchReader.Page read(byte[] json, WatchReader reader, Consumer<Fact> facts) {
    try {
      return reader.page(json, source, ArrivalClock.next(), facts);
    } catch (BadInputException e) {
      throw ClusterErrors.notKubernetes(api.url(), e);
    }
  }
}
