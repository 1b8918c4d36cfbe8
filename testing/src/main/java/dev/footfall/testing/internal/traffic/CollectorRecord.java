package dev.footfall.testing.internal.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A Snowplow collector's record of one request, in Thrift's binary protocol. Immutable. */
public final class CollectorRecord {
  private static final int I64 = 10;
  private static final int STRING = 11;
  private static final int LIST = 15;

  private final Map<Integer, Object> fields;

  private CollectorRecord(Map<Integer, Object> fields) {
    this.fields = fields;
  }

  /** A request with no body, from 203.0.113.9 at 2026-03-01 00:00 UTC. */
  public static CollectorRecord get(String path, String query) {
    return at(path).with(330, query);
  }

  /** As {@link #get}, with a body of JSON. */
  public static CollectorRecord post(String path, String body) {
    return at(path).with(340, body).contentType("application/json");
  }

  /** A tracker's POST of events, each a JSON object of parameters. */
  public static CollectorRecord events(List<String> events) {
    return post(
        "/com.snowplowanalytics.snowplow/tp2",
        "{\"schema\":\"iglu:com.snowplowanalytics.snowplow/payload_data/jsonschema/1-0-4\",\"data\":["
            + String.join(",", events)
            + "]}");
  }

  private static CollectorRecord at(String path) {
    return new CollectorRecord(
            Map.of(
                31337,
                "iglu:com.snowplowanalytics.snowplow/CollectorPayload/thrift/1-0-0",
                210,
                "UTF-8",
                220,
                "test-collector",
                320,
                path))
        .address("203.0.113.9")
        .time(Instant.parse("2026-03-01T00:00:00Z").toEpochMilli());
  }

  /** The address of the connection. */
  public CollectorRecord address(String address) {
    return with(100, address);
  }

  /** When it arrived. */
  public CollectorRecord time(long epochMillis) {
    return with(200, epochMillis);
  }

  /** The User-Agent header. */
  public CollectorRecord userAgent(String agent) {
    return with(300, agent);
  }

  /** Each as {@code Name: value}. */
  public CollectorRecord headers(List<String> headers) {
    return with(350, headers);
  }

  /** The Content-Type header. */
  public CollectorRecord contentType(String type) {
    return with(360, type);
  }

  /** Any field, by its Thrift id: a string, a long or a list of strings. */
  public CollectorRecord with(int id, Object value) {
    Map<Integer, Object> changed = new TreeMap<>(fields);
    changed.put(id, value);
    return new CollectorRecord(changed);
  }

  /** As a Kafka record has it. */
  public byte[] bytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      for (Map.Entry<Integer, Object> field : fields.entrySet()) {
        Object value = field.getValue();
        out.writeByte(value instanceof Long ? I64 : value instanceof List<?> ? LIST : STRING);
        out.writeShort(field.getKey());
        write(value, out);
      }
      out.writeByte(0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** As a file has it. */
  public String line() {
    return Base64.getEncoder().encodeToString(bytes());
  }

  private static void write(Object value, DataOutputStream out) throws IOException {
    if (value instanceof Long number) {
      out.writeLong(number);
    } else if (value instanceof List<?> items) {
      out.writeByte(STRING);
      out.writeInt(items.size());
      for (Object item : items) {
        write(item, out);
      }
    } else {
      byte[] text = value.toString().getBytes(UTF_8);
      out.writeInt(text.length);
      out.write(text);
    }
  }
}
