package dev.footfall.filerun.internal;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.footfall.event.Device;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.StoredEvents;
import dev.footfall.event.internal.Decimals;
import dev.footfall.event.internal.Micros;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.stage.internal.AnalysisPlan;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a file of {@code events} as the events that went into the rules. */
final class EventRows {
  private static final ImmutableMap<String, EventKind> KINDS =
      Maps.uniqueIndex(List.of(EventKind.values()), EventKind::label);
  private static final ImmutableMap<String, Device> DEVICES =
      Maps.uniqueIndex(List.of(Device.values()), Device::label);

  private final ParquetSource file;

  /** The columns before those of {@code --keep} and {@code --metrics}. */
  private final List<String> fixed;

  private final int firstMetric;
  private final IntList used = new IntArrayList();
  private final List<Consumer<Event.Builder>> fields = new ArrayList<>();
  private final int time;
  private final int localTime;
  private final int rest;

  private EventRows(ParquetSource file, AnalysisPlan plan) {
    this.file = file;
    this.firstMetric = file.names().size() - plan.metrics().size();
    this.fixed = file.names().subList(0, firstMetric - plan.keep().size());
    this.time = use("event_time");
    this.localTime = use("local_time");
    this.rest = use("rest");
    text("account", Event.Builder::account);
    text("visitor_id", Event.Builder::visitorId);
    text("event_id", Event.Builder::eventId);
    text("kind", (event, kind) -> event.kind(requireNonNull(KINDS.get(kind))));
    text("user_id", Event.Builder::userId);
    text("source_session_id", Event.Builder::sourceSessionId);
    text("page_name", Event.Builder::pageName);
    text("page_url", Event.Builder::pageUrl);
    text("referrer", Event.Builder::referrer);
    text("campaign", Event.Builder::campaign);
    text("channel", Event.Builder::channel);
    text("source", Event.Builder::source);
    text("order_id", Event.Builder::orderId);
    text("product_id", Event.Builder::productId);
    text("currency", Event.Builder::currency);
    text("event_name", Event.Builder::name);
    text("device", (event, device) -> event.device(DEVICES.get(device)));
    text("country", Event.Builder::country);
    decimal("quantity", Event.Builder::quantity);
    decimal("unit_price", Event.Builder::unitPrice);
    decimal("revenue", Event.Builder::revenue);
    decimal("cost", Event.Builder::cost);
    if (fixed.size() < file.names().size()) {
      IntStream.range(fixed.size(), file.names().size()).forEach(used::add);
      fields.add(this::setExtras);
    }
    file.select(used.toIntArray());
  }

  /** Shows each event but those that a rule made. */
  static void forEach(String path, AnalysisPlan plan, Consumer<Event> consumer) throws IOException {
    try (ParquetSource file = new ParquetSource(path)) {
      EventRows rows = new EventRows(file, plan);
      while (file.next()) {
        Event event = rows.current();
        if (event != null) {
          consumer.accept(event);
        }
      }
    }
  }

  private @Nullable Event current() {
    Event.Builder event =
        Event.atMicros(file.integer(time))
            .localOffsetSeconds((file.integer(localTime) - file.integer(time)) / Micros.SECOND);
    for (Consumer<Event.Builder> field : fields) {
      field.accept(event);
    }
    return StoredEvents.restore(event.build(), file.text(rest));
  }

  private void text(String column, BiConsumer<Event.Builder, String> setter) {
    int position = use(column);
    fields.add(
        event -> {
          String value = file.text(position);
          if (value != null) {
            setter.accept(event, value);
          }
        });
  }

  private void decimal(String column, BiConsumer<Event.Builder, @Nullable BigDecimal> setter) {
    int position = use(column);
    fields.add(event -> setter.accept(event, decimalAt(position)));
  }

  private void setExtras(Event.Builder event) {
    List<@Nullable String> kept = new ArrayList<>();
    List<@Nullable BigDecimal> metrics = new ArrayList<>();
    for (int position = fixed.size(); position < file.names().size(); position++) {
      if (position < firstMetric) {
        kept.add(file.text(position));
      } else {
        metrics.add(decimalAt(position));
      }
    }
    event.kept(kept).metrics(metrics);
  }

  private @Nullable BigDecimal decimalAt(int position) {
    return file.isNull(position)
        ? null
        : BigDecimal.valueOf(file.integer(position), Decimals.SCALE);
  }

  /** A column has a prefix where a folder's own had its name first. */
  private int use(String column) {
    int position = Math.max(fixed.indexOf(column), fixed.indexOf("footfall_" + column));
    checkState(position >= 0, "no column %s among %s", column, fixed);
    used.add(position);
    return position;
  }
}
