package dev.footfall.filerun.internal;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.RunCounts;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.Signs;
import dev.footfall.source.internal.Spelling;
import dev.footfall.stage.internal.AnalysisPlan;
import dev.footfall.stage.internal.RowTally;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The workers' reports put together, and the checks that they must pass before a commit. */
public final class RunReport {
  private static final int ALWAYS_TOLERATED_REJECTS = 100;
  private static final int LONGEST_GAP_DAYS = 366;

  final List<BucketReport> buckets = new ArrayList<>();
  final List<InputReport> inputs = new ArrayList<>();
  private final HourCounts hours = HourCounts.empty();
  private final RowTally rows = new RowTally();

  private final Map<String, Long> visitors = new TreeMap<>();
  private final Map<String, NavigableSet<Integer>> days = new TreeMap<>();
  private final Map<String, NavigableSet<String>> currencies = new TreeMap<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final AnalysisPlan plan;
  private final Pace pace;
  private final Checkpoint base;

  /** How many of the events that the folder keeps were folded again. */
  long refolded;

  RunReport(List<String> reports, AnalysisPlan plan, Checkpoint base, Pace pace) {
    this.plan = plan;
    this.pace = pace;
    this.base = base;
    reports.forEach(report -> buckets.add(Json.read(report, BucketReport.class)));
    for (BucketReport bucket : buckets) {
      rows.duplicates += bucket.duplicates();
      bucket
          .staged()
          .visitors()
          .forEach((account, count) -> visitors.merge(account, count, Long::sum));
    }
    rows.duplicates -= buckets.isEmpty() ? 0 : base.countedDuplicates();
    inputs.addAll(
        InputReport.byFile(buckets.stream().flatMap(one -> one.inputs().stream()).toList()));
    base.accounts().forEach(this::carryOver);
    inputs.forEach(this::add);
    inputs.removeIf(input -> input.index() == InputReport.OF_OWN_EVENTS);
    days.forEach(this::warnOfGaps);
  }

  private void carryOver(String name, Checkpoint.Account account) {
    Optional.ofNullable(account.lastDay()).ifPresent(daysOf(name)::add);
    Optional.ofNullable(account.currency()).ifPresent(currenciesOf(name)::add);
  }

  private void add(InputReport input) {
    hours.add(input.hours());
    if (input.index() == InputReport.OF_OWN_EVENTS) {
      refolded += input.tally().accepted;
    } else {
      rows.addRows(input.tally());
    }
    input.currencies().forEach((account, seen) -> currenciesOf(account).addAll(seen));
    int tomorrow = Micros.day(pace.now()) + 1;
    input
        .days()
        .forEach(
            (account, seen) ->
                seen.stream().filter(day -> day <= tomorrow).forEach(daysOf(account)::add));
    warnings.addAll(input.tally().warnings);
  }

  private void warnOfGaps(String account, NavigableSet<Integer> seen) {
    List<String> gaps = new ArrayList<>();
    Integer lastDay = base.accounts().getOrDefault(account, Checkpoint.Account.NEW).lastDay();
    Integer previous = null;
    for (int day : lastDay == null ? seen : seen.tailSet(lastDay)) {
      // A longer gap is a wrong clock.
      if (previous != null && day - previous > 1 && day - previous <= LONGEST_GAP_DAYS) {
        LocalDate first = LocalDate.ofEpochDay(previous + 1L);
        gaps.add(
            day - previous == 2
                ? first.toString()
                : first + " to " + LocalDate.ofEpochDay(day - 1L));
      }
      previous = day;
    }
    if (!gaps.isEmpty()) {
      warnings.add(
          "There is a gap in the days: %s has no rows on %s. If a file is missing, it can be added later."
              .formatted(account, Spelling.few(gaps)));
    }
  }

  /**
   * Notes that an account's amounts had a sign, which the events that the folder keeps have not.
   */
  void keepSigns(Checkpoint latest) {
    latest
        .accounts()
        .forEach(
            (name, account) -> {
              if (account.currency() != null && Signs.isSign(account.currency())) {
                currenciesOf(name).add(account.currency());
              }
            });
  }

  /** Says why late rows stay rejected in a run that takes them in. */
  void warnOfLateRows(String remedy) {
    long late = rows.rejectedAs(RejectReason.LATE);
    if (late > 0) {
      boolean haveWrongClocks = inputs.stream().allMatch(input -> input.lateTimes().isEmpty());
      warnings.add(
          String.format(
                  Locale.ROOT,
                  "%,d late %s in the rejects, %s",
                  late,
                  late == 1 ? "row stays" : "rows stay",
                  haveWrongClocks
                      ? "dated over a year before the rest of the file."
                      : "older than every state that the run could go back to. " + remedy)
              .strip());
    }
  }

  /**
   * Refuses a run whose results would be nonsense.
   *
   * @param countsLateRows false if those must never hold back the others
   */
  void check(boolean countsLateRows) {
    currencies.forEach(
        (account, seen) -> {
          List<String> distinct = Signs.distinct(seen);
          if (distinct.size() > 1) {
            throw new UnusableInputException(
                "The account %s has amounts in %s, which cannot be added. Pass --currency and --rates to convert them."
                    .formatted(account, String.join(" and ", distinct)));
          }
        });
    RowTally judged = new RowTally();
    judged.addRows(rows);
    if (!countsLateRows) {
      judged.accepted += judged.rejectedAs(RejectReason.LATE);
      judged.rejected.remove(RejectReason.LATE.label());
    }
    RunCounts counts = judged.counts();
    double limit = plan.maxRejectShare();
    // These two reasons are found after sampling, so they are a share of the sample.
    long ofSample = judged.rejectedAs(RejectReason.LATE) + judged.rejectedAs(RejectReason.CURRENCY);
    long sample = counts.read() - counts.sampledOut();
    boolean many =
        counts.rejected() > ALWAYS_TOLERATED_REJECTS || counts.rejected() == counts.read();
    if (many && (counts.rejected() > limit * counts.read() || ofSample > limit * sample)) {
      String reason =
          Collections.max(judged.rejected.entrySet(), Map.Entry.comparingByValue()).getKey();
      throw new UnusableInputException(
          String.format(
              Locale.ROOT,
              "%,d of %,d rows were rejected, more than --maxRejectShare=%s allows, most as %s (%s).%n%s, or raise --maxRejectShare.",
              counts.rejected(),
              counts.rejected() > limit * counts.read() ? counts.read() : sample,
              limit,
              reason,
              rows.rejectExamples.get(reason),
              remedyFor(reason)));
    }
  }

  private static String remedyFor(String reason) {
    return switch (reason) {
      case "late" -> "Take them in with --rebuild";
      case "currency" -> "Add their rates to --rates";
      case "bad_time" -> "Check the times, --timeFormat and the header";
      case "bad_text" -> "Check --encoding";
      case "short_row" -> "Check the header (--allowDamaged pads short Adobe rows)";
      default -> "Check the input and its header";
    };
  }

  Horizons horizons() {
    return pace.after(hours);
  }

  /** What is known of each account after the run. */
  public Map<String, Checkpoint.Account> accounts() {
    Horizons horizons = horizons();
    Map<String, Checkpoint.Account> accounts = new TreeMap<>();
    for (String name : Sets.union(base.accounts().keySet(), hours.byAccount().keySet())) {
      accounts.put(
          name,
          new Checkpoint.Account(
              horizons.byAccount().get(name),
              daysOf(name).isEmpty() ? null : daysOf(name).last(),
              Iterables.getFirst(Signs.distinct(currenciesOf(name)), null),
              horizons.uncounted().getOrDefault(name, Map.of())));
    }
    return accounts;
  }

  public RowTally rows() {
    return rows;
  }

  /** Each account's exact visitors; known only when the run read all the folder's rows. */
  public Map<String, Long> visitors() {
    return base.run() == 0 ? visitors : Map.of();
  }

  public Set<String> warnings() {
    return warnings;
  }

  private NavigableSet<Integer> daysOf(String account) {
    return days.computeIfAbsent(account, absent -> new TreeSet<>());
  }

  private NavigableSet<String> currenciesOf(String account) {
    return currencies.computeIfAbsent(account, absent -> new TreeSet<>());
  }
}
