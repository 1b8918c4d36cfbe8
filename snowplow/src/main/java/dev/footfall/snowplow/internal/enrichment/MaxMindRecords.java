package dev.footfall.snowplow.internal.enrichment;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.maxmind.db.MaxMindDbParameter;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.event.EventDraft;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.Jsons;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parts of MaxMind's records that are used. Its reader needs them public, and skips the rest.
 */
public final class MaxMindRecords {
  private MaxMindRecords() {}

  interface Found {
    void fill(EventDraft event);
  }

  /** Names by language. */
  public record Names(@Nullable String en) {}

  /** A country, region or city. */
  public record Place(
      @MaxMindDbParameter(name = "iso_code") @Nullable String code, @Nullable Names names) {
    @Nullable String name() {
      return names == null ? null : names.en();
    }
  }

  /** A postal area. */
  public record Postal(@Nullable String code) {}

  /** A point and its time zone. */
  public record Location(
      @Nullable Double latitude,
      @Nullable Double longitude,
      @MaxMindDbParameter(name = "time_zone") @Nullable String zone) {}

  /** Of GeoIP2-City and GeoLite2-City. */
  public record City(
      @Nullable Place country,
      @Nullable List<Place> subdivisions,
      @Nullable Place city,
      @Nullable Postal postal,
      @Nullable Location location)
      implements Found {
    @Override
    public void fill(EventDraft event) {
      event.set(EventColumn.GEO_COUNTRY, country == null ? null : country.code());
      event.set(EventColumn.GEO_CITY, city == null ? null : city.name());
      event.set(EventColumn.GEO_ZIPCODE, postal == null ? null : postal.code());
      if (subdivisions != null && !subdivisions.isEmpty()) {
        Place smallest = subdivisions.get(subdivisions.size() - 1);
        event.set(EventColumn.GEO_REGION, smallest.code());
        event.set(EventColumn.GEO_REGION_NAME, smallest.name());
      }
      if (location != null) {
        event.set(EventColumn.GEO_LATITUDE, degrees(location.latitude()));
        event.set(EventColumn.GEO_LONGITUDE, degrees(location.longitude()));
        event.set(EventColumn.GEO_TIMEZONE, location.zone());
      }
    }

    private static @Nullable String degrees(@Nullable Double value) {
      return value == null ? null : Float.toString(value.floatValue());
    }
  }

  /** Of GeoIP2-ISP. */
  public record Isp(@Nullable String isp, @Nullable String organization) implements Found {
    @Override
    public void fill(EventDraft event) {
      event.set(EventColumn.IP_ISP, isp);
      event.set(EventColumn.IP_ORGANIZATION, organization);
    }
  }

  /** Of GeoLite2-ASN and GeoIP2-ISP. The first that is found stands. */
  public record Asn(
      @MaxMindDbParameter(name = "autonomous_system_number") @Nullable Long number,
      @MaxMindDbParameter(name = "autonomous_system_organization") @Nullable String organization)
      implements Found {
    static final SchemaKey SCHEMA = SchemaKey.of(SchemaKey.SNOWPLOW, "asn", "1-0-1");

    @Override
    public void fill(EventDraft event) {
      // Numbers past the schema's limit are for private networks.
      if (number != null
          && number <= Integer.MAX_VALUE
          && event.find(EventColumn.DERIVED_CONTEXTS, SCHEMA) == null) {
        ObjectNode data = Jsons.object().put("number", number.intValue());
        event.addOwn(
            new Entity(
                SCHEMA, organization == null ? data : data.put("organization", organization)));
      }
    }
  }

  /** Of GeoIP2-Domain. */
  public record Domain(@Nullable String domain) implements Found {
    @Override
    public void fill(EventDraft event) {
      event.set(EventColumn.IP_DOMAIN, domain);
    }
  }

  /** Of GeoIP2-Connection-Type. */
  public record Connection(@MaxMindDbParameter(name = "connection_type") @Nullable String type)
      implements Found {
    @Override
    public void fill(EventDraft event) {
      event.set(EventColumn.IP_NETSPEED, type);
    }
  }
}
