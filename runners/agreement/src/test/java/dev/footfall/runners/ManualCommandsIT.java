package dev.footfall.runners;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.DuckDb;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.KafkaServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.commonmark.node.FencedCodeBlock;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs what the manual shows, each page in a fresh folder: every {@code sh} block that calls the
 * launcher, and every {@code sql} block. The README's commands start the launcher itself, and most
 * others share one JVM. Commands that need the reader's own servers are fenced as {@code text}.
 */
class ManualCommandsIT {
  private static final String BROKER = "localhost:9092";

  @TempDir static Path folder;
  @AutoClose private static CommandServer server;

  @BeforeAll
  static void startServer() throws IOException {
    server = new CommandServer(folder);
  }

  @BeforeEach
  void makeFreshFolder() throws IOException {
    MoreFiles.deleteDirectoryContents(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    Files.createSymbolicLink(folder.resolve("bin"), Checkout.root().resolve("bin"));
    PathUtils.copyDirectory(Checkout.root().resolve("samples"), folder.resolve("samples"));
  }

  static Stream<ManualPage> pages() throws IOException {
    return ManualPage.all().stream()
        .filter(page -> page.blocks.stream().anyMatch(ManualCommandsIT::isRun));
  }

  private static boolean isRun(FencedCodeBlock block) {
    return block.getInfo().equals("sql")
        || (block.getInfo().equals("sh") && block.getLiteral().contains("bin/footfall "));
  }

  @ParameterizedTest
  @MethodSource("pages")
  void commandsSucceedAndQueriesGiveRows(ManualPage page, @TempDir Path kafkaData)
      throws Exception {
    String prelude = page.file.endsWith("README.md") ? "" : server.function();
    List<FencedCodeBlock> blocks = page.blocks.stream().filter(ManualCommandsIT::isRun).toList();
    boolean needsBroker = blocks.stream().anyMatch(block -> block.getLiteral().contains(BROKER));
    try (KafkaServer kafka = needsBroker ? KafkaServer.start(kafkaData) : null) {
      for (FencedCodeBlock block : blocks) {
        if (block.getInfo().equals("sql")) {
          query(block.getLiteral());
        } else {
          run(
              prelude,
              needsBroker
                  ? block.getLiteral().replace(BROKER, kafka.servers())
                  : block.getLiteral());
        }
      }
    }
  }

  private void run(String prelude, String script) throws IOException, InterruptedException {
    Launcher.Result result =
        Launcher.of(
                "bash",
                "-euo",
                "pipefail",
                "-c",
                "cd \"$0\"\n" + prelude + script,
                folder.toString())
            .withEnvironment("JAVA_OPTS", QuickStart.JVM_FLAG)
            .run();
    assertThat(script + result.stderr() + server.stderr(), result.status(), is(0));
    assertThat(script, result.stderr() + server.stderr(), not(containsString("WARNING:")));
  }

  private void query(String sql) throws SQLException {
    try (Connection connection = DuckDb.connect();
        Statement statement = connection.createStatement()) {
      statement.execute("SET file_search_path = " + DuckDb.quote(folder));
      assertThat(sql, DuckDb.rows(statement, sql), not(empty()));
    }
  }
}
