package dev.footfall.snowplow.internal.enrichment;

import com.google.common.base.Strings;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.event.EventDraft;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What the enrichments of user agents share. */
final class UserAgents {
  static final int REMEMBERED = 30_000;

  private UserAgents() {}

  /**
   * The agent as it was sent, so that one of control characters alone is unknown and not missing.
   * It is cut at its column's limit, as parsers' patterns can take quadratic time.
   */
  static @Nullable String of(EventDraft event) {
    String sent = event.raw().parameters().getOrDefault("ua", event.raw().request().userAgent());
    return Strings.emptyToNull(StringUtils.left(sent, EventColumn.USERAGENT.limit()));
  }

  /** A parser that remembers its latest answers. */
  static <T> Function<String, T> cached(Function<String, T> parser) {
    return CacheBuilder.newBuilder()
            .maximumSize(REMEMBERED)
            .build(CacheLoader.<String, T>from(parser::apply))
        ::getUnchecked;
  }
}
