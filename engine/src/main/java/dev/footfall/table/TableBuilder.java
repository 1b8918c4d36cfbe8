package dev.footfall.table;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.event.internal.Micros;
import dev.footfall.parquet.internal.ColumnType;
import dev.footfall.table.internal.ColumnValue;
import dev.footfall.table.internal.TableLayout;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lists a table's columns, each with its value. A table must say whose each row is, with {@link
 * #visitorId}, or that it {@link #holdsNoVisitorData}.
 *
 * @param <R> what a row is made from
 */
public final class TableBuilder<R> {
  private static final Pattern NAME = Pattern.compile("[a-z][a-z_]*");

  private final String name;
  private final String outlet;
  private final @Nullable Function<Object, ? extends Iterable<R>> rows;
  private final List<ColumnValue<R>> columns = new ArrayList<>();
  private @Nullable ToIntFunction<R> day;
  private boolean isErasable;

  TableBuilder(String name, String outlet, @Nullable Function<Object, ? extends Iterable<R>> rows) {
    checkArgument(NAME.matcher(name).matches(), "a table's name is of a to z and _, not %s", name);
    this.name = name;
    this.outlet = outlet;
    this.rows = rows;
  }

  /** The local day whose folder a row goes to. */
  @CanIgnoreReturnValue
  public TableBuilder<R> onDay(Function<R, LocalDate> value) {
    return onEpochDay(row -> (int) value.apply(row).toEpochDay());
  }

  /** As {@link #onDay}, in days from 1970. */
  @CanIgnoreReturnValue
  public TableBuilder<R> onEpochDay(ToIntFunction<R> value) {
    day = value;
    return this;
  }

  /** Adds {@code account}, and {@code is_open}: whether the next run works the row out again. */
  @CanIgnoreReturnValue
  public TableBuilder<R> account(Function<R, String> value) {
    return text("account", value).add(ColumnValue.isOpen());
  }

  /** Adds {@code visitor_id}, by which {@code forget} erases a row. */
  @CanIgnoreReturnValue
  public TableBuilder<R> visitorId(Function<R, @Nullable String> value) {
    isErasable = true;
    return id("visitor_id", value);
  }

  /** Adds {@code user_id}, by which {@code forget --users} erases a row. */
  @CanIgnoreReturnValue
  public TableBuilder<R> userId(Function<R, @Nullable String> value) {
    return id("user_id", value);
  }

  /** Says that no row tells of one visitor, so that {@code forget} has no row to drop. */
  @CanIgnoreReturnValue
  public TableBuilder<R> holdsNoVisitorData() {
    isErasable = true;
    return this;
  }

  /** Text that repeats, which is stored with a dictionary. */
  @CanIgnoreReturnValue
  public TableBuilder<R> text(String column, Function<R, @Nullable String> value) {
    return add(ColumnValue.ofObject(ColumnType.TEXT.named(column), value));
  }

  /** Text that rarely repeats. */
  @CanIgnoreReturnValue
  public TableBuilder<R> id(String column, Function<R, @Nullable String> value) {
    return add(ColumnValue.ofObject(ColumnType.ID.named(column), value));
  }

  /** A whole number of 64 bits. */
  @CanIgnoreReturnValue
  public TableBuilder<R> count(String column, ToLongFunction<R> value) {
    return add(ColumnValue.ofLong(ColumnType.LONG.named(column), value));
  }

  /** A whole number of 32 bits. */
  @CanIgnoreReturnValue
  public TableBuilder<R> integer(String column, ToIntFunction<R> value) {
    return add(ColumnValue.ofLong(ColumnType.INT.named(column), value::applyAsInt));
  }

  /** Money or a quantity, as {@code decimal(18,6)}. */
  @CanIgnoreReturnValue
  public TableBuilder<R> decimal(String column, Function<R, @Nullable BigDecimal> value) {
    return add(ColumnValue.ofObject(ColumnType.DECIMAL.named(column), value));
  }

  /** A double. */
  @CanIgnoreReturnValue
  public TableBuilder<R> real(String column, Function<R, @Nullable Double> value) {
    return add(ColumnValue.ofObject(ColumnType.DOUBLE.named(column), value));
  }

  /** A boolean. */
  @CanIgnoreReturnValue
  public TableBuilder<R> flag(String column, Function<R, @Nullable Boolean> value) {
    return add(ColumnValue.ofObject(ColumnType.BOOLEAN.named(column), value));
  }

  /** Bytes, which must not change afterwards. */
  @CanIgnoreReturnValue
  public TableBuilder<R> bytes(String column, Function<R, byte @Nullable []> value) {
    return add(ColumnValue.ofObject(ColumnType.BYTES.named(column), value));
  }

  /** A UTC timestamp. */
  @CanIgnoreReturnValue
  public TableBuilder<R> time(String column, Function<R, Instant> value) {
    return timeInMicros(column, row -> Micros.of(value.apply(row)));
  }

  /** A UTC timestamp, given in microseconds from 1970. */
  @CanIgnoreReturnValue
  public TableBuilder<R> timeInMicros(String column, ToLongFunction<R> value) {
    return add(ColumnValue.ofLong(ColumnType.INSTANT.named(column), value));
  }

  /** A timestamp with no zone, given in microseconds from 1970. */
  @CanIgnoreReturnValue
  public TableBuilder<R> localTimeInMicros(String column, ToLongFunction<R> value) {
    return add(ColumnValue.ofLong(ColumnType.LOCAL_TIME.named(column), value));
  }

  /** The table. */
  public TableDefinition build() {
    checkState(day != null, "the table %s needs onDay", name);
    checkState(
        isErasable,
        "forget could not erase from the table %s: add visitorId, or say holdsNoVisitorData",
        name);
    return new TableLayout<>(name, outlet, rows, day, List.copyOf(columns));
  }

  private TableBuilder<R> add(ColumnValue<R> value) {
    String column = value.column().name();
    checkArgument(
        !column.equalsIgnoreCase("date")
            && columns.stream().noneMatch(other -> other.column().name().equalsIgnoreCase(column)),
        "the table %s already has a column %s",
        name,
        column);
    columns.add(value);
    return this;
  }
}
