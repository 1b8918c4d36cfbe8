package dev.footfall.snowplow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.sameInstance;

import dev.footfall.codec.CodecCoder;
import dev.footfall.snowplow.internal.bad.Reasons;
import dev.footfall.snowplow.internal.chain.Chain;
import dev.footfall.snowplow.internal.chain.PerProcess;
import dev.footfall.source.RawRecord;
import dev.footfall.testing.internal.traffic.CollectorRecord;
import dev.footfall.testing.internal.traffic.SnowplowSetup;
import dev.footfall.testing.internal.traffic.SnowplowTraffic;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.WithFailures;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The public transforms, chained, give what the command's fused steps give. */
class TransformsTest {
  private static final String ID = "aaaaaaaa-0000-4000-8000-000000000001";
  @TempDir Path folder;

  @Test
  void chainedTheyLoadEnrichDeduplicateAndShred() throws IOException {
    EnrichConfig config =
        Run.config(SnowplowSetup.in(folder).fingerprint()).withEtlTime(Instant.EPOCH);
    CollectorRecord repeated = SnowplowTraffic.seeded(1).record(0);
    List<CollectorRecord> records =
        List.of(
            repeated,
            repeated,
            Run.view("eid", ID, "page", "one"),
            Run.view("eid", ID, "page", "two"),
            Run.view(),
            Run.view("e", "no"),
            CollectorRecord.get("/a/b", ""),
            CollectorRecord.get("/", ""));
    List<RawRecord> raw =
        IntStream.range(0, records.size())
            .mapToObj(i -> RawRecord.of("test", i, records.get(i).bytes()))
            .toList();

    Pipeline pipeline = Pipeline.create();
    PCollection<RawRecord> rawRecords =
        pipeline.apply(Create.of(raw).withCoder(CodecCoder.of(RawRecord.CODEC)));
    List<PCollection<BadRow>> bad = new ArrayList<>();
    PCollection<EnrichedEvent> events =
        rawRecords
            .apply(LoadPayloads.of(PayloadFormat.THRIFT, config))
            .failuresTo(bad)
            .apply(AdaptPayloads.of(config))
            .failuresTo(bad)
            .apply(EnrichEvents.of(config))
            .failuresTo(bad);
    PCollection<ShreddedRow> rows =
        events.apply(DeduplicateEvents.create()).apply(ShredEvents.create());

    PAssert.that(events)
        .containsInAnyOrder(Run.of(config, records.toArray(CollectorRecord[]::new)).good);
    PAssert.that(
            PCollectionList.of(bad)
                .apply(Flatten.pCollections())
                .apply("Types", MapElements.into(TypeDescriptors.strings()).via(BadRow::type)))
        .containsInAnyOrder(
            "collector_payload_format_violation", "adapter_failures", "enrichment_failures");
    PAssert.that(
            rows.apply(
                "Names",
                MapElements.into(TypeDescriptors.strings())
                    .via(row -> row.table().replaceAll(".*name=(\\w+).*", "$1"))))
        .containsInAnyOrder(
            "atomic", "atomic", "atomic", "atomic", "page", "product", "duplicate", "duplicate");
    pipeline.run().waitUntilFinish();
  }

  @Test
  void linesFromElsewhereAreCheckedAndUsersStepsNeedNoCoder() {
    String line = Run.of(EnrichConfig.create(), Run.view("page", "caf\u00e9")).event().line();
    List<RawRecord> raw =
        Stream.of(
                (line + "\r\n").getBytes(UTF_8), line.getBytes(ISO_8859_1), "a\tb".getBytes(UTF_8))
            .map(bytes -> RawRecord.of("test", 1, bytes))
            .toList();

    Pipeline pipeline = Pipeline.create();
    WithFailures.Result<PCollection<EnrichedEvent>, BadRow> loaded =
        pipeline
            .apply(Create.of(raw).withCoder(CodecCoder.of(RawRecord.CODEC)))
            .apply(LoadEnrichedEvents.create());

    PAssert.that(
            loaded
                .output()
                .apply(
                    "Own",
                    MapElements.into(TypeDescriptor.of(EnrichedEvent.class)).via(event -> event)))
        .containsInAnyOrder(new EnrichedEvent(line));
    PAssert.that(
            loaded
                .failures()
                .apply(
                    "Reasons",
                    MapElements.into(TypeDescriptors.strings()).via(row -> Reasons.of(row.json()))))
        .containsInAnyOrder(
            "RowDecodingError: UnhandledRowDecodingError: the line is not UTF-8 text, and is kept in base64",
            "FieldNumberMismatch: 2");
    pipeline.run().waitUntilFinish();
  }

  @Test
  void noSecretTravelsWithALoadedConfiguration() throws IOException {
    EnrichConfig config =
        Run.config(
            SnowplowSetup.in(folder)
                .enrichment(
                    "pii_enrichment_config",
                    "2-0-0",
                    "{\"pii\": [], \"strategy\": {\"pseudonymize\": {\"hashFunction\": \"MD5\", \"salt\": \"s3cret\"}}}"));
    PerProcess<Chain> chain = new PerProcess<>(() -> new Chain(config));
    Chain loaded = chain.get();

    assertThat(
        new String(SerializationUtils.serialize(chain), ISO_8859_1), not(containsString("s3cret")));
    assertThat(SerializationUtils.clone(chain).get(), is(sameInstance(loaded)));
  }
}
