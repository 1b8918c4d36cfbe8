package dev.footfall.tabular.internal;

import dev.footfall.event.Event;
import dev.footfall.format.internal.Format;
import dev.footfall.source.internal.Evidence;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.beam.sdk.util.SerializableUtils;

/** Everything that a table reader finds in a file. */
final class ReadTable implements RowSink {
  final List<Event> events = new ArrayList<>();
  final List<String> rejects = new ArrayList<>();
  final List<String> rawRejects = new ArrayList<>();
  final List<String> excluded = new ArrayList<>();
  final List<String> placeholders = new ArrayList<>();
  final List<String> warnings = new ArrayList<>();

  Evidence evidence;

  /** Reads a file with flags given as name, value, name, value. */
  static ReadTable of(Format format, Path file, String... flags) throws IOException {
    ReadTable found = new ReadTable();
    InputFile input = new InputFile(file.toString(), Files.size(file), 0);
    try (FileBytes bytes = new FileBytes(input, count -> {})) {
      SerializableUtils.clone(format.definition().reader(input, settings(flags)))
          .read(bytes, found);
    }
    return found;
  }

  static SourceSettings settings(String... flags) {
    Map<String, String> byName = new HashMap<>();
    for (int i = 0; i < flags.length; i += 2) {
      byName.put(flags[i], flags[i + 1]);
    }
    return SourceSettings.of(byName);
  }

  <T> List<T> each(Function<Event, T> value) {
    return events.stream().map(value).toList();
  }

  @Override
  public Evidence evidence() {
    return evidence;
  }

  @Override
  public void event(Event event, RawRow row) {
    events.add(event);
  }

  @Override
  public void exclude(String reason) {
    excluded.add(reason);
  }

  @Override
  public void placeholder(String field) {
    placeholders.add(field);
  }

  @Override
  public void reject(RawRow row, RejectReason reason, String detail) {
    rejects.add(row.line() + " " + reason.label() + ": " + detail);
    rawRejects.add(row.text());
  }

  @Override
  public void warn(String message) {
    warnings.add(message);
  }
}
