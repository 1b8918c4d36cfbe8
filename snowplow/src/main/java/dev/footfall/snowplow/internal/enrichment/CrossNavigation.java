package dev.footfall.snowplow.internal.enrichment;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.event.EventDraft;
import dev.footfall.snowplow.internal.event.TrackerParameters;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.Base64s;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.snowplow.internal.text.Uuids;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds {@code cross_navigation}, from a link's {@code
 * _sp=DEVICE.TIME.SESSION.USER.APP.PLATFORM.REASON}. The first two parts are needed, and are in the
 * event's columns already.
 */
final class CrossNavigation implements Enrichment {
  private static final SchemaKey SCHEMA =
      SchemaKey.of(SchemaKey.SNOWPLOW, "cross_navigation", "1-0-0");
  private static final int PARTS = 7;

  CrossNavigation(Setting parameters) {
    parameters.allowing();
  }

  @Override
  public void apply(EventDraft event) throws Refusal {
    String device = event.get(EventColumn.REFR_DOMAIN_USERID);
    String time = event.get(EventColumn.REFR_DVCE_TSTAMP);
    if (device == null || time == null) {
      return;
    }
    List<String> parts =
        new ArrayList<>(
            Splitter.on('.')
                .trimResults()
                .splitToList(requireNonNull(event.pageQuery().get("_sp"))));
    if (parts.size() > PARTS) {
      return;
    }
    parts.addAll(Collections.nCopies(PARTS - parts.size(), ""));
    String session = Strings.emptyToNull(parts.get(2));
    String platform = Strings.emptyToNull(parts.get(5));
    if (session != null && Uuids.canonical(session) == null) {
      throw Refusal.expected("session_id", session, "must be a UUID");
    } else if (platform != null && !TrackerParameters.PLATFORMS.contains(platform)) {
      throw Refusal.expected("source_platform", platform, "must be a platform, such as web");
    }
    event.addOwn(
        new Entity(
            SCHEMA,
            Jsons.object()
                .put("domain_user_id", device)
                .put(
                    "timestamp",
                    DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                            LocalDateTime.parse(time.replace(' ', 'T')))
                        + "Z")
                .put("session_id", session)
                .put("user_id", decoded("user_id", parts.get(3)))
                .put("source_id", decoded("source_id", parts.get(4)))
                .put("source_platform", platform)
                .put("reason", decoded("reason", parts.get(6)))));
  }

  private static @Nullable String decoded(String name, String part) throws Refusal {
    String text = Base64s.decodeText(part);
    if (text == null) {
      throw Refusal.expected(name, part, "must be UTF-8 in base64");
    }
    return text.isBlank() ? null : text;
  }
}
