package dev.footfall.serving;

import static dev.footfall.serving.Commands.exactly;
import static dev.footfall.serving.Commands.refusal;
import static dev.footfall.serving.Served.uniques;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import dev.footfall.folder.internal.Json;
import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code serve} answers, and what it refuses, over each protocol. */
@Timeout(120)
class ServeTest {
  private static final String SITE = "{\"account\":\"shop\",\"query\":\"site\"}";

  private static Shop shop;
  private static Served server;

  @TempDir Path folder;

  @BeforeAll
  static void start(@TempDir Path shared) throws Exception {
    shop = new Shop(shared).analyze(0, 3).stock();
    server = new Served(shop.input());
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void aProductHasItsEntryTotalsAndRates() throws Exception {
    assertThat(
        server.ok("/api/product?product=mug"),
        is(
            """
            {"account":"shop","product_id":"mug","url":"http://127.0.0.1/Mug","name":"Mug",\
            "description":"A fine Mug","image":null,"price":12.5,"currency":"GBP","in_stock":true,\
            "views":18,"impressions":24,"clicks":6,"cost":3,"conversions":3,"units":6,"revenue":75,\
            "click_rate":0.25,"cost_per_click":0.5,"cost_per_conversion":1}"""));
    assertThat(
        server.ok("/api/product?id=mug&from=2026-03-31&to=2026-04-01"),
        containsString("\"views\":12,"));
    assertThat(
        server.ok("/api/product?product_id=pot"),
        allOf(
            containsString("\"price\":1200,"),
            endsWith("\"click_rate\":null,\"cost_per_click\":null,\"cost_per_conversion\":null}")));
  }

  @Test
  void recommendationsComeInOrder() throws Exception {
    assertThat(
        server.ok("/api/recommendations?product=mug&top=2"),
        endsWith(
            """
            "recommendations":[{"other_id":"tea","similarity":0.5,"rank":1},\
            {"other_id":"pot","similarity":0.25,"rank":2}]}"""));
    assertThat(server.ok("/api/recommendations?product=tea"), endsWith("[]}"));
  }

  @ParameterizedTest
  @CsvSource({
    "/api/uniques?account=shop, 400, query is missing",
    "/api/uniques?account=shop&query=site%26, 400, position 6",
    "/api/uniques?account=shop&query=site&click, 400, %26",
    "/api/uniques?acount=shop&query=site, 400, Did you mean account?",
    "/api/uniques?query=site&query=click, 400, more than once",
    "/api/uniques?query=%FF%FE, 400, UTF-8",
    "/api/product?product=cup, 404, no product cup",
    "/api/product?product=mug&from=March, 400, a day such as",
    "/api/recommendations?product=cup, 404, no product cup",
    "/api/recommendations?product=mug&top=0, 400, from 1",
    "/report.json?from=March, 400, 2026-03-01",
    "/api/count, 404, recommendations",
    "/tables/uniques, 404, /health"
  })
  void aWrongRequestIsToldWhy(String path, int status, String reason) throws Exception {
    assertThat(
        Json.MAPPER.readTree(server.body(status, path)).get("error").asText(),
        containsString(reason));
  }

  @Test
  void aPageThatIsRefusedSaysWhyInHtml() throws Exception {
    assertThat(
        server.body(404, "/ad?product=spoon"),
        containsString("<title>There is no product spoon in the catalogue.</title>"));
    assertThat(server.body(400, "/?from=%3Cb%3E"), containsString("&lt;b&gt;"));
  }

  @Test
  void aClientThatThriftGeneratedInPythonGetsTheSameAnswers() throws Exception {
    Launcher python = Launcher.of("/usr/bin/python3");
    Assumptions.assumeTrue(
        Launcher.of("sh", "-c").run("thrift -version && " + python + " -c 'import thrift'").status()
            == 0,
        "Skipped: thrift-compiler or python3-thrift is not installed");
    Path module = Path.of(System.getProperty("footfall.root"), "serving/src");
    Launcher.of("thrift")
        .run("--gen", "py", "-out", folder.toString(), module + "/main/thrift/footfall.thrift");

    Launcher.Result result =
        python
            .withArguments(
                List.of(
                    module + "/test/resources/thrift_client.py",
                    folder.toString(),
                    "" + server.thriftPort))
            .run(
                "uniques", SITE,
                "uniques", "{\"query\":\"site|\"}",
                "product", "{\"product\":\"mug\"}",
                "recommendations", "{\"product\":\"mug\",\"top\":1}",
                "health", "");

    assertThat(
        result.stderr(),
        result.stdout().lines().toList(),
        contains(
            exactly(20),
            server.body(400, uniques("shop", "site|")),
            server.ok("/api/product?product=mug"),
            server.ok("/api/recommendations?product=mug&top=1"),
            "{\"status\":\"ok\",\"run\":1}"));
  }

  @Test
  void aFailedCallLeavesItsConnectionUsable() throws TException {
    try (ThriftClient client = new ThriftClient(server.thriftPort)) {
      for (String params : List.of("{'query':'site'}", "[]", "{} {}", "[".repeat(60_000))) {
        assertThat(client.failure("uniques", params), containsString("not a JSON object"));
      }
      assertThat(client.failure("uniques", "{\"query\":[]}"), containsString("not a text"));
      assertThat(client.failure("ad", "{}"), containsString("no function ad"));
      assertThat(client.rpc("uniques", SITE), is(exactly(20)));
    }
  }

  @Test
  void aRequestPastTheLimitIsRefusedWithTheLimit() throws Exception {
    String huge = "x".repeat(70_000);
    try (ThriftClient client = new ThriftClient(server.thriftPort)) {
      assertThat(client.failure("uniques", huge.repeat(30)), containsString("65536 bytes"));
    }
    assertThat(server.body(414, uniques("shop", huge)), containsString("65536 bytes"));
    assertThat(server.ok(uniques("shop", "site" + "|(site)".repeat(2_300))), is(exactly(20)));
  }

  /**
   * Lengths that are huge or negative, another protocol, and frames that claim more than they hold.
   */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "7fffffff",
        "ffffffff",
        "474554202f20485454502f312e300d0a0d0a",
        "00000008800100017fffffff",
        "00000008800100018fffffff",
        "000000178001000100000003727063000000010f00010b7fffffff"
      })
  void garbageOnTheThriftPortEndsOnlyItsConnection(String hex) throws Exception {
    assertThat(exchange(server.thriftPort, HexFormat.of().parseHex(hex)).length(), lessThan(300));
    try (ThriftClient client = new ThriftClient(server.thriftPort)) {
      assertThat(client.rpc("uniques", SITE), is(exactly(20)));
    }
  }

  @Test
  void httpTakesQueriesAsTypedButOnlyUnderALocalName() throws IOException {
    String request =
        "%s /api/uniques?account=shop&query=click(\"spring\")[2026-03-30]|conversion HTTP/1.0\r\nHost: %s\r\n\r\n";

    assertThat(http(server, request.formatted("GET", "localhost:1")), endsWith(exactly(4)));
    assertThat(http(server, request.formatted("GET", "shop.example")), containsString(" 403 "));
    assertThat(http(server, request.formatted("DELETE", "localhost")), containsString(" 405 "));
  }

  @Test
  void connectionsPastTheLimitAreRefusedUntilOneCloses() throws Exception {
    try (Served small = new Served(shop.input(), "--maxConnections=1")) {
      small.ok("/health");
      assertThat(
          http(small, ""), allOf(containsString(" 503 "), containsString("--maxConnections")));
      try (ThriftClient first = new ThriftClient(small.thriftPort)) {
        first.rpc("health", "");
        assertThat(exchange(small.thriftPort, new byte[0]), containsString("limit of 1 open"));
      }
      while (exchange(small.thriftPort, new byte[4]).contains("limit of 1 open")) {
        Thread.sleep(10);
      }
    }
  }

  @Test
  void stoppingAnswersTheCallUnderWayAndFreesThePorts() throws Exception {
    Served brief = new Served(shop.input());
    try (ThriftClient idle = new ThriftClient(brief.thriftPort);
        ThriftClient busy = new ThriftClient(brief.thriftPort)) {
      idle.rpc("health", "");
      busy.rpc("health", "");
      busy.send("uniques", SITE);
      brief.close();

      assertThat(busy.receive(), is(exactly(20)));
    }
    for (int port : List.of(brief.httpPort, brief.thriftPort)) {
      new java.net.ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
    }
  }

  @Test
  void wrongFlagsAreNamed() {
    assertThat(
        refusal("serve", shop.input(), "--httpPort=" + server.httpPort),
        containsString("another --httpPort"));
    assertThat(
        refusal("serve", shop.input(), "--thriftPort=" + server.thriftPort),
        containsString("another --thriftPort"));
    assertThat(refusal("serve", shop.input(), "--httpPort=70000"), containsString("a port from"));
    assertThat(
        refusal("serve", shop.input(), "--store=hbase://127.0.0.1"), containsString("not both"));
  }

  private static String http(Served to, String request) throws IOException {
    return exchange(to.httpPort, request.getBytes(UTF_8));
  }

  /** All that comes back until the server closes the connection, which it must do soon. */
  private static String exchange(int port, byte[] request) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.setSoTimeout(8_000);
      socket.getOutputStream().write(request);
      return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    }
  }
}
