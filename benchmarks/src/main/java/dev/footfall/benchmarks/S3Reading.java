package dev.footfall.benchmarks;

import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.S3Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The same feed read from disk and from an S3 server that shares the cores. */
final class S3Reading {
  private S3Reading() {}

  static void run(Bench bench) throws IOException, InterruptedException {
    int hits = bench.flags().count("hits", 5_000_000);
    int runs = bench.flags().count("runs", 1);
    Path feed = bench.feeds().wide(hits);
    Path fromDisk = bench.scratch("from-disk");
    Path fromS3 = bench.scratch("from-s3");
    Launcher analyze = bench.analyze("default");
    double disk = Bench.fromEmpty(runs, analyze, feed, fromDisk);
    double s3;
    try (S3Server server = S3Server.start(bench.scratch("server"))) {
      String url = server.upload(feed, server.createBucket("feeds") + "/site/");
      Launcher remote = analyze.withArguments(List.of("--endpoint=" + server.endpoint()));
      s3 = Bench.fromEmpty(runs, remote, url, fromS3);
    }
    SameResults.check(fromS3, fromDisk);
    MarkdownTable table =
        bench.table(
            MarkdownTable.format(hits) + " full-width hits, all tables, written to disk.",
            "read from",
            "seconds",
            "ratio");
    table.row("disk", disk, 1.0);
    table.row("SeaweedFS on loopback", s3, s3 / disk);
  }
}
