package dev.footfall.pipelines;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.ObjectArrays;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.parquet.internal.Column;
import dev.footfall.parquet.internal.ColumnType;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.TableFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** A folder in which deliveries gather, and the output folder that runs continue from it. */
record DailyFolder(Path inbox, Path output) {
  static DailyFolder in(Path parent) throws IOException {
    return new DailyFolder(Files.createDirectories(parent.resolve("inbox")), parent.resolve("out"));
  }

  /** Writes hits as Adobe's daily deliveries, and other rows as a CSV file of the given name. */
  void deliver(String name, Iterable<Row> rows) throws IOException {
    if (rows.iterator().next().source() == Row.Source.ADOBE) {
      AdobeFeed.create().write(inbox, rows);
    } else {
      TableFile.csv().write(inbox.resolve(name + ".csv"), rows);
    }
  }

  /** Delivers each piece as {@code 0.csv}, {@code 1.csv} and so on, and runs after each. */
  void runEach(Iterable<? extends Iterable<Row>> pieces, String... flags) throws IOException {
    int number = 0;
    for (Iterable<Row> piece : pieces) {
      deliver(Integer.toString(number++), piece);
      analyze(flags).summary();
    }
  }

  CommandResult analyze(String... flags) {
    return CommandResult.of("analyze", inbox, output, flags);
  }

  /** Runs a command whose input is the output folder. */
  CommandResult on(String command, String... flags) {
    return run(
        Stream.concat(Stream.of(command, "--input=" + output), Stream.of(flags))
            .toArray(String[]::new));
  }

  CommandResult forget(Iterable<String> visitors) throws IOException {
    return forget(Files.write(inbox.resolveSibling("ids.txt"), visitors));
  }

  CommandResult forget(Path ids, String... flags) {
    List<String> arguments =
        new ArrayList<>(List.of("forget", "--input=" + output, "--visitors=" + ids));
    arguments.addAll(List.of(flags));
    return run(arguments.toArray(String[]::new));
  }

  CommandResult forgetUsers(List<String> users, String... flags) throws IOException {
    Path ids = Files.write(inbox.resolveSibling("users.txt"), users);
    return run(
        Stream.concat(Stream.of("forget", "--input=" + output, "--users=" + ids), Stream.of(flags))
            .toArray(String[]::new));
  }

  /** The files of the output folder that hold a text once they are decompressed. */
  List<String> filesWith(String text) throws IOException {
    List<String> found = new ArrayList<>();
    for (String name : contents().keySet()) {
      Path file = output.resolve(name);
      StringBuilder content = new StringBuilder(Files.readString(file, ISO_8859_1));
      if (name.endsWith(".state")) {
        StateFiles.read(
            file.toString(),
            record ->
                content.append(
                    new String(record.array(), record.offset(), record.length(), ISO_8859_1)));
      } else if (name.endsWith(".parquet")) {
        try (ParquetSource rows = new ParquetSource(file.toString())) {
          List<Column> columns = rows.columns();
          while (rows.next()) {
            for (int i = 0; i < columns.size(); i++) {
              ColumnType type = columns.get(i).type();
              content.append(textOf(rows, i, type)).append('|');
            }
          }
        }
      }
      if (content.indexOf(text) >= 0) {
        found.add(name);
      }
    }
    return found;
  }

  private static @Nullable String textOf(ParquetSource row, int column, ColumnType type) {
    return switch (type) {
      case TEXT, ID, BYTES -> row.text(column);
      default -> "";
    };
  }

  /** Rebuilds with no input. */
  CommandResult rebuild(String... flags) {
    return run(
        ObjectArrays.concat(
            new String[] {"analyze", "--rebuild", "--output=" + output}, flags, String.class));
  }

  static CommandResult run(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Footfall.run(
            List.of(arguments),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8));
    return new CommandResult(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** The row's {@code visitor_id} in the tables. */
  static @Nullable String visitorOf(Row row) {
    return row.source() == Row.Source.ADOBE
        ? row.get("post_visid_high") + ":" + row.get("post_visid_low")
        : row.get("visitor_id");
  }

  void emptyInbox() throws IOException {
    PathUtils.cleanDirectory(inbox);
  }

  /** Deletes the deliveries whose names hold any of the texts. */
  void discard(String... texts) throws IOException {
    try (Stream<Path> files = Files.list(inbox)) {
      for (Path file : files.toList()) {
        if (Stream.of(texts).anyMatch(file.getFileName().toString()::contains)) {
          Files.delete(file);
        }
      }
    }
  }

  OutputFolder tables() {
    return OutputFolder.of(output);
  }

  JsonNode lastManifest() {
    return Iterables.getLast(tables().manifests());
  }

  /** The digest of every file in the output folder, by its path there. */
  Map<String, String> contents() throws IOException {
    Map<String, String> digests = new TreeMap<>();
    try (Stream<Path> files = Files.walk(output)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        digests.put(
            output.relativize(file).toString(), DigestUtils.md5Hex(Files.readAllBytes(file)));
      }
    }
    return digests;
  }

  /** As {@link #contents}, for the tables alone. */
  Map<String, String> tableContents() throws IOException {
    Map<String, String> digests = contents();
    digests.keySet().removeIf(path -> path.startsWith("_"));
    return digests;
  }
}
