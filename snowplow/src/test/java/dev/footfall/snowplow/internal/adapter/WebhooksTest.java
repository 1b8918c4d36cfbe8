package dev.footfall.snowplow.internal.adapter;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.footfall.snowplow.BadRow;
import dev.footfall.snowplow.BadRowSchemas;
import dev.footfall.snowplow.EnrichConfig;
import dev.footfall.snowplow.PayloadFormat;
import dev.footfall.snowplow.RawEvent;
import dev.footfall.snowplow.Run;
import dev.footfall.snowplow.internal.bad.Reasons;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.http.CallLimit;
import dev.footfall.snowplow.internal.payload.Payloads;
import dev.footfall.testing.internal.traffic.CollectorRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebhooksTest {
  private final List<RawEvent> good = new ArrayList<>();
  private final List<BadRow> bad = new ArrayList<>();

  /** A body that starts as JSON does is sent as JSON, and any other as a form. */
  private void send(String address, String body) {
    CollectorRecord record =
        CollectorRecord.get(
            StringUtils.substringBefore(address, '?'),
            StringUtils.substringAfter(address, '?').replace('\'', '"'));
    if (body != null) {
      record =
          record
              .with(340, body.replace('\'', '"').replace("\\n", "\n"))
              .contentType(body.matches("[{\\[].*") ? Adapter.JSON : Adapter.FORM);
    }
    Adapters adapters = Adapters.of(EnrichConfig.create(), CallLimit.of(1));
    Payloads.load(
        PayloadFormat.THRIFT,
        record.bytes(),
        1,
        request -> adapters.adapt(request, good::add, bad::add),
        bad::add);
  }

  private static String shown(JsonNode entity) {
    return entity.get("schema").asText().replaceAll("iglu:[^/]*/|jsonschema/", "")
        + " "
        + entity.get("data").toString().replace('"', '\'');
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      /com.snowplowanalytics.iglu/v1?schema=iglu:a/b/jsonschema/1-0-0&aid=x&n=1&e= | | b/1-0-0 {'n':'1','e':null}
      /com.snowplowanalytics.iglu/v1?schema=iglu:a/b/jsonschema/1-0-0 | n=1&e= | b/1-0-0 {'n':'1','e':''}
      /com.snowplowanalytics.iglu/v1?schema=iglu:a/b/jsonschema/1-0-0 | [{'n':1}] | b/1-0-0 {'n':1}
      /com.snowplowanalytics.iglu/v1?schema=iglu:a/b/jsonschema/1-0-0 | {'n':1} | b/1-0-0 {'n':1}
      /com.snowplowanalytics.iglu/v1 | {'schema':'iglu:a/c/jsonschema/2-0-0','data':{'n':1}} | c/2-0-0 {'n':1}
      /com.callrail/v1?answered=true&duration=9&datetime=2026-03-01+09:30:00&city=&nuid=n | | call_complete/1-0-2 {'answered':true,'duration':9,'datetime':'2026-03-01T09:30:00.000Z','city':null}
      /com.hubspot/v1 | [{'subscriptionType':'deal.propertyChange','occurredAt':1500}] | deal_change/1-0-0 {'occurredAt':'1970-01-01T00:00:01.500Z'}
      /com.mailchimp/v1?aid=x | type=upemail&fired_at=2026-03-01+09:30:00&data[a][b]=1&data[c]=2 | email_address_change/1-0-0 {'type':'upemail','fired_at':'2026-03-01T09:30:00.000Z','data':{'a':{'b':'1'},'c':'2'}}
      /com.mailgun/v1 | {'signature':{'timestamp':'60','token':'t','signature':'s'},'event-data':{'event':'opened','timestamp':59.5,'client-info':{'client-os':'x'},'body-plain':'b'}} | message_opened/1-0-0 {'timestamp':'1970-01-01T00:01:00.000Z','token':'t','signature':'s','clientInfo':{'clientOs':'x'}}
      /com.mandrill/v1 | mandrill_events=[{'event':'open','ts':60,'msg':{'opens':[{'ts':1}]}}] | message_opened/1-0-1 {'ts':'1970-01-01T00:01:00.000Z','msg':{'opens':[{'ts':'1970-01-01T00:00:01.000Z'}]}}
      /com.marketo/v1 | {'lead':{'created_at':'2026-03-01 09:30:00','updated_at':''}} | event/2-0-0 {'lead':{'created_at':'2026-03-01T09:30:00.000Z','updated_at':''}}
      /com.olark/v1 | data={'operators':{},'items':[{'timestamp':'1.23456','visitor_name':'v'}]} | transcript/1-0-0 {'operators':{},'items':[{'timestamp':'1970-01-01T00:00:01.234Z','visitorName':'v'}]}
      /com.olark/v1 | data={'items':[{'timestamp':'1'}]} | offline_message/1-0-0 {'items':[{'timestamp':'1970-01-01T00:00:01.000Z'}]}
      /com.pagerduty/v1 | {'messages':[{'type':'incident.assign','data':{'created_on':'2026-03-01T09:30:00 00:00','by':'null'}}]} | incident/1-0-0 {'type':'assign','data':{'created_on':'2026-03-01T09:30:00+00:00','by':null}}
      /com.pingdom/v1?message={'action':'assign','host':'h'} | | incident_assign/1-0-0 {'host':'h'}
      /com.statusgator/v1 | service_name=s&last_status=up | status_change/1-0-0 {'serviceName':'s','lastStatus':'up'}
      /com.unbounce/v1 | page_id=i&page_name=n&variant=a&page_url=u&data.xml=x&data.json={'time_submitted':['t']} | form_post/1-0-0 {'pageId':'i','pageName':'n','variant':'a','pageUrl':'u','data.json':{'timeSubmitted':['t']}}
      /com.google.analytics/v1 | t=item&ip=12.228&iq=2 | item/1-0-0 {'price':12.23,'quantity':2}
      """)
  void aRequestBecomesItsServicesEvent(String address, String body, String expected) {
    send(address, body);
    assertThat(bad, is(empty()));
    assertThat(
        good.stream()
            .map(raw -> shown(Run.json(raw.parameters().get("ue_pr")).get("data")))
            .toList(),
        contains(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      /com.snowplowanalytics.iglu/v1?a=b | | must be a key
      /com.snowplowanalytics.iglu/v1?schema=iglu:a/b/jsonschema/1-0-0 | {} | not empty
      /com.snowplowanalytics.iglu/v1 | a=b | application/json
      /com.callrail/v1 | | querystring
      /com.hubspot/v1 | {'subscriptionType':'deal.creation'} | an array
      /com.mailchimp/v1 | type=bounce | must be one of subscribe
      /com.mailchimp/v1 | type=cleaned&data[email]=%E9 | UTF-8 text
      /com.mailgun/v1 | {'event-data':{'event':'opened'}} | timestamp
      /com.mandrill/v1 | other=1 | mandrill_events
      /com.marketo/v1 | [1] | an object
      /com.olark/v1 | data={'items':[{'timestamp':'noon'}]} | epoch seconds
      /com.pingdom/v1?p=(u%27a%27,)&message={'action':'assign'} | | Python
      /com.statusgator/v1 | {} | x-www-form-urlencoded
      /com.unbounce/v1 | page_id=i | page_name
      /com.google.analytics/v1 | dl=a | must be one of pageview
      /com.google.analytics/v1 | t=event&ev=many | whole number
      """)
  void aWrongRequestIsOneBadRow(String address, String body, String reason) throws Refusal {
    send(address, body);
    assertThat(good, is(empty()));
    assertThat(
        bad.stream().map(row -> Reasons.of(row.json())).toList(), contains(containsString(reason)));
    BadRowSchemas.check(bad.get(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      /com.hubspot/v1          | [7,{'subscriptionType':'deal.creation'}]             | [7]
      /com.pagerduty/v1        | {'messages':[{'type':'x'},{'type':'incident.assign'}]} | {'messages':[{'type':'x'}]}
      /com.mandrill/v1         | mandrill_events=[{'event':'send'},{}]                | mandrill_events=%5B%7B%7D%5D
      /com.google.analytics/v1 | t=pageview\\nt=other                                  | t=other
      """)
  void aWrongItemStandsAloneInABodyOfItsOwn(String address, String body, String alone) {
    send(address, body);
    assertThat(good, hasSize(1));
    assertThat(
        bad.stream().map(row -> Run.json(row.json()).at("/data/payload/body").asText()).toList(),
        contains(alone.replace('\'', '"')));
  }

  @Test
  void eachNumberedThingInAnAnalyticsHitIsAnEntityWithItsOwnValues() {
    send(
        "/com.google.analytics/v1",
        "t=transaction&ti=7&tr=9.5&cu=EUR&dp=/a&pr1id=a&pr2id=b&pr2br=brand&pr2cd3=red&il1pi2pr=1&cm4=2&other5=x");
    Map<String, String> parameters = good.get(0).parameters();
    assertThat(
        Streams.stream(Run.json(parameters.get("co")).get("data"))
            .map(WebhooksTest::shown)
            .toList(),
        contains(
            "hit/1-0-0 {'type':'transaction'}",
            "page_view/1-0-0 {'documentPath':'/a'}",
            "product/1-0-0 {'index':1,'currencyCode':'EUR','sku':'a'}",
            "product/1-0-0 {'index':2,'currencyCode':'EUR','sku':'b','brand':'brand'}",
            "product_custom_dimension/1-0-0 {'productIndex':2,'dimensionIndex':3,'value':'red'}",
            "product_impression/1-0-0 {'listIndex':1,'productIndex':2,'currencyCode':'EUR','price':1.0}",
            "custom_metric/1-0-0 {'index':4,'value':2.0}"));
    assertThat(
        Stream.of("tr_id", "tr_tt", "tr_cu").map(parameters::get).toList(),
        contains("7", "9.5", "EUR"));
  }

  @Test
  void aFormThatNestsWithoutEndIsRefused() {
    send("/com.mailchimp/v1", "type=cleaned&data" + "[a]".repeat(5_000) + "=1");
    assertThat(bad.get(0).json(), containsString("must nest at most 100 deep"));
  }
}
