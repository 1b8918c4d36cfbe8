package dev.footfall.snowplow.internal.adapter;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.snowplow.BadRow;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.EnrichConfig;
import dev.footfall.snowplow.RawEvent;
import dev.footfall.snowplow.internal.bad.BadRows;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.http.CallLimit;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Picks a request's adapter, and turns the request into events and bad rows. Safe to share. */
public final class Adapters {
  private static final Map<String, Adapter> BUILT_IN =
      ImmutableMap.<String, Adapter>builder()
          .put(SchemaKey.SNOWPLOW + "/tp1", new PixelAdapter())
          .put(SchemaKey.SNOWPLOW + "/tp2", new PostAdapter())
          .put("r/tp2", new RedirectAdapter())
          .put("com.snowplowanalytics.iglu/v1", new IgluAdapter())
          .put("com.google.analytics/v1", new GoogleAnalyticsAdapter())
          .putAll(Webhooks.BY_PATH)
          .buildOrThrow();

  /** Each event repeats its request's query and headers, so a small record could make gigabytes. */
  private static final int MOST_REPEATED = 64 << 20;

  private static final int COST_OF_AN_EVENT = 1 << 10;
  private static final int COST_OF_A_PAIR = 24;

  private final Map<String, Adapter> remote;

  private Adapters(Map<String, Adapter> remote) {
    this.remote = remote;
  }

  /** The built-in adapters and the configuration's remote ones, which win. */
  public static Adapters of(EnrichConfig config, CallLimit limit) {
    return new Adapters(
        config
            .remoteAdapters()
            .map(file -> RemoteAdapter.all(Setting.read(file), limit))
            .orElse(Map.of()));
  }

  public boolean callsOut() {
    return !remote.isEmpty();
  }

  public void adapt(CollectorPayload request, Consumer<RawEvent> good, Consumer<BadRow> bad) {
    String path = request.vendor() + "/" + request.version();
    Adapter adapter = remote.getOrDefault(path, BUILT_IN.get(path));
    if (adapter == null) {
      bad.accept(
          BadRows.refused(
              "adapter_failures",
              request,
              Refusal.expected(
                  "vendor/version", path, "must have an adapter; --remoteAdapters adds one")));
      return;
    }
    Gathered events = new Gathered(request, adapter.badRowType());
    try {
      adapter.adapt(request, events);
    } catch (Refusal refusal) {
      bad.accept(BadRows.refused(adapter.badRowType(), request, refusal));
      return;
    } catch (TooManyException e) {
      bad.accept(
          BadRows.sizeViolation(
              Strings.nullToEmpty(request.body()),
              events.repeated,
              MOST_REPEATED,
              "a request's events, each with its query and headers, may come to at most 64 MiB"));
      return;
    }
    events.good.forEach(good);
    events.bad.forEach(bad);
  }

  private static final class Gathered implements Adapter.Events {
    private final List<RawEvent> good = new ArrayList<>();
    private final List<BadRow> bad = new ArrayList<>();
    private final CollectorPayload context;
    private final String badRowType;
    private final long cost;
    private long repeated;

    Gathered(CollectorPayload request, String badRowType) {
      this.context = request.withBody(null);
      this.badRowType = badRowType;
      long size = COST_OF_AN_EVENT;
      for (String text :
          Arrays.asList(
              request.query(),
              request.userAgent(),
              request.referer(),
              request.hostname(),
              request.contentType(),
              request.collector(),
              request.ipAddress())) {
        size += text == null ? 0 : text.length();
      }
      for (String header : request.headers()) {
        size += header.length() + 1;
      }
      this.cost =
          size
              + (long) COST_OF_A_PAIR
                  * CharMatcher.is('&').countIn(Strings.nullToEmpty(request.query()));
    }

    @Override
    public void add(Map<String, String> parameters) {
      good.add(new RawEvent(context, count(), parameters));
    }

    @Override
    public void refuse(String body, Refusal refusal) {
      count();
      bad.add(BadRows.refused(badRowType, context.withBody(body), refusal));
    }

    @CanIgnoreReturnValue
    private int count() {
      repeated += cost;
      if (repeated > MOST_REPEATED) {
        throw new TooManyException();
      }
      return good.size() + bad.size();
    }
  }

  private static final class TooManyException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}
