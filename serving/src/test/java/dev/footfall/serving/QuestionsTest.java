package dev.footfall.serving;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code funnel} and {@code retention} on a server. */
@Timeout(120)
class QuestionsTest {
  private static final String FUNNEL = "/api/funnel?steps=kind=product_view%3Ekind=conversion";

  @TempDir Path folder;

  @Test
  void eachIsAnsweredWithinItsTokenAndFollowsNewRuns() throws Exception {
    analyze(
        "first.csv",
        "shop,a,2026-03-01T09:00:00Z,product_view,mobile",
        "shop,a,2026-03-01T09:01:30Z,conversion,mobile",
        "blog,b,2026-03-01T09:00:00Z,product_view,");
    Path tokens =
        Files.writeString(
            folder.resolve("tokens.json"),
            "{\"tokens\": [{\"token\": \"secret-of-the-shop\", \"accounts\": [\"shop\"]}]}");
    String token = "&token=secret-of-the-shop";
    try (Served server = new Served("--input=" + folder.resolve("out"), "--tokens=" + tokens)) {
      assertThat(
          server.ok(FUNNEL + "&by=device" + token).replace('"', '\''),
          is(
              "{'account':'shop','rows':["
                  + "{'device':'mobile','step':1,'name':'kind=product_view','count':1,'rate':1,'median_seconds':null,'open':0},"
                  + "{'device':'mobile','step':2,'name':'kind=conversion','count':1,'rate':1,'median_seconds':90,'open':0}]}"));
      String retention = "/api/retention?period=day" + token;
      assertThat(
          server.ok(retention), containsString("\"size\":1,\"retained\":1,\"is_open\":true"));

      server.body(403, FUNNEL + "&account=blog" + token);
      server.body(403, FUNNEL + "&by=Visitor_id" + token);
      server.body(403, retention + "&event=user_id=a*");
      assertThat(server.body(400, FUNNEL + "%3E" + token), containsString("In steps, step 3"));
      assertThat(server.body(400, FUNNEL + "&by=devise" + token), containsString("no column"));
      assertThat(server.body(400, retention + "&event=a=b"), containsString("no column a"));
      assertThat(
          server.body(400, FUNNEL + "%3Ekind=click".repeat(31) + token),
          containsString("32 steps"));

      analyze("second.csv", "shop,a,2026-03-02T09:00:00Z,page_view,");
      assertThat(server.ok(retention), containsString("\"period\":1,\"size\":1,\"retained\":1"));
    }
  }

  @Test
  void anAnswerPastTheLimitsIsRefused() throws Exception {
    analyze("events.csv", "shop,a,1960-01-01T09:00:00Z,,", "shop,a,2026-03-01T09:00:00Z,,");
    try (Served server = new Served("--input=" + folder.resolve("out"))) {
      assertThat(server.body(413, "/api/retention?period=day"), containsString("20,000 rows"));
      server.body(404, "/api/retention?account=blog");
    }
  }

  private void analyze(String name, String... rows) throws IOException {
    Path input =
        Files.writeString(
            folder.resolve(name),
            "account,visitor_id,event_time,kind,device\n" + String.join("\n", rows));
    Commands.succeed("analyze", "--input=" + input, "--output=" + folder.resolve("out"));
  }
}
