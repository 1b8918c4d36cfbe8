package dev.footfall.visitors.internal;

import com.google.common.collect.Maps;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.export.internal.Export;
import dev.footfall.export.internal.VisitorShuffle;
import dev.footfall.folder.internal.Json;
import dev.footfall.schema.internal.Table;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * The work of {@code visitors}: the files to scan, the steps that fold them, and the publishing.
 */
public final class VisitorsJob implements Closeable {

  private final AnalyzedFolder folder;
  private final Export export;
  private final Per per;
  private final @Nullable Purchase purchase;
  private final @Nullable String section;
  private final List<TableScan> scans = new ArrayList<>();
  private final int lastYear;
  private final VisitorShuffle shuffle;

  /**
   * Checks the folder and lists its files.
   *
   * @param section the kept column that holds the site section; null to look for the usual ones
   */
  public VisitorsJob(
      String input,
      String output,
      Per per,
      @Nullable Purchase purchase,
      @Nullable String section,
      PipelineOptions options)
      throws IOException {
    this.folder = new AnalyzedFolder(input);
    this.export = Export.begin(Storage.folder(output) + "/visitors", "visitors");
    this.per = per;
    this.purchase = purchase;
    List<InputFile> sessions = folder.required(Table.SESSIONS);
    this.lastYear = lastYearOf(sessions);
    List<InputFile> events =
        section == null ? folder.filesOf(Table.EVENTS) : folder.required(Table.EVENTS);
    this.section = events.isEmpty() ? null : SectionColumn.find(section, events.get(0).path());
    plan(Table.SESSIONS, sessions);
    if (this.section != null) {
      plan(Table.EVENTS, events);
    }
    plan(
        Table.CONVERSIONS,
        purchase == null ? folder.filesOf(Table.CONVERSIONS) : folder.required(Table.CONVERSIONS));
    if (purchase != null && purchase.product() != null) {
      planPurchases(Table.ITEMS, purchase);
    }
    this.shuffle = new VisitorShuffle(scans, export.newPath(), options);
  }

  /** The column that sections are taken from, if the folder has one. */
  public Optional<String> section() {
    return Optional.ofNullable(section);
  }

  /** Where the table goes. */
  public String destination() {
    return export.folder();
  }

  /** Starts to report how far the work has come. */
  public Progress progress(Consumer<String> line) {
    return shuffle.progress(line);
  }

  /** Adds the job's steps. */
  public void addTo(Pipeline pipeline) {
    shuffle.addTo(
        pipeline,
        per == Per.PERSON ? DeviceFacts::new : null,
        "WriteYears",
        new WriteVisitors(export, per, purchase != null, lastYear));
  }

  /** Once the pipeline has finished, replaces the earlier table. */
  public VisitorCounts publish() throws IOException {
    folder.checkUnchanged();
    VisitorCounts counts =
        VisitorCounts.sum(
            shuffle.reports().stream().map(text -> Json.read(text, VisitorCounts.class)).toList());
    export.publish(counts.parts());
    return counts;
  }

  @Override
  public void close() throws IOException {
    try (shuffle) {
      export.discard();
    }
  }

  /** A few wrong clocks must not make everyone lapse in a year that has not come. */
  private int lastYearOf(List<InputFile> sessions) {
    int now = Year.now(ZoneOffset.MAX).getValue();
    return sessions.stream()
        .mapToInt(file -> folder.dayOf(file).getYear())
        .filter(year -> year <= now)
        .max()
        .orElse(0);
  }

  private void planPurchases(Table table, Purchase wanted) throws IOException {
    plan(
        table,
        folder.required(table).stream().filter(file -> wanted.covers(folder.dayOf(file))).toList());
  }

  private void plan(Table table, List<InputFile> files) {
    AnalyzedFolder.inTasks(files)
        .forEach(
            some ->
                scans.add(
                    new TableScan(table, Maps.toMap(some, folder::dayOf), section, purchase, per)));
  }
}
