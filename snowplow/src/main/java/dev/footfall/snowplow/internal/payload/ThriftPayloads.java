package dev.footfall.snowplow.internal.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.Uuids;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a collector's Thrift record. The numbers are the ids of its fields. */
final class ThriftPayloads {
  private static final String SCHEMA =
      "iglu:" + SchemaKey.SNOWPLOW + "/CollectorPayload/thrift/1-0-";

  private ThriftPayloads() {}

  static CollectorPayload read(byte[] record, String id) throws Refusal {
    ThriftStruct struct = ThriftStruct.read(record);
    String schema = struct.string(31337);
    if (schema == null || !schema.startsWith(SCHEMA)) {
      throw Refusal.expected("schema", schema, "must be " + SCHEMA + "*");
    }
    AdapterPath adapter = AdapterPath.of(struct.string(320));
    List<String> headers = struct.strings(350);
    return new CollectorPayload(
        id,
        adapter.vendor(),
        adapter.version(),
        /* query= */ struct.string(330),
        encoding(struct.string(210)),
        /* contentType= */ struct.string(360),
        /* body= */ struct.string(340),
        /* collector= */ struct.string(220),
        /* hostname= */ struct.string(400),
        /* timestamp= */ struct.number(200),
        ClientAddress.of(headers, struct.string(100)),
        /* userAgent= */ struct.string(300),
        /* referer= */ struct.string(310),
        headers,
        networkUserId(struct.string(410)));
  }

  private static Charset encoding(@Nullable String name) throws Refusal {
    try {
      return name == null ? UTF_8 : Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw Refusal.expected("encoding", name, "must be a charset, such as UTF-8");
    }
  }

  private static @Nullable String networkUserId(@Nullable String text) throws Refusal {
    String id = text == null ? null : Uuids.canonical(text);
    if (text != null && id == null) {
      throw Refusal.expected("networkUserId", text, "must be a UUID");
    }
    return id;
  }
}
