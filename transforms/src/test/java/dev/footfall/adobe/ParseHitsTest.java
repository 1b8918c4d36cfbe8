package dev.footfall.adobe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.codec.CodecCoder;
import dev.footfall.event.Event;
import dev.footfall.event.Rejection;
import dev.footfall.source.RawRecord;
import dev.footfall.source.UnusableInputException;
import java.time.Instant;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.WithFailures;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;

class ParseHitsTest {
  private static final List<String> COLUMNS =
      List.of("post_visid_high", "post_visid_low", "hit_time_gmt", "exclude_hit", "post_pagename");

  private static RawRecord record(long line, String row) {
    return RawRecord.of("topic", line, row.getBytes(UTF_8));
  }

  @Test
  void everyRowIsAnEventOrARejectionUnlessExcluded() {
    Pipeline pipeline = Pipeline.create();
    WithFailures.Result<PCollection<Event>, Rejection> parsed =
        pipeline
            .apply(
                Create.of(
                        record(1, "1\t2\t60\t0\ta\\\tb"),
                        record(2, "1\t2\t60\t4\texcluded"),
                        record(3, "1\t2\tsoon\t0\thome"))
                    .withCoder(CodecCoder.of(RawRecord.CODEC)))
            .apply(ParseHits.withColumns(COLUMNS).with("account", "shop"));

    PAssert.that(parsed.output())
        .containsInAnyOrder(
            Event.at(Instant.ofEpochSecond(60))
                .account("shop")
                .visitorId("1:2")
                .alsoPageView(true)
                .pageName("a\tb")
                .build());
    PAssert.that(
            parsed
                .failures()
                .apply(
                    MapElements.into(TypeDescriptors.strings())
                        .via(bad -> bad.source() + " " + bad.line() + " " + bad.reason())))
        .containsInAnyOrder("topic 3 bad_time");
    assertThat(pipeline.run().waitUntilFinish(), is(PipelineResult.State.DONE));
  }

  @Test
  void aMissingColumnFailsWhenThePipelineIsBuilt() {
    PCollection<RawRecord> rows =
        Pipeline.create().apply(Create.empty(CodecCoder.of(RawRecord.CODEC)));

    UnusableInputException thrown =
        assertThrows(
            UnusableInputException.class,
            () -> rows.apply(ParseHits.withColumns(COLUMNS.subList(1, 5))));

    assertThat(thrown.getMessage(), containsString("post_visid_high"));
  }
}
