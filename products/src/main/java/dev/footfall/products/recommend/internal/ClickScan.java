package dev.footfall.products.recommend.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.export.internal.ProductColumns;
import dev.footfall.export.internal.TableColumns;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.shuffle.internal.BucketWriter;
import dev.footfall.shuffle.internal.Buckets;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Sends the products that sessions saw. A session's rows lie together in a file, so a record holds
 * a run of them: the session's hash, the time and row of the run's start, the account, and
 * products.
 */
record ClickScan(List<InputFile> files) implements Buckets.Task {
  /** The time of a record that only names a product that was seen outside any session. */
  static final long NO_SESSION = Long.MIN_VALUE;

  private static final int LONGEST_RECORD = 1 << 16;

  @Override
  public void fill(BucketWriter out) throws IOException {
    // With an empty record, the later steps run even if there are no products.
    out.add(0, new Encoder());
    for (InputFile file : files) {
      try (TableColumns events = new TableColumns(file)) {
        scan(events, out);
      }
    }
  }

  private static void scan(TableColumns events, BucketWriter out) {
    int account = events.column("account");
    int session = events.column("session_id");
    int time = events.column("event_time");
    ProductColumns products = new ProductColumns(events);
    ParquetSource row = events.row();
    Set<Product> outside = new HashSet<>();
    Encoder record = new Encoder();
    String current = null;
    long hash = 0;
    while (events.next()) {
      List<String> ids = products.ids();
      if (ids.isEmpty()) {
        continue;
      }
      String sessionId = row.text(session);
      if (sessionId == null) {
        ids.forEach(id -> outside.add(new Product(requireNonNull(row.text(account)), id)));
        continue;
      }
      if (!sessionId.equals(current) || record.size() > LONGEST_RECORD) {
        if (current != null) {
          out.add(hash, record);
        }
        current = sessionId;
        hash = Hashes.of(sessionId);
        begin(record, hash, row.integer(time), row.rowNumber(), requireNonNull(row.text(account)));
      }
      ids.forEach(record::writeString);
    }
    if (current != null) {
      out.add(hash, record);
    }
    for (Product seen : outside) {
      hash = Hashes.of(seen.id());
      begin(record, hash, NO_SESSION, 0, seen.account());
      record.writeString(seen.id());
      out.add(hash, record);
    }
  }

  private static void begin(Encoder record, long hash, long time, long row, String account) {
    record.clear();
    record.writeFixedLong(hash);
    record.writeFixedLong(time ^ Long.MIN_VALUE);
    record.writeFixedLong(row);
    record.writeString(account);
  }
}
