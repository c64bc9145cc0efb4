package dev.headroom.ingest.json;

import static dev.headroom.ingest.Samples.RECORDED;
import static dev.headroom.ingest.Samples.VARIED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.headroom.ingest.Samples;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Templates are a shortcut, so each test holds them to the plain reading. */
public class JsonTemplatesTest {
  private static final List<String> PIECES = List.of(
      "\"", "\\", "\\\"", "\\u00e9", "\\u", "{", "}", "[", "]", ",", ":", "\n", " ", "\0", "é", "-",
      "0", "7", ".5", "e3", "null", "x", "\",\"", "");
  private static final Memo<List<String>> CHILDREN = new Memo<>(node -> node.map(Node::json));

  private final Random random = new Random(Long.getLong("fuzz.seed", 1));
  private int fits;

  public enum Layout {
    AS_RECORDED,
    PRETTY,
    REORDERED;

    public String of(String line) {
      return switch (this) {
        case AS_RECORDED -> line;
        case PRETTY -> Samples.tree(line).toPrettyString();
        case REORDERED -> reversed(Samples.tree(line)).toString();
      };
    }

    private static JsonNode reversed(JsonNode value) {
      if (!value.isObject()) {
        return value;
      }
      ObjectNode result = Samples.JSON.createObjectNode();
      value.propertyNames().stream()
          .sorted(Comparator.reverseOrder())
          .forEach(key -> result.set(key, reversed(value.get(key))));
      return result;
    }
  }

  /** All that a reader can learn of a value. Within a repeated part, places are those of a copy. */
  private static void describe(Node node, boolean inPart, List<Object> all) {
    all.addAll(inPart ? List.of() : List.of(node.position(), node.start(), node.end()));
    all.addAll(List.of(node.key(), node.word(), node.hasChildren(), CHILDREN.of(node)));
    all.addAll(List.of(
        node.exists(), node.isTrue(), node.get("a").json(), node.get("\"").json()));
    boolean below = inPart || RepeatedParts.isOne(node);
    node.forEach(child -> describe(child, below, all));
  }

  private List<Object> outcome(JsonTemplates templates, byte[] json, int end) {
    List<Object> all = new ArrayList<>();
    try {
      Node value = templates.read(json, 1, end, new JsonIndex());
      fits += value instanceof JsonTemplateNode ? 1 : 0;
      all.add(value.index.lineBreaks());
      describe(value, false, all);
    } catch (Malformed broken) {
      all.addAll(List.of(broken.offset(), broken.problem()));
    }
    return all;
  }

  private void assertReadsAsPlain(JsonTemplates templates, String text, int cutOff) {
    byte[] json = (" " + text).getBytes(UTF_8);
    int end = Math.max(2, json.length - cutOff);
    if (!outcome(templates, json, end).equals(outcome(new JsonTemplates(), json, end))) {
      throw new AssertionError("read differently: " + JsonEscapes.quote(text) + " less " + cutOff);
    }
  }

  private String edited(String text) {
    int at = 1 + random.nextInt(text.length());
    String piece = PIECES.get(random.nextInt(PIECES.size()));
    return new StringBuilder(text).replace(at, at + random.nextInt(3), piece).toString();
  }

  @ParameterizedTest
  @EnumSource
  void readEditedAndCutEntriesAsThePlainReadingDoes(Layout layout) {
    JsonTemplates templates = new JsonTemplates();
    List<String> entries = VARIED.stream().map(layout::of).toList();
    int rounds = Integer.getInteger("fuzz.rounds", 1500);
    for (int round = 0; round < rounds; round++) {
      String entry = entries.get(random.nextInt(entries.size()));
      int cutOff = round % 10 == 0 ? random.nextInt(entry.length()) : 0;
      assertReadsAsPlain(templates, round % 3 == 0 ? entry : edited(entry), cutOff);
    }
    assertThat(fits).isBetween(rounds / 3, rounds * 9 / 10);
  }

  /** In a short text most edits fall on the edge of a blank. The small limit makes it forget. */
  @ParameterizedTest
  @MethodSource("weightsAndSeeds")
  void readEveryEdgeOfABlankAsThePlainReadingDoes(int mostWeight, String quoted) {
    JsonTemplates templates = new JsonTemplates(mostWeight);
    String seed = Samples.json(quoted);
    int rounds = 20 * Integer.getInteger("fuzz.rounds", 1500);
    for (int round = 0; round < rounds; round++) {
      String text = seed;
      for (int edits = random.nextInt(3); edits > 0; edits--) {
        text = edited(text);
      }
      assertReadsAsPlain(templates, text, round % 10 == 0 ? random.nextInt(text.length()) : 0);
    }
    assertThat(fits).isGreaterThan(rounds / 4);
  }

  static Stream<Arguments> weightsAndSeeds() {
    return Stream.of(
            "{'a':1,'b':{'\\u0061':'x\\\\','\\'':[-2.5e1,'',null]},'':'y\\nz'}",
            "{'volumes':[1,{'volumes':[2]}],'f:spec':{'a':3},'b':[{'containers':[]}]}")
        .flatMap(seed -> Stream.of(arguments(20_000, seed), arguments(1 << 23, seed)));
  }

  @Test
  void fitPodsOfEveryShapeAndReadARepeatedSpecOnceHoweverLong() {
    JsonTemplates templates = new JsonTemplates();
    List<String> readings = new ArrayList<>();
    Memo<Boolean> memo = new Memo<>(spec -> readings.add(spec.json()));
    List<String> specs = IntStream.range(0, 100)
        .mapToObj(n -> "{\"containers\":[" + "{\"a\":1},".repeat(10 * n) + "2]}")
        .toList();
    assertReadsAsPlain(templates, "{\"containers\":[0]}", 0);

    for (String spec : specs) {
      byte[] json = spec.getBytes(UTF_8);
      for (int repeat = 0; repeat < 3; repeat++) {
        memo.of(templates.read(json, 0, json.length, new JsonIndex()));
      }
    }

    assertThat(specs.get(specs.size() - 1)).hasSizeGreaterThan(Memo.LONGEST);
    assertThat(readings).isEqualTo(specs);
  }

  @Test
  void rememberAValueWhoseReaderAsksAnotherMemo() {
    JsonTemplates templates = new JsonTemplates();
    List<String> readings = new ArrayList<>();
    Memo<Boolean> memo = new Memo<>(pod -> readings.addAll(CHILDREN.of(pod.get("spec"))));
    byte[] json = Samples.json("{'spec':{'containers':[1]}}").getBytes(UTF_8);
    templates.read(json, 0, json.length, new JsonIndex());

    for (int repeat = 0; repeat < 3; repeat++) {
      memo.of(templates.read(json, 0, json.length, new JsonIndex()));
    }

    assertThat(readings).containsExactly("[1]");
  }

  @Test
  void keepNoLongTextThatTheyDecoded() {
    JsonTemplates templates = new JsonTemplates();
    assertReadsAsPlain(templates, Samples.json("{'a':''}"), 0);
    byte[] json = Samples.json("{'a':'" + "x".repeat(Memo.LONGEST) + "'}").getBytes(UTF_8);

    WeakReference<String> text = new WeakReference<>(
        templates.read(json, 0, json.length, new JsonIndex()).get("a").word());
    System.gc();

    assertThat(text.get()).isNull();
    assertReadsAsPlain(templates, Samples.json("{'a':'b'}"), 0);
    assertThat(fits).isOne();
  }

  @Test
  void readAPartThatIsTooLongToKeepThePlainWay() {
    JsonTemplates templates = new JsonTemplates();

    for (int length : List.of(1, 1 << 19, 1)) {
      assertReadsAsPlain(templates, Samples.json("{'volumes':['" + "x".repeat(length) + "']}"), 0);
    }

    assertThat(fits).isOne();
  }

  @Test
  void holdARepeatedPartToTheLimitOfNestingWhereverItStands() {
    JsonTemplates templates = new JsonTemplates();
    for (int depth :
        List.of(1, InputLimits.NESTING - 2, InputLimits.NESTING - 1, InputLimits.NESTING)) {
      String part = "{\"volumes\":" + "[".repeat(depth) + "]".repeat(depth) + "}";
      assertReadsAsPlain(templates, part, 0);
      assertReadsAsPlain(templates, "{\"a\":" + part + "}", 0);
    }
    assertThat(fits).isPositive();
  }

  @Test
  void fitNearlyAllOfARealLog() {
    JsonTemplates templates = new JsonTemplates();

    RECORDED.forEach(line -> assertReadsAsPlain(templates, line, 0));

    assertThat(fits).isGreaterThan(RECORDED.size() * 9 / 10);
  }
}
