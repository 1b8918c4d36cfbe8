package dev.footfall.filerun.internal;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.codec.Decoder;
import dev.footfall.event.Event;
import dev.footfall.event.StoredEvents;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.source.internal.Widening;
import dev.footfall.stage.internal.RunContext;
import dev.footfall.stage.internal.StageWriter;
import dev.footfall.table.internal.HiddenTables;
import dev.footfall.table.internal.SetAside;
import dev.footfall.table.internal.Staging;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Some of the events that a folder keeps, as one more input. Paths are within the folder.
 *
 * @param files of {@code events}, and of the events that are late or set aside. If any source is
 *     withdrawn, they are all those of one day.
 * @param bytes their size
 * @param origins the files with the digests of that day
 * @param withdrawn the paths of the input files whose rows are to go
 */
record ReadOwnEvents(
    List<String> files, long bytes, List<String> origins, Set<String> withdrawn, boolean keepsCase)
    implements FileDriver.Read {

  @Override
  public void into(RunContext run, StageWriter out) throws IOException {
    FileAdmission rows =
        new FileAdmission(
            run, InputReport.OF_OWN_EVENTS, "", new Widening(List.of(), List.of()), out, null);
    Long2IntOpenHashMap toDrop = withdrawnDigests(run.staging());
    Consumer<Event> readmit =
        event -> {
          if (toDrop.isEmpty() || !takeOne(toDrop, rows.digestOf(event))) {
            rows.readmit(spelled(event));
          }
        };
    // A late row names its file. It goes first, as its digest may be that of another file's row
    // too.
    for (String path : ofTable(HiddenTables.LATE.name(), run.staging())) {
      SetAside.forEach(
          path,
          late -> {
            if (withdrawn.contains(late.source())) {
              takeOne(toDrop, rows.digestOf(late.event()));
            } else {
              rows.readmitLate(
                  new SetAside(spelled(late.event()), late.source(), late.line(), null));
            }
          });
    }
    for (String path : ofTable(HiddenTables.ASIDE.name(), run.staging())) {
      SetAside.forEach(path, aside -> readmit.accept(aside.event()));
    }
    for (String path : ofTable(OwnEvents.EVENTS, run.staging())) {
      EventRows.forEach(path, run.plan(), readmit);
    }
    if (withdrawn.isEmpty()) {
      // The run goes on from horizons that have counted these rows.
      rows.forgetHours();
    }
    rows.finish("", 0);
    Progress.BYTES_READ.add(bytes);
  }

  private List<String> ofTable(String table, Staging folder) {
    return files.stream()
        .filter(path -> path.startsWith(table + "/"))
        .map(folder::resolve)
        .toList();
  }

  private Event spelled(Event event) {
    return StoredEvents.spelled(event, keepsCase);
  }

  /** How many times each is there. */
  private Long2IntOpenHashMap withdrawnDigests(Staging folder) throws IOException {
    Long2IntOpenHashMap digests = new Long2IntOpenHashMap();
    for (String path : origins) {
      try (ParquetSource rows = new ParquetSource(folder.resolve(path))) {
        int source = rows.names().indexOf("source");
        int column = rows.names().indexOf("digests");
        while (rows.next()) {
          if (withdrawn.contains(rows.text(source))) {
            byte[] some = requireNonNull(rows.bytes(column));
            for (Decoder in = new Decoder(some); in.position() < some.length; ) {
              digests.addTo(in.readFixedLong(), 1);
            }
          }
        }
      }
    }
    return digests;
  }

  @CanIgnoreReturnValue
  private static boolean takeOne(Long2IntOpenHashMap digests, long digest) {
    return digests.get(digest) > 0 && digests.addTo(digest, -1) > 0;
  }
}
