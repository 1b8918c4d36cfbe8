package dev.footfall.ingest.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Json;
import dev.footfall.ingest.message.internal.BadMessageException;
import dev.footfall.ingest.message.internal.Fault;
import dev.footfall.ingest.message.internal.Message;
import dev.footfall.ingest.message.internal.MessageReader;
import dev.footfall.ingest.message.internal.Router;
import dev.footfall.ingest.message.internal.RowEncoder;
import dev.footfall.ingest.schema.internal.TableSchema;
import dev.footfall.recordstream.internal.RecordTally;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * Makes messages into rows or dead letters, gathers those in a chunk for each table, and sends each
 * chunk to a writer. Its work for a message is the same however many tables there are. For one
 * thread.
 */
public final class Converter {
  /** The totals of the manifest. */
  public static final String UNDECLARED_FIELDS = "undeclared_fields";

  public static final String UNDECLARED_ROWS = "rows_with_undeclared_fields";
  public static final String UNDECLARED_NAME = "undeclared:";

  /** Small enough for the balancer to deal evenly. */
  private static final int CHUNK_BYTES = 32 << 10;

  private static final int MOST_NAMES = 100;
  private static final int LONGEST_NAME = 200;

  private final Worker worker;
  private final MessageReader reader;
  private final Encoder deadLetter = new Encoder();
  private final Set<String> names = new HashSet<>();

  /** Takes a chunk, and must not keep the encoder. */
  public interface Sink {
    void send(int writer, Encoder chunk) throws IOException;
  }

  public Converter(IngestPlan plan) throws IOException {
    this.worker = Worker.of(plan);
    this.reader = new MessageReader(plan.syntax());
  }

  /**
   * Starts on some messages, which have arrived. Rows are counted where they are written, and all
   * else here.
   */
  public Batch batch(int writers, RecordTally tally, Sink sink) {
    return new Batch(writers, tally, sink);
  }

  /** A chunk that takes counts to a writer, for a job that has no other way to send them. */
  public static Encoder chunkOf(RecordTally tally) {
    Encoder chunk = new Encoder();
    TableDay.COUNTS.encode(chunk);
    chunk.writeString(Json.write(tally));
    return chunk;
  }

  /** Messages that see the same tenants and schemas, and whose chunks are all sent when it ends. */
  public final class Batch {
    private final int writers;
    private final RecordTally tally;
    private final Sink sink;
    private final Router router = new Router(worker.catalogs);
    private final Map<TableDay, Encoder> chunks = new HashMap<>();
    private final Multiset<RowEncoder.Undeclared> undeclared = HashMultiset.create();
    private long rowsWithUndeclared;

    private Batch(int writers, RecordTally tally, Sink sink) {
      this.writers = writers;
      this.tally = tally;
      this.sink = sink;
    }

    public void add(Message message) throws IOException {
      TableSchema schema;
      try {
        schema = reader.read(message, router);
      } catch (BadMessageException bad) {
        tally.reject(
            bad.fault().label(), message.source() + ":" + message.line() + ": " + bad.getMessage());
        if (bad.fault() == Fault.BAD_SCHEMA) {
          tally.warn("Messages are dead letters, as " + bad.getMessage() + ".");
        }
        deadLetter.clear();
        DeadLetters.encode(message, reader.route(), bad, deadLetter);
        append(
            TableDay.deadLetters(Micros.day(message.arrivalMillis() * 1_000)), message, deadLetter);
        return;
      }
      RowEncoder rows = reader.rows();
      worker.layouts.store(schema);
      if (!rows.undeclared().isEmpty()) {
        undeclared.addAll(rows.undeclared());
        rowsWithUndeclared++;
      }
      append(
          new TableDay(
              requireNonNull(reader.route().tenant()),
              requireNonNull(reader.route().dataset()),
              schema.layoutId(),
              rows.day(message.arrivalMillis())),
          message,
          rows.row());
    }

    public void end() throws IOException {
      for (Map.Entry<TableDay, Encoder> chunk : chunks.entrySet()) {
        if (chunk.getValue().size() > 0) {
          send(chunk.getKey(), chunk.getValue());
        }
      }
      tally.count(UNDECLARED_FIELDS, undeclared.size());
      tally.count(UNDECLARED_ROWS, rowsWithUndeclared);
      for (Multiset.Entry<RowEncoder.Undeclared> field : undeclared.entrySet()) {
        String name =
            StringUtils.abbreviate(requireNonNull(field.getElement()).path(), LONGEST_NAME);
        if (names.size() < MOST_NAMES || names.contains(name)) {
          names.add(name);
          tally.count(UNDECLARED_NAME + name, field.getCount());
        }
      }
      router.warnings().forEach(tally::warn);
    }

    private void append(TableDay table, Message message, Encoder row) throws IOException {
      Encoder chunk = chunks.computeIfAbsent(table, absent -> new Encoder());
      if (chunk.size() == 0) {
        table.encode(chunk);
        // So that a file keeps each source's order.
        chunk.writeFixedLong(message.source().hashCode());
        chunk.writeFixedLong(message.line());
      }
      chunk.writeRaw(row.array(), 0, row.size());
      if (chunk.size() >= CHUNK_BYTES) {
        send(table, chunk);
      }
    }

    private void send(TableDay table, Encoder chunk) throws IOException {
      sink.send(worker.balancer.writerOf(table.hash(), chunk.size(), writers), chunk);
      chunk.clear();
    }
  }
}
