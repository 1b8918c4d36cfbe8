package dev.footfall.status.internal;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An output folder as {@code status} shows it. Times and days are in ISO 8601.
 *
 * @param lastRun null until a stream has published anything
 * @param expiredBefore the first day that remains, if any has expired
 * @param rejects the rows of that table, by reason
 * @param stream null if no stream has written the folder
 */
public record FolderStatus(
    String folder,
    @Nullable Run lastRun,
    @Nullable String expiredBefore,
    Map<String, Account> accounts,
    Map<String, Long> rejects,
    Map<String, Size> tables,
    @Nullable Stream stream) {
  /** A run; one that has not finished is a stream's. */
  public record Run(int run, String command, @Nullable String finished, long read, long rejected) {}

  /** How far an account's events reach, and the days between them that have none. */
  public record Account(String newestEvent, long ageSeconds, List<Gap> gaps) {}

  /** Days with no events, both ends included. */
  public record Gap(String from, String to) {}

  /** A table's files, and the days that they are in. */
  public record Size(long files, long days, long bytes) {}

  /**
   * A stream's latest run.
   *
   * @param updated when it last published
   * @param watermark before which every event is in the tables
   * @param lagSeconds how far that is behind the clock
   * @param unreadRecords null unless the brokers were asked
   */
  public record Stream(
      int run,
      boolean finished,
      @Nullable String updated,
      @Nullable String watermark,
      @Nullable Long lagSeconds,
      @Nullable Long unreadRecords) {}
}
