package dev.footfall.ingest.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.folder.internal.Json;
import dev.footfall.ingest.parquet.internal.NestedWriter;
import dev.footfall.recordstream.internal.RecordTally;
import dev.footfall.recordstream.internal.ShardFlush;
import dev.footfall.sort.internal.RecordCursor;
import java.io.IOException;

/**
 * Writes one writer's chunks to files, a table at a time, so its memory does not depend on how many
 * there are.
 */
public final class LakeFileWriter {
  /** The totals of the manifest. */
  public static final String TABLE_ROWS = "table:";

  public static final String WRITER_ROWS = "writer:";

  private LakeFileWriter() {}

  /** Takes the chunks in the order of their bytes. */
  public static void write(IngestPlan plan, RecordCursor chunks, ShardFlush stage)
      throws IOException {
    Layouts layouts = Worker.of(plan).layouts;
    try (NestedWriter writer = new NestedWriter(plan.targetFileSize())) {
      TableDay current = null;
      NestedWriter.Table files = null;
      while (chunks.next()) {
        Decoder chunk = chunks.decoder();
        TableDay table = TableDay.decode(chunk);
        if (table.equals(TableDay.COUNTS)) {
          stage.tally().add(Json.read(chunk.readString(), RecordTally.class));
          continue;
        }
        if (files == null || !table.equals(current)) {
          if (files != null) {
            files.finish();
          }
          current = table;
          files = writer.table(layouts.load(table.layout()), new Staged(table, stage));
        }
        chunk.skip(2 * Long.BYTES); // Only the sort needs the source and the line.
        while (chunk.position() < chunks.offset() + chunks.length()) {
          files.add(chunk, chunks.array());
        }
      }
      if (files != null) {
        files.finish();
      }
    }
  }

  private record Staged(TableDay table, ShardFlush stage) implements NestedWriter.Destination {
    @Override
    public String newPath() {
      return stage.newPath();
    }

    @Override
    public void written(String path, long rows) {
      stage.publish(path, table.newPath(stage.staging().run(), rows));
      stage.tally().count(WRITER_ROWS + stage.shard(), rows);
      if (!table.isDead()) {
        stage.tally().keep(rows);
        stage.tally().count(TABLE_ROWS + table.tenant() + "/" + table.dataset(), rows);
      }
    }
  }
}
