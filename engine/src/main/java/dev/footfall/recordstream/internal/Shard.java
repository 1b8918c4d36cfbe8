package dev.footfall.recordstream.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.github.luben.zstd.Zstd;
import com.google.common.collect.FluentIterable;
import com.google.common.collect.Lists;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.fold.internal.StateVersions;
import dev.footfall.folder.internal.Json;
import dev.footfall.storage.internal.Storage;
import dev.footfall.stream.internal.StreamOutput;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a shard knows between flushes, besides the blocks that wait. Its state holds it as JSON. */
final class Shard {
  private static final int VERSION = 1;
  private static final int FASTEST_LEVEL = 1;

  @JsonProperty int version = VERSION;
  @JsonProperty long flushes;

  /** The bytes of the blocks in the runner's state. */
  @JsonProperty long waitingBytes;

  /** The staged files that hold the blocks before those. */
  @JsonProperty final List<String> spills = new ArrayList<>();

  @JsonProperty RecordTally tally = new RecordTally();
  @JsonProperty final Map<String, Long> offsets = new TreeMap<>();

  /** Tells a shard that it has been sent all of its part of a batch. */
  record Receipt(String partition, long next, @Nullable RecordTally tally) {}

  static Shard decode(@Nullable String stored) {
    if (stored == null) {
      return new Shard();
    }
    JsonNode tree = Json.read(stored, JsonNode.class);
    StateVersions.check(tree.path("version").asInt(), VERSION);
    return Json.MAPPER.convertValue(tree, Shard.class);
  }

  void take(String text) {
    Receipt receipt = Json.read(text, Receipt.class);
    offsets.merge(receipt.partition(), receipt.next(), Math::max);
    if (receipt.tally() != null) {
      tally.add(receipt.tally());
    }
  }

  /** Moves the waiting blocks to a file, which lasts until the next flush is published. */
  void spill(RecordJob job, int number, Iterable<byte[]> waiting) throws IOException {
    Staging staging = job.staging(number, flushes + 1);
    String path = staging.newPath();
    Encoder blocks = new Encoder();
    blocks.writeList(Lists.newArrayList(waiting), blocks::writeBytes);
    job.folder()
        .storage()
        .write(staging.resolve(path), Zstd.compress(blocks.toByteArray(), FASTEST_LEVEL));
    spills.add(path);
    waitingBytes = 0;
  }

  /** Gives a stager the spilled blocks and then some more, and reports what it did. */
  ShardReport flush(RecordProcessor.Stager stager, Iterable<byte[]> waiting, ShardFlush stage)
      throws IOException {
    boolean stages = stage.isLast() || waitingBytes > 0 || !spills.isEmpty();
    if (stages) {
      stager.stage(
          FluentIterable.from(spills)
              .transformAndConcat(path -> read(stage.staging().resolve(path)))
              .append(waiting),
          stage);
    }
    stage.tally().add(tally);
    tally = new RecordTally();
    spills.clear();
    waitingBytes = 0;
    return new ShardReport(
        stage.shard(),
        ++flushes,
        stage.isLast(),
        stage.files(),
        stages ? stage.staging().folder() : null,
        stage.tally(),
        offsets);
  }

  private static List<byte[]> read(String spill) {
    try {
      byte[] packed = Storage.of(spill).read(spill);
      return new Decoder(Zstd.decompress(packed, Math.toIntExact(Zstd.getFrameContentSize(packed))))
          .readList(Decoder::readBytes);
    } catch (NoSuchFileException e) {
      throw StreamOutput.gone(spill);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
