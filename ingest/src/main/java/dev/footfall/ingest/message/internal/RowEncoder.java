package dev.footfall.ingest.message.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Micros;
import dev.footfall.ingest.parquet.internal.Kind;
import dev.footfall.ingest.parquet.internal.Tape;
import dev.footfall.ingest.schema.internal.Field;
import dev.footfall.ingest.schema.internal.TableSchema;
import dev.footfall.xdm.internal.XdmNames;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks a record against its schema and makes its {@link Tape}, in one pass over its tokens. For
 * one thread.
 */
public final class RowEncoder {
  private static final String TIMESTAMP = "timestamp";
  private static final long FIRST_MILLI = Micros.EARLIEST / 1_000;
  private static final long LAST_MILLI = Micros.LATEST / 1_000;

  private final Encoder out = new Encoder();
  private final byte[] ascii = new byte[1 << 12];
  private final Remainder remainder = new Remainder();
  private final List<Undeclared> undeclared = new ArrayList<>();

  /** Each group's latest value has a number. A field is in that value if it bears the same one. */
  private long[] values = new long[0];

  private long[] within = new long[0];
  private long numbers;
  private long time;

  /** A field that its group does not declare. */
  public record Undeclared(Field group, String name) {
    /** Such as {@code web.webPageDetails.errorPage}. */
    public String path() {
      return (group.path().isEmpty() ? "" : group.path() + ".")
          + String.join(".", XdmNames.plainPath(name));
    }
  }

  /** Reads the record whose first token is the parser's current one. */
  void encode(JsonParser json, TableSchema schema) throws IOException {
    if (!json.isExpectedStartObjectToken()) {
      throw Fault.MALFORMED.because("its record is " + describe(json) + ", not an object");
    }
    Field record = schema.record();
    if (values.length <= record.id()) {
      values = new long[2 * record.id() + 1];
      within = new long[values.length];
    }
    out.clear();
    remainder.clear();
    undeclared.clear();
    time = Rfc3339.NONE;
    values[record.id()] = ++numbers;
    fields(json, record, 0);
    String rest = remainder.text();
    if (rest != null) {
      Tape.field(out, record.children().size());
      out.writeBytes(Scalars.utf8(rest));
    }
    out.writeByte(Tape.END);
  }

  /** The last record's row. */
  public Encoder row() {
    return out;
  }

  /** The last record's undeclared fields. */
  public List<Undeclared> undeclared() {
    return undeclared;
  }

  /** The UTC day of the last record's timestamp, or else that of another time. */
  public int day(long otherwiseMillis) {
    return (int) Math.floorDiv(time == Rfc3339.NONE ? otherwiseMillis : time, Rfc3339.DAY_MILLIS);
  }

  private void fields(JsonParser json, Field group, int depth) throws IOException {
    for (String name; (name = json.nextFieldName()) != null; ) {
      JsonToken token = next(json);
      remainder.atField(depth, name);
      Field[] steps = group.find(name);
      if (depth == 0
          && token == JsonToken.VALUE_STRING
          && name.endsWith(TIMESTAMP)
          && XdmNames.plainPath(name).equals(List.of(TIMESTAMP))) {
        noteTime(json.getText());
      }
      if (steps == null) {
        undeclared.add(new Undeclared(group, name));
        remainder.keep(depth, json);
      } else if (token != JsonToken.VALUE_NULL) {
        Field field = group;
        for (Field step : steps) {
          enter(field, step);
          field = step;
        }
        value(json, field, depth);
        for (int i = 1; i < steps.length; i++) {
          out.writeByte(Tape.END);
        }
      }
    }
    remainder.leave(depth);
    checkRequired(group);
  }

  /**
   * A group may be entered again, as {@code schema:latitude} and {@code schema:longitude} both do.
   */
  private void enter(Field group, Field field) {
    if (within[field.id()] != values[group.id()]) {
      within[field.id()] = values[group.id()];
      values[field.id()] = ++numbers;
    } else if (field.kind() != Kind.GROUP) {
      throw Fault.MALFORMED.because(field.path() + " is given twice");
    }
    Tape.field(out, field.index());
  }

  private void checkRequired(Field group) {
    for (int i = 0; i < group.required().size(); i++) {
      Field[] steps = group.required().get(i);
      Field parent = group;
      for (Field step : steps) {
        if (within[step.id()] != values[parent.id()]) {
          throw Fault.MISSING_FIELD.because(
              steps[steps.length - 1].path() + " is required, and is missing or null");
        }
        parent = step;
      }
    }
  }

  /** Reads a value that is not null, in the container at a depth. */
  private void value(JsonParser json, Field field, int depth) throws IOException {
    JsonToken token = json.currentToken();
    switch (field.kind()) {
      case GROUP -> {
        expect(token == JsonToken.START_OBJECT, json, field, "an object");
        fields(json, field, depth + 1);
        out.writeByte(Tape.END);
      }
      case LIST -> list(json, field, depth + 1);
      case MAP -> map(json, field, depth + 1);
      case STRING -> {
        expect(token == JsonToken.VALUE_STRING, json, field, "a string");
        text(json);
      }
      case BOOLEAN -> {
        expect(token.isBoolean(), json, field, "true or false");
        out.writeBoolean(token == JsonToken.VALUE_TRUE);
      }
      case DOUBLE -> {
        expect(token.isNumeric(), json, field, "a number");
        double value = Scalars.real(json);
        checkRange(Double.isFinite(value) && field.allows(value), json, field);
        out.writeDouble(value);
      }
      case BYTE, SHORT, INT, LONG -> out.writeLong(whole(json, field));
      case DATE -> {
        long day = token == JsonToken.VALUE_STRING ? Rfc3339.day(json.getText()) : Rfc3339.NONE;
        expect(day != Rfc3339.NONE, json, field, "a date such as 2026-03-01");
        out.writeLong(day);
      }
      case TIMESTAMP -> timestamp(json, field, depth);
      case JSON, BYTES -> {
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = Syntax.JSON_FACTORY.createGenerator(text)) {
          Scalars.copy(json, copy);
        }
        out.writeBytes(Scalars.utf8(text.toString()));
      }
    }
  }

  /** Text in ASCII, as most is, goes from the parser to the tape with no String between. */
  private void text(JsonParser json) throws IOException {
    char[] chars = json.getTextCharacters();
    int start = json.getTextOffset();
    int length = json.getTextLength();
    int bits = 0;
    for (int i = 0; i < Math.min(length, ascii.length); i++) {
      bits |= chars[start + i];
      ascii[i] = (byte) chars[start + i];
    }
    if (bits < 0x80 && length <= ascii.length) {
      out.writeLong(length);
      out.writeRaw(ascii, 0, length);
    } else {
      out.writeBytes(Scalars.utf8(json.getText()));
    }
  }

  private void list(JsonParser json, Field list, int depth) throws IOException {
    expect(json.isExpectedStartArrayToken(), json, list, "an array");
    for (int index = 0; next(json) != JsonToken.END_ARRAY; index++) {
      remainder.atElement(depth, index);
      element(json, list.element(), null, depth);
    }
    remainder.leave(depth);
    out.writeByte(Tape.END);
  }

  private void map(JsonParser json, Field map, int depth) throws IOException {
    expect(json.isExpectedStartObjectToken(), json, map, "an object");
    Set<String> keys = new HashSet<>();
    for (String key; (key = json.nextFieldName()) != null; ) {
      if (!keys.add(key)) {
        throw Fault.MALFORMED.because(map.path() + " has the key " + Fault.quote(key) + " twice");
      }
      next(json);
      remainder.atField(depth, key);
      element(json, map.element(), key, depth);
    }
    remainder.leave(depth);
    out.writeByte(Tape.END);
  }

  private void element(JsonParser json, Field element, @Nullable String key, int depth)
      throws IOException {
    boolean isNull = json.currentToken() == JsonToken.VALUE_NULL;
    out.writeByte(isNull ? Tape.NULL : Tape.VALUE);
    if (key != null) {
      out.writeBytes(Scalars.utf8(key));
    }
    if (!isNull) {
      values[element.id()] = ++numbers;
      value(json, element, depth);
    }
  }

  /** Takes {@code 1.0} too, as Adobe's own examples write it. */
  private static long whole(JsonParser json, Field field) throws IOException {
    expect(json.currentToken().isNumeric(), json, field, "a whole number");
    long value;
    if (json.getNumberType() == JsonParser.NumberType.INT
        || json.getNumberType() == JsonParser.NumberType.LONG) {
      value = json.getLongValue();
    } else {
      BigDecimal exact = Scalars.decimal(json);
      expect(
          exact == null || exact.stripTrailingZeros().scale() <= 0, json, field, "a whole number");
      checkRange(
          exact != null
              && exact.compareTo(BigDecimal.valueOf(Long.MIN_VALUE)) >= 0
              && exact.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) <= 0,
          json,
          field);
      value = requireNonNull(exact).longValue();
    }
    int spare = Long.SIZE - field.kind().bits();
    checkRange((value << spare) >> spare == value && field.allows((double) value), json, field);
    return value;
  }

  private void timestamp(JsonParser json, Field field, int depth) throws IOException {
    long millis =
        json.currentToken() == JsonToken.VALUE_STRING
            ? Rfc3339.millis(json.getText())
            : Rfc3339.NONE;
    expect(millis != Rfc3339.NONE, json, field, "a time such as 2026-03-01T09:30:00Z");
    checkRange(millis >= FIRST_MILLI && millis <= LAST_MILLI, json, field);
    out.writeLong(millis);
    if (!Rfc3339.isExact(json.getText())) {
      remainder.keep(depth, json);
    }
  }

  /** The record's timestamp gives its date whether or not the schema declares it as a time. */
  private void noteTime(String text) {
    long day = Rfc3339.day(text);
    long millis = day == Rfc3339.NONE ? Rfc3339.millis(text) : day * Rfc3339.DAY_MILLIS;
    time = millis >= FIRST_MILLI && millis <= LAST_MILLI ? millis : Rfc3339.NONE;
  }

  @CanIgnoreReturnValue
  private static JsonToken next(JsonParser json) throws IOException {
    JsonToken token = json.nextToken();
    if (token == null) {
      throw Fault.MALFORMED.because("it ends too soon");
    }
    return token;
  }

  private static void expect(boolean holds, JsonParser json, Field field, String expected)
      throws IOException {
    if (!holds) {
      throw Fault.WRONG_TYPE.because(field.path() + " is " + describe(json) + ", not " + expected);
    }
  }

  private static void checkRange(boolean holds, JsonParser json, Field field) throws IOException {
    if (!holds) {
      throw Fault.OUT_OF_RANGE.because(
          field.path()
              + " is "
              + describe(json)
              + ", which is outside the schema's bounds, or those of a "
              + field.kind().label());
    }
  }

  private static String describe(JsonParser json) throws IOException {
    JsonToken token = json.currentToken();
    if (token == null || token == JsonToken.VALUE_EMBEDDED_OBJECT) {
      return token == null ? "missing" : "binary";
    } else if (token.isStructStart()) {
      return token == JsonToken.START_OBJECT ? "an object" : "an array";
    }
    return token == JsonToken.VALUE_STRING ? Fault.quote(json.getText()) : json.getText();
  }
}
