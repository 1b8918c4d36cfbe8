package dev.footfall.serving;

import static dev.footfall.serving.Commands.exactly;
import static dev.footfall.serving.Commands.refusal;
import static dev.footfall.serving.Commands.succeed;
import static dev.footfall.serving.Served.uniques;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.footfall.options.internal.PublishSettings;
import dev.footfall.serving.internal.hbase.Layout;
import dev.footfall.serving.internal.hbase.StoreAddress;
import dev.footfall.serving.internal.publish.PublishJob;
import dev.footfall.serving.internal.sketch.SketchMerger;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.HBaseServer;
import dev.footfall.testing.internal.server.KafkaServer;
import dev.footfall.testing.internal.server.TopicWriter;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.CoprocessorDescriptorBuilder;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The life of one store on a real HBase, which the last test kills. */
@Timeout(300)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class HBaseIT {
  private static final String SITE = uniques("shop", "site");
  private static final List<String> PATHS =
      List.of(
          SITE,
          uniques("blog", "site"),
          uniques("none", "site"),
          uniques(
              "shop", "site[2026-03-31..2026-04-01] - click(\"spring\") | conversion[2026-03-30]"),
          uniques("shop", "site[2025-01-01]"),
          "/api/uniques?query=site",
          "/api/product?product=mug",
          "/api/product?product=mug&from=2026-04-01",
          "/api/product?product=tea&to=2020-01-01",
          "/api/product?product=cup",
          "/api/recommendations?product=mug",
          "/ad?product=mug",
          "/health");
  private static final Path TARGET = Path.of(System.getProperty("footfall.root"), "serving/target");
  private static final byte[] SKETCHES = {'s'};

  private static HBaseServer hbase;
  private static Connection connection;
  private static Table table;
  private static String store;
  private static Shop shop;
  private static Served server;

  @TempDir Path folder;

  @BeforeAll
  static void start(@TempDir Path shared) throws Exception {
    hbase = HBaseServer.start(shared.resolve("hbase"));
    connection = OlderStore.connect(hbase);
    table = connection.getTable(TableName.valueOf("ads"));
    store = "--store=" + hbase.address("ads");
    shop = new Shop(shared).analyze(0, 4).stock();
    assertThat(refusal("serve", store, "--httpPort=0"), containsString("Run publish first"));
    succeed("publish", shop.input(), store);
    server = new Served(store);
  }

  @AfterAll
  static void stop() throws IOException {
    IOUtils.close(server::close, connection, hbase::close);
  }

  private static void assertSameAsFiles(Served fromStore, Path tables, List<String> paths)
      throws Exception {
    try (Served files = new Served("--input=" + tables)) {
      for (String path : paths) {
        HttpResponse<String> expected = files.get(path);
        assertThat(fromStore.body(expected.statusCode(), path), is(expected.body()));
      }
    }
  }

  /** Every cell but the head's, with its timestamp. */
  private static List<String> cells() throws IOException {
    try (ResultScanner rows = table.getScanner(new Scan().withStopRow(new byte[] {'g'}))) {
      return Streams.stream(rows)
          .flatMap(row -> row.listCells().stream())
          .map(CellUtil::getCellKeyAsString)
          .toList();
    }
  }

  /** By the row key that the manual gives. */
  private static String triggers(String visitor) throws IOException {
    Result row =
        table.get(
            new Get(DigestUtils.sha256Hex("t:4:shop:" + visitor).substring(0, 32).getBytes(UTF_8)));
    return row.isEmpty()
        ? ""
        : new String(CellUtil.cloneValue(Iterables.getOnlyElement(row.listCells())), UTF_8);
  }

  private static Get march() {
    return new Get(Layout.sketchRow("shop", "site", LocalDate.of(2026, 3, 1).toEpochDay()));
  }

  @Test
  @Order(1)
  void givesTheSameAnswersAsFiles() throws Exception {
    assertSameAsFiles(server, shop.tables(), PATHS);
    Launcher.Result fromJar =
        Launcher.jar(Checkout.thinJar("serving"), "-XX:TieredStopAtLevel=1")
            .run("uniques", store, "--account=shop", "--query=site");
    assertThat(fromJar.stderr() + fromJar.stdout(), is(exactly(25) + "\n"));
    assertThat(
        "rows spread",
        cells().stream().map(key -> key.charAt(0)).distinct().count(),
        greaterThan(11L));
  }

  @Test
  @Order(2)
  void holdsTheTriggersThatNoConversionHasUsed() throws IOException {
    assertThat(
        triggers("v1"),
        is(
            """
            [{"kind":"click","campaign":"spring","time":"2026-03-30T11:10:00Z","until":"2026-04-29T11:10:00Z"},\
            {"kind":"view","campaign":"spring","time":"2026-03-30T11:00:00Z","until":"2026-04-29T11:00:00Z"}]"""));
    assertThat(
        "past the horizon",
        triggers("v17"),
        startsWith("[{\"kind\":\"view\",\"campaign\":\"spring\",\"time\":\"2026-04-02T12:00"));
    assertThat(
        "used up, by a settled order and an open one", triggers("v0") + triggers("v15"), is(""));
    assertThat("saw no ad", triggers("v24"), is(""));
  }

  @Test
  @Order(3)
  void publishingAgainChangesNoCell() throws IOException {
    List<String> before = cells();

    assertThat(succeed("publish", shop.input(), store), containsString("products 0 4"));
    assertThat(cells(), is(before));
  }

  @Test
  @Order(4)
  void theCoprocessorMergesAMonthInTheRegionServer() throws Exception {
    Get merging = march().setAttribute(SketchMerger.ATTRIBUTE, new byte[] {1});
    Path jar = TARGET.resolve("footfall-coprocessor.jar");
    assertThat(table.get(merging).size(), is(2));

    assertThat(
        refusal("publish", shop.input(), store, "--coprocessor=" + folder.resolve("no.jar")),
        containsString("cannot load"));
    succeed("publish", shop.input(), store, "--coprocessor=" + jar);

    assertThat(List.of(table.get(merging).size(), table.get(march()).size()), contains(1, 2));
    assertSameAsFiles(server, shop.tables(), PATHS);
  }

  @Test
  @Order(5)
  void aDamagedSketchIsAnErrorWhereverItIsMerged() throws Exception {
    Cell cell = table.get(march()).rawCells()[0];
    byte[] value = CellUtil.cloneValue(cell);
    value[value.length / 2]++;
    table.put(new Put(march().getRow()).addColumn(SKETCHES, CellUtil.cloneQualifier(cell), value));

    assertThat(server.body(500, SITE), containsString("damaged"));
    assertThat(
        "in the region server",
        refusal("uniques", store, "--account=shop", "--query=site"),
        containsString("a sketch cannot be read"));
    assertThat(
        "here",
        refusal("uniques", store, "--account=shop", "--query=site[2026-03-30]"),
        containsString("checksum"));

    succeed("publish", shop.input(), store, "--reload");
    assertThat(server.ok(SITE), is(exactly(25)));
  }

  @Test
  @Order(6)
  void clientsSeeANewRunAllAtOnce() throws Exception {
    shop.analyze(4, 1);
    try (Crowd crowd = new Crowd(server)) {
      crowd.awaitDays(4);
      assertThat(
          succeed("publish", shop.input(), store),
          matchesPattern(".* product_stats [1-9]\\d* [1-9]\\d* .*"));
      crowd.awaitDays(5);
    }
    assertSameAsFiles(server, shop.tables(), PATHS);
  }

  @Test
  @Order(7)
  void aPublishThatFailsOrIsOvertakenShowsNothing() throws Exception {
    Shop other = new Shop(folder).analyze(0, 2);
    StoreAddress address = new StoreAddress(hbase.quorum(), "ads", null);
    PublishSettings settings =
        new PublishSettings(List.of(other.tables().toString()), Duration.ofDays(1), null, false);
    List<String> before = cells();

    try (PublishJob overtaken = new PublishJob(settings, address, warning -> {})) {
      Files.write(
          OutputFolder.of(shop.tables()).files("uniques").get(0).resolveSibling("z.parquet"),
          new byte[9]);
      assertThat(refusal("publish", shop.input(), store), containsString("z.parquet is damaged"));
      Files.delete(
          OutputFolder.of(shop.tables()).files("uniques").get(0).resolveSibling("z.parquet"));
      Pipeline pipeline = Pipeline.create();
      overtaken.addTo(pipeline);
      pipeline.run().waitUntilFinish();
      assertThat(
          assertThrows(IOException.class, overtaken::result).getMessage(),
          containsString("taken over"));
    }

    assertSameAsFiles(server, shop.tables(), PATHS);
    succeed("publish", shop.input(), store);
    assertThat("what they wrote is swept", cells(), is(before));
  }

  @Test
  @Order(8)
  void aForgottenVisitorLeavesTheStore() throws Exception {
    succeed(
        "forget", shop.input(), "--visitors=" + Files.writeString(folder.resolve("ids"), "v1\n"));
    succeed("publish", shop.input(), store);

    assertThat(List.of(triggers("v1"), server.ok(SITE)), contains("", exactly(29)));
    assertThat(table.get(march()).size(), is(2));
  }

  @Test
  @Order(9)
  @Tag("slow")
  void aStreamsFolderIsServedAndPublishedLikeABatchs() throws Exception {
    Shop batch = new Shop(folder).analyze(0, 4);
    Path stream = folder.resolve("stream");
    try (KafkaServer kafka = KafkaServer.start(folder.resolve("kafka"));
        TopicWriter topic = kafka.topic("hits", 1)) {
      topic.sendTo(
          0,
          Files.readAllLines(folder.resolve("from-0.csv")).stream()
              .skip(1)
              .map(line -> line.getBytes(UTF_8))
              .toList());
      succeed(
          "analyze",
          "--input=" + kafka.address("hits"),
          "--output=" + stream,
          "--stopAtEnd",
          "--buckets=2",
          "--allowedLateness=1d",
          "--format=csv",
          "--header=" + folder.resolve("from-0.csv"));
    }
    List<List<String>> triggers = new ArrayList<>();
    for (Path tables : List.of(batch.tables(), stream)) {
      succeed("publish", "--input=" + tables, store);
      triggers.add(new ArrayList<>());
      for (int visitor = 0; visitor < 30; visitor++) {
        Iterables.getLast(triggers).add(triggers("v" + visitor));
      }
    }

    assertThat(triggers.get(1), is(triggers.get(0)));
    assertThat(server.ok(SITE), is(exactly(25)));
    assertSameAsFiles(server, stream, PATHS.subList(0, 6));
    assertThat(
        "the catalogue stays",
        server.ok("/api/product?id=mug"),
        allOf(containsString("Mug"), containsString("\"views\":24,")));
  }

  @Test
  @Order(10)
  void whatHasOutlivedItsTimeIsAnErrorAndNoEmptySet() throws Exception {
    succeed("publish", shop.input(), store, "--ttl=1s");
    while (!cells().isEmpty()) {
      Thread.sleep(100);
    }

    assertThat(server.body(500, SITE), containsString("has expired"));
    succeed("publish", shop.input(), store);
    assertThat(server.ok(SITE), is(exactly(29)));
  }

  @Test
  @Order(11)
  void aTableOfVersion1IsServedAndContinuedAndANewerOneIsRefused() throws Exception {
    String older = createTable("older", 1);
    try (Table cells = connection.getTable(TableName.valueOf("older"))) {
      cells.put(OlderStore.read(TARGET.resolveSibling("src/test/resources/stores/v1.tsv")));
    }

    try (Served served = new Served(older)) {
      assertSameAsFiles(served, new Shop(folder).analyze(0, 2).stock().tables(), PATHS);
      succeed("publish", shop.input(), older);
      assertThat(served.ok(SITE), is(exactly(29)));
    }
    String newer = createTable("newer", 2);
    assertThat(refusal("publish", shop.input(), newer), containsString("format version 2"));
  }

  /** With the names that version 1 stores in a descriptor. */
  private static String createTable(String name, int version) throws IOException {
    TableDescriptorBuilder descriptor =
        TableDescriptorBuilder.newBuilder(TableName.valueOf(name))
            .setValue("footfall.store.version", Integer.toString(version))
            .setCoprocessor(
                CoprocessorDescriptorBuilder.newBuilder(
                        "dev.footfall.serving.internal.sketch.SketchMerger")
                    .setJarPath(TARGET.resolve("footfall-coprocessor.jar").toUri().toString())
                    .build());
    List.of("s", "p", "t")
        .forEach(family -> descriptor.setColumnFamily(ColumnFamilyDescriptorBuilder.of(family)));
    try (Admin admin = connection.getAdmin()) {
      admin.createTable(descriptor.build());
    }
    return "--store=" + hbase.address(name);
  }

  @Test
  @Order(12)
  void aStoreThatIsDownIsAnError() throws Exception {
    Path settings =
        Files.writeString(
            folder.resolve("hbase-site.xml"),
            """
            <configuration>
              <property><name>hbase.client.retries.number</name><value>0</value></property>
              <property><name>zookeeper.recovery.retry</name><value>0</value></property>
            </configuration>
            """);
    try (Served hasty = new Served(store, "--hbaseConfig=" + settings)) {
      hasty.ok(SITE);
      hbase.kill();

      assertThat(hasty.body(503, SITE), not(containsString(hbase.quorum())));
      assertThat(
          refusal("publish", shop.input(), store, "--hbaseConfig=" + settings),
          containsString("Cannot reach HBase"));
    }
  }
}
