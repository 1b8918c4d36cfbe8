package dev.footfall.snowplow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.event.EnrichedLines;
import dev.footfall.snowplow.internal.payload.Payloads;
import dev.footfall.testing.internal.traffic.PackedRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CompressedRecordsTest {
  private static final byte[] VIEW = Run.view().bytes();
  private static final String FORMAT = "collector_payload_format_violation";

  private static Run run(byte[] record) {
    return Run.of(EnrichConfig.create(), PayloadFormat.THRIFT, List.of(record));
  }

  @ParameterizedTest
  @EnumSource
  void eachItemStandsOrFallsAloneAndEqualOnesGetIdsOfTheirOwn(PackedRecord packing)
      throws IOException {
    byte[] batch = packing.of(List.of(VIEW, new byte[] {7}, new byte[Payloads.LARGEST + 1], VIEW));
    for (byte[] record : List.of(batch, Base64.getEncoder().encode(batch))) {
      Run run = run(record);
      assertThat(run.good.stream().map(event -> event.get("event_id")).distinct().count(), is(2L));
      assertThat(run.bad.stream().map(BadRow::type).toList(), contains(FORMAT, "size_violation"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aRecordPastALimitIsOneBadRowAndNoEvent(PackedRecord packing) throws IOException, Refusal {
    List<byte[]> large = new ArrayList<>(List.of(VIEW));
    large.addAll(Collections.nCopies(16, new byte[8 << 20]));
    for (List<byte[]> items : List.of(large, Collections.nCopies(250_001, new byte[1]))) {
      Run run = run(packing.of(items));
      assertThat(run.failure("size_violation"), containsString("128 MiB and 250,000 items"));
      assertThat(run.good, is(empty()));
      BadRowSchemas.check(run.bad.get(0));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0201, version 2",
    "010100000000, 0 bytes",
    "0101ffffffff, -1 bytes",
    "01010000000501, cut short",
    "01, cut short"
  })
  void aMalformedRecordKeepsItsBytes(String content, String reason) throws IOException {
    for (PackedRecord packing : PackedRecord.values()) {
      byte[] record = packing.around(HexFormat.of().parseHex(content));
      Run run = run(record);
      assertThat(run.failure(FORMAT), containsString(reason));
      assertThat(run.bad.get(0).json(), containsString(Base64.getEncoder().encodeToString(record)));
    }
  }

  @Test
  void nothingIsBelievedOfARecordWhoseChecksumIsWrong() throws IOException {
    byte[] record = PackedRecord.GZIP.of(Collections.nCopies(200, VIEW));
    record[record.length - 5]++;
    Run run = run(record);
    assertThat(run.failure(FORMAT), containsString("cannot be read"));
    assertThat(run.good, is(empty()));
  }

  @ParameterizedTest
  @EnumSource
  void enrichedLinesMayBeCompressedToo(PackedRecord packing) throws IOException {
    String line = run(VIEW).event().line();
    List<String> seen = new ArrayList<>();
    EnrichedLines.load(
        packing.of(List.of(line.getBytes(UTF_8), new byte[] {'x'})),
        seen::add,
        row -> seen.add(row.type()));
    assertThat(seen, contains(line, "loader_parsing_error"));
  }
}
