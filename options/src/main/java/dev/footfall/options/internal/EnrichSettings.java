package dev.footfall.options.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.footfall.event.internal.Micros;
import dev.footfall.kafka.internal.KafkaAddress;
import dev.footfall.options.EnrichOptions;
import dev.footfall.snowplow.EnrichConfig;
import dev.footfall.snowplow.internal.job.EnrichPlan;
import dev.footfall.snowplow.internal.job.InputFormat;
import dev.footfall.snowplow.internal.job.OutputTopic;
import dev.footfall.snowplow.internal.shred.DedupStep;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.storage.internal.Storage;
import dev.footfall.tabular.internal.TimeParser;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The checked flags of {@code enrich}.
 *
 * @param folder that keeps the files and the record of runs; null if no flag names one
 * @param flags for the manifest
 */
public record EnrichSettings(
    List<String> inputs,
    boolean isStream,
    @Nullable String folder,
    EnrichPlan plan,
    Map<String, String> flags) {
  private static final int MOST_CALLS = 256;

  public static EnrichSettings of(EnrichOptions options) {
    List<String> inputs = FlagValues.required(options.getInput(), "input", "FILES");
    String output = FlagValues.required(options.getOutput(), "output", "FOLDER");
    Map<String, OutputTopic> topics = topics(options, inputs);
    boolean isStream = isStream(options, !topics.isEmpty());
    if (options.getRebuild() && !isStream) {
      throw new UnusableInputException(
          "--rebuild is for a stream. To enrich files again, name a new --output.");
    } else if (options.getShred() && KafkaAddress.isMeant(output)) {
      throw new UnusableInputException(
          "--shred writes files. Give --output a folder, or shred the topic with a second command and --format=enriched.");
    } else if (!options.getShred()
        && (options.getDedup() != null || options.getDedupMemory() != null)) {
      throw new UnusableInputException(
          "--dedup and --dedupMemory apply to shredded tables only. Add --shred, or leave them out.");
    }
    InputFormat format =
        FlagValues.choice(
            "format", requireNonNullElse(options.getFormat(), "thrift"), InputFormat.class);
    if (format == InputFormat.ENRICHED) {
      refuseEnrichingFlags(options);
    }
    String dedup = requireNonNullElse(options.getDedup(), "natural,runs,synthetic");
    EnrichPlan plan =
        new EnrichPlan(
            format,
            config(options, isStream),
            topics,
            options.getShred(),
            dedup.equalsIgnoreCase("none")
                ? Set.of()
                : FlagValues.choices("dedup", dedup, DedupStep.class),
            FlagValues.duration(
                "dedupMemory", requireNonNullElse(options.getDedupMemory(), "30d")));
    return new EnrichSettings(
        inputs, isStream, folder(options, output, topics), plan, describe(plan));
  }

  private static void refuseEnrichingFlags(EnrichOptions options) {
    if (options.getAcceptLongValues()
        || options.getUnmaskedBadRows()
        || Stream.of(
                options.getEnrichments(),
                options.getResolver(),
                options.getRemoteAdapters(),
                options.getPiiOutput(),
                options.getScriptTimeout(),
                options.getConcurrentCalls())
            .anyMatch(Objects::nonNull)) {
      throw new UnusableInputException(
          "--format=enriched neither enriches events nor validates their entities. Leave out --enrichments, --resolver, --remoteAdapters, --piiOutput, --scriptTimeout, --concurrentCalls, --acceptLongValues and --unmaskedBadRows.");
    }
  }

  /** A batch that writes to Kafka needs --kafkaConfig too, which is otherwise a stream's flag. */
  private static boolean isStream(EnrichOptions options, boolean writesTopics) {
    if (!writesTopics
        || options.getKafkaConfig() == null
        || requireNonNull(options.getInput()).stream().anyMatch(KafkaAddress::isMeant)) {
      return StreamSettings.isStream(options);
    }
    return false;
  }

  private static Map<String, OutputTopic> topics(EnrichOptions options, List<String> inputs) {
    Map<String, String> flags =
        Map.of(EnrichPlan.GOOD, "output", EnrichPlan.BAD, "badOutput", EnrichPlan.PII, "piiOutput");
    Map<String, @Nullable String> given = new TreeMap<>();
    given.put(EnrichPlan.GOOD, options.getOutput());
    given.put(EnrichPlan.BAD, options.getBadOutput());
    given.put(EnrichPlan.PII, options.getPiiOutput());
    Set<KafkaAddress> used = new HashSet<>();
    inputs.stream()
        .filter(KafkaAddress::isMeant)
        .forEach(input -> used.add(KafkaAddress.parse("input", input)));
    String config = options.getKafkaConfig();
    Map<String, OutputTopic> topics = new TreeMap<>();
    given.forEach(
        (table, text) -> {
          if (text != null && (KafkaAddress.isMeant(text) || table.equals(EnrichPlan.PII))) {
            String flag = requireNonNull(flags.get(table));
            KafkaAddress address = KafkaAddress.parse(flag, text);
            if (!used.add(address)) {
              throw new UnusableInputException(
                  "--"
                      + flag
                      + " names the topic "
                      + address.topic()
                      + ", as another flag does. Give each its own.");
            }
            topics.put(
                table,
                new OutputTopic(
                    address.servers(),
                    address.topic(),
                    config == null ? null : Storage.normalize(config)));
          }
        });
    return topics;
  }

  private static @Nullable String folder(
      EnrichOptions options, String output, Map<String, OutputTopic> topics) {
    OutputTopic good = topics.get(EnrichPlan.GOOD);
    if (good == null) {
      if (options.getBadOutput() != null && !topics.containsKey(EnrichPlan.BAD)) {
        throw new UnusableInputException(
            "With an --output folder, bad rows go to its bad/. Leave --badOutput out, or give it a kafka:// topic.");
      }
      return output;
    }
    String bad =
        FlagValues.required(
            options.getBadOutput(), "badOutput", "kafka://host:port/topic, or a folder");
    String checkpoints = options.getStreamCheckpointDir();
    if (!topics.containsKey(EnrichPlan.BAD)) {
      return bad;
    }
    return checkpoints == null ? null : Storage.normalize(checkpoints) + "/enrich-" + good.name();
  }

  private static EnrichConfig config(EnrichOptions options, boolean isStream) {
    EnrichConfig config = EnrichConfig.create();
    if (options.getEnrichments() != null) {
      config =
          config.withEnrichments(
              FlagValues.required(options.getEnrichments(), "enrichments", "FOLDER"));
    }
    if (options.getResolver() != null) {
      config = config.withResolver(FlagValues.required(options.getResolver(), "resolver", "FILE"));
    }
    if (options.getRemoteAdapters() != null) {
      config =
          config.withRemoteAdapters(
              FlagValues.required(options.getRemoteAdapters(), "remoteAdapters", "FILE"));
    }
    if (options.getEtlTime() != null || !isStream) {
      config =
          config.withEtlTime(
              options.getEtlTime() == null ? Instant.now() : time(options.getEtlTime()));
    }
    if (options.getScriptTimeout() != null) {
      Duration limit = FlagValues.duration("scriptTimeout", options.getScriptTimeout());
      if (limit.toMillis() == 0) {
        throw FlagValues.wrong("scriptTimeout", options.getScriptTimeout(), "1ms or more.");
      }
      config = config.withScriptTimeout(limit);
    }
    Integer calls = options.getConcurrentCalls();
    if (calls != null) {
      FlagValues.checkCount("concurrentCalls", calls, MOST_CALLS);

      config = config.withConcurrentCalls(calls);
    }
    if (options.getUnmaskedBadRows()) {
      config = config.withUnmaskedBadRows();
    }
    return options.getAcceptLongValues() ? config.withLongValues() : config;
  }

  private static Instant time(String text) {
    try {
      return Micros.toInstant(new TimeParser(null, ZoneOffset.UTC).parse("etlTime", text));
    } catch (BadRowException e) {
      throw FlagValues.wrong("etlTime", text, "a time such as 2026-03-01T00:00:00Z.");
    }
  }

  private static Map<String, String> describe(EnrichPlan plan) {
    Map<String, String> flags = new TreeMap<>();
    flags.put("format", FlagValues.label(plan.format()));
    plan.config().enrichments().ifPresent(path -> flags.put("enrichments", path));
    plan.config().resolver().ifPresent(path -> flags.put("resolver", path));
    plan.config().remoteAdapters().ifPresent(path -> flags.put("remoteAdapters", path));
    plan.config().etlTime().ifPresent(time -> flags.put("etlTime", time.toString()));
    flags.put("acceptLongValues", Boolean.toString(plan.config().acceptsLongValues()));
    if (!plan.config().masksBadRows()) {
      flags.put("unmaskedBadRows", "true");
    }
    flags.put("shred", Boolean.toString(plan.shreds()));
    if (plan.shreds()) {
      flags.put("dedup", plan.dedup().isEmpty() ? "none" : FlagValues.spell(plan.dedup()));
      flags.put("dedupMemory", FlagValues.spell(plan.memory()));
    }
    plan.topics().forEach((table, topic) -> flags.put(table + "Topic", topic.name()));
    return flags;
  }
}
