package dev.footfall.snowplow.internal.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.text.Texts;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The top-level fields of a struct in Thrift's binary protocol. No declared length is believed
 * beyond the bytes that are there.
 */
public final class ThriftStruct {
  private static final int STOP = 0;
  private static final int I64 = 10;
  private static final int STRING = 11;
  private static final int STRUCT = 12;
  private static final int MAP = 13;
  private static final int SET = 14;
  private static final int LIST = 15;
  private static final int DEEPEST = 16;

  private final ByteBuffer in;
  private final Map<Integer, String> strings = new HashMap<>();
  private final Map<Integer, Long> numbers = new HashMap<>();
  private final Map<Integer, List<String>> lists = new HashMap<>();

  private ThriftStruct(ByteBuffer in) {
    this.in = in;
  }

  public static ThriftStruct read(byte[] bytes) throws Refusal {
    ThriftStruct struct = new ThriftStruct(ByteBuffer.wrap(bytes));
    try {
      struct.readFields();
    } catch (BufferUnderflowException e) {
      throw broken("it is cut short");
    }
    return struct;
  }

  /** The length of the struct that some bytes start with; -1 if they hold no whole one. */
  public static int lengthAt(byte[] bytes, int start, int end) {
    ThriftStruct struct = new ThriftStruct(ByteBuffer.wrap(bytes, start, end - start));
    try {
      struct.skip(STRUCT, -1);
      return struct.in.position() - start;
    } catch (BufferUnderflowException | Refusal e) {
      return -1;
    }
  }

  public @Nullable String string(int id) {
    return strings.get(id);
  }

  public @Nullable Long number(int id) {
    return numbers.get(id);
  }

  public List<String> strings(int id) {
    return lists.getOrDefault(id, List.of());
  }

  private void readFields() throws Refusal {
    for (int type = in.get(); type != STOP; type = in.get()) {
      int id = in.getShort();
      if (type == STRING) {
        strings.put(id, readString());
      } else if (type == I64) {
        numbers.put(id, in.getLong());
      } else if (type == LIST && in.hasRemaining() && in.get(in.position()) == STRING) {
        in.get();
        List<String> items = new ArrayList<>();
        for (int left = readSize(); left > 0; left--) {
          items.add(readString());
        }
        lists.put(id, List.copyOf(items));
      } else {
        skip(type, 0);
      }
    }
    if (in.hasRemaining()) {
      throw broken(in.remaining() + " bytes follow its end");
    }
  }

  private String readString() throws Refusal {
    String text = Texts.decode(readBytes(), UTF_8);
    if (text == null) {
      throw Refusal.error("a field of the Thrift record is not UTF-8 text");
    }
    return text;
  }

  @CanIgnoreReturnValue
  private ByteBuffer readBytes() throws Refusal {
    int length = readSize();
    in.position(in.position() + length);
    return in.slice(in.position() - length, length);
  }

  private int readSize() throws Refusal {
    int size = in.getInt();
    if (size < 0 || size > in.remaining()) {
      throw broken("it declares a length of " + size + " with " + in.remaining() + " bytes left");
    }
    return size;
  }

  private void skip(int type, int depth) throws Refusal {
    if (depth > DEEPEST) {
      throw broken("it nests deeper than " + DEEPEST);
    }
    switch (type) {
      case 2, 3 -> in.get();
      case 6 -> in.getShort();
      case 8 -> in.getInt();
      case 4, I64 -> in.getLong();
      case STRING -> readBytes();
      case STRUCT -> {
        for (int inner = in.get(); inner != STOP; inner = in.get()) {
          in.getShort();
          skip(inner, depth + 1);
        }
      }
      case MAP, SET, LIST -> {
        int first = in.get();
        int second = type == MAP ? in.get() : STOP;
        for (int left = readSize(); left > 0; left--) {
          skip(first, depth + 1);
          if (type == MAP) {
            skip(second, depth + 1);
          }
        }
      }
      default -> throw broken("it has a field of the unknown type " + type);
    }
  }

  private static Refusal broken(String why) {
    return Refusal.error("not a Thrift record: " + why);
  }
}
