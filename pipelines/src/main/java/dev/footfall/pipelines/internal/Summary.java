package dev.footfall.pipelines.internal;

import static dev.footfall.pipelines.internal.Figures.plural;

import com.google.errorprone.annotations.FormatMethod;
import dev.footfall.attribution.Model;
import dev.footfall.filerun.internal.Outcome;
import dev.footfall.filerun.internal.RunManifest;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.stage.internal.RowTally;
import dev.footfall.totals.internal.AccountTotals;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** What {@code analyze} prints when it is done. */
final class Summary {
  private static final int MOST_ACCOUNTS = 5;
  private static final int TOP_CAMPAIGNS = 3;
  private static final int LONGEST_NAME = 32;

  private final StringBuilder text = new StringBuilder();
  private final Outcome outcome;
  private final Map<String, AccountTotals> totalsByAccount;

  private Summary(Outcome outcome, Map<String, AccountTotals> totalsByAccount) {
    this.totalsByAccount = totalsByAccount;
    this.outcome = outcome;
  }

  /** Takes each account's figures over the whole folder; none if the run changed nothing. */
  static String of(Outcome outcome, Map<String, AccountTotals> accounts) {
    Summary summary = new Summary(outcome, accounts);
    summary.rows();
    summary.accounts();
    summary.text.append("\nThe tables are in ").append(outcome.folder());
    return summary.text.toString();
  }

  private void rows() {
    RunManifest manifest = outcome.manifest();

    outcome.replacements().forEach(sentence -> line("%s", sentence));
    Integer rebuiltFrom = manifest.rebuiltFrom();
    if (rebuiltFrom != null) {
      line(
          "Rebuilt from %s.",
          rebuiltFrom == 0 ? "the beginning" : "the state after run " + rebuiltFrom);
    } else if (manifest.skippedInputs() > 0) {
      line("Skipped %s already read.", plural(manifest.skippedInputs(), "file"));
    }
    if (manifest.refoldedEvents() > 0) {
      line("Folded %s again, from the folder itself.", plural(manifest.refoldedEvents(), "event"));
    }
    if (outcome.lateRowsTakenIn() > 0) {
      line("Took in %s from the rejects.", plural(outcome.lateRowsTakenIn(), "late row"));
    }
    if (rebuiltFrom != null) {
      line("Replaced %s, which the manifest names.", plural(manifest.removed().size(), "file"));
    }
    if (manifest.inputs().isEmpty()) {
      if (rebuiltFrom == null) {
        line("There is nothing new to read.");
      }
      return;
    }
    RowTally read = outcome.runReport().rows();
    line(
        "%s",
        Figures.fates(
            plural(manifest.inputs().size(), "file"),
            read.counts(),
            read.excluded,
            read.rejected,
            read.rejectExamples));
    if (read.rejectedAs(RejectReason.LATE) > 0
        && "reject".equals(manifest.flags().get("lateRows"))) {
      line("To take the late rows in, run again with --rebuild.");
    }
    if (read.sampledOut > 0) {
      line(
          "--sample picks visitors, so it splits people, and parts orders from their copies and refunds.");
    }
    text.append(ReadingNotes.of(read));
  }

  private void accounts() {
    totalsByAccount.entrySet().stream()
        .sorted(
            Comparator.comparingLong(
                account -> -account.getValue().get(AccountTotals.Count.EVENTS)))
        .limit(MOST_ACCOUNTS)
        .forEach(account -> account(account.getKey(), account.getValue()));
    if (totalsByAccount.size() > MOST_ACCOUNTS) {
      line("\nAnd %s.", plural(totalsByAccount.size() - MOST_ACCOUNTS, "more account"));
    }
  }

  private void account(String name, AccountTotals totals) {
    line("\nAccount %s%s", name, outcome.manifest().run() > 1 ? ", all runs together" : "");
    count("events", totals.get(AccountTotals.Count.EVENTS));
    count("page views", totals.get(AccountTotals.Count.PAGE_VIEWS));
    count("visitors", outcome.runReport().visitors().getOrDefault(name, 0L));
    count("sessions", totals.get(AccountTotals.Count.SESSIONS));
    count("bounces", totals.get(AccountTotals.Count.BOUNCES));
    count("seconds in sessions", totals.get(AccountTotals.Count.SESSION_MILLIS) / 1000);
    count("goals", totals.get(AccountTotals.Count.GOALS));
    count("amendments", totals.get(AccountTotals.Count.AMENDMENTS));
    count("refunds", totals.get(AccountTotals.Count.REFUNDS));
    line("%s", Figures.line(totals.get(AccountTotals.Count.ORDERS), "orders"));
    boolean hasRevenue = totals.revenue().signum() != 0;
    if (hasRevenue) {
      String currency =
          outcome.runReport().accounts().getOrDefault(name, Checkpoint.Account.NEW).currency();
      line("%,16.2f  revenue%s", totals.revenue(), currency == null ? "" : " in " + currency);
    }
    text.append(Figures.ofRules(totals.figures()));
    text.append(ChannelSummary.of(totals));
    if (!totals.earned().isEmpty()) {
      line("\n  Top campaigns by %s", hasRevenue ? "revenue" : "conversions");
      totals.earned().forEach((model, earned) -> topCampaigns(model, earned, hasRevenue));
    }
  }

  private void topCampaigns(
      Model model, Map<String, AccountTotals.Earned> earned, boolean byRevenue) {
    Map<String, Double> scores = new TreeMap<>();
    earned.forEach(
        (name, credit) -> scores.put(name, byRevenue ? credit.revenue() : credit.conversions()));
    String top =
        scores.entrySet().stream()
            .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
            .limit(TOP_CAMPAIGNS)
            .map(
                score ->
                    String.format(
                        Locale.ROOT, "%s %,.2f", oneLine(score.getKey()), score.getValue()))
            .collect(Collectors.joining(" | "));
    line("  %-14s%s", model.label(), top);
  }

  static String oneLine(String name) {
    return StringUtils.abbreviate(name.replaceAll("\\s+", " "), LONGEST_NAME);
  }

  private void count(String label, long count) {
    if (count > 0) {
      line("%s", Figures.line(count, label));
    }
  }

  @FormatMethod
  private void line(String format, Object... values) {
    text.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
