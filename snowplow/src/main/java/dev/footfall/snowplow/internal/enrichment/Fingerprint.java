package dev.footfall.snowplow.internal.enrichment;

import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.event.EventDraft;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;

/** A hash of an event's parameters, by which a tracker's repeats are known. */
final class Fingerprint implements Enrichment {
  private static final char SEPARATOR = 0x1F;

  private final Set<String> excluded;
  private final String algorithm;

  Fingerprint(Setting parameters) {
    parameters.allowing("excludeParameters", "hashAlgorithm");
    this.excluded = new HashSet<>(parameters.get("excludeParameters").texts());
    this.algorithm =
        parameters
            .get("hashAlgorithm")
            .oneOf(List.of("MD5", "SHA1", "SHA256", "SHA384", "SHA512"))
            .replace("SHA", "SHA-");
  }

  @Override
  public void apply(EventDraft event) {
    Map<String, String> parameters = event.raw().parameters();
    String[] names = parameters.keySet().toArray(String[]::new);
    Arrays.sort(names);
    StringBuilder text = new StringBuilder(2048);
    for (String name : names) {
      if (!excluded.contains(name)) {
        text.append(name).append(SEPARATOR).append(parameters.get(name)).append(SEPARATOR);
      }
    }
    event.set(
        EventColumn.EVENT_FINGERPRINT, new DigestUtils(algorithm).digestAsHex(text.toString()));
  }
}
