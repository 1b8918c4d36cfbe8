package dev.footfall.tabular.internal;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.internal.Decimals;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one table, of any format, into events. It is for one thread. */
final class EventMapper {
  private static final Set<String> UNREACHED = Set.of("false", "no", "f", "n", "null", "na");
  private static final Pattern ZERO = Pattern.compile("-?0+([.,]0+)?");
  private static final Set<String> NULL_WORDS = Set.of("NULL", "null", "NA", "NaN", "nan", "None");

  private final SourceSettings settings;
  private final ColumnPlan plan;
  private final TimeParser times;
  private final NumberParser numbers = new NumberParser();
  private final @Nullable EventKind goalKind;
  private final Consumer<String> warnings;
  private final Set<Field> warnedOf = EnumSet.noneOf(Field.class);
  private @Nullable String unitOfRow;
  private @Nullable String unitOfFile;

  EventMapper(SourceSettings settings, Consumer<String> warnings) {
    this.settings = settings;
    this.plan = new ColumnPlan(settings);
    this.times = new TimeParser(settings.timeFormat(), settings.writtenZone());
    this.goalKind = settings.goal() == null ? null : Kinds.named(settings.goal());
    this.warnings = warnings;
  }

  ColumnPlan plan() {
    return plan;
  }

  NumberParser numbers() {
    return numbers;
  }

  /** Refuses a constant that every row would be rejected for. */
  void checkConstants() {
    @Nullable Object[] row = plan.newRow();
    if (row[Field.EVENT_TIME.ordinal()] == null) {
      row[Field.EVENT_TIME.ordinal()] = Instant.EPOCH;
    }
    try {
      toEvent(row);
    } catch (BadRowException e) {
      throw new UnusableInputException("In --columns, " + e.detail() + ".", e);
    }
  }

  /** Notes how a row spells its dates and numbers, before any row is mapped. */
  void learn(@Nullable Object[] row) {
    for (int slot = 0; slot < row.length; slot++) {
      if (row[slot] instanceof String text && !text.isEmpty() && plan.column(slot) != null) {
        if (slot == Field.EVENT_TIME.ordinal()) {
          times.learn(text);
        } else if (plan.holdsNumber(slot)) {
          numbers.learn(text);
        }
      }
    }
  }

  /** Gives the sink the row's event, or its rejection. */
  void emit(@Nullable Object[] row, RawRow raw, RowSink sink) {
    Event event;
    try {
      event = toEvent(row);
    } catch (BadRowException e) {
      sink.reject(raw, e.reason(), e.detail());
      return;
    }
    sink.event(event, raw);
  }

  /** The event of a row of {@link ColumnPlan}'s slots, or a {@link BadRowException}. */
  @CanIgnoreReturnValue
  Event toEvent(@Nullable Object[] row) {
    int timeSlot = Field.EVENT_TIME.ordinal();
    long time = times.parse(plan.name(timeSlot), row[timeSlot]);
    String visitorId = Values.text(row[Field.VISITOR_ID.ordinal()]);
    String orderId = text(row, Field.ORDER_ID);
    warnOfNullWord(Field.VISITOR_ID, visitorId);
    warnOfNullWord(Field.ORDER_ID, orderId);
    EventKind kind = kind(row, orderId);
    Event.Builder event =
        settings
            .eventAt(time)
            .kind(kind)
            .account(requireNonNullElse(text(row, Field.ACCOUNT), Event.DEFAULT_ACCOUNT))
            .visitorId(visitorId == null || visitorId.isBlank() ? null : visitorId)
            .eventId(text(row, Field.EVENT_ID))
            .userId(text(row, Field.USER_ID))
            .sourceSessionId(text(row, Field.SESSION_ID))
            .pageName(Values.composed(text(row, Field.PAGE_NAME)))
            .referrer(text(row, Field.REFERRER))
            .orderId(orderId)
            .productId(text(row, Field.PRODUCT_ID));
    String url = text(row, Field.PAGE_URL);
    TagColumns.read(row, settings).setOn(event.pageUrl(url), url, settings);
    setAmounts(row, kind, event);
    setExtras(row, event);
    if (kind == goalKind || isReached(row[plan.goal()])) {
      event.goal(settings.goal());
    }
    return event.build();
  }

  private EventKind kind(@Nullable Object[] row, @Nullable String orderId) {
    String written = text(row, Field.KIND);
    if (written != null) {
      return Kinds.parse(plan.name(Field.KIND.ordinal()), written);
    }
    return orderId != null ? EventKind.CONVERSION : EventKind.PAGE_VIEW;
  }

  private void setAmounts(@Nullable Object[] row, EventKind kind, Event.Builder event) {
    unitOfRow = null;
    BigDecimal quantity = number(row, Field.QUANTITY.ordinal());
    BigDecimal unitPrice = number(row, Field.UNIT_PRICE.ordinal());
    BigDecimal revenue = number(row, Field.REVENUE.ordinal());
    if (revenue == null && unitPrice != null) {
      if (quantity != null) {
        revenue = checked("unit_price times quantity", unitPrice.multiply(quantity));
      } else if (kind == EventKind.CONVERSION && warnedOf.add(Field.QUANTITY)) {
        warnings.accept(
            "Some conversions have a unit price but no quantity, and so no revenue. If each row"
                + " is one unit, add quantity:=1 to --columns.");
      }
    }
    event.quantity(quantity).unitPrice(unitPrice).revenue(revenue);
    event.cost(number(row, Field.COST.ordinal()));
    String currency = text(row, Field.CURRENCY);
    event.currency(currency != null ? currency.toUpperCase(Locale.ROOT) : currencyOfSign());
  }

  /** For a row that names no currency, the one that is written beside its amounts. */
  private @Nullable String currencyOfSign() {
    if (unitOfRow == null) {
      return null;
    }
    unitOfFile = requireNonNullElse(unitOfFile, unitOfRow);
    if (!unitOfRow.equals(unitOfFile)) {
      throw new BadRowException(
          RejectReason.CURRENCY,
          "an amount is in %s and earlier ones are in %s; add a currency column"
              .formatted(unitOfRow, unitOfFile));
    }
    String currency = NumberParser.currencyOf(unitOfRow);
    if (currency == null && warnedOf.add(Field.CURRENCY)) {
      warnings.accept(
          "Amounts are marked "
              + unitOfRow
              + ", which several currencies use. They are added to the account's other amounts as they are. If that is wrong, name theirs in --columns, such as currency:=USD.");
    }
    return currency;
  }

  private void setExtras(@Nullable Object[] row, Event.Builder event) {
    if (!settings.keep().isEmpty()) {
      List<@Nullable String> kept = new ArrayList<>();
      for (int slot = ColumnPlan.FIRST_KEPT; slot < plan.firstMetric(); slot++) {
        kept.add(Values.stripped(row[slot]));
      }
      event.kept(kept);
    }
    if (!settings.metrics().isEmpty()) {
      List<@Nullable BigDecimal> metrics = new ArrayList<>();
      for (int slot = plan.firstMetric(); slot < plan.goal(); slot++) {
        metrics.add(Decimals.roundNullable(number(row, slot)));
      }
      event.metrics(metrics);
    }
  }

  private @Nullable BigDecimal number(@Nullable Object[] row, int slot) {
    Object value = row[slot];
    if (value == null) {
      return null;
    }
    if (value instanceof BigDecimal typed) {
      return checked(plan.name(slot), typed);
    }
    BigDecimal parsed = numbers.parse(plan.name(slot), value.toString());
    if (numbers.unit() != null) {
      unitOfRow = numbers.unit();
    }
    return parsed == null ? null : checked(plan.name(slot), parsed);
  }

  private static BigDecimal checked(String column, BigDecimal value) {
    if (!Decimals.fits(value)) {
      throw BadRowException.of(
          RejectReason.BAD_NUMBER,
          column,
          value.toString(),
          "a number of at most 12 digits before the point");
    }
    return value;
  }

  private static boolean isReached(@Nullable Object value) {
    String text = Values.stripped(value);
    return text != null
        && !UNREACHED.contains(text.toLowerCase(Locale.ROOT))
        && !ZERO.matcher(text).matches();
  }

  private void warnOfNullWord(Field field, @Nullable String id) {
    if (id != null && id.length() <= 4 && NULL_WORDS.contains(id) && warnedOf.add(field)) {
      warnings.accept(
          "Some rows have %s \"%s\", which is read as an id. If it means none, leave it empty."
              .formatted(plan.name(field.ordinal()), id));
    }
  }

  private static @Nullable String text(@Nullable Object[] row, Field field) {
    return Values.stripped(row[field.ordinal()]);
  }
}
