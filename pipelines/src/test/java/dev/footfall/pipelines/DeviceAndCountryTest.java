package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;

import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.testing.OutputFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The columns {@code device} and {@code country}, from each format. */
class DeviceAndCountryTest {
  private static final String IPAD = "Mozilla/5.0 (iPad; CPU OS 17_4 like Mac OS X) Mobile/15E148";
  private static final String WINDOWS = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/124.0";

  @TempDir Path folder;

  @Test
  void tablesAndTrackersTellThem() throws IOException {
    write(
        "table.csv",
        "visitor_id,event_time,Device,Country,user_agent",
        "a,2026-03-01T09:00:00Z,,(not set),",
        "a,2026-03-01T09:01:00Z,Phone,NA," + WINDOWS,
        "a,2026-03-01T09:02:00Z,Pixel 8,ZA," + WINDOWS);
    write(
        "ga4.jsonl",
        "{'event_timestamp':1772359200000000,'event_name':'page_view','event_params':[],'user_pseudo_id':'b','device':{'category':'tablet'},'geo':{'country':'France'}}");
    write(
        "segment.jsonl",
        "{'type':'screen','anonymousId':'c','timestamp':'2026-03-01T09:00:00Z','context':{'device':{'type':'ios','model':'iPad13,1'},'location':{'country':'Spain'}}}");
    String[] cells = new String[EventColumn.values().length];
    Arrays.fill(cells, "");
    cells[EventColumn.PLATFORM.ordinal()] = "web";
    cells[EventColumn.EVENT.ordinal()] = "page_view";
    cells[EventColumn.DERIVED_TSTAMP.ordinal()] = "2026-03-01 09:00:00.000";
    cells[EventColumn.DOMAIN_USERID.ordinal()] = "e";
    cells[EventColumn.USERAGENT.ordinal()] = WINDOWS;
    cells[EventColumn.GEO_COUNTRY.ordinal()] = "GB";
    write("enriched.tsv", String.join("\t", cells));

    OutputFolder tables = analyze();

    assertThat(
        lines(tables, "SELECT visitor_id, device, country FROM sessions ORDER BY 1"),
        contains("a mobile NA", "b tablet France", "c tablet Spain", "e desktop GB"));
    assertThat(
        lines(
            tables,
            "SELECT device, country FROM events WHERE visitor_id = 'a' ORDER BY event_time"),
        contains("null null", "mobile NA", "desktop ZA"));
  }

  @Test
  void xdmTellsThem() throws IOException {
    write(
        "xdm.jsonl",
        "{'_id':'1','timestamp':'2026-03-01T09:00:00Z','eventType':'web.webpagedetails.pageViews','identityMap':{'ECID':[{'id':'d'}]},'device':{'type':'mobile'},'placeContext':{'geo':{'countryCode':'JP'}}}");

    assertThat(ofEvents("--format=xdm"), contains("mobile JP"));
  }

  @Test
  void aFeedTellsTheDeviceByItsUserAgent() throws IOException {
    writeFeed("user_agent", IPAD, WINDOWS, IPAD);

    assertThat(ofEvents(), contains("tablet usa", "desktop usa", "tablet usa"));
  }

  @Test
  void aFeedWithNoUserAgentTellsItByALookup() throws IOException {
    writeFeed("mobile_id", "7", "0", "8");
    write(
        "mobile_attributes.tsv",
        "7\tApple\tiPhone\tMobile Phone\tiOS",
        "8\tSony\tPS5\tGaming Console\t");

    assertThat(ofEvents(), contains("mobile usa", "desktop usa", "null usa"));
  }

  @Test
  void aKeptColumnKeepsItsNameAndItsValues() throws IOException {
    write("table.csv", "visitor_id,event_time,device", "a,2026-03-01T09:00:00Z,Phone");

    assertThat(
        lines(analyze("--keep=device"), "SELECT device, footfall_device FROM sessions"),
        contains("Phone mobile"));
  }

  private void writeFeed(String column, String... values) throws IOException {
    write(
        "column_headers.tsv",
        "post_visid_high\tpost_visid_low\thit_time_gmt\tgeo_country\t" + column);
    String[] hits = new String[values.length];
    Arrays.setAll(hits, i -> "1\t2\t" + (1772359200 + i) + "\tusa\t" + values[i]);
    write("hit_data.tsv", hits);
  }

  private List<String> ofEvents(String... flags) {
    return lines(analyze(flags), "SELECT device, country FROM events ORDER BY event_time");
  }

  private void write(String name, String... lines) throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("in")).resolve(name),
        String.join("\n", lines).replace('\'', '"') + "\n");
  }

  private OutputFolder analyze(String... flags) {
    return CommandResult.output("analyze", folder.resolve("in"), folder.resolve("out"), flags);
  }
}
