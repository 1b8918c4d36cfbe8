package dev.footfall.folder.internal;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.event.Erasure;
import dev.footfall.event.Event;
import dev.footfall.event.Rejection;
import dev.footfall.event.Visitor;
import dev.footfall.sort.internal.RecordWriter;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The visitors and users who were erased from a folder. Only hashes of their ids are kept. */
public final class Forgotten implements Erasure {
  private static final CharMatcher SEPARATOR =
      CharMatcher.anyOf("\t\r\n ,;|\"'{}[]=:&?").precomputed();

  /** An id may hold this many separators, and still be found in a bad row. */
  private static final int MOST_SEPARATORS_IN_AN_ID = 8;

  /** Halves of Adobe ids have about 19 digits, which few other fields do. */
  private static final Pattern LONG_NUMBER = Pattern.compile("\\d{11,20}");

  private static final int MOST_HALVES = 64;

  private final LongSet hashes = new LongOpenHashSet();

  /** Reads a folder's list; with no path, nobody. */
  public static Forgotten read(@Nullable String path) throws IOException {
    Forgotten forgotten = new Forgotten();
    if (path != null) {
      StateFiles.read(path, record -> forgotten.hashes.add(record.decoder().readFixedLong()));
    }
    return forgotten;
  }

  public static long hashOfVisitor(String visitorId) {
    return Hashes.of(visitorId);
  }

  /** Unlike that of a visitor with the same id. */
  public static long hashOfUser(String userId) {
    return Hashes.of("user\0" + userId);
  }

  /** Of an erased user's order. */
  public static long hashOfOrder(String account, String orderId) {
    return Hashes.of("order\0" + account + "\0" + orderId);
  }

  /** Of an erased user's event that has neither a visitor nor an order. */
  public static long hashOfEvent(String account, String eventId) {
    return Hashes.of("event\0" + account + "\0" + eventId);
  }

  public boolean contains(long hash) {
    return hashes.contains(hash);
  }

  public void add(long hash) {
    hashes.add(hash);
  }

  @Override
  public boolean hasVisitor(@Nullable String visitorId) {
    return !hashes.isEmpty() && visitorId != null && hashes.contains(hashOfVisitor(visitorId));
  }

  @Override
  public boolean hasUser(@Nullable String userId) {
    return !hashes.isEmpty() && userId != null && hashes.contains(hashOfUser(userId));
  }

  /** Whether an order was an erased user's. */
  public boolean hasOrder(String account, @Nullable String orderId) {
    return !hashes.isEmpty() && orderId != null && contains(hashOfOrder(account, orderId));
  }

  /**
   * Whether an event is of a visitor or user here, or is of such a user's order and names nobody.
   */
  public boolean hasEvent(Event event) {
    return hasVisitor(event.visitorId())
        || hasUser(event.userId())
        || (event.visitorId() == null
            && event.loginId() == null
            && hasOrder(event.account(), event.orderId()));
  }

  /** Whether a key by visitor is an erased one, or stands in for an erased user's rows. */
  public boolean hasKey(Visitor key) {
    return key.known()
        ? hasVisitor(key.key())
        : hasOrder(key.account(), key.key()) || contains(hashOfEvent(key.account(), key.key()));
  }

  private boolean has(String id) {
    return hasVisitor(id) || hasUser(id);
  }

  /** A rejection without its text, if that may be a forgotten visitor's; else as it is. */
  public Rejection redact(Rejection rejection) {
    return hashes.isEmpty() || !isNamedIn(rejection.raw())
        ? rejection
        : new Rejection(rejection.source(), rejection.line(), rejection.reason(), "forgotten", "");
  }

  /** A bad row has no columns to trust, so whatever lies between separators may be the id. */
  public boolean isNamedIn(String raw) {
    List<String> halves = new ArrayList<>();
    String previous = "";
    for (String field : Splitter.on('\t').omitEmptyStrings().split(raw)) {
      String unquoted = field.replace("\"\"", "\"");
      if (isBetweenSeparators(field)
          || (!unquoted.equals(field) && isBetweenSeparators(unquoted))) {
        return true;
      }
      for (String word : Splitter.on(SEPARATOR).omitEmptyStrings().split(field)) {
        if (has(previous + ":" + word)) {
          return true;
        } else if (halves.size() < MOST_HALVES && LONG_NUMBER.matcher(word).matches()) {
          halves.add(word);
        }
        previous = word;
      }
    }
    return halves.stream().anyMatch(high -> halves.stream().anyMatch(low -> has(high + ":" + low)));
  }

  private boolean isBetweenSeparators(String text) {
    for (int start = 0; start < text.length(); start = wordEnd(text, start) + 1) {
      int end = start - 1;
      for (int inside = 0; inside <= MOST_SEPARATORS_IN_AN_ID && end < text.length(); inside++) {
        end = wordEnd(text, end + 1);
        if (has(text.substring(start, end))) {
          return true;
        }
      }
    }
    return false;
  }

  private static int wordEnd(String text, int from) {
    int separator = SEPARATOR.indexIn(text, from);
    return separator < 0 ? text.length() : separator;
  }

  public void write(String path) throws IOException {
    Encoder record = new Encoder();
    try (RecordWriter out = StateFiles.create(path)) {
      for (long hash : hashes.toLongArray()) {
        record.clear();
        record.writeFixedLong(hash);
        out.add(record);
      }
    }
  }
}
