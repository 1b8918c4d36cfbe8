package dev.footfall.table.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.StoredEvents;
import dev.footfall.parquet.internal.ParquetSource;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An event that was read, and is not in the table of events in that form.
 *
 * @param source for a late one, its file or partition, as {@code rejects} has it
 * @param line likewise
 * @param givenTo the visitor whose event a rule made of it, with whom it is erased
 */
public record SetAside(Event event, @Nullable String source, long line, @Nullable String givenTo) {
  public static final Codec<SetAside> CODEC = SetAsideCodec.INSTANCE;

  /** An event that a rule has dropped, or given to another visitor. */
  public static SetAside byRule(Event event, @Nullable String givenTo) {
    return new SetAside(StoredEvents.asRead(event), null, 0, givenTo);
  }

  byte[] encodedEvent() {
    Encoder out = new Encoder();
    EventCodec.INSTANCE.encode(event, out);
    return out.toByteArray();
  }

  /** The current row of a file of {@link HiddenTables#ASIDE} or {@link HiddenTables#LATE}. */
  public static SetAside at(ParquetSource row) {
    List<String> names = row.names();
    return new SetAside(
        EventCodec.INSTANCE.decode(new Decoder(requireNonNull(row.bytes(names.indexOf("event"))))),
        row.text(names.indexOf("source")),
        row.integer(names.indexOf("line")),
        row.text(names.indexOf("given_to")));
  }

  /** Whether a table's file, by its full path, is such a file. */
  public static boolean areIn(String path) {
    String table = path.substring(0, path.lastIndexOf("/date="));
    return Stream.of(HiddenTables.ASIDE, HiddenTables.LATE)
        .anyMatch(outlet -> table.endsWith("/" + outlet.name()));
  }

  /** Shows each row of such a file. */
  public static void forEach(String path, Consumer<SetAside> consumer) throws IOException {
    try (ParquetSource rows = new ParquetSource(path)) {
      while (rows.next()) {
        consumer.accept(at(rows));
      }
    }
  }

  private enum SetAsideCodec implements Codec<SetAside> {
    INSTANCE;

    @Override
    public void encode(SetAside row, Encoder out) {
      EventCodec.INSTANCE.encode(row.event(), out);
      out.writeString(row.source());
      out.writeLong(row.line());
      out.writeString(row.givenTo());
    }

    @Override
    public SetAside decode(Decoder in) {
      return new SetAside(
          EventCodec.INSTANCE.decode(in),
          in.readNullableString(),
          in.readLong(),
          in.readNullableString());
    }
  }
}
