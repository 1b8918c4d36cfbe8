package dev.footfall.stream.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.LostRaceException;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.folder.internal.StagedFiles;
import dev.footfall.kafka.internal.PartitionRange;
import dev.footfall.kafka.internal.ReadPlan;
import dev.footfall.kafka.internal.TopicSample;
import dev.footfall.kafka.internal.Topics;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a launch does: begin the folder's next run, resume an unfinished one from its
 * checkpoint, or take it back and do it again.
 */
public final class StreamPlanner {
  private static final int DEFAULT_BUCKETS = 8;

  private final StreamFolder folder;
  private final StreamRequest request;
  private final Topics topics;
  private final @Nullable Savepoint savepoint;
  private final Consumer<String> warn;

  /**
   * A job to start.
   *
   * @param checkpoint what it resumes from, if anything
   * @param leavesMore whether it ends at an earlier command's end offsets, so that another must
   *     follow
   */
  public record Launch(StreamPlan plan, @Nullable String checkpoint, boolean leavesMore) {}

  public StreamPlanner(
      StreamFolder folder,
      StreamRequest request,
      Topics topics,
      @Nullable Savepoint savepoint,
      Consumer<String> warn) {
    this.folder = folder;
    this.request = request;
    this.topics = topics;
    this.savepoint = savepoint;
    this.warn = warn;
  }

  /** Readies the folder for a launch. There is none if the stream is to stop and nothing is new. */
  public Optional<Launch> prepare() throws IOException {
    Optional<StreamPlan> latest = folder.plan();
    List<TopicPartition> partitions = topics.partitions(request.topics());
    Optional<Launch> launch;
    if (latest.isEmpty()) {
      launch = Optional.of(first(partitions));
    } else {
      checkFits(latest.get());
      launch =
          folder.ending(latest.get().run()).isPresent()
              ? following(latest.get(), partitions)
              : Optional.of(unfinished(latest.get(), partitions));
    }
    if (launch.isPresent()) {
      claim(launch.get().plan());
      folder.write(launch.get().plan());
      publisher(launch.get().plan()).begin();
    }
    return launch;
  }

  private void claim(StreamPlan plan) throws IOException {
    ResultFolder log = folder.log();
    if (log.streamRun() != plan.run()) {
      throw new LostRaceException(folder.root());
    }
    log.claim(plan.flags());
  }

  /** Once a run has ended: publishes whatever is left, clears up, and gives its manifest. */
  public StreamManifest finish(StreamPlan plan) throws IOException {
    publisher(plan).completeEnding();
    StreamManifest manifest =
        folder
            .manifest(plan.run())
            .filter(found -> found.finished() != null)
            .orElseThrow(() -> new IOException("The job ended before its input did"));
    StagedFiles.deleteAfterStream(folder.root(), plan.run());
    deleteCheckpoints(plan);
    return manifest;
  }

  private void checkFits(StreamPlan plan) {
    Set<String> read = plan.reading().topics();
    if (!read.equals(request.topics())) {
      throw new UnusableInputException(
          folder.root()
              + " is the stream of "
              + String.join(", ", read)
              + ". Name a new "
              + folderFlag()
              + " for other topics.");
    }
  }

  private String folderFlag() {
    return StreamFolder.flagOf(request.flags().get(StreamFolder.COMMAND));
  }

  private Launch first(List<TopicPartition> partitions) throws IOException {
    Map<TopicPartition, Long> starts = request.startFrom().offsets(topics, partitions);
    List<PartitionRange> ranges = partitions.stream().map(id -> from(id, starts)).toList();
    return fresh(
        folder.log().streamRun(),
        requireNonNullElse(request.buckets(), DEFAULT_BUCKETS),
        ranges,
        Micros.EARLIEST,
        0);
  }

  private Optional<Launch> following(StreamPlan before, List<TopicPartition> partitions)
      throws IOException {
    if (request.rebuild()) {
      throw new UnusableInputException(
          "A stream cannot rebuild runs that have finished. Leave --rebuild out, or name a new "
              + folderFlag()
              + ".");
    }
    Map<TopicPartition, Long> reached = finish(before).offsets();
    StreamCommit.Ending ending = folder.ending(before.run()).orElseThrow();
    // A run with no end offsets ends where Flink drained it, in partitions that it found too.
    List<PartitionRange> ranges =
        PartitionRange.withAdded(before.reading().partitions(), partitions).stream()
            .map(
                range ->
                    range.between(
                        range.end() == PartitionRange.ENDLESS
                            ? reached.getOrDefault(range.id(), range.start())
                            : range.end(),
                        PartitionRange.ENDLESS))
            .toList();
    Launch launch =
        fresh(
            folder.log().streamRun(),
            requireNonNullElse(request.buckets(), before.buckets()),
            ranges,
            ending.horizon(),
            before.launch());
    return Optional.of(launch)
        .filter(
            next ->
                next.plan().reading().partitions().stream()
                    .anyMatch(range -> range.start() < range.end()));
  }

  private Launch unfinished(StreamPlan plan, List<TopicPartition> partitions) throws IOException {
    if (mustResume(plan)) {
      // A refusal must leave a running job alone.
      checkBuckets(plan);
      newestCheckpoint(plan);
    } else {
      checkRecordsAreThere(
          plan.reading().partitions(), plan.checkpoints() != null && !plan.canResume());
    }
    // From here on the earlier job, if it lives, cannot publish.
    StreamPlan fenced = plan.withLaunch(launchAfter(plan.launch()));
    folder.write(fenced);
    if (mustResume(fenced)) {
      return resumed(fenced, partitions);
    }
    List<PartitionRange> ranges = PartitionRange.withAdded(plan.reading().partitions(), partitions);
    Launch launch =
        fresh(
            plan.run(),
            requireNonNullElse(request.buckets(), plan.buckets()),
            ranges,
            plan.reading().floor(),
            fenced.launch());
    if (folder.published(plan.run()) > 0) {
      warn.accept(
          "Run "
              + plan.run()
              + " did not finish and is not resumed. Its files are removed, and its records are read again.");
    }
    deleteCheckpoints(plan);
    publisher(plan).withdraw();
    return launch;
  }

  private boolean mustResume(StreamPlan plan) throws IOException {
    return plan.canResume() && !request.rebuild() && folder.published(plan.run()) > 0;
  }

  private void checkBuckets(StreamPlan plan) {
    if (!plan.reading().readsRaw()
        && requireNonNullElse(request.buckets(), plan.buckets()) != plan.buckets()) {
      throw new UnusableInputException(
          "%s has an unfinished run of %d buckets. Leave --buckets out until it has finished."
              .formatted(folder.root(), plan.buckets()));
    }
  }

  /**
   * Refuses to start from offsets that Kafka does not have.
   *
   * @param hasOldCheckpoint whether the release that began the run could still finish it
   */
  private void checkRecordsAreThere(List<PartitionRange> starts, boolean hasOldCheckpoint) {
    List<TopicPartition> ids = PartitionRange.ids(starts);
    Map<TopicPartition, Long> beginnings = topics.beginnings(ids);
    Map<TopicPartition, Long> ends = topics.ends(ids);
    for (PartitionRange range : starts) {
      if (range.start() < beginnings.getOrDefault(range.id(), 0L)
          || range.start() > ends.getOrDefault(range.id(), 0L)) {
        throw hasOldCheckpoint
            ? new UnusableInputException(
                "%s has an unfinished run of an earlier release, whose checkpoint this one cannot restore, and Kafka no longer has offset %d of %s to do it again. Finish it with --stopAtEnd under that release, and then run this command. Nothing was changed."
                    .formatted(folder.root(), range.start(), PartitionRange.label(range.id())))
            : Topics.gone(range.id(), range.start());
      }
    }
  }

  private String newestCheckpoint(StreamPlan plan) throws IOException {
    String expected = requireNonNull(plan.checkpoints());
    String parent = expected.substring(0, expected.lastIndexOf('/'));
    boolean isSameFolder = parent.equals(request.checkpointDir());
    // Whatever restarts a job may name the same savepoint long after it was taken.
    return Stream.concat(
            isSameFolder ? new Checkpoints(expected).newest().stream() : Stream.empty(),
            Stream.ofNullable(isSameFolder ? savepoint : null)
                .filter(named -> named.isSince(Instant.parse(plan.started()))))
        .reduce((checkpoint, named) -> checkpoint.isSince(named.taken()) ? checkpoint : named)
        .map(Savepoint::path)
        .orElseThrow(
            () ->
                new UnusableInputException(
                    "%s has an unfinished run, which resumes on Flink from its checkpoint under --checkpointDir=%s, or from the savepoint that stopped it. If that is gone, pass --rebuild to read the run's records again."
                        .formatted(folder.root(), parent)));
  }

  private Launch resumed(StreamPlan plan, List<TopicPartition> partitions) throws IOException {
    String checkpoint = newestCheckpoint(plan);
    new Checkpoints(requireNonNull(plan.checkpoints())).keepOnly(checkpoint);
    ReadPlan before = plan.reading();
    boolean isOfVersion1 = plan.version() == 1;
    // Some partitions may have ended in the checkpoint, so a run that has an end keeps it.
    ReadPlan reading =
        reading(
            before.hasEnd() ? before.partitions() : withEnds(before.partitionsWith(partitions)),
            before.floor(),
            isOfVersion1 ? before.partitions().size() : before.initial(),
            isOfVersion1 || before.usesKafkaIo());
    StreamPlan next =
        new StreamPlan(
            StreamPlan.VERSION,
            plan.run(),
            plan.started(),
            plan.launch(),
            plan.buckets(),
            request.flags(),
            reading,
            before.hasEnd() ? plan.horizon() : horizonOf(reading),
            plan.checkpoints());
    return new Launch(next, checkpoint, before.hasEnd());
  }

  private Launch fresh(
      int run, int buckets, List<PartitionRange> starts, long floor, long earlierLaunch) {
    checkRecordsAreThere(starts, /* hasOldCheckpoint= */ false);
    ReadPlan reading = reading(withEnds(starts), floor, starts.size(), /* usesKafkaIo= */ false);
    if (request.probe() != null) {
      TopicSample sample = new TopicSample(request.probe());
      request.topics().forEach(topic -> sample.check(topics, reading, topic));
    }
    String checkpoints =
        request.checkpointDir() == null ? null : request.checkpointDir() + "/" + UUID.randomUUID();
    StreamPlan plan =
        new StreamPlan(
            StreamPlan.VERSION,
            run,
            Instant.now().toString(),
            launchAfter(earlierLaunch),
            buckets,
            request.flags(),
            reading,
            horizonOf(reading),
            checkpoints);
    return new Launch(plan, null, /* leavesMore= */ false);
  }

  private static PartitionRange from(TopicPartition id, Map<TopicPartition, Long> starts) {
    long start = requireNonNull(starts.get(id));
    return new PartitionRange(id.topic(), id.partition(), start, start, PartitionRange.ENDLESS);
  }

  private List<PartitionRange> withEnds(List<PartitionRange> ranges) {
    Map<TopicPartition, Long> ends =
        request.stopAtEnd() ? topics.ends(PartitionRange.ids(ranges)) : Map.of();
    return ranges.stream()
        .map(
            range ->
                range.between(range.start(), ends.getOrDefault(range.id(), PartitionRange.ENDLESS)))
        .toList();
  }

  private ReadPlan reading(
      List<PartitionRange> ranges, long floor, int initial, boolean usesKafkaIo) {
    return new ReadPlan(
        request.brokers(),
        request.format(),
        ranges,
        request.lateness(),
        request.idleTimeout(),
        floor,
        initial,
        usesKafkaIo);
  }

  private long horizonOf(ReadPlan reading) {
    if (!reading.hasEnd() || reading.readsRaw()) {
      return reading.floor();
    }
    Map<TopicPartition, Long> ends =
        reading.partitions().stream()
            .collect(Collectors.toMap(PartitionRange::id, PartitionRange::end));
    return Math.max(
        reading.floor(),
        topics.timeAt(reading.format(), reading.partitions(), ends) - reading.lateness());
  }

  private static long launchAfter(long earlier) {
    return Math.max(earlier + 1, Instant.now().toEpochMilli());
  }

  private static void deleteCheckpoints(StreamPlan plan) {
    if (plan.checkpoints() != null) {
      new Checkpoints(plan.checkpoints()).delete();
    }
  }

  private Publisher publisher(StreamPlan plan) {
    return new Publisher(folder, plan.run(), plan.launch(), request.output());
  }
}
