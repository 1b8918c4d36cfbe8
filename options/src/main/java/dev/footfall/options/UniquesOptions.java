package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code uniques}. */
@FlagGroup(title = FlagGroup.USUAL, flags = "input query account")
public interface UniquesOptions extends StoreOptions {
  @Description(
      "Segments joined by & (which binds first), | and -, with brackets. A segment is site, impression, click or conversion, perhaps for a campaign, and perhaps for a day or days: impression(\"spring\")[2026-03-01..2026-03-07].")
  @Nullable String getQuery();

  void setQuery(String value);

  @Description("Whose visitors to count. It may be left out if there is only one account.")
  @Nullable String getAccount();

  void setAccount(String value);
}
