package dev.footfall.forget.internal;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.footfall.schema.internal.ExtraColumns;
import dev.footfall.schema.internal.Table;
import dev.footfall.spend.internal.KeptSpend;
import dev.footfall.spend.internal.Spend;
import dev.footfall.totals.internal.Segment;
import dev.footfall.totals.internal.Totals;
import dev.footfall.touch.ChannelGroups;
import dev.footfall.uniques.internal.SketchSize;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Cleans one date of every table. All that a visitor adds to a day's totals shows in that day's
 * rows, so the totals are corrected here too.
 *
 * @param day the local epoch day
 * @param files the day's, of each table
 * @param addedFiles the day's, of extensions' tables
 * @param spendFile the full path of the spend that the folder keeps
 * @param hasAllRows whether the folder has each table that the totals are made from
 * @param isInState whether a kept state holds totals of the day
 */
record DayErasure(
    int day,
    ImmutableListMultimap<Table, String> files,
    ImmutableList<String> addedFiles,
    ExtraColumns extra,
    SketchSize sketchSize,
    ChannelGroups groups,
    @Nullable String spendFile,
    boolean keepsCase,
    boolean hasAllRows,
    boolean isInState)
    implements ErasureTask {
  /** The tables that need more than their rows dropped, or less. */
  private static final ImmutableSet<Table> COUNTED_OR_WITHOUT_IDS =
      ImmutableSet.<Table>builder()
          .add(Table.EVENTS, Table.SESSIONS, Table.CONVERSIONS, Table.ITEMS, Table.ATTRIBUTION)
          .add(Table.REJECTS, Table.CHANNELS)
          .addAll(TotalRows.TABLES)
          .build();

  @Override
  public String place() {
    return "the tables of " + LocalDate.ofEpochDay(day);
  }

  @Override
  public ErasureReport run(Eraser eraser) throws IOException {
    for (String path : files.get(Table.REJECTS)) {
      eraser.redactRejects(path);
    }
    ErasedRows erased = new ErasedRows(day, extra.metrics().size(), sketchSize);
    TheirRows theirs = eraser.theirs();
    for (String path : files.get(Table.EVENTS)) {
      eraser.noteEvents(path);
    }
    BiConsumer<StoredRow, Integer> noteConversion = (row, run) -> theirs.noteConversion(row);
    // Events come last, as they complete the rows before them.
    drop(eraser, Table.CONVERSIONS, noteConversion.andThen(erased::addConversion));
    drop(eraser, Table.ATTRIBUTION, noteConversion.andThen(erased::addCredit));
    drop(eraser, Table.ITEMS, (row, run) -> erased.addItem(row));
    for (String path : addedFiles) {
      eraser.dropRows(path, TheirRows.ADDED_COLUMNS, theirs::hasAdded);
    }
    for (Table table : Sets.difference(files.keySet(), COUNTED_OR_WITHOUT_IDS)) {
      drop(eraser, table, (row, run) -> {});
    }
    drop(eraser, Table.SESSIONS, erased::addSession);
    drop(eraser, Table.EVENTS, erased::addEvent);
    if (erased.isEmpty()) {
      return eraser.report(List.of(), false);
    } else if (!hasAllRows || !erased.isWhole()) {
      return eraser.report(List.of(), true);
    }
    if (theirs.takesFromOthers()) {
      for (String path : files.get(Table.EVENTS)) {
        eraser.readOthers(path, erased::keepVisitor, "account", "kind");
      }
    }
    Map<Integer, Share> shares = erased.shares();
    if (files.containsKey(Table.UNIQUES)) {
      sketchOthers(eraser, shares, erased.campaigns());
    }
    Share all = new Share();
    shares.values().forEach(all::add);
    for (Table table : TotalRows.TABLES) {
      TotalRows rows = new TotalRows(table, extra, all);
      for (String path : files.get(table)) {
        eraser.rewrite(path, "account", all.theirs.accounts()::containsKey, rows::correct);
      }
    }
    if (files.containsKey(Table.CHANNELS)) {
      Spend spend = spendFile == null ? Spend.NONE : KeptSpend.read(spendFile).figures(keepsCase);
      ChannelRows.rewrite(eraser, day, files, all.theirs.accounts().keySet(), spend, groups);
    }
    List<Share.Stored> stored = new ArrayList<>();
    for (Map.Entry<Integer, Share> share : shares.entrySet()) {
      stored.add(share.getValue().store(share.getKey(), isInState));
    }
    return eraser.report(stored, false);
  }

  private void drop(Eraser eraser, Table table, BiConsumer<StoredRow, Integer> dropped)
      throws IOException {
    for (String path : files.get(table)) {
      int run = Share.settlingRun(path);
      eraser.dropRows(path, row -> dropped.accept(row, run));
    }
  }

  /** Of the campaigns' sketches, only those that the erased were in must be made again. */
  private void sketchOthers(
      Eraser eraser, Map<Integer, Share> shares, Set<@Nullable String> campaigns)
      throws IOException {
    for (String path : files.get(Table.EVENTS)) {
      Share share = shares.computeIfAbsent(Share.settlingRun(path), run -> new Share(sketchSize));
      eraser.readOthers(
          path,
          row -> see(share, row, Segment.of(ErasedRows.kindOf(row)), "campaign", campaigns),
          "account",
          "kind",
          "campaign");
    }
    for (String path : files.get(Table.CONVERSIONS)) {
      Share share = shares.computeIfAbsent(Share.settlingRun(path), run -> new Share(sketchSize));
      eraser.readOthers(
          path,
          row -> {
            if (!row.flag("is_refund") && !row.isAmendment()) {
              see(share, row, Segment.CONVERSION, "trigger_campaign", campaigns);
            }
          },
          "account",
          "is_refund",
          "is_amendment",
          "trigger_campaign");
    }
  }

  private void see(
      Share share,
      StoredRow row,
      Segment segment,
      String campaignColumn,
      Set<@Nullable String> campaigns) {
    String campaign = row.nullableText(campaignColumn);
    share.others.see(
        new Totals.AccountDay(row.text("account"), day),
        segment,
        campaigns.contains(campaign) ? campaign : null,
        row.nullableText("visitor_id"));
  }
}
