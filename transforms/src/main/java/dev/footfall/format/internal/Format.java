package dev.footfall.format.internal;

import dev.footfall.adobe.internal.AdobeFormat;
import dev.footfall.enriched.internal.EnrichedFormat;
import dev.footfall.ga4.internal.Ga4Format;
import dev.footfall.segment.internal.SegmentFormat;
import dev.footfall.source.internal.FormatDefinition;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.tabular.internal.CsvFormat;
import dev.footfall.tabular.internal.JsonLinesFormat;
import dev.footfall.tabular.internal.ParquetFormat;
import dev.footfall.xdm.internal.XdmFormat;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The formats that can be read. A file is of the first that claims it. */
public enum Format {
  ADOBE(new AdobeFormat()),
  SNOWPLOW(new EnrichedFormat()),
  XDM(new XdmFormat()),
  GA4(new Ga4Format()),
  SEGMENT(new SegmentFormat()),
  CSV(new CsvFormat()),
  JSONL(new JsonLinesFormat()),
  PARQUET(new ParquetFormat());

  @SuppressWarnings("ImmutableEnumChecker") // A definition has no state.
  private final FormatDefinition definition;

  Format(FormatDefinition definition) {
    this.definition = definition;
  }

  /** The format that {@code --format} names, if it is given. */
  public static @Nullable Format givenIn(SourceSettings settings) {
    return settings.format() == null ? null : valueOf(settings.format().toUpperCase(Locale.ROOT));
  }

  /** The format of the files of a {@link PlannedInput#delivery}. */
  public static Format ofDelivery(String delivery) {
    return Stream.of(values())
        .filter(format -> delivery.startsWith(format.label() + ":"))
        .findFirst()
        .orElse(ADOBE);
  }

  public FormatDefinition definition() {
    return definition;
  }

  /** As users write it. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
