package dev.footfall.snowplow.internal.enrichment;

import com.maxmind.db.CHMCache;
import com.maxmind.db.Reader;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.config.Database;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.event.EventDraft;
import dev.footfall.snowplow.internal.text.Addresses;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Looks an event's address up in MaxMind's databases. A miss leaves the columns empty. */
final class IpLookups implements Enrichment {
  private static final int CACHED_NODES = 1 << 16;

  private final List<Lookup> lookups = new ArrayList<>();

  private record Lookup(Reader database, Class<? extends MaxMindRecords.Found> type) {}

  IpLookups(Setting parameters) {
    parameters.allowing("geo", "isp", "domain", "connectionType");
    open(parameters.get("geo"), MaxMindRecords.City.class);
    open(parameters.get("isp"), MaxMindRecords.Isp.class);
    open(parameters.get("domain"), MaxMindRecords.Domain.class);
    open(parameters.get("connectionType"), MaxMindRecords.Connection.class);
  }

  @Override
  public void apply(EventDraft event) throws Refusal {
    String text = event.get(EventColumn.USER_IPADDRESS);
    InetAddress address = text == null ? null : Addresses.parse(text);
    if (address == null) {
      return;
    }
    for (Lookup lookup : lookups) {
      try {
        boolean canHold =
            address.getAddress().length == 4 || lookup.database().getMetadata().ipVersion() == 6;
        MaxMindRecords.Found found = canHold ? lookup.database().get(address, lookup.type()) : null;
        if (found != null) {
          found.fill(event);
        }
      } catch (IOException e) {
        throw Refusal.error("the MaxMind database is damaged: " + e.getMessage());
      }
    }
  }

  private void open(Setting setting, Class<? extends MaxMindRecords.Found> type) {
    if (!setting.isPresent()) {
      return;
    }
    Database database = new Database(setting.allowing("database", "uri"));
    Path local = database.local();
    try {
      CHMCache cache = new CHMCache(CACHED_NODES);
      lookups.add(
          new Lookup(
              local != null
                  ? new Reader(local.toFile(), cache)
                  : new Reader(new ByteArrayInputStream(database.read()), cache),
              type));
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw database.unusable("it cannot be read as a MaxMind database");
    }
  }
}
