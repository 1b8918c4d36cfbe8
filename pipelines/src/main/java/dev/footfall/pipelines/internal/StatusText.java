package dev.footfall.pipelines.internal;

import dev.footfall.status.internal.FolderStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** A folder's status, for people. */
final class StatusText {
  private static final int MOST_GAPS = 10;

  private StatusText() {}

  static String of(FolderStatus status) {
    List<String> lines = new ArrayList<>(List.of(status.folder()));
    Optional.ofNullable(status.lastRun()).map(StatusText::of).ifPresent(lines::add);
    Optional.ofNullable(status.stream()).map(StatusText::of).ifPresent(lines::add);
    if (status.expiredBefore() != null) {
      lines.add("The days before " + status.expiredBefore() + " have expired.");
    }
    lines.add(status.accounts().isEmpty() ? "\nAccounts: none" : "\nAccounts");
    status.accounts().forEach((name, account) -> lines.add("  " + name + ": " + of(account)));
    lines.add(status.rejects().isEmpty() ? "\nRejects: none" : "\nRejects");
    status.rejects().forEach((reason, rows) -> lines.add(Figures.line(rows, reason)));
    lines.add("\nFiles");
    status.tables().forEach((name, size) -> lines.add(Figures.line(size.files(), name + of(size))));
    return String.join("\n", lines);
  }

  private static String of(FolderStatus.Run run) {
    return String.format(
        Locale.ROOT,
        "Last run: %d, %s, %s. It read %s and rejected %,d.",
        run.run(),
        run.command(),
        run.finished() == null ? "not finished" : "finished " + run.finished(),
        Figures.plural(run.read(), "row"),
        run.rejected());
  }

  private static String of(FolderStatus.Stream stream) {
    Long lag = stream.lagSeconds();
    Long unread = stream.unreadRecords();
    return "Stream: run %d, %s%s%s."
        .formatted(
            stream.run(),
            stream.updated() == null ? "nothing published" : "last published " + stream.updated(),
            lag == null ? "" : ", watermark " + stream.watermark() + ", lag " + brief(lag),
            unread == null ? "" : ", " + Figures.plural(unread, "record") + " unread");
  }

  private static String of(FolderStatus.Account account) {
    List<FolderStatus.Gap> gaps = account.gaps();
    int hidden = Math.max(0, gaps.size() - MOST_GAPS);
    String latest =
        gaps.stream()
            .skip(hidden)
            .map(gap -> gap.from().equals(gap.to()) ? gap.from() : gap.from() + " to " + gap.to())
            .collect(Collectors.joining(", "));
    return "newest event %s, %s ago; %s%s"
        .formatted(
            account.newestEvent(),
            brief(account.ageSeconds()),
            gaps.isEmpty() ? "no gaps" : "no events on " + latest,
            hidden == 0 ? "" : ", and " + Figures.plural(hidden, "earlier gap"));
  }

  private static String of(FolderStatus.Size size) {
    return String.format(
        Locale.ROOT, ", in %s, %,.1f MB", Figures.plural(size.days(), "day"), size.bytes() / 1e6);
  }

  private static String brief(long seconds) {
    Duration time = Duration.ofSeconds(seconds);
    return time.toDays() > 0
        ? time.toDays() + "d " + time.toHoursPart() + "h"
        : time.toHours() + "h " + time.toMinutesPart() + "m";
  }
}
