package dev.footfall.kafka.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.is;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Micros;
import dev.footfall.testing.Row;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.TopicWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A reader on a real broker, with a wall clock that the test moves. */
@Timeout(90)
class TopicShareTest {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

  @AutoClose private static KafkaServer kafka;

  private final String topic = "t" + UUID.randomUUID();
  private final List<RecordBatch> batches = new ArrayList<>();
  private ReaderMark mark = ReaderMark.START;
  private long now = Micros.of(NOON) + 100 * Micros.DAY;

  @BeforeAll
  static void startKafka(@TempDir Path data) throws Exception {
    kafka = KafkaServer.start(data);
  }

  @Test
  void anAddedPartitionIsFoundBeforeTimePassesItsRecords() throws IOException {
    ReadPlan plan = plan(1);
    send(0, 0, 20);
    try (TopicShare share = share(plan)) {
      pollUntil(share, () -> entriesOf(0).size() == 20);
      pollAfter(share, 1);
      kafka.grow(topic, 2).close();
      send(1, 20, 40);
      send(0, 1_000, 1_020);
      pollUntil(share, () -> entriesOf(0).size() == 40);
      pollAfter(share, 1);
      assertThat(mark.watermark(), is(minute(10)));
      pollUntil(share, () -> entriesOf(1).size() == 20);
      pollAfter(share, 1);
    }
    assertThat(entriesOf(1).get(0).watermark(), is(minute(10)));

    kafka.grow(topic, 3).close();
    send(2, 40, 60);
    send(1, 1_000, 1_020);
    try (TopicShare restored = share(plan)) {
      pollUntil(restored, () -> entriesOf(1).size() == 40 && entriesOf(2).size() == 20);
      pollAfter(restored, 1);
      assertThat(mark.watermark(), is(minute(50)));
    }
    assertThat(
        entriesOf(1).stream().map(RecordBatch.Entry::offset).map(Math::toIntExact).toList(),
        is(IntStream.range(0, 40).boxed().toList()));
    assertThat(entriesOf(2).get(0).watermark(), is(minute(30)));
    assertThat(
        batches.stream().filter(RecordBatch::isFirst).map(RecordBatch::partition).toList(),
        contains(id(0), id(1), id(2)));
  }

  @Test
  void byDefaultAnEmptyPartitionFollowsTheTimeThatTheTopicHadAWaitAgo() throws IOException {
    ReadPlan plan = plan(2);
    send(0, 0, 20);
    try (TopicShare share = share(plan)) {
      pollUntil(share, () -> entriesOf(0).size() == 20);
      assertThat(mark.watermark(), is(Micros.EARLIEST));
    }
    send(0, 1_000, 1_020);
    try (TopicShare restored = share(plan)) {
      pollAfter(restored, 20);
      pollUntil(restored, () -> entriesOf(0).size() == 40);
      pollAfter(restored, 1);
      assertThat(mark.watermark(), is(minute(10)));
      pollAfter(restored, 20);
      assertThat(mark.watermark(), is(minute(1_010)));
      pollAfter(restored, 3_600);
      assertThat("silence alone moves no time", mark.watermark(), is(minute(1_010)));
    }
    assertThat(entriesOf(1), is(empty()));
  }

  @Test
  void givenAnIdleTimeoutASilentTopicFollowsTheWallClock() throws IOException {
    ReadPlan plan = plan(2, 10 * Micros.SECOND);
    send(0, 0, 1);
    try (TopicShare share = share(plan)) {
      pollUntil(share, () -> entriesOf(0).size() == 1);
      pollAfter(share, 10);
      pollAfter(share, 10);
      long before = mark.watermark();
      pollAfter(share, 60);
      assertThat(before, greaterThanOrEqualTo(minute(0)));
      assertThat(mark.watermark() - before, is(60 * Micros.SECOND));
    }
  }

  @Test
  void eachPartitionHasOneReaderAndEachReaderOneOfTheFirstPartitions() throws IOException {
    ReadPlan plan = plan(3);
    List<List<Integer>> shares =
        IntStream.range(0, 2)
            .mapToObj(
                reader ->
                    IntStream.range(0, 6)
                        .filter(partition -> plan.isReadBy(id(partition), reader, 2))
                        .boxed()
                        .toList())
            .toList();
    assertThat(shares, is(List.of(List.of(0, 2, 4), List.of(1, 3, 5))));
  }

  /** If this fails, running streams could not resume after an upgrade. */
  @Test
  void aMarkKeepsItsBytes() {
    ReaderMark.Position position =
        new ReaderMark.Position(
            new TopicPartition("a", 1), 2, 3, List.of(new ReaderMark.Offer(4, 5)));
    assertThat(
        HexFormat.of().formatHex(bytesOf(new ReaderMark(1, List.of(position)))),
        is("01020206612f31040602080a"));
  }

  private ReadPlan plan(int partitions) throws IOException {
    return plan(partitions, null);
  }

  private ReadPlan plan(int partitions, @Nullable Long idleTimeout) throws IOException {
    kafka.topic(topic, partitions).close();
    List<TopicPartition> ids = IntStream.range(0, partitions).mapToObj(this::id).toList();
    return new ReadPlan(
        new Brokers(kafka.servers(), null, null),
        RecordFormat.of(Map.of()),
        PartitionRange.withAdded(List.of(), ids),
        0,
        idleTimeout,
        Micros.EARLIEST,
        partitions,
        false);
  }

  /** It goes on from the last mark, as a checkpoint would hold it. */
  private TopicShare share(ReadPlan plan) {
    return new TopicShare(plan, id -> true, ReaderMark.CODEC.decode(new Decoder(bytesOf(mark))));
  }

  private static byte[] bytesOf(ReaderMark mark) {
    Encoder out = new Encoder();
    ReaderMark.CODEC.encode(mark, out);
    return out.toByteArray();
  }

  /** Polls with the wall clock still, so that the reader does not look at the broker again. */
  private void pollUntil(TopicShare share, BooleanSupplier done) {
    while (!done.getAsBoolean()) {
      pollAfter(share, 0);
    }
  }

  private void pollAfter(TopicShare share, long seconds) {
    now += seconds * Micros.SECOND;
    TopicShare.Poll poll = share.next(now).orElseThrow();
    batches.addAll(poll.batches());
    mark = poll.mark();
  }

  private List<RecordBatch.Entry> entriesOf(int partition) {
    return batches.stream()
        .filter(batch -> batch.partition().equals(id(partition)))
        .flatMap(batch -> batch.entries().stream())
        .toList();
  }

  private void send(int partition, int fromMinute, int toMinute) {
    try (TopicWriter writer = kafka.topic(topic, 1)) {
      writer.sendTo(
          partition,
          IntStream.range(fromMinute, toMinute)
              .mapToObj(minute -> Row.event("ann", NOON.plusSeconds(60L * minute)))
              .map(TableFile.jsonLines()::line)
              .toList());
    }
  }

  private static long minute(int number) {
    return Micros.of(NOON.plusSeconds(60L * number));
  }

  private TopicPartition id(int partition) {
    return new TopicPartition(topic, partition);
  }
}
