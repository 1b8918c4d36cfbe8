package dev.footfall.snowplow.internal.enrichment;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.snowplow.BadRow;
import dev.footfall.snowplow.EnrichConfig;
import dev.footfall.snowplow.internal.event.EventDraft;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The two enrichments that hide personal values, in events and in bad rows. Safe to share. */
public final class Masks {
  private final boolean coversBadRows;
  private @Nullable IpAnonymizer anonymizer;
  private @Nullable Pseudonymizer pseudonymizer;

  Masks(List<EnrichmentFiles.Enabled> enabled, EnrichConfig config) {
    for (EnrichmentFiles.Enabled one : enabled) {
      if (one.kind() == EnrichmentKind.ANON_IP) {
        anonymizer = IpAnonymizer.of(one.data().get("parameters"));
      } else if (one.kind() == EnrichmentKind.PII_ENRICHMENT_CONFIG) {
        pseudonymizer = new Pseudonymizer(one.data());
      }
    }
    this.coversBadRows = config.masksBadRows() && (anonymizer != null || pseudonymizer != null);
  }

  /** Reads only these two of the configuration's enrichments. */
  public static Masks of(EnrichConfig config) {
    return new Masks(EnrichmentFiles.of(config), config);
  }

  public boolean emitsPii() {
    return pseudonymizer != null && pseudonymizer.emitsEvents();
  }

  boolean coversBadRows() {
    return coversBadRows;
  }

  /** Changes the event, and gives the event that lists the original values, if one is wanted. */
  @CanIgnoreReturnValue
  @Nullable EventDraft apply(EventDraft event) {
    if (anonymizer != null) {
      anonymizer.apply(event);
    }
    return pseudonymizer == null ? null : pseudonymizer.apply(event);
  }

  /**
   * A bad row that shows no value that a good event would hide.
   *
   * @param origin where the record is, which stands in for a part that has to be left out
   */
  public BadRow hide(BadRow row, String origin) {
    return coversBadRows ? new BadRowMask(anonymizer, pseudonymizer, origin).apply(row) : row;
  }
}
