package dev.footfall.tabular.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.comparesEqualTo;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.base.Strings;
import dev.footfall.event.Device;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.format.internal.Format;
import dev.footfall.source.UnusableInputException;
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
        "007,2026-03-01 09:00:00,e,Product View,shop,u,s,n,url,ref,c,ch,o,p,2,3,5,0.1,eur,so,Seen,,Tablet,FR,,,,";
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
            .name("Seen")
            .device(Device.TABLET)
            .country("FR")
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
            "visitor_id,event_time,currency,revenue\na,0,,€5\na,0,,$5\na,0,CAD,$5\na,0,EUR,$5\na,0,,1e12\n");
    assertThat(found.each(Event::currency), contains("EUR", "$", "CAD"));
    assertThat(found.rejects, contains(startsWith("5 currency"), startsWith("6 bad_number")));
  }

  @Test
  void placeholdersAreNoIdsAndAreCounted() throws IOException {
    ReadTable found =
        read(
            """
            visitor_id,event_time,user_id,order_id,revenue
            Undefined,0,Guest,NULL,5
            0,0,u,(not set),0
            """);
    assertThat(found.each(Event::visitorId), contains(null, "0"));
    assertThat(found.each(Event::userId), contains(null, "u"));
    assertThat(found.each(Event::orderId), contains(nullValue(), nullValue()));
    assertThat(found.each(Event::kind), contains(EventKind.CONVERSION, EventKind.PAGE_VIEW));
    assertThat(found.placeholders, contains("visitor_id", "user_id", "order_id", "order_id"));
  }

  @Test
  void rejectsIdsThatASpreadsheetRounded() throws IOException {
    ReadTable found =
        read(
            "visitor_id;event_time;order_id\n1.23457E+18;0;\na;0;5,12346E+12\na;0;1E+15\n1e100;0;1.2e3\n");
    assertThat(found.each(Event::visitorId), contains("1e100"));
    assertThat(
        found.rejects,
        contains(
            startsWith("2 bad_number: visitor_id"),
            startsWith("3 bad_number: order_id"),
            containsString("rounded")));
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          Order Completed,                 , conversion,   Order Completed, 5
                         , order_refunded  , conversion,   order_refunded,  -5
          conversion     , Refund          , conversion,   Refund,          -5
          track          , viewItem        , product_view, viewItem,        5
          page           , Home            , page_view,    Home,            5
          Page View      ,                 , page_view,    ,                5
          add_to_cart    ,                 , other,        add_to_cart,     5
                         , Checkout Started, other,        Checkout Started, 5
                         , Money Back      , conversion,   Money Back,      -5
          conversion     , purchase_test   , other,        purchase_test,   5
          """)
  void aNameGivesTheKind(
      String kind, String name, String expected, String shown, BigDecimal revenue)
      throws IOException {
    String row = Strings.nullToEmpty(kind) + "," + Strings.nullToEmpty(name);
    Event event =
        read(
                "visitor_id,event_time,order_id,revenue,kind,event_name\na,0,o,5," + row,
                "kinds",
                "money_back:refund,purchase_test:other")
            .events
            .get(0);
    assertThat(event.kind().label(), is(expected));
    assertThat(event.name(), is(shown));
    assertThat(event.revenue(), comparesEqualTo(revenue));
  }

  @Test
  void anUnknownNameIsOtherUnlessItMayBeAnOrder() throws IOException {
    String text =
        "visitor_id,event_time,event_name,order_id,revenue\na,0,click,o,\na,0,refund,o,\n";
    assertThat(read(text).each(Event::kind), contains(EventKind.OTHER, EventKind.OTHER));
    assertThat(
        assertThrows(
                UnusableInputException.class, () -> read(text + "a,0,checkout_completed,o,5\n"))
            .getMessage(),
        allOf(
            startsWith("On line 4 "), containsString("--kinds=\"checkout_completed:conversion\"")));
  }

  @Test
  void aPriceWithNoQuantityIsOneUnitOfAnOrder() throws IOException {
    ReadTable found = read("visitor_id,event_time,order_id,unit_price\na,0,o,3\na,0,,3\n");
    assertThat(found.each(Event::revenue), contains(new BigDecimal("3.000000"), null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 | Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)
          1 | Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 HeadlessChrome/121.0 Safari/537.36
          1 | facebookexternalhit/1.1
          1 | Screaming Frog SEO/19.0
          0 | Mozilla/5.0 (Linux; Android 12; CUBOT_P60) AppleWebKit/537.36 Chrome/121.0 Mobile Safari/537.36
          0 | Mozilla/5.0 (iPhone; CPU iPhone OS 17_2 like Mac OS X) Mobile/15E148 [FBAN/FBIOS;FBAV/445.0]
          0 | okhttp/4.12.0
          0 | Java/17.0.2
          0 | Shopbot/3.1 CFNetwork/1490.0.4 Darwin/23.2.0
          """)
  void leavesOutRobotsButNoOrder(int excluded, String agent) throws IOException {
    String text =
        "visitor_id|event_time|order_id|user_agent\na|0||%1$s\na|0|o|%1$s\n".formatted(agent);
    ReadTable found = read(text);
    assertThat(found.excluded, hasSize(excluded));
    assertThat(found.events, hasSize(2 - excluded));
    assertThat(read(text, "excludeBots", "false").events, hasSize(2));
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
          kinds      | paid:order           | not NAME:KIND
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
        assertThrows(UnusableInputException.class, () -> TableFormat.checkFlags(settings))
            .getMessage(),
        containsString(message));
  }

  private ReadTable read(String text, String... flags) throws IOException {
    return ReadTable.of(Format.CSV, Files.writeString(folder.resolve("day.csv"), text), flags);
  }
}
