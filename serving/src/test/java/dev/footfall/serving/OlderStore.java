package dev.footfall.serving;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.footfall.testing.internal.server.HBaseServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;

/**
 * The cells of a published {@link Shop} of two days, as a file. A line is a row, a family, a column
 * and a value in Base64, with tabs between. A file that is committed is never rewritten.
 */
final class OlderStore {
  private OlderStore() {}

  static Connection connect(HBaseServer hbase) throws IOException {
    Configuration settings = HBaseConfiguration.create();
    settings.set("hbase.zookeeper.quorum", hbase.quorum());
    return ConnectionFactory.createConnection(settings);
  }

  static List<Put> read(Path file) throws IOException {
    List<Put> puts = new ArrayList<>();
    for (String line : Files.readAllLines(file)) {
      List<byte[]> fields =
          Splitter.on('\t').splitToStream(line).map(field -> field.getBytes(UTF_8)).toList();
      puts.add(
          new Put(fields.get(0))
              .addColumn(fields.get(1), fields.get(2), Base64.getDecoder().decode(fields.get(3))));
    }
    return puts;
  }

  /** Writes this version's file, at the given path. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path scratch = Files.createTempDirectory("footfall-");
    Shop shop = new Shop(scratch).analyze(0, 2).stock();
    List<String> lines = new ArrayList<>();
    try (HBaseServer hbase = HBaseServer.start(scratch.resolve("hbase"));
        Connection connection = connect(hbase)) {
      Commands.succeed(
          "publish", shop.input(), "--store=" + hbase.address("older"), "--ttl=36500d");
      try (ResultScanner rows =
          connection.getTable(TableName.valueOf("older")).getScanner(new Scan())) {
        for (Result row : rows) {
          row.listCells().forEach(cell -> lines.add(line(cell)));
        }
      }
    }
    Files.write(Path.of(arguments[0]), lines);
    PathUtils.deleteDirectory(scratch);
  }

  private static String line(Cell cell) {
    return String.join(
        "\t",
        new String(CellUtil.cloneRow(cell), UTF_8),
        new String(CellUtil.cloneFamily(cell), UTF_8),
        new String(CellUtil.cloneQualifier(cell), UTF_8),
        Base64.getEncoder().encodeToString(CellUtil.cloneValue(cell)));
  }
}
