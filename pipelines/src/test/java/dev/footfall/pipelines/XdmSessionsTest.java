package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.hasSameTablesAs;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.hasEntry;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.smile.databind.SmileMapper;
import com.google.common.collect.ObjectArrays;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code analyze} on XDM ExperienceEvents. */
class XdmSessionsTest {
  @TempDir Path folder;

  @Test
  void adobesExamplesAreReadAsTheyArePublished() {
    Path examples = SharedData.find("xdm/examples").resolve("experienceevent.*.json");
    OutputFolder tables =
        CommandResult.output(
            "analyze",
            examples,
            folder.resolve("out"),
            "--format=xdm",
            "--keep=placeContext.geo._schema.latitude");

    assertThat(tables.counts(), hasEntry("kept", 7L));
    assertThat(
        lines(
            tables,
            "SELECT visitor_id, order_id, revenue, currency, epoch_ms(event_time), \"placeContext.geo._schema.latitude\" FROM conversions"),
        contains("92312748749128 a8g784hjq1mnp3 159 USD 1506441145000 35.6185"));
    assertThat(lines(tables, "SELECT product_id, quantity FROM items"), contains("1002352692 1"));
    assertThat(
        lines(tables, "SELECT campaign FROM attribution WHERE model = 'last_touch'"),
        contains("marketingcampaign111"));
    assertThat(lines(tables, "SELECT campaign, impressions FROM campaigns"), contains("731123 1"));
    assertThat(lines(tables, "SELECT sum(page_views) FROM daily"), contains("1"));
  }

  @Test
  void linesAnArrayAndSmileGiveTheSameTables() throws IOException {
    String purchase =
        "'eventType':'commerce.purchases','commerce':{'order':{'purchaseID':'p'}},'productListItems':[{'SKU':'a','priceTotal':2.5},{'SKU':'b','priceTotal':4}]";
    List<String> events =
        List.of(
            message(
                "1",
                0,
                "'ECID':[{'id':'e'}]",
                "'web':{'webPageDetails':{'URL':'https://shop.example/?utm_campaign=spring','pageViews':{'value':1.0}}}"),
            message("2", 1, "'ECID':[{'id':'e'}]", purchase),
            message(
                "2",
                1,
                "'ECID':[{'id':'e'}]",
                purchase.replace("'SKU':'b','priceTotal':4", "'priceTotal':4.0,'SKU':'b'")),
            message("3", 2, "'ECID':[{'id':'e'}]", purchase));
    OutputFolder expected = analyze(Files.write(folder.resolve("lines.jsonl"), events));
    Path array =
        Files.writeString(folder.resolve("array.json"), "[" + String.join(",\n", events) + "]");
    Path smile =
        Files.write(
            folder.resolve("array.smile"),
            new SmileMapper().writeValueAsBytes(new ObjectMapper().readTree(array.toFile())));

    assertThat(expected.counts(), hasEntry("duplicates", 1L));
    assertThat(
        lines(expected, "SELECT account, page_views, orders, revenue, campaign FROM sessions"),
        contains("org 1 1 6.5 spring"));
    assertThat(analyze(array), hasSameTablesAs(expected));
    assertThat(analyze(smile), hasSameTablesAs(expected));
  }

  @Test
  void theVisitorIsThePrimaryIdentityOrTheFirstByNamespace() throws IOException {
    String other = "'eventType':'other'";
    Path input =
        Files.write(
            folder.resolve("events.jsonl"),
            List.of(
                "{broken",
                message("1", 0, "'ECID':[{'id':'e'}],'CRM':[{'id':'c','primary':true}]", other),
                message("2", 0, "'AAID':[{'id':'a'}],'ECID':[{'id':'e'},{'id':'f'}]", other),
                message(
                    "3",
                    0,
                    "'Phone':[{'id':'p','authenticatedState':'authenticated'}],'AAID':[{'id':'a'}]",
                    other),
                message("4", 0, "'ECID':[{'id':'e'}],'Email':[{'id':'m'}]", other),
                message("5", 0, "", other),
                message(
                    "6",
                    0,
                    "'ECID':[{'id':'e','primary':true}],'CRM':[{'id':'c','primary':true}]",
                    other),
                "{\"_id\":\"7\"}",
                "{\"a\":" + "[".repeat(100_000)));
    OutputFolder tables = analyze(input, "--namespaces=email,ECID");

    assertThat(
        lines(tables, "SELECT visitor_id, user_id FROM events ORDER BY event_id"),
        contains("CRM:c null", "e null", "AAID:a Phone:p", "Email:m null", "null null"));
    assertThat(
        lines(tables, "SELECT line, reason FROM rejects ORDER BY 1"),
        contains("1 malformed", "7 bad_value", "8 bad_time", "9 malformed"));
  }

  @Test
  void theUserKeepsItsNamespaceWhateverTheOrderOfTheIdentities() throws IOException {
    String browser = "'ECID':[{'id':'e','authenticatedState':'authenticated'}]";
    String crm = "'CRM':[{'id':'7','authenticatedState':'authenticated'}]";
    String loyalty = crm.replace("CRM", "Loyalty");
    String other = "'eventType':'other'";
    Path input =
        Files.write(
            folder.resolve("events.jsonl"),
            List.of(
                message("1", 0, browser, other),
                message("2", 0, browser + "," + loyalty, other),
                message("3", 0, loyalty + "," + crm, other),
                message("4", 0, crm + "," + loyalty, other)));

    assertThat(
        lines(analyze(input), "SELECT user_id FROM events ORDER BY event_id"),
        contains("null", "Loyalty:7", "CRM:7", "CRM:7"));
  }

  @Test
  void analyticsIdsLoneObjectsAndRoundNumbersAreReadAsMeant() throws IOException {
    String purchase =
        "'eventType':'commerce.purchases','commerce':{'order':{'priceTotal':100.00}},'productListItems':{'SKU':'a'},"
            + "'endUserIDs':{'_experience':{'mcid':{'id':'e','primary':true}}}";
    Path input =
        Files.writeString(
            folder.resolve("events.jsonl"),
            message("1", 0, "'CRM':{'id':'c','primary':true}", purchase));

    assertThat(
        lines(
            analyze(input, "--keep=commerce.order.priceTotal"),
            "SELECT visitor_id, product_id, \"commerce.order.priceTotal\" FROM events"),
        contains("CRM:c a 100"));
  }

  private OutputFolder analyze(Path input, String... flags) {
    return CommandResult.output(
        "analyze", input, Path.of(input + ".out"), ObjectArrays.concat("--format=xdm", flags));
  }

  private static String message(String id, int minute, String identities, String rest) {
    return "{'header':{'imsOrgId':'org'},'body':{'xdmEntity':{'_id':'%s','timestamp':'2026-03-01T10:0%d:00Z','identityMap':{%s},%s}}}"
        .formatted(id, minute, identities, rest)
        .replace('\'', '"');
  }
}
