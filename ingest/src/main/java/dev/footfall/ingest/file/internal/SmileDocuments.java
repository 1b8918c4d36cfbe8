package dev.footfall.ingest.file.internal;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.footfall.ingest.message.internal.Message;
import dev.footfall.ingest.message.internal.Syntax;
import dev.footfall.source.UnusableInputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a file of Smile into messages, numbered from 1. It is first cut at each header that an
 * object follows, so that damage ends at the next. Values that share a header refer to each other's
 * names, and so each of them is encoded anew.
 */
final class SmileDocuments {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int START_BYTES = 5;
  private static final int MOST_FLAGS = 7;
  private static final byte OBJECT = (byte) 0xFA;
  private static final byte ARRAY = (byte) 0xF8;

  private final String path;
  private final Frames frames;
  private final InputStream in;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int position;
  private int limit;
  private long number;

  /** Whether the file starts as an array of objects, whose elements are then the messages. */
  private boolean isArray;

  SmileDocuments(String path, InputStream in, Frames frames) {
    this.path = path;
    this.in = in;
    this.frames = frames;
  }

  void read() throws IOException {
    while (fill() > 0) {
      Section section = new Section();
      byte[] head = section.readNBytes(Message.LONGEST_KEPT);
      isArray =
          number == 0
              && head.length > START_BYTES
              && head[0] == ':'
              && head[START_BYTES - 1] == ARRAY
              && head[START_BYTES] == OBJECT;
      if (head.length == Message.LONGEST_KEPT) {
        readLong(head, section);
      } else if (head[0] == OBJECT) {
        readHeadless(head);
      } else {
        readWhole(head);
      }
    }
  }

  private void readWhole(byte[] section) throws IOException {
    int done = 0;
    try (JsonParser smile = Syntax.smile().createParser(section)) {
      int end = isArray ? -1 : endOfOnlyValue(section);
      if (end >= 0) {
        send(Arrays.copyOf(section, end));
        return;
      }
      for (byte[] message; (message = next(smile)) != null; done = offsetOf(smile)) {
        send(message);
      }
    } catch (JacksonException damaged) {
      send(Arrays.copyOfRange(section, done, section.length));
    }
  }

  /** With no header to say that they share names, each value stands alone. */
  private void readHeadless(byte[] section) throws IOException {
    for (int done = 0, end; done < section.length; done = end) {
      try (JsonParser smile = Syntax.smile().createParser(section, done, section.length - done)) {
        smile.nextToken();
        smile.skipChildren();
        end = Math.max(done + 1, Math.min(section.length, offsetOf(smile)));
      } catch (IOException | RuntimeException damaged) {
        end = section.length;
      }
      send(Arrays.copyOfRange(section, done, end));
    }
  }

  private void readLong(byte[] head, Section rest) throws IOException {
    if (head[0] == OBJECT) {
      throw new UnusableInputException(
          path
              + " is Smile with no header, past the limit of 32 MiB. Write it with headers, or as smaller files.");
    }
    try (JsonParser smile =
        Syntax.smile()
            .createParser(new SequenceInputStream(new ByteArrayInputStream(head), rest))) {
      for (byte[] message; (message = next(smile)) != null; ) {
        send(message);
      }
    } catch (JacksonException e) {
      throw new UnusableInputException(
          path
              + " is damaged after message "
              + number
              + ", and has no header there to go on from. Export it again.",
          e);
    }
  }

  /**
   * Negative if more than a line end follows the first value. A damaged one takes the whole
   * section, and the reader of messages will explain it.
   */
  private static int endOfOnlyValue(byte[] section) {
    try (JsonParser smile = Syntax.smile().createParser(section)) {
      smile.nextToken();
      smile.skipChildren();
      int end = offsetOf(smile);
      return IntStream.range(end, section.length)
              .allMatch(at -> section[at] == '\r' || section[at] == '\n')
          ? Math.min(end, section.length)
          : -1;
    } catch (IOException | RuntimeException damaged) {
      return section.length;
    }
  }

  /** The next value, as a document of its own; null after the last. */
  private byte @Nullable [] next(JsonParser smile) throws IOException {
    try {
      // An end mark gives a null, and more may follow it.
      while (smile.nextToken() == null || (isArray && isOuterBracket(smile))) {
        if (smile.isClosed()) {
          return null;
        }
      }
      ByteArrayOutputStream message = new ByteArrayOutputStream();
      try (JsonGenerator out = Syntax.smile().createGenerator(message)) {
        for (int depth = 0; ; smile.nextToken()) {
          out.copyCurrentEvent(smile);
          depth +=
              smile.currentToken().isStructStart()
                  ? 1
                  : smile.currentToken().isStructEnd() ? -1 : 0;
          if (depth == 0) {
            break;
          } else if (message.size() > Message.LONGEST_KEPT) {
            throw new JsonParseException(smile, "a value has no end");
          }
        }
      }
      return message.toByteArray();
    } catch (IndexOutOfBoundsException
        | IllegalArgumentException
        | IllegalStateException
        | ArithmeticException e) {
      throw new JsonParseException(smile, "a length is wrong", e);
    }
  }

  private static boolean isOuterBracket(JsonParser smile) {
    return smile.hasToken(JsonToken.END_ARRAY)
        || (smile.hasToken(JsonToken.START_ARRAY)
            && smile.getParsingContext().getParent().inRoot());
  }

  private static int offsetOf(JsonParser smile) {
    return (int) smile.getCurrentLocation().getByteOffset();
  }

  private void send(byte[] message) throws IOException {
    frames.send(++number, message, message.length);
  }

  /** Has enough buffered to tell a start, unless the file ends sooner. Gives how much there is. */
  private int fill() throws IOException {
    if (limit - position < 2 * START_BYTES) {
      System.arraycopy(buffer, position, buffer, 0, limit - position);
      limit -= position;
      position = 0;
      limit += in.readNBytes(buffer, limit, buffer.length - limit);
    }
    return limit - position;
  }

  private boolean startsAt(int at) {
    return buffer[at] == ':'
        && at + START_BYTES <= limit
        && buffer[at + 1] == ')'
        && buffer[at + 2] == '\n'
        && Byte.toUnsignedInt(buffer[at + 3]) <= MOST_FLAGS
        && buffer[at + 4] == OBJECT;
  }

  /** The bytes from here to the next start. */
  private final class Section extends InputStream {
    private boolean begun;

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      int held = fill();
      int most = Math.min(length, held < 2 * START_BYTES ? held : held - START_BYTES);
      int count = begun ? 0 : Math.min(1, most);
      while (count < most && !startsAt(position + count)) {
        count++;
      }
      System.arraycopy(buffer, position, target, offset, count);
      position += count;
      begun |= count > 0;
      return count == 0 && length > 0 ? -1 : count;
    }
  }
}
