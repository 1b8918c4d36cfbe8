package dev.footfall.testing.internal;

import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** What the {@code generate} command writes: a delivery or a file for each day. */
public final class SampleFeed {
  private static final long HITS_PER_PART = 625_000;

  private SampleFeed() {}

  /**
   * Writes exactly {@code hits} rows of {@link Traffic}, and returns the files.
   *
   * @param format {@code adobe}, {@code csv} or {@code jsonl}
   * @param wide whether Adobe hits have all 1,200 columns; tables ignore it
   * @throws IllegalArgumentException for another format, negative hits or no days
   */
  public static List<Path> write(
      Path folder, String format, long hits, int days, LocalDate firstDay, long seed, boolean wide)
      throws IOException {
    Traffic traffic = traffic(format, hits, days, firstDay, seed);
    if (format.equals("adobe")) {
      long parts = Math.min(99, 1 + Math.max(0, hits / days - 1) / HITS_PER_PART);
      AdobeFeed feed = AdobeFeed.create().withParts((int) parts);
      return (wide ? feed.wide() : feed).write(folder, traffic);
    }
    TableFile table = format.equals("csv") ? TableFile.csv() : TableFile.jsonLines();
    List<Path> files = new ArrayList<>();
    for (int day = 0; day < days; day++) {
      Path file = folder.resolve("events_" + firstDay.plusDays(day) + "." + format);
      files.add(table.write(file, traffic.day(day)));
    }
    return files;
  }

  /** The rows of {@link #write}. Marketing channels are left out, as a feed gives them no names. */
  public static Traffic traffic(String format, long hits, int days, LocalDate firstDay, long seed) {
    if (!List.of("adobe", "csv", "jsonl").contains(format)) {
      throw new IllegalArgumentException("format must be adobe, csv or jsonl, not " + format);
    }
    return (format.equals("adobe")
            ? Traffic.adobe().withoutMarketingChannels()
            : Traffic.table().withPeople())
        .withHits(hits)
        .withDays(days)
        .withFirstDay(firstDay)
        .withSeed(seed);
  }
}
