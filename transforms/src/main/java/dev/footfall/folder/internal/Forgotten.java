package dev.footfall.folder.internal;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.event.Rejection;
import dev.footfall.sort.internal.RecordWriter;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The visitors who were erased from a folder. Only hashes of their ids are kept. */
public final class Forgotten {
  private static final Splitter FIELDS =
      Splitter.on(CharMatcher.anyOf("\t,;|\"'{}[]=")).trimResults().omitEmptyStrings();
  private static final Splitter WORDS = Splitter.on(CharMatcher.anyOf(": ")).omitEmptyStrings();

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

  public void add(String visitorId) {
    hashes.add(Hashes.of(visitorId));
  }

  public boolean has(@Nullable String visitorId) {
    return !hashes.isEmpty() && visitorId != null && hashes.contains(Hashes.of(visitorId));
  }

  /** A rejection without its text, if that may be a forgotten visitor's; else as it is. */
  public Rejection redact(Rejection rejection) {
    return hashes.isEmpty() || !isNamedIn(rejection.raw())
        ? rejection
        : new Rejection(rejection.source(), rejection.line(), rejection.reason(), "forgotten", "");
  }

  /** A bad row has no columns to trust, so any field, or two as an Adobe id, may be the id. */
  private boolean isNamedIn(String raw) {
    List<String> halves = new ArrayList<>();
    String previous = "";
    for (String field : FIELDS.split(raw)) {
      if (has(field)
          || has(previous + ":" + field)
          || WORDS.splitToStream(field).anyMatch(this::has)) {
        return true;
      }
      if (halves.size() < MOST_HALVES && LONG_NUMBER.matcher(field).matches()) {
        halves.add(field);
      }
      previous = field;
    }
    return halves.stream().anyMatch(high -> halves.stream().anyMatch(low -> has(high + ":" + low)));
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
