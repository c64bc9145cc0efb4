package dev.headroom.ingest.files;

import static dev.headroom.ingest.Samples.RECORDED;
import static dev.headroom.ingest.Samples.VARIED;
import static dev.headroom.ingest.Samples.read;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.history.Actor;
import dev.headroom.history.BadInputException;
import dev.headroom.history.Detail;
import dev.headroom.history.Fact;
import dev.headroom.history.History;
import dev.headroom.history.MemoryHistory;
import dev.headroom.history.NamespaceId;
import dev.headroom.history.Times;
import dev.headroom.ingest.Samples;
import dev.headroom.ingest.json.JsonTemplatesTest;
import dev.headroom.ingest.kinds.KindCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileHistoryTest {
  @TempDir
  Path folder;

  private final List<String> warnings = new ArrayList<>();

  private static Map<NamespaceId, List<Fact>> contents(History history) {
    Map<NamespaceId, List<Fact>> all = new LinkedHashMap<>();
    try (history) {
      for (NamespaceId namespace : history.namespaces()) {
        List<Fact> facts = new ArrayList<>();
        history.forEach(namespace, Long.MAX_VALUE, facts::add);
        assertThat(
                history.contents(namespace).refusals() || facts.stream().noneMatch(Fact::isRefusal))
            .isTrue();
        all.put(namespace, facts);
      }
    }
    return all;
  }

  private History open(Path path) {
    return FileHistory.open(List.of(path.toString()), "c", warnings::add);
  }

  private History openInParts(Path file, long weightInMemory) {
    Loader loader =
        new Loader("c", KindCatalog.SHIPPED, null, warnings::add, Progress.SILENT, 20_000);
    return FileHistory.open(List.of(file.toString()), loader, 3, weightInMemory);
  }

  @ParameterizedTest
  @ValueSource(longs = {100_000, Long.MAX_VALUE})
  void cutsAndSpillsAShuffledRepeatedLogToTheSameHistory(long weightInMemory) throws IOException {
    List<String> lines = new ArrayList<>(RECORDED);
    lines.addAll(VARIED);
    Collections.shuffle(lines, new Random(weightInMemory));
    History plain = new MemoryHistory(read(RECORDED).facts());

    History fast = openInParts(Files.write(folder.resolve("log"), lines), weightInMemory);

    assertThat(fast.coverage()).isEqualTo(plain.coverage());
    assertThat(contents(fast)).hasSizeGreaterThan(8).isEqualTo(contents(plain));
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void readsEachLayoutInPartsAsThePlainReadingDoes(JsonTemplatesTest.Layout layout)
      throws IOException {
    List<String> entries = new ArrayList<>(RECORDED.stream().map(layout::of).toList());
    Collections.shuffle(entries, new Random(1));

    assertThat(contents(openInParts(Files.write(folder.resolve("log"), entries), Long.MAX_VALUE)))
        .isEqualTo(contents(new MemoryHistory(read(RECORDED).facts())));
    assertThat(warnings).isEmpty();
  }

  @Test
  void readsListsAndEntriesThatAreLongerThanAPart() throws IOException {
    String log = String.join(
        "\r\n",
        "{\"items\":[" + String.join(",\n", VARIED.subList(0, 40)) + "]}",
        Samples.tree(VARIED.get(40)).put("padding", "x".repeat(90_000)).toString(),
        String.join("\r\n", VARIED.subList(41, VARIED.size())));

    assertThat(contents(openInParts(Files.write(folder.resolve("log"), Samples.gzip(log)), 1000)))
        .isEqualTo(contents(new MemoryHistory(read(VARIED).facts())));
    assertThat(warnings).isEmpty();
  }

  @Test
  void readsInPartsAllThatPrecedesTheCutInAGzipFile() throws IOException {
    byte[] gzip = Samples.gzip(String.join("\n", VARIED));
    byte[] cut = Arrays.copyOf(gzip, gzip.length * 2 / 3);
    Samples.Read plain = read(cut);

    assertThat(contents(openInParts(Files.write(folder.resolve("log"), cut), 1000)))
        .isEqualTo(contents(new MemoryHistory(plain.facts())));
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("read " + plain.counts().read() + " entries")
        .endsWith(plain.counts().firstProblem());
  }

  @ParameterizedTest
  @CsvSource({"false,false", "true,false", "false,true"})
  void countsTornEntriesAndReadsTheRestWhereverItIsCut(boolean pretty, boolean gzip)
      throws IOException {
    Random random = new Random(1);
    List<String> whole = new ArrayList<>();
    List<String> damaged = new ArrayList<>();
    long firstTorn = 0;
    for (String line : VARIED) {
      String entry = pretty ? Samples.tree(line).toPrettyString() : line;
      if (damaged.size() > 30 && damaged.size() % 3 == 0) {
        firstTorn =
            firstTorn > 0 ? firstTorn : String.join("\n", damaged).lines().count() + 1;
        damaged.add(entry.substring(0, 1 + random.nextInt(entry.length() - 2)));
      } else {
        damaged.add(entry);
        whole.add(entry);
      }
    }
    String log = String.join("\n", damaged) + "\n";
    Path file = Files.write(folder.resolve("log"), gzip ? Samples.gzip(log) : log.getBytes(UTF_8));

    assertThat(contents(openInParts(file, 50)))
        .isEqualTo(contents(new MemoryHistory(read(whole).facts())));
    assertThat(warnings)
        .singleElement()
        .asString()
        .startsWith(
            "skipped %d unreadable lines and read %d entries; the first is %s:%d: the JSON is"
                .formatted(damaged.size() - whole.size(), whole.size(), file, firstTorn));
  }

  @Test
  void readsAnEntryThatBeginsInATornLine() {
    String log = VARIED.get(0).substring(0, 200) + VARIED.get(1) + "\n"
        + VARIED.get(2).substring(90) + "\n" + VARIED.get(3);

    Samples.Read read = read(log);

    assertThat(read.facts())
        .isEqualTo(read(List.of(VARIED.get(1), VARIED.get(3))).facts());
    assertThat(read.counts().skipped()).isEqualTo(2);
  }

  @Test
  void readsAFolderOfRotatedOverlappingFiles() throws IOException {
    Files.write(
        folder.resolve("audit-1.log.gz"), Samples.gzip(String.join("\n", VARIED.subList(0, 50))));
    Files.write(folder.resolve("audit.log"), VARIED.subList(30, VARIED.size()));
    Files.writeString(folder.resolve("fresh.log"), "");
    Files.writeString(folder.resolve(".DS_Store"), "x");
    Path notes = Files.writeString(folder.resolve("notes.txt"), "raise the quota\n");

    assertThat(contents(open(folder)))
        .isEqualTo(contents(new MemoryHistory(read(VARIED).facts())));
    assertThat(warnings)
        .containsExactly("passed over: " + notes
            + " is no audit log, cloud export or kubectl dump; line 1: it is not JSON");
  }

  @Test
  void saysWhatItExpectedOfAFileThatOnlyLooksLikeYaml() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.md"), "# Notes\n\n- **Quota** is full\n");

    assertThatThrownBy(() -> open(notes))
        .hasMessageStartingWith(notes + ":3: this is not valid YAML")
        .hasMessageEndingWith("; expected an audit log, cloud export or kubectl dump");
  }

  @Test
  void readsWhatPrecedesTheCutInAGzipFileOrAList() {
    byte[] gzip = Samples.gzip(String.join("\n", VARIED));
    String list = "{\"items\":[" + String.join(",", VARIED);

    assertThat(read(Arrays.copyOf(gzip, gzip.length - 100)).counts())
        .satisfies(counts -> assertThat(counts.read()).isGreaterThan(VARIED.size() - 4))
        .satisfies(counts -> assertThat(counts.skipped()).isEqualTo(1))
        .satisfies(counts -> assertThat(counts.firstProblem()).contains("gzip data is cut short"));
    assertThat(read(list.substring(0, list.length() - 9)).counts())
        .isEqualTo(new ReadCounts(VARIED.size() - 1, 1, "log:1: the JSON is cut short"));
    assertThat(read(list).counts())
        .isEqualTo(new ReadCounts(VARIED.size(), 1, "log:1: the list is cut short"));
  }

  @Test
  void prefersTheFullerOfTwoLevels() throws IOException {
    List<String> lines = new ArrayList<>();
    VARIED.forEach(line -> lines.add(
        Samples.tree(line).without(List.of("requestObject", "responseObject")).toString()));
    lines.addAll(VARIED);

    assertThat(contents(open(Files.write(folder.resolve("log"), lines))))
        .isEqualTo(contents(new MemoryHistory(read(VARIED).facts())));
  }

  @Test
  void doesNotTakeAFailureToStoreForAFileToPassOver() throws IOException {
    Files.write(folder.resolve("audit.log"), VARIED);
    BadInputException full = new BadInputException("the disk is full");
    Consumer<Fact> failing = fact -> {
      throw full;
    };

    assertThatThrownBy(
            () -> new Evidence("c").read(List.of(folder.toString()), failing, warnings::add))
        .isSameAs(full);
  }

  @Test
  void namesWhatIsWrongWithAFile() throws IOException {
    Path file = folder.resolve("f");
    assertThatThrownBy(() -> open(file))
        .isInstanceOf(BadInputException.class)
        .hasMessage(file + ": no such file or folder");
    Files.writeString(file, "\n");
    assertThatThrownBy(() -> open(file))
        .hasMessage(file + ": there are no audit entries or Kubernetes objects in it");
    Files.writeString(file, "{\"level\":\"info\"}\n");
    assertThatThrownBy(() -> open(file))
        .hasMessageEndingWith("line 1: it is neither an audit entry nor a Kubernetes object");
    Files.writeString(file, "kind: Pod\nmetadata:\n  name: a\n");
    assertThatThrownBy(() -> open(file)).hasMessageEndingWith("manifests go to -f");
    Files.writeString(file, VARIED.get(0), UTF_16);
    assertThatThrownBy(() -> open(file)).hasMessage(file + ": it is UTF-16 text; save it as UTF-8");
  }

  @Test
  void handsAnAvroFileToThePluggedInReaderAndReportsProgress() throws IOException {
    Path file = Files.writeString(folder.resolve("export"), "Obj\u0001rest");
    Fact gap = new Fact(
        NamespaceId.clusterWide("c"),
        9,
        "g",
        Fact.Source.WATCH,
        Actor.UNKNOWN,
        new Detail.Gap("pods", 1));
    List<String> heard = new ArrayList<>();

    History history = FileHistory.open(
        List.of(file.toString()),
        "c",
        warnings::add,
        (done, total) -> heard.add(done + "/" + total),
        (name, in, sink) -> {
          assertThat(in).hasContent("Obj\u0001rest");
          sink.accept(gap);
        });

    assertThat(history.coverage()).isEqualTo(new MemoryHistory(List.of(gap)).coverage());
    assertThat(heard).last().isEqualTo("8/8");
  }

  @Test
  void readsALogThatIsWhollyAheadOfTheReadersClock() throws IOException {
    List<String> later =
        RECORDED.stream().map(line -> line.replace("\"2026-", "\"2926-")).toList();

    History history = open(Files.write(folder.resolve("later"), later));

    assertThat(history.coverage().ahead()).isEmpty();
    assertThat(Times.instant(history.coverage().now()).toString()).startsWith("2926-");
    assertThat(contents(history).values().stream().mapToInt(List::size).sum())
        .isEqualTo(contents(open(Files.write(folder.resolve("log"), RECORDED))).values().stream()
            .mapToInt(List::size)
            .sum());
  }
}
