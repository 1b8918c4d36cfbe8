package dev.footfall.testing.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A made-up database in MaxMind's format, with records shaped like GeoLite2-City's. Every IPv4
 * network of 16 bits is in it, so that each lookup decodes a record.
 */
public final class CityDatabase {
  private static final int NETWORKS = 1 << 16;
  private static final int NODES = NETWORKS - 1;
  private static final int CITIES = 20_000;
  private static final int REGIONS = 1_000;
  private static final int COUNTRIES = 26;
  private static final int SEPARATOR_BYTES = 16;
  private static final List<String> LANGUAGES =
      List.of("de", "en", "es", "fr", "ja", "pt-BR", "ru", "zh-CN");

  private final ByteBuffer out = ByteBuffer.allocate(16 << 20);
  private final Map<String, Pointer> keys = new HashMap<>();
  private int dataStart;

  private record Pointer(int offset) {}

  private CityDatabase() {}

  public static byte[] bytes() {
    return new CityDatabase().build();
  }

  private byte[] build() {
    dataStart = NODES * 2 * Integer.BYTES + SEPARATOR_BYTES;
    out.position(dataStart);
    List<Pointer> countries =
        IntStream.range(0, COUNTRIES)
            .mapToObj(i -> store(place("Country " + i, "X" + (char) ('A' + i))))
            .toList();
    List<Pointer> regions =
        IntStream.range(0, REGIONS)
            .mapToObj(i -> store(place("Region " + i, Integer.toString(i))))
            .toList();
    List<Pointer> cities = new ArrayList<>();
    for (int i = 0; i < CITIES; i++) {
      Pointer country = countries.get(i % REGIONS % COUNTRIES);
      Map<String, Object> location =
          Map.of(
              "accuracy_radius",
              20,
              "latitude",
              i % 1700 / 10.0 - 85,
              "longitude",
              i / 60.0 - 170,
              "time_zone",
              "Etc/UTC");
      cities.add(
          store(
              Map.of(
                  "city",
                  Map.of("geoname_id", i, "names", names("City " + i)),
                  "continent",
                  countries.get(0),
                  "country",
                  country,
                  "registered_country",
                  country,
                  "location",
                  location,
                  "postal",
                  Map.of("code", "P" + i),
                  "subdivisions",
                  List.of(regions.get(i % REGIONS)))));
    }
    // A full binary tree in heap order, whose leaves are the networks.
    for (int child = 1; child <= 2 * NODES; child++) {
      out.putInt(
          (child - 1) * Integer.BYTES,
          child < NODES ? child : NODES + SEPARATOR_BYTES + cities.get(child % CITIES).offset());
    }
    out.put(HexFormat.of().parseHex("abcdef")).put("MaxMind.com".getBytes(UTF_8));
    dataStart = -1;
    write(
        Map.of(
            "binary_format_major_version",
            (short) 2,
            "binary_format_minor_version",
            (short) 0,
            "build_epoch",
            0L,
            "database_type",
            "GeoLite2-City",
            "description",
            Map.of("en", "Made up"),
            "ip_version",
            (short) 4,
            "languages",
            LANGUAGES,
            "node_count",
            NODES,
            "record_size",
            (short) 32));
    return Arrays.copyOf(out.array(), out.position());
  }

  private static Map<String, Object> place(String name, String code) {
    return Map.of("geoname_id", name.length(), "iso_code", code, "names", names(name));
  }

  private static Map<String, String> names(String name) {
    return LANGUAGES.stream().collect(Collectors.toMap(language -> language, language -> name));
  }

  private Pointer store(Object value) {
    Pointer pointer = new Pointer(out.position() - dataStart);
    write(value);
    return pointer;
  }

  /**
   * A control byte holds a type and a size; types above 7 take a second byte. All sizes are under
   * 29.
   */
  private void write(Object value) {
    if (value instanceof Pointer pointer) {
      out.put((byte) 0x38).putInt(pointer.offset());
    } else if (value instanceof String text) {
      out.put((byte) (0x40 | text.length())).put(text.getBytes(UTF_8));
    } else if (value instanceof Double number) {
      out.put((byte) 0x68).putDouble(number);
    } else if (value instanceof Short number) {
      out.put((byte) 0xA2).putShort(number);
    } else if (value instanceof Integer number) {
      out.put((byte) 0xC4).putInt(number);
    } else if (value instanceof Long number) {
      out.put((byte) 8).put((byte) 2).putLong(number);
    } else if (value instanceof List<?> items) {
      out.put((byte) items.size()).put((byte) 4);
      items.forEach(this::write);
    } else if (value instanceof Map<?, ?> members) {
      out.put((byte) (0xE0 | members.size()));
      new TreeMap<Object, Object>(members)
          .forEach(
              (key, member) -> {
                writeKey(key.toString());
                write(member);
              });
    }
  }

  /** As in MaxMind's own files, a key is written once and then pointed to. */
  private void writeKey(String key) {
    Pointer known = keys.get(key);
    if (known != null && dataStart >= 0) {
      write(known);
    } else {
      keys.put(key, store(key));
    }
  }
}
