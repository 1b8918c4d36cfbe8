package dev.footfall.tabular.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.internal.Decimals;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Bots;
import dev.footfall.source.internal.Countries;
import dev.footfall.source.internal.Devices;
import dev.footfall.source.internal.EventNames;
import dev.footfall.source.internal.EventNames.Meaning;
import dev.footfall.source.internal.Evidence;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.FilePart;
import dev.footfall.source.internal.Ids;
import dev.footfall.source.internal.Notes;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Words;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one table, of any format, into events. It is for one thread. */
final class EventMapper {
  private static final Words UNREACHED = new Words("false,no,f,n,na");
  private static final Pattern ZERO = Pattern.compile("-?0+([.,]0+)?");

  /** A float holds no more digits than these for sure. */
  private static final int DIGITS_OF_A_DOUBLE = 15;

  private final SourceSettings settings;
  private final @Nullable String file;
  private final ColumnPlan plan;
  private final TimeParser times;
  private final Amounts amounts;
  private final Kinds kinds;
  private final Ids ids;
  private final Bots bots;
  private final Devices devices = new Devices();
  private final @Nullable EventKind goalKind;

  /** For the rows of a file; or with none, for records that each stand alone. */
  EventMapper(SourceSettings settings, @Nullable String file, Notes notes) {
    this.settings = settings;
    this.file = file;
    this.plan = new ColumnPlan(settings);
    this.times = new TimeParser(settings.timeFormat(), settings.writtenZone());
    this.amounts = new Amounts(plan, NumberParser.ofEvents(settings.decimalMark(), ','));
    this.kinds = new Kinds(settings.kinds());
    this.ids = new Ids(notes);
    this.bots = new Bots(settings);
    this.goalKind = settings.goal() == null ? null : Kinds.named(settings.goal());
  }

  ColumnPlan plan() {
    return plan;
  }

  /** Says what stands between a CSV file's fields, which bears on its decimal mark. */
  void separatedBy(char separator) {
    amounts.readWith(NumberParser.ofEvents(settings.decimalMark(), separator));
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
    String kind = word(row, Field.KIND);
    if (kind != null && !kinds.knows(kind)) {
      throw new UnusableInputException(
          "In --columns, the kind " + kind + " is not one of " + Meaning.labels() + ".");
    }
  }

  /** Notes how a row spells its dates and numbers, before any row is mapped. */
  void learn(@Nullable Object[] row) {
    for (int slot = 0; slot < row.length; slot++) {
      if (row[slot] instanceof String text && !text.isEmpty() && plan.column(slot) != null) {
        if (slot == Field.EVENT_TIME.ordinal()) {
          times.learn(text);
        } else if (plan.holdsNumber(slot)) {
          amounts.numbers().learn(text);
        }
      }
    }
  }

  /** Ends the learning. Every part of a file learns from its first rows, which count only once. */
  void begin(FileBytes read) {
    FilePart part = read.part();
    if (part != null && part.start() > 0) {
      amounts.numbers().leaveVotesUnreported();
    }
  }

  /** Gives the sink the row's event, its exclusion or its rejection. */
  void emit(@Nullable Object[] row, RawRow raw, RowSink sink) {
    Event event;
    try {
      amounts.numbers().atLine(raw.line());
      event = toEvent(row);
    } catch (BadRowException bad) {
      bad.report(raw, file, sink);
      return;
    }
    bots.pass(event, text(row, Field.USER_AGENT), raw, sink);
  }

  /** At the end of a file, refuses it if it has left a decimal mark in doubt. */
  void finishFile(Notes notes) {
    Evidence evidence = notes.evidence();
    if (evidence == null) {
      amounts.numbers().checkSettled(requireNonNull(file));
    } else {
      amounts.numbers().report(evidence);
    }
  }

  /** The event of a row of {@link ColumnPlan}'s slots, or a {@link BadRowException}. */
  @CanIgnoreReturnValue
  Event toEvent(@Nullable Object[] row) {
    if (file == null) {
      amounts.numbers().forget();
    }
    int timeSlot = Field.EVENT_TIME.ordinal();
    String url = text(row, Field.PAGE_URL);
    Event.Builder event =
        settings
            .eventAt(times.parse(plan.name(timeSlot), row[timeSlot]))
            .account(requireNonNullElse(text(row, Field.ACCOUNT), Event.DEFAULT_ACCOUNT))
            .visitorId(visitorId(row))
            .eventId(id(row, Field.EVENT_ID))
            .userId(ids.user(idText(row, Field.USER_ID)))
            .sourceSessionId(id(row, Field.SESSION_ID))
            .pageName(Values.composed(text(row, Field.PAGE_NAME)))
            .pageUrl(url)
            .referrer(text(row, Field.REFERRER))
            .device(devices.of(text(row, Field.DEVICE), text(row, Field.USER_AGENT)))
            .country(Countries.read(word(row, Field.COUNTRY)))
            .productId(id(row, Field.PRODUCT_ID));
    TagColumns.read(row, settings).setOn(event, url, settings);
    EventKind kind = setKindAndAmounts(row, event);
    setExtras(row, event);
    if (kind == goalKind || isReached(row[plan.goal()])) {
      event.goal(settings.goal());
    }
    if (file == null) {
      amounts.numbers().checkSettled();
    }
    return event.build();
  }

  private EventKind setKindAndAmounts(@Nullable Object[] row, Event.Builder event) {
    amounts.startRow();
    BigDecimal quantity = amounts.number(row, Field.QUANTITY.ordinal());
    BigDecimal unitPrice = amounts.money(row, Field.UNIT_PRICE);
    BigDecimal revenue = amounts.money(row, Field.REVENUE);
    boolean isOneUnit = revenue == null && unitPrice != null && quantity == null;
    if (revenue == null && unitPrice != null) {
      revenue =
          quantity == null
              ? unitPrice
              : Amounts.checked("unit_price times quantity", unitPrice.multiply(quantity));
    }
    String orderId = id(row, Field.ORDER_ID);
    boolean mayBeOrder =
        orderId != null || (EventNames.isAmount(revenue) && text(row, Field.ORDER_ID) != null);
    String written = word(row, Field.KIND);
    String name = word(row, Field.EVENT_NAME);
    Meaning meaning = kinds.meaningOf(written, name, mayBeOrder, revenue);
    EventKind kind = meaning.kind(revenue);
    if (isOneUnit && kind == EventKind.CONVERSION) {
      quantity = BigDecimal.ONE;
    } else if (isOneUnit) {
      revenue = null;
    }
    event
        .kind(kind)
        .name(kinds.nameOf(written, name))
        .orderId(orderId)
        .quantity(meaning.signed(quantity))
        .unitPrice(unitPrice)
        .revenue(meaning.signed(revenue))
        .cost(amounts.money(row, Field.COST))
        .currency(amounts.currency(word(row, Field.CURRENCY)));
    return kind;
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
        metrics.add(Decimals.roundNullable(amounts.number(row, slot)));
      }
      event.metrics(metrics);
    }
  }

  private static boolean isReached(@Nullable Object value) {
    String text = Values.word(value);
    return text != null && !UNREACHED.has(text) && !ZERO.matcher(text).matches();
  }

  /** It stays as written, with any space around it. */
  private @Nullable String visitorId(@Nullable Object[] row) {
    return id(row, Field.VISITOR_ID) == null ? null : Values.text(row[Field.VISITOR_ID.ordinal()]);
  }

  private @Nullable String id(@Nullable Object[] row, Field field) {
    return ids.read(field.label(), idText(row, field));
  }

  /** A float too large to hold every digit is shown with its exponent, as a rounded id is. */
  private static @Nullable String idText(@Nullable Object[] row, Field field) {
    return row[field.ordinal()] instanceof BigDecimal number
            && number.scale() < 0
            && number.precision() - number.scale() > DIGITS_OF_A_DOUBLE
        ? number.toString()
        : text(row, field);
  }

  private static @Nullable String word(@Nullable Object[] row, Field field) {
    return Values.word(row[field.ordinal()]);
  }

  private static @Nullable String text(@Nullable Object[] row, Field field) {
    return Values.stripped(row[field.ordinal()]);
  }
}
