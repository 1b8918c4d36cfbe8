package dev.footfall.options.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.event.internal.Micros;
import dev.footfall.filerun.internal.Request;
import dev.footfall.filerun.internal.Source;
import dev.footfall.kafka.internal.Brokers;
import dev.footfall.kafka.internal.FormatProbe;
import dev.footfall.kafka.internal.KafkaAddress;
import dev.footfall.kafka.internal.RecordFormat;
import dev.footfall.kafka.internal.RecordProbe;
import dev.footfall.kafka.internal.Topics;
import dev.footfall.options.AnalyzeOptions;
import dev.footfall.options.InputOptions;
import dev.footfall.options.StreamOptions;
import dev.footfall.recordstream.internal.JournaledOutput;
import dev.footfall.recordstream.internal.RecordProcessor;
import dev.footfall.schema.internal.ExtraColumns;
import dev.footfall.schema.internal.TotalsSummarizer;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.spend.internal.SpendFile;
import dev.footfall.stage.internal.AnalysisPlan;
import dev.footfall.storage.internal.Storage;
import dev.footfall.stream.internal.StreamFolder;
import dev.footfall.stream.internal.StreamOutput;
import dev.footfall.stream.internal.StreamRequest;
import dev.footfall.stream.internal.TableOutput;
import dev.footfall.tabular.internal.TimeParser;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the flags of a command that reads a topic, and turns them into a request. */
public final class StreamSettings {
  private static final String DEFAULT_LATENESS = "5m";
  private static final Duration SHORTEST_INTERVAL = Duration.ofMillis(100);

  private StreamSettings() {}

  /** Whether the input is Kafka. Flags that only a stream has are refused if it is not. */
  public static boolean isStream(StreamOptions options) {
    return isStream(options, inputsOf(options));
  }

  /** As {@link #isStream(StreamOptions)}, counting the inputs of {@code --sources}. */
  public static boolean analyzesStream(AnalyzeOptions options) throws IOException {
    List<String> inputs = new ArrayList<>(inputsOf(options));
    if (options.getSources() != null) {
      inputs.addAll(SourcesFile.inputs(options.getSources()));
    }
    boolean isStream = isStream(options, inputs);
    FlagValues.refuseUnused(
        "compact",
        isStream ? null : options.getCompact(),
        "a stream; batches have the command compact");
    return isStream;
  }

  private static List<String> inputsOf(StreamOptions options) {
    return requireNonNullElse(options.as(InputOptions.class).getInput(), List.of());
  }

  private static boolean isStream(StreamOptions options, List<String> inputs) {
    if (inputs.stream().anyMatch(KafkaAddress::isMeant)) {
      if (!inputs.stream().allMatch(KafkaAddress::isMeant)) {
        throw new UnusableInputException(
            "--input names both files and a topic. Read them in two commands: the files first, and then the topic, into the same folder.");
      }
      return true;
    }
    if (options.getStopAtEnd()
        || Stream.of(
                options.getStartFrom(),
                options.getStreamCheckpointDir(),
                options.getFlushInterval(),
                options.getIdleTimeout(),
                options.getConsumerGroup(),
                options.getKafkaConfig())
            .anyMatch(Objects::nonNull)) {
      throw new UnusableInputException(
          "--startFrom, --stopAtEnd, --checkpointDir, --flushInterval, --idleTimeout, --consumerGroup and --kafkaConfig are for --input=kafka://host:port/topic. Leave them out for files.");
    }
    return false;
  }

  /**
   * What the flags ask of a folder.
   *
   * @param kept the flags of the folder's latest run; none if it is new
   * @param checkpoints whether the runner can take them
   */
  public static StreamRequest request(
      AnalyzeOptions options, Map<String, String> kept, boolean checkpoints) throws IOException {
    Map<String, String> given = new TreeMap<>(KeptFlags.given(options));
    if (!kept.containsKey("allowedLateness")) {
      given.putIfAbsent("allowedLateness", DEFAULT_LATENESS);
    }
    Request asked = KeptFlags.request(options, given, kept);
    if (!asked.changedResults().isEmpty()) {
      throw new UnusableInputException(
          "This would change the stream's results: "
              + String.join("; ", asked.changedResults())
              + ". Leave it out; or between the stream's runs, apply it with analyze --rebuild and no --input.");
    }
    Map<String, String> flags = new TreeMap<>(asked.flags());
    flags.putAll(asked.readingFlags());
    if (flags.containsKey(ExtraColumns.BEGUN_IN)) {
      // Version 1 never replaced a stream's settled files, and its users may count on that.
      flags.putIfAbsent("compact", "false");
    }
    RecordFormat format = formatOf(asked, flags, kept);
    String idleTimeout = options.getIdleTimeout();
    AnalysisPlan analysis = AnalyzeSettings.plan(flags, kept);
    SpendFile spend = ((TotalsSummarizer) analysis.summarizer()).spend();
    // A stream never knows all its accounts, so it cannot tell whose a row with none is.
    if (spend != null && spend.exists() && !spend.read(warning -> {}).spend().isAllNamed()) {
      throw new UnusableInputException(
          "In a stream, every row of --spend needs its account. Add a column named account, or pass --account.");
    }
    return request(
        options,
        asked.inputs(),
        flags,
        SourceSettings.of(flags).timeZone(),
        checkpoints,
        options.getBuckets(),
        options.getRebuild(),
        new TableOutput(analysis.tables()),
        analysis.maxRejectShare() < 1 ? new FormatProbe(format) : null,
        new StreamRequest.Events(
            format,
            analysis,
            idleTimeout == null
                ? null
                : Micros.of(interval("idleTimeout", idleTimeout), "idleTimeout")));
  }

  private static RecordFormat formatOf(
      Request asked, Map<String, String> flags, Map<String, String> kept) throws IOException {
    Map<String, RecordFormat> byTopic = new TreeMap<>();
    List<Request.Input> topics = new ArrayList<>();
    for (Source source : asked.sources()) {
      RecordFormat own = RecordFormat.of(Source.merge(flags, source.flags()));
      own.check();
      topics.add(new Request.Input(source, own::format, /* isTopic= */ true));
      for (String input : source.inputs()) {
        String topic = KafkaAddress.parse("input", input).topic();
        if (!own.equals(byTopic.computeIfAbsent(topic, absent -> own))) {
          throw new UnusableInputException(
              "The topic " + topic + " is in two sources. Leave it to one of them.");
        }
      }
    }
    asked.refuseUnusedFlags(kept, topics);
    return new RecordFormat(flags, "", byTopic);
  }

  /**
   * What the flags ask of a processor's folder.
   *
   * @param checkpoints whether the runner can take them
   */
  public static StreamRequest request(
      StreamOptions options, RecordProcessor processor, boolean checkpoints) throws IOException {
    FlagValues.refuseUnused(
        "idleTimeout", options.getIdleTimeout(), "analyze, which waits for late records");
    Map<String, String> flags = new TreeMap<>(processor.flags());
    flags.put(StreamFolder.COMMAND, processor.command());
    return request(
        options,
        inputsOf(options),
        flags,
        ZoneOffset.UTC,
        checkpoints,
        processor.shards(),
        processor.rebuild(),
        new JournaledOutput(processor.delivery()),
        processor.splitter().probe(),
        null);
  }

  private static StreamRequest request(
      StreamOptions options,
      List<String> inputs,
      Map<String, String> flags,
      ZoneId zone,
      boolean checkpoints,
      @Nullable Integer buckets,
      boolean rebuild,
      StreamOutput output,
      @Nullable RecordProbe probe,
      StreamRequest.@Nullable Events events) {
    List<KafkaAddress> addresses =
        inputs.stream().map(input -> KafkaAddress.parse("input", input)).toList();
    if (addresses.stream().map(KafkaAddress::servers).distinct().count() > 1) {
      throw new UnusableInputException(
          "A stream reads one Kafka cluster. Give every --input the same host:port.");
    }
    return new StreamRequest(
        new Brokers(
            addresses.get(0).servers(),
            path("kafkaConfig", options.getKafkaConfig()),
            options.getConsumerGroup()),
        addresses.stream().map(KafkaAddress::topic).collect(Collectors.toSet()),
        flags,
        start(requireNonNullElse(options.getStartFrom(), "earliest"), zone),
        options.getStopAtEnd(),
        flushInterval(options),
        checkpoints ? path("checkpointDir", options.getStreamCheckpointDir()) : null,
        buckets,
        rebuild,
        output,
        probe,
        events);
  }

  static Duration flushInterval(StreamOptions options) {
    return interval("flushInterval", requireNonNullElse(options.getFlushInterval(), "1m"));
  }

  static @Nullable String path(String flag, @Nullable String text) {
    if (text != null && text.contains("://") && !Storage.isS3(text) && !text.startsWith("file:")) {
      throw FlagValues.wrong(flag, text, "a path or an s3:// address.");
    }
    return text == null ? null : Storage.normalize(FlagValues.required(text, flag, "PATH"));
  }

  private static Duration interval(String flag, String text) {
    Duration interval = FlagValues.duration(flag, text);
    if (interval.compareTo(SHORTEST_INTERVAL) < 0) {
      throw FlagValues.wrong(flag, text, "100ms or more.");
    }
    return interval;
  }

  private static StreamRequest.Start start(String text, ZoneId zone) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "earliest" -> Topics::beginnings;
      case "latest" -> Topics::ends;
      case "committed" -> Topics::committed;
      default -> {
        Instant time = time(text, zone);
        yield (topics, partitions) -> topics.offsetsAt(partitions, time);
      }
    };
  }

  private static Instant time(String text, ZoneId zone) {
    try {
      return Micros.toInstant(new TimeParser(null, zone).parse("startFrom", text));
    } catch (BadRowException e) {
      throw FlagValues.wrong(
          "startFrom", text, "earliest, latest, committed or a time such as 2026-03-01T00:00:00Z.");
    }
  }
}
