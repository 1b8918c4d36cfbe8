package dev.footfall.snowplow.internal.enrichment;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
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
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Looks an event's address up in MaxMind's databases. A miss leaves the columns empty. */
final class IpLookups implements Enrichment {
  private static final int CACHED_NODES = 1 << 16;

  private static final int CACHED_ADDRESSES = 20_000;

  private final List<Lookup> lookups = new ArrayList<>();

  /** An address mostly sends several events, and decoding its records is slow. */
  private final Cache<String, List<MaxMindRecords.Found>> recent =
      CacheBuilder.newBuilder().maximumSize(CACHED_ADDRESSES).build();

  private record Lookup(Reader database, Class<? extends MaxMindRecords.Found> type) {}

  /**
   * With {@code addsAsn}, an ISP database gives the {@code asn} entity, as an ASN database does.
   */
  IpLookups(Setting parameters, boolean addsAsn, Consumer<String> notes) {
    parameters.allowing("geo", "isp", "domain", "connectionType", "asn");
    open(parameters.get("geo"), MaxMindRecords.City.class, "City|Country|Location", notes);
    open(parameters.get("isp"), MaxMindRecords.Isp.class, "ISP", notes);
    open(parameters.get("domain"), MaxMindRecords.Domain.class, "Domain", notes);
    open(parameters.get("connectionType"), MaxMindRecords.Connection.class, "Connection", notes);
    // The ISP database knows more networks, so it is asked first.
    if (addsAsn || parameters.get("asn").isPresent()) {
      List.copyOf(lookups).stream()
          .filter(lookup -> lookup.type() == MaxMindRecords.Isp.class)
          .forEach(isp -> lookups.add(new Lookup(isp.database(), MaxMindRecords.Asn.class)));
    }
    open(parameters.get("asn"), MaxMindRecords.Asn.class, "ASN|ISP", notes);
  }

  boolean findsAsn() {
    return lookups.stream().anyMatch(lookup -> lookup.type() == MaxMindRecords.Asn.class);
  }

  @Override
  public void apply(EventDraft event) throws Refusal {
    String text = event.get(EventColumn.USER_IPADDRESS);
    if (text == null) {
      return;
    }
    List<MaxMindRecords.Found> records = recent.getIfPresent(text);
    if (records == null) {
      InetAddress address = Addresses.parse(text);
      if (address == null) {
        return;
      }
      records = recordsOf(address);
      recent.put(text, records);
    }
    records.forEach(found -> found.fill(event));
  }

  private List<MaxMindRecords.Found> recordsOf(InetAddress address) throws Refusal {
    List<MaxMindRecords.Found> records = new ArrayList<>(lookups.size());
    for (Lookup lookup : lookups) {
      try {
        boolean canHold =
            address.getAddress().length == 4 || lookup.database().getMetadata().ipVersion() == 6;
        MaxMindRecords.Found found = canHold ? lookup.database().get(address, lookup.type()) : null;
        if (found != null) {
          records.add(found);
        }
      } catch (IOException e) {
        throw Refusal.error("the MaxMind database is damaged: " + e.getMessage());
      }
    }
    return records;
  }

  /** Other makers name their kinds of database freely, so an unusual one is only noted. */
  private void open(
      Setting setting,
      Class<? extends MaxMindRecords.Found> type,
      String usualKinds,
      Consumer<String> notes) {
    if (setting.isPresent()) {
      Reader reader = reader(new Database(setting.allowing("database", "uri")));
      String kind = reader.getMetadata().databaseType();
      if (!Pattern.compile(usualKinds, Pattern.CASE_INSENSITIVE).matcher(kind).find()) {
        notes.accept(
            "In %s, %s names a %s database, which may fill none of its columns."
                .formatted(setting.file(), setting.key(), kind));
      }
      lookups.add(new Lookup(reader, type));
    }
  }

  private static Reader reader(Database database) {
    Path local = database.local();
    CHMCache cache = new CHMCache(CACHED_NODES);
    try {
      return local != null
          ? new Reader(local.toFile(), cache)
          : new Reader(new ByteArrayInputStream(database.read()), cache);
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw database.unusable("it cannot be read as a MaxMind database");
    }
  }
}
