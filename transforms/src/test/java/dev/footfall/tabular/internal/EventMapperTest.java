package dev.footfall.tabular.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.nullValue;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Format;
import dev.footfall.source.internal.SourceSettings;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventMapperTest {
  @TempDir Path folder;

  @Test
  void fillsEveryFieldFromItsColumn() throws IOException {
    String names = Stream.of(Field.values()).map(Field::label).collect(Collectors.joining(","));
    String row =
        "007,2026-03-01 09:00:00,e,Product View,shop,u,s,n,url,ref,c,ch,o,p,2,3,5,0.1,eur,so,,,,";
    Event expected =
        Event.at(Instant.parse("2026-03-01T14:00:00Z"))
            .localOffsetSeconds(-5 * 3_600)
            .visitorId("007")
            .eventId("e")
            .kind(EventKind.PRODUCT_VIEW)
            .account("shop")
            .userId("u")
            .sourceSessionId("s")
            .pageName("n")
            .pageUrl("url")
            .referrer("ref")
            .campaign("c")
            .channel("ch")
            .source("so")
            .orderId("o")
            .productId("p")
            .quantity(new BigDecimal(2))
            .unitPrice(new BigDecimal(3))
            .revenue(new BigDecimal(5))
            .cost(new BigDecimal("0.1"))
            .currency("EUR")
            .build();
    assertThat(read(names + "\n" + row, "timeZone", "America/New_York").events, contains(expected));
  }

  @Test
  void anOrderIdMakesAConversionWhoseRevenueIsPriceTimesQuantity() throws IOException {
    ReadTable found =
        read(
            "Who,When,Invoice,quantity,unit_price\n17850.0,0,C1,-3,0.001\n,0,,,\n",
            "columns",
            "visitor_id:who, event_time:When,order_id:Invoice,currency:=GBP",
            "account",
            "gifts");
    assertThat(found.each(Event::kind), contains(EventKind.CONVERSION, EventKind.PAGE_VIEW));
    assertThat(found.each(Event::visitorId), contains("17850.0", null));
    assertThat(found.each(Event::revenue), contains(new BigDecimal("-0.003000"), null));
    assertThat(found.each(Event::currency), contains("GBP", "GBP"));
    assertThat(found.each(Event::account), contains("gifts", "gifts"));
  }

  @Test
  void aMappedColumnDoesNotAlsoPassForTheFieldThatItResembles() throws IOException {
    ReadTable found = read("SessionId,event_time\n1,0\n", "columns", "visitor_id:SessionId");
    assertThat(found.events.get(0).sourceSessionId(), nullValue());
  }

  @Test
  void theAddressNamesTheTouchOnlyWhenNoColumnDoes() throws IOException {
    String url = "/?utm_campaign=spring&utm_medium=email";
    String text =
        "visitor_id,event_time,page_url,channel,promo\na,0,%1$s,,\na,0,%1$s,ads,p\n".formatted(url);
    assertThat(read(text).each(Event::campaign), contains("spring", null));
    assertThat(read(text).each(Event::channel), contains("email", "ads"));
    assertThat(read(text, "campaignFrom", "promo").each(Event::campaign), contains(null, "p"));
  }

  @Test
  void tagsAreInLowerCaseUnlessTheirCaseIsKept() throws IOException {
    String text = "visitor_id,event_time,page_url,campaign\na,0,/?UTM_Source=Bing,Brand\n";
    assertThat(tags(read(text)), contains("brand null bing"));
    assertThat(tags(read(text, "keepCase", "true")), contains("Brand null Bing"));
  }

  @Test
  void tagsComeFromUtmColumnsTooAndAreNoPlatformsName() throws IOException {
    String text =
        """
        visitor_id,event_time,page_url,channel,source,medium,utm_medium,utm_source,utm_campaign
        a,0,/?utm_medium=cpc&utm_campaign=x&utm_source=y,Web,server,,,,NULL
        a,0,,app,shop,,email,news,spring
        a,0,,,awin,affiliate,,,
        """;
    assertThat(tags(read(text)), contains("x cpc y", "spring email news", "null affiliate awin"));
    ReadTable chosen = read(text, "channelFrom", "channel");
    assertThat(tags(chosen), contains("null web null", "spring app news", "null null awin"));
    assertThat(chosen.each(Event::hasOwnTouchesOnly), contains(true, true, true));
  }

  private static List<String> tags(ReadTable found) {
    return found.each(event -> event.campaign() + " " + event.channel() + " " + event.source());
  }

  @Test
  void carriesKeptColumnsMetricsAndGoals() throws IOException {
    String text =
        "visitor_id,event_time,kind,browser,score,signup\n"
            + "a,0,ping,Lynx,1.5,yes\na,0,other,,,0\na,0,other,,,FALSE\na,0,other,,,\n";
    ReadTable found = read(text, "keep", "Browser", "metrics", "score", "goal", "SignUp");
    assertThat(found.events.get(0).kept(), contains("Lynx"));
    assertThat(found.events.get(0).metrics(), contains(new BigDecimal("1.500000")));
    assertThat(found.events.get(1).metrics(), contains(nullValue()));
    assertThat(found.each(Event::goal), contains("SignUp", null, null, null));
    assertThat(read(text, "goal", "ping").each(Event::goal), contains("ping", null, null, null));
  }

  @Test
  void rejectsWhatItCannotHoldOrAddUp() throws IOException {
    ReadTable found =
        read(
            "visitor_id,event_time,kind,revenue\n"
                + "a,0,,€5\na,0,,$5\na,0,visit,\na,0,,1e12\nNULL,0,,\n");
    assertThat(found.each(Event::currency), contains("EUR", null));
    assertThat(
        found.rejects,
        contains(startsWith("3 currency"), startsWith("4 bad_value"), startsWith("5 bad_number")));
    assertThat(found.warnings, contains(containsString("visitor_id \"NULL\"")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          columns    | vistor_id:id         | Did you mean visitor_id?
          columns    | CustomerID:visitor_id | goes before the colon
          columns    | visitor_id=id        | not FIELD:COLUMN
          columns    | cost:a,cost:=1       | names cost twice
          columns    | kind:=view           | one of page_view
          columns    | quantity:=one        | not a number
          timeFormat | %Y-%m-%d             | Write it like
          timeFormat | YYYY-MM-dd           | Write it like
          timeFormat | yyyy-mm-dd           | does not give a date
          timeFormat | yyyy-MM-dd hh:mm     | does not give a time
          timeFormat | bogus                | not a java.time pattern
          """)
  void refusesWrongFlagsAtOnce(String flag, String value, String message) {
    SourceSettings settings = ReadTable.settings(flag, value);
    assertThat(
        assertThrows(UnusableInputException.class, () -> TableReaders.of(Format.CSV, settings))
            .getMessage(),
        containsString(message));
  }

  private ReadTable read(String text, String... flags) throws IOException {
    return ReadTable.of(Format.CSV, Files.writeString(folder.resolve("day.csv"), text), flags);
  }
}
