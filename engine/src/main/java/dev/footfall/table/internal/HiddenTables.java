package dev.footfall.table.internal;

import com.google.common.collect.ImmutableSet;
import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Outlet;
import dev.footfall.table.TableBuilder;
import dev.footfall.table.TableDefinition;
import java.util.List;

/**
 * The tables that a folder keeps for itself, beside {@code events}. With them it has every event
 * that it was given, and knows which file gave it.
 */
public final class HiddenTables {
  /** Events that a rule dropped or changed, as they were read. Other rules may keep them. */
  public static final Outlet<SetAside> ASIDE = new Outlet<>("_aside", SetAside.CODEC);

  /** The events of the rows that are rejected as late. */
  public static final Outlet<SetAside> LATE = new Outlet<>("_late", SetAside.CODEC);

  /**
   * Digests of each input file's events. A column of {@code events} would make that table depend on
   * how its rows were cut into files.
   */
  public static final Outlet<Digests> ORIGINS = new Outlet<>("_origins", Digests.CODEC);

  public static final ImmutableSet<String> NAMES =
      ImmutableSet.of(ASIDE.name(), LATE.name(), ORIGINS.name());

  private HiddenTables() {}

  /** Whether a table's name, or the path of its file within the folder, is of one of these. */
  public static boolean has(String path) {
    return path.startsWith("_");
  }

  public static List<TableDefinition> definitions() {
    return List.of(
        ofEvents(ASIDE),
        ofEvents(LATE),
        hidden(
            TableDefinition.of("hidden", ORIGINS)
                .onEpochDay(Digests::day)
                .text("source", Digests::source)
                .bytes("digests", Digests::bytes)));
  }

  private static TableDefinition ofEvents(Outlet<SetAside> outlet) {
    return hidden(
        TableDefinition.of("hidden", outlet)
            .onEpochDay(row -> Micros.day(row.event().localMicros()))
            .text("source", SetAside::source)
            .count("line", SetAside::line)
            .id("given_to", SetAside::givenTo)
            .bytes("event", SetAside::encodedEvent));
  }

  /**
   * Names a table for its outlet, as no user's table can be. {@code forget} knows these by name.
   */
  private static TableDefinition hidden(TableBuilder<?> table) {
    return TableLayout.of(table.holdsNoVisitorData().build()).namedForItsOutlet();
  }

  /**
   * The digests of some of a file's events, eight bytes each.
   *
   * @param day their local epoch day
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Digests(String source, int day, byte[] bytes) {
    public static final Codec<Digests> CODEC = DigestsCodec.INSTANCE;
  }

  private enum DigestsCodec implements Codec<Digests> {
    INSTANCE;

    @Override
    public void encode(Digests digests, Encoder out) {
      out.writeString(digests.source());
      out.writeLong(digests.day());
      out.writeBytes(digests.bytes());
    }

    @Override
    public Digests decode(Decoder in) {
      return new Digests(in.readString(), in.readInt(), in.readBytes());
    }
  }
}
