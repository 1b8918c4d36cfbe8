package dev.footfall.forget.internal;

import dev.footfall.event.Event;
import dev.footfall.event.Rejection;
import dev.footfall.event.Visitor;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Rule;
import dev.footfall.folder.internal.Forgotten;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.parquet.internal.Cells;
import dev.footfall.parquet.internal.ParquetSink;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.schema.internal.ExtraColumns;
import dev.footfall.schema.internal.Table;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.stage.internal.KeptState;
import dev.footfall.stage.internal.KeyState;
import dev.footfall.stage.internal.Stage;
import dev.footfall.storage.internal.ScratchFiles;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.SetAside;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.table.internal.TableLayout;
import dev.footfall.touch.ChannelGroups;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.lang3.mutable.MutableBoolean;
import org.jspecify.annotations.Nullable;

/** Stages copies of files without the forgotten. Paths are within the output folder. */
final class Eraser {
  private static final TableLayout<?> REJECTS =
      TableLayout.of(Table.REJECTS.define(ExtraColumns.NONE, ChannelGroups.standard()));

  private final Staging staging;
  private final Forgotten forgotten;
  private final List<StagedFile> replacements = new ArrayList<>();
  private final Map<String, Long> erasedRows = new TreeMap<>();
  private final Set<Long> found = new HashSet<>();
  private final Set<Long> shared = new HashSet<>();
  private final Set<String> quotes = new HashSet<>();
  private final TheirRows theirs;

  Eraser(Staging staging, Forgotten forgotten, boolean erasesUsers) {
    this.staging = staging;
    this.forgotten = forgotten;
    this.theirs = new TheirRows(forgotten, erasesUsers);
  }

  TheirRows theirs() {
    return theirs;
  }

  /** Drops their rows from a file of a built-in table, and shows each to a consumer. */
  void dropRows(String path, Consumer<StoredRow> dropped) throws IOException {
    rewrite(
        path,
        theirs.columns(),
        theirs::has,
        (row, copy) -> {
          noteDropped(path, row);
          noteUser(row.laterText("visitor_id"), row.owner());
          dropped.accept(row);
        });
  }

  /** Drops from a file the rows that pass a test of some columns. */
  void dropRows(String path, List<String> columns, Predicate<StoredRow> test) throws IOException {
    rewrite(path, columns, test, (row, copy) -> noteDropped(path, row));
  }

  private void noteDropped(String path, StoredRow row) {
    count(path);
    noteIds(row.laterText("visitor_id"), row.laterText("user_id"));
  }

  private void noteIds(@Nullable String visitorId, @Nullable String userId) {
    if (visitorId != null && forgotten.hasVisitor(visitorId)) {
      found.add(Forgotten.hashOfVisitor(visitorId));
    }
    if (userId != null && forgotten.hasUser(userId)) {
      found.add(Forgotten.hashOfUser(userId));
    }
  }

  /** Notes an erased device on which a user who stays was signed in. */
  private void noteUser(@Nullable String visitorId, @Nullable String userId) {
    if (visitorId != null
        && userId != null
        && forgotten.hasVisitor(visitorId)
        && !forgotten.hasUser(userId)) {
      shared.add(Forgotten.hashOfVisitor(visitorId));
    }
  }

  /** Blanks their rejects. The rows stay, so that they still match the manifests' counts. */
  void redactRejects(String path) throws IOException {
    rewrite(
        path,
        "raw",
        forgotten::isNamedIn,
        (row, copy) -> {
          count(path);
          Rejection whole =
              new Rejection(
                  row.text("source"),
                  row.integer("line"),
                  row.text("reason"),
                  row.text("detail"),
                  row.text("raw"));
          quotes.add(RejectExamples.quoteOf(whole));
          REJECTS.write(forgotten.redact(whole), /* open= */ false, day -> copy);
        });
  }

  /** Drops their events from a file of those that are late or set aside. */
  void dropSetAside(String path) throws IOException {
    rewrite(
        path,
        List.of("source", "line", "given_to", "event"),
        row -> {
          SetAside aside = SetAside.at(row.source());
          return forgotten.hasEvent(aside.event()) || forgotten.hasVisitor(aside.givenTo());
        },
        (row, copy) -> {
          Event event = SetAside.at(row.source()).event();
          noteIds(event.visitorId(), event.userId());
          noteUser(event.visitorId(), event.loginId());
        });
  }

  /** Drops their states and held events from a state file, and what others' states hold of them. */
  void dropState(String path, List<Rule> rules) throws IOException {
    // Most files hold none of them, and their copies should not be sent to S3.
    try (FileChannel draft = ScratchFiles.open()) {
      if (copyState(path, rules, CloseShieldOutputStream.wrap(Channels.newOutputStream(draft)))) {
        String copy = staging.newPath();
        String target = staging.resolve(copy);
        Storage.of(target).put(target, Channels.newInputStream(draft.position(0)));
        replacements.add(new StagedFile(copy, path, 0));
      }
    }
  }

  /** Says whether the copy differs. */
  private boolean copyState(String path, List<Rule> rules, OutputStream copy) throws IOException {
    FoldKey stage = Stage.ofStateFile(path);
    MutableBoolean changed = new MutableBoolean();
    try (RecordWriter out = StateFiles.writeTo(copy)) {
      KeptState.forEachKey(
          staging.resolve(path),
          (kept, state) -> {
            Visitor key = kept.key();
            if (isTheirs(stage, rules, key, state)) {
              noteIds(stage == FoldKey.VISITOR ? key.id() : null, null);
              kept.events().forEach(event -> noteUser(event.visitorId(), event.loginId()));
              changed.setTrue();
              return;
            }
            List<Event> events = new ArrayList<>();
            for (Event event : kept.events()) {
              if (forgotten.hasEvent(event)) {
                noteIds(event.visitorId(), event.userId());
                changed.setTrue();
              } else {
                events.add(event);
              }
            }
            KeyState left = state;
            if (stage != FoldKey.VISITOR && state != null) {
              left = KeptState.erase(rules, key, state, forgotten);
              if (left == null || !Arrays.equals(left.rules(), state.rules())) {
                changed.setTrue();
              }
            }
            KeptState.write(stage, key, left, events, out);
          });
    }
    return changed.isTrue();
  }

  /** Whether all of a key goes. A stand-in with no id of its own is known only by its state. */
  private boolean isTheirs(FoldKey stage, List<Rule> rules, Visitor key, @Nullable KeyState state) {
    return switch (stage) {
      case ORDER -> false;
      case PERSON -> forgotten.hasUser(key.id());
      case VISITOR ->
          forgotten.hasKey(key)
              || (theirs.erasesUsers()
                  && !key.known()
                  && state != null
                  && KeptState.restore(rules, key, state).belongsTo(forgotten));
    };
  }

  /** Shows {@link #theirs} a file of events, before any row of their day is dropped. */
  void noteEvents(String path) throws IOException {
    if (theirs.erasesUsers()) {
      StoredRow.forEach(staging.resolve(path), theirs.columns(), theirs::noteEvent);
    }
  }

  /** Shows some columns of the rows that stay. */
  void readOthers(String path, Consumer<StoredRow> consumer, String... columns) throws IOException {
    StoredRow.forEach(
        staging.resolve(path),
        Stream.concat(theirs.columns().stream(), Stream.of(columns)).toList(),
        row -> {
          if (!theirs.has(row)) {
            consumer.accept(row);
          }
        });
  }

  /**
   * Copies a file, unless no row needs a change, which takes only one column to tell.
   *
   * @param change writes what stands in place of a row whose column passes the test, if anything
   */
  void rewrite(
      String path, String column, Predicate<String> test, BiConsumer<StoredRow, Cells> change)
      throws IOException {
    rewrite(
        path,
        List.of(column),
        row -> {
          String value = row.nullableText(column);
          return value != null && test.test(value);
        },
        change);
  }

  private void rewrite(
      String path,
      List<String> columns,
      Predicate<StoredRow> needsChange,
      BiConsumer<StoredRow, Cells> change)
      throws IOException {
    if (!anyRow(path, columns, needsChange)) {
      return;
    }
    String staged = staging.newPath();
    try (ParquetSource source = new ParquetSource(staging.resolve(path));
        ParquetSink copy = new ParquetSink(staging.resolve(staged), source.columns())) {
      StoredRow row = new StoredRow(source);
      while (source.next()) {
        if (needsChange.test(row)) {
          change.accept(row, copy);
        } else {
          source.copyTo(copy);
        }
      }
      replacements.add(new StagedFile(staged, path, copy.rows()));
    }
  }

  private boolean anyRow(String path, List<String> columns, Predicate<StoredRow> test)
      throws IOException {
    try (ParquetSource source = new ParquetSource(staging.resolve(path))) {
      StoredRow row = new StoredRow(source);
      if (columns.stream().noneMatch(row::has)) {
        return false;
      }
      row.select(columns);
      while (source.next()) {
        if (test.test(row)) {
          return true;
        }
      }
      return false;
    }
  }

  private void count(String path) {
    erasedRows.merge(path.substring(0, path.indexOf('/')), 1L, Long::sum);
  }

  ErasureReport report(List<Share.Stored> shares, boolean totalsAreStale) {
    return new ErasureReport(
        replacements, erasedRows, found, shared, quotes, shares, totalsAreStale);
  }
}
