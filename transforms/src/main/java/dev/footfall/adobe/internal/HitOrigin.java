package dev.footfall.adobe.internal;

import dev.footfall.event.Device;
import dev.footfall.event.Event;
import dev.footfall.source.internal.Countries;
import dev.footfall.source.internal.Devices;
import java.util.Map;

/** Reads the device and the country that a hit came from. Neither can cost a hit. */
final class HitOrigin {
  /** Of {@code mobile_attributes.tsv}, after the id, the maker and the model. */
  private static final int DEVICE_TYPE = 3;

  private final RepeatedColumn<Device> device;
  private final RepeatedColumn<String> country;

  HitOrigin(ColumnPicker columns) {
    int userAgent = columns.find("user_agent");
    device =
        userAgent != Header.ABSENT
            ? new RepeatedColumn<>(userAgent, Devices::ofAgent)
            : byMobileId(columns);
    country = new RepeatedColumn<>(columns.find("geo_country"), Countries::read);
  }

  /** Adobe sends this lookup only with a feed that has no user agents. */
  private static RepeatedColumn<Device> byMobileId(ColumnPicker columns) {
    Map<String, String> types = columns.feed().lookups().column("mobile_attributes", DEVICE_TYPE);
    return new RepeatedColumn<>(
        types.isEmpty() ? Header.ABSENT : columns.find("mobile_id"),
        id -> id.equals("0") ? Device.DESKTOP : Devices.named(types.get(id)));
  }

  void read(HitRow row, Event.Builder event) {
    event.device(device.read(row)).country(country.read(row));
  }
}
