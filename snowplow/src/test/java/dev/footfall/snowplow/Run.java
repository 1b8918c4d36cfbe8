package dev.footfall.snowplow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.footfall.snowplow.internal.chain.Chain;
import dev.footfall.testing.internal.SharedData;
import dev.footfall.testing.internal.traffic.CollectorRecord;
import dev.footfall.testing.internal.traffic.SnowplowSetup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the chain makes of some records. */
public final class Run implements Chain.Sink {
  public final List<EnrichedEvent> good = new ArrayList<>();
  public final List<EnrichedEvent> pii = new ArrayList<>();
  public final List<BadRow> bad = new ArrayList<>();
  public int dropped;

  public static EnrichConfig config(SnowplowSetup setup) {
    return EnrichConfig.create()
        .withEnrichments(setup.enrichments().toString())
        .withResolver(setup.resolver().toString());
  }

  public static Run of(EnrichConfig config, CollectorRecord... records) {
    return of(
        config, PayloadFormat.THRIFT, Stream.of(records).map(CollectorRecord::bytes).toList());
  }

  public static Run of(EnrichConfig config, PayloadFormat format, List<byte[]> records) {
    return of(new Chain(config), format, records);
  }

  public static Run of(Chain chain, PayloadFormat format, List<byte[]> records) {
    Run run = new Run();
    Chain.Pass pass = chain.begin(format, run);
    for (int i = 0; i < records.size(); i++) {
      pass.add(records.get(i), "records", i);
    }
    pass.finish();
    return run;
  }

  /** A GET of a page view, with more parameters given as names and unencoded values. */
  public static CollectorRecord view(String... more) {
    StringBuilder query = new StringBuilder("e=pv");
    for (int i = 0; i < more.length; i += 2) {
      query.append('&').append(more[i]).append('=').append(URLEncoder.encode(more[i + 1], UTF_8));
    }
    return CollectorRecord.get("/i", query.toString());
  }

  /** Contexts that hold one entity of com.example. */
  public static String contexts(String name, String data) {
    return "{\"schema\":\"iglu:com.snowplowanalytics.snowplow/contexts/jsonschema/1-0-1\",\"data\":["
        + entity(name, data)
        + "]}";
  }

  public static String entity(String name, String data) {
    return "{\"schema\":\"iglu:com.example/" + name + "/jsonschema/1-0-0\",\"data\":" + data + "}";
  }

  /** Parses JSON, in which single quotes may stand for double ones if it has none of those. */
  public static JsonNode json(String text) {
    try {
      return new ObjectMapper().readTree(text.contains("\"") ? text : text.replace('\'', '"'));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The lines of a shared file of cases. */
  public static List<JsonNode> cases(String name) throws IOException {
    return Splitter.on('\n')
        .omitEmptyStrings()
        .splitToStream(Files.readString(SharedData.find("snowplow/" + name)))
        .map(Run::json)
        .toList();
  }

  /** The one event, where there is no bad row. */
  public EnrichedEvent event() {
    assertThat(bad, is(empty()));
    assertThat(good, hasSize(1));
    assertThat(CharMatcher.is('\t').countIn(good.get(0).line()), is(130));
    return good.get(0);
  }

  /** The failure of the one bad row, which must be of a type. */
  public String failure(String type) {
    assertThat(bad.toString(), bad.stream().map(BadRow::type).toList(), contains(type));
    return json(bad.get(0).json()).at("/data/failure").toString();
  }

  @Override
  public void good(String line) {
    good.add(new EnrichedEvent(line));
  }

  @Override
  public void pii(String line) {
    pii.add(new EnrichedEvent(line));
  }

  @Override
  public void dropped() {
    dropped++;
  }

  @Override
  public void bad(BadRow row) {
    bad.add(row);
  }
}
