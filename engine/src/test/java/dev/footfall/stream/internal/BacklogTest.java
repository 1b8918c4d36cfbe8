package dev.footfall.stream.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Lists;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Fold;
import dev.footfall.fold.internal.KeyedEvents;
import dev.footfall.folder.internal.StagedFiles;
import dev.footfall.sort.internal.Block;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.beam.sdk.state.BagState;
import org.apache.beam.sdk.state.ReadableState;
import org.apache.beam.sdk.state.ReadableStates;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BacklogTest {
  private static final int EVENTS = 30_000;

  @TempDir Path folder;
  private final BucketHead head = new BucketHead();
  private final ListBag<byte[]> blocks = new ListBag<>();

  private final Backlog backlog =
      new Backlog(
          head, blocks, new ListBag<>(), file -> new Staging(folder.toString(), 1, "s" + file));

  @Test
  void eachEventComesOutOnceAtItsTimeThoughTheStateHoldsFew() throws IOException {
    Random random = new Random(1);
    List<Long> times =
        LongStream.range(0, EVENTS).map(time -> time + random.nextInt(5_000)).boxed().toList();
    add(times);

    long from = 0;
    for (long until : List.of(1L, 9_000L, 9_001L, 22_000L, Fold.END)) {
      long start = from;
      assertThat(
          takeBefore(until),
          is(times.stream().filter(time -> time >= start && time < until).sorted().toList()));
      from = until;
    }
    assertThat(head.heldBytes, is(0L));
    assertThat(Storage.of(folder.toString()).list(folder.toString()), is(empty()));
  }

  @Test
  void aFileIsNotReadBeforeItsTimeAndIsMissedIfItIsGone() throws IOException {
    add(LongStream.range(10, EVENTS).boxed().toList());
    StagedFiles.discard(folder.resolve(Staging.FOLDER).toString());

    assertThat(takeBefore(10), is(empty()));
    assertThat(
        assertThrows(UnusableInputException.class, () -> takeBefore(11)).getMessage(),
        containsString("--rebuild"));
  }

  private void add(List<Long> times) throws IOException {
    for (List<Long> some : Lists.partition(times, 500)) {
      Block block = new Block();
      for (long time : some) {
        Encoder record = new Encoder();
        record.writeByte(3);
        KeyedEvents.writeKey(new Visitor("shop", "é" + time, true), record);
        record.writeByte(1);
        record.writeFixedLong(time ^ Long.MIN_VALUE);
        record.writeBytes(new byte[500]);
        block.add(record.array(), 0, record.size());
      }
      backlog.add(block.take());
      assertStateIsSmall();
    }
  }

  private List<Long> takeBefore(long until) throws IOException {
    List<Long> taken = new ArrayList<>();
    for (String spent : backlog.takeBefore(until, (record, time) -> taken.add(time))) {
      StagedFiles.discard(folder.resolve(spent).toString());
    }
    assertStateIsSmall();
    return taken.stream().sorted().toList();
  }

  private void assertStateIsSmall() {
    assertThat(
        blocks.read().stream().mapToInt(block -> block.length).sum(),
        lessThanOrEqualTo(Backlog.MOST_IN_STATE));
  }

  private static final class ListBag<T> implements BagState<T> {
    private final List<T> items = new ArrayList<>();

    @Override
    public List<T> read() {
      return items;
    }

    @Override
    public BagState<T> readLater() {
      return this;
    }

    @Override
    public void add(T item) {
      items.add(item);
    }

    @Override
    public ReadableState<Boolean> isEmpty() {
      return ReadableStates.immediate(items.isEmpty());
    }

    @Override
    public void clear() {
      items.clear();
    }
  }
}
