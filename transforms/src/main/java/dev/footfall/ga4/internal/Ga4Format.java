package dev.footfall.ga4.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.source.internal.FileHead;
import dev.footfall.source.internal.FileNames;
import dev.footfall.source.internal.FileSets;
import dev.footfall.source.internal.FormatDefinition;
import dev.footfall.source.internal.KnownInputs;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.source.internal.RecordParser;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Spelling;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.tabular.internal.JsonMessages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Google Analytics 4's BigQuery export. */
public final class Ga4Format implements FormatDefinition {
  /**
   * Of several exports of a day, a final one stands before an intraday one, and then the newest.
   */
  private static final Comparator<DayFile> STANDING =
      Comparator.comparing((DayFile part) -> !part.isIntraday())
          .thenComparingLong(part -> part.file().modifiedMillis())
          .thenComparing(DayFile::export);

  @Override
  public Set<String> flags() {
    return Set.of("kinds", "encoding");
  }

  /** No other format comes as Avro. */
  @Override
  public boolean isNamed(InputFile file, SourceSettings settings) {
    return FileNames.isAvro(file);
  }

  @Override
  public boolean recognises(FileHead head) throws IOException {
    if (ExportReader.isParquet(head.bytes())) {
      try (ParquetSource source = new ParquetSource(head.file().path())) {
        return source.names().contains("event_timestamp") && ParquetRows.hasParameters(source);
      }
    } else if (ExportReader.isAvro(head.bytes())) {
      return true;
    }
    JsonNode row = JsonMessages.first(head);
    return row.has("event_timestamp")
        && (row.has("event_params") || row.has("user_pseudo_id"))
        && !row.has("visitor_id");
  }

  @Override
  public FileSets findSets(
      List<InputFile> files, SourceSettings settings, KnownInputs known, Consumer<String> warn)
      throws IOException {
    Set<InputFile> others = new LinkedHashSet<>(files);
    Map<String, List<DayFile>> days = new TreeMap<>();
    for (InputFile file :
        settings.format() != null || settings.columns() == null ? files : List.<InputFile>of()) {
      DayFile part = DayFile.of(file);
      if (part != null && !FileNames.isNote(file) && FileNames.unreadPacking(file).isEmpty()) {
        days.computeIfAbsent(part.finalDelivery(), day -> new ArrayList<>()).add(part);
      }
    }
    List<PlannedInput> planned = new ArrayList<>();
    List<String> passedOver = new ArrayList<>();
    for (List<DayFile> day : days.values()) {
      DayFile best = Collections.max(day, STANDING);
      if (day.stream().allMatch(part -> known.hasFile(part.file()))
          || !isExport(day, settings, known)) {
        continue;
      }
      boolean isOutdated = best.isIntraday() && known.hasDelivery(best.finalDelivery());
      for (DayFile part : day) {
        others.remove(part.file());
        if (isOutdated || !part.export().equals(best.export())) {
          passedOver.add(part.file().name());
        } else {
          planned.add(new PlannedInput(part.file(), new ExportReader(settings), part.delivery()));
        }
      }
    }
    if (!passedOver.isEmpty()) {
      warn.accept(
          "Not counted, as the day has a final or newer export: " + Spelling.few(passedOver) + ".");
    }
    return new FileSets(planned, List.copyOf(others), Set.of());
  }

  /** Any table may be named for its day. BigQuery also writes empty files beside the full ones. */
  private boolean isExport(List<DayFile> day, SourceSettings settings, KnownInputs known)
      throws IOException {
    if (settings.format() != null || known.hasDelivery(day.get(0).delivery())) {
      return true;
    }
    return recognises(
        new FileHead(
            Collections.max(day, Comparator.comparingLong(part -> part.file().size())).file()));
  }

  @Override
  public RowReader reader(InputFile file, SourceSettings settings) {
    return new ExportReader(settings);
  }

  @Override
  public RecordParser records(String header, SourceSettings settings, RowSink sink) {
    JsonRow row = new JsonRow();
    return JsonMessages.records(
        settings, sink, row.feeding(new ExportEvents(row, settings, null, sink)));
  }
}
