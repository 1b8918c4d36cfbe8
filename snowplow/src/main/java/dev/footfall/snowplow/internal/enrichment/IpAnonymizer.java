package dev.footfall.snowplow.internal.enrichment;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.event.EventDraft;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.Addresses;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Replaces the last parts of an address with x. Text that is no address is masked by position. */
record IpAnonymizer(int octets, int segments) {
  private static final String MAPPED = "::FFFF:";
  private static final int OCTETS = 4;
  private static final int SEGMENTS = 8;
  private static final SchemaKey ANALYTICS_SESSION =
      SchemaKey.of("com.google.analytics.measurement-protocol", "session", "1-0-0");

  /** Either kind of address. In a query, its colons are escaped. */
  private static final Pattern LIKE_AN_ADDRESS =
      Pattern.compile(
          "\\d{1,3}(\\.\\d{1,3}){3}|(?i)[0-9a-f]{1,4}((:|%3A)[0-9a-f]{0,4}){2,7}(?![.0-9a-f])");

  static IpAnonymizer of(Setting parameters) {
    int octets =
        parameters.allowing("anonOctets", "anonSegments").get("anonOctets").integer(1, OCTETS);
    Setting segments = parameters.get("anonSegments");
    return new IpAnonymizer(octets, segments.isPresent() ? segments.integer(1, SEGMENTS) : octets);
  }

  void apply(EventDraft event) {
    String address = event.get(EventColumn.USER_IPADDRESS);
    if (address != null) {
      event.set(EventColumn.USER_IPADDRESS, mask(address));
      event.entities(EventColumn.CONTEXTS).replaceAll(this::maskOverride);
    }
  }

  /** Google Analytics' adapter puts the address in an entity too. */
  private Entity maskOverride(Entity entity) {
    if (!entity.schema().equals(ANALYTICS_SESSION)
        || !entity.data().path("ipOverride").isTextual()) {
      return entity;
    }
    ObjectNode data = entity.data().deepCopy();
    return new Entity(
        entity.schema(), data.put("ipOverride", mask(data.get("ipOverride").asText())));
  }

  /** Masks whatever in a text may be an address. */
  String maskAll(String text) {
    return LIKE_AN_ADDRESS
        .matcher(text)
        .replaceAll(
            found -> {
              String address = found.group().replaceAll("(?i)%3A", ":");
              return InetAddresses.isInetAddress(address) ? mask(address) : found.group();
            });
  }

  String mask(String text) {
    String address = text.contains(":") ? Addresses.first(text) : null;
    if (address != null && address.contains(":")) {
      String expanded = InetAddresses.forString(address).getHostAddress();
      if (expanded.contains(":")) {
        return mask(expanded, ':', SEGMENTS - segments, SEGMENTS);
      }
      String prefix =
          address.regionMatches(true, 0, MAPPED, 0, MAPPED.length())
              ? address.substring(0, MAPPED.length())
              : MAPPED;
      return prefix + mask(expanded, '.', OCTETS - octets, 0);
    } else if (text.contains(".") || text.isEmpty()) {
      return mask(text, '.', OCTETS - octets, 0);
    }
    return text.contains(":") ? mask(text, ':', SEGMENTS - segments, SEGMENTS) : text;
  }

  private static String mask(String text, char separator, int kept, int leastParts) {
    List<String> parts = Splitter.on(separator).splitToList(text);
    return IntStream.range(0, Math.max(leastParts, parts.size()))
        .mapToObj(i -> i >= kept ? "x" : i < parts.size() ? parts.get(i) : "")
        .collect(Collectors.joining(String.valueOf(separator)));
  }
}
