package dev.footfall.snowplow.internal.enrichment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.snowplow.EnrichConfig;
import dev.footfall.snowplow.EnrichedEvent;
import dev.footfall.snowplow.Run;
import dev.footfall.snowplow.internal.chain.Chain;
import dev.footfall.source.UnusableInputException;
import dev.footfall.testing.internal.traffic.SnowplowSetup;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JavaScriptTest {
  @TempDir Path folder;

  private EnrichConfig config(String script) throws IOException {
    String parameters =
        "{\"config\": {\"sku\": \"SKU-7\"}, \"script\": \""
            + Base64.getEncoder().encodeToString(script.getBytes(UTF_8))
            + "\"}";
    return Run.config(
        SnowplowSetup.in(folder)
            .campaigns()
            .enrichment("anon_ip", "1-0-1", "{\"anonOctets\": 2}")
            .enrichment("javascript_script_config", "1-0-1", parameters));
  }

  @Test
  void aDroppedEventIsCountedAndComesOutNowhereEvenIfItIsFaulty() throws IOException {
    Run run =
        Run.of(
            config(
                """
        function process(event) {
          if (event.getApp_id() === 'secret') { event.drop(); throw 'not reached'; }
        }"""),
            Run.view("aid", "secret"),
            Run.view("aid", "secret", "vid", "many"),
            Run.view("aid", "secret", "co", Run.contexts("page", "{}")),
            Run.view("aid", "shop"));
    assertThat(run.dropped, is(3));
    assertThat(run.event().get("app_id"), is("shop"));
  }

  @Test
  void erasingLeavesOnlyTheEntitiesThatTheScriptReturns() throws IOException {
    EnrichConfig config =
        config(
            """
        function process(event) {
          if (event.app_id === 'whole') return null;
          event.eraseDerived_contexts();
          return JSON.parse(event.getDerived_contexts()).data.filter(one => one.data.name === 'Kept');
        }""");
    SnowplowSetup.in(folder)
        .enrichment("http_header_extractor_config", "1-0-0", "{\"headersPattern\": \".*\"}");
    List<String> headers = List.of("Kept: 1", "Secret: 2");
    Run run =
        Run.of(config, Run.view().headers(headers), Run.view("aid", "whole").headers(headers));
    assertThat(
        run.good.stream()
            .map(event -> Run.json(event.get("derived_contexts")).findValuesAsText("name"))
            .toList(),
        is(List.of(List.of("Kept"), List.of("Kept", "Secret"))));
  }

  @Test
  void readsAndChangesTheEventAndAddsEntities() throws IOException {
    EnrichConfig config =
        config(
            """
        function process(event, config) {
          event.setApp_id(`${event.getMkt_source()}\t${event.getUser_ipaddress()}`);
          event.setTxn_id(event.getDomain_sessionidx() + 1);
          return [{schema: 'iglu:com.example/product/jsonschema/1-0-0', data: {sku: config.sku, price: 2}}];
        }""");
    EnrichedEvent event =
        Run.of(config, Run.view("url", "http://a.example/?utm_source=news", "vid", "4")).event();
    assertThat(event.get("app_id"), is("news    203.0.113.9"));
    assertThat(event.get("txn_id"), is("5"));
    assertThat(event.get("user_ipaddress"), is("203.0.x.x"));
    assertThat(
        event.get("derived_contexts"),
        is(Run.contexts("product", "{\"sku\":\"SKU-7\",\"price\":2}")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      while (true) {}                                             | the script
      for (;;) { try { while (true) {} } finally { continue; } }  | the script
      /^(a+)+$/.test('a'.repeat(60) + '!')                        | time limit
      var all = []; while (true) all.push('x'.repeat(1e6))        | the script
      (function again() { again(); })()                           | stack depth
      var deep = []; for (var i = 0; i < 2e4; i++) deep = [deep]; return deep | the script
      throw new Error('no such user')                             | no such user
      return 7                                                    | must return
      return [{data: {}}]                                         | must return
      return [{schema: 'iglu:com.example/page/jsonschema/1-0-0', data: {}}] | required
      event.setTxn_id('seven')                                    | cannot set txn_id
      event.setEvent_id(null)                                     | cannot set event_id
      event.setContexts('{}')                                     | cannot set contexts
      """)
  void aFaultCostsOnlyItsOwnEvent(String body, String reason) throws IOException {
    EnrichConfig config =
        config("function process(event) { if (event.getApp_id() == 'odd') { " + body + " } }");
    Run run =
        Run.of(
            config.withScriptTimeout(Duration.ofMillis(200)),
            Run.view(),
            Run.view("aid", "odd"),
            Run.view());
    assertThat(
        run.failure("enrichment_failures"),
        allOf(containsString(reason), not(containsString("unexpected"))));
    assertThat(run.good, hasSize(2));
  }

  @Test
  void columnsArePropertiesToo() throws IOException {
    EnrichConfig config =
        config("function process(event) { event.app_id = event.user_id + ' ' + event.se_label; }");
    assertThat(Run.of(config, Run.view("uid", "ann")).event().get("app_id"), is("ann null"));
  }

  @Test
  void aDeclarationBelongsToItsBlock() throws IOException {
    EnrichConfig config =
        config(
            """
            const seen = [];
            const helpers = {each(n) { while (n--) { const left = n; seen.push(left); } }};
            const process = (event) => {
              for (var i = 1; i < 3; i++) { const twice = 2 * i; seen.push(twice); }
              for (const letter of ['a', 'b']) { const {length} = letter + letter; seen.push(letter + length); }
              [1].forEach(one => { for (const n of [5, 6]) { try { const m = n; seen.push(m); } finally {} } });
              (function () { for (const n of [7, 8]) { switch (n) { default: const m = n; seen.push(m); } } })();
              helpers.each(2);
              for (let n of [3, 4]) { let first, last; if (n == 3) first = last = n; seen.push(first || last || '-'); }
              if (i) { const same = 'const a'; seen.push(same); } else { const same = 0; }
              event.setApp_id(`${seen} const b ${/const c/.source}`);
            };""");
    assertThat(
        Run.of(config, Run.view()).event().get("app_id"),
        is("2,4,a2,b2,5,6,7,8,1,0,3,-,const a const b const c"));
  }

  @Test
  void aScriptThatKeepsLoopingGetsLessTime() throws IOException {
    EnrichConfig config =
        config("function process(event) { while (true) {} }")
            .withScriptTimeout(Duration.ofMillis(100));
    Run run = Run.of(config, Run.view(), Run.view(), Run.view(), Run.view());
    assertThat(run.bad.get(2).json(), containsString("limit of 100 ms"));
    assertThat(run.bad.get(3).json(), containsString("limit of 2 ms"));
  }

  @Test
  void nothingOfJavaOrTheMachineIsInReach() throws IOException {
    EnrichConfig config =
        config(
            """
        function process(event) {
          var found = ['java', 'Java', 'Packages', 'JavaAdapter', 'JavaImporter', 'getClass', 'load',
              'readFile', 'readUrl', 'require', 'fetch', 'XML', 'JSON'].filter(name => name in this);
          if (event.getClass || event.getEvent().getClass) found.push('a wrapper');
          try { event.setTxn_id('x'); } catch (e) { if (e.rhinoException || e.javaException) found.push('an exception'); }
          event.setApp_id(found.join());
        }""");
    assertThat(Run.of(config, Run.view()).event().get("app_id"), is("JSON"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"function process( {", "var other = 1", "throw 'early'"})
  void aScriptThatCannotStartStopsTheRun(String script) throws IOException {
    EnrichConfig config = config(script);
    assertThat(
        assertThrows(UnusableInputException.class, () -> new Chain(config)).getMessage(),
        containsString("javascript_script_config.json, data.parameters.script"));
  }
}
