package dev.footfall.products.web.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.net.MediaType;
import dev.footfall.source.internal.FileBytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpHeaders;
import java.net.http.HttpResponse;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a server answered. */
public final class Reply {
  private final int status;
  private final HttpHeaders headers;
  private final byte[] body;
  private final int limit;

  /** The body is as it was sent, and cut one byte after the limit. */
  Reply(HttpResponse<byte[]> response, int limit) {
    this.status = response.statusCode();
    this.headers = response.headers();
    this.body = response.body();
    this.limit = limit;
  }

  public int status() {
    return status;
  }

  public boolean isSuccess() {
    return status >= 200 && status < 300;
  }

  public boolean isRedirect() {
    return status >= 300 && status < 400 && header("Location") != null;
  }

  public @Nullable String header(String name) {
    return headers.firstValue(name).orElse(null);
  }

  /** Where a redirect leads. */
  public Address target(Address from) throws FetchFailure {
    String location = requireNonNull(header("Location"));
    // Header bytes arrive as Latin-1, and servers that leave an address unescaped send UTF-8.
    return from.resolve(new String(location.getBytes(ISO_8859_1), UTF_8))
        .orElseThrow(
            () ->
                new FetchFailure(
                    FetchFailure.Reason.BAD_URL,
                    "it redirects to " + location + ", which is no plain HTTP(S) address"));
  }

  /** Bytes that may be gzipped, which must be within a limit once they are unpacked. */
  public static byte[] unpack(InputStream packed, int limit) throws FetchFailure {
    byte[] content = start(packed, limit);
    checkSize(content.length, limit);
    return content;
  }

  /** The body, unpacked, which must be within the limit both ways. */
  public byte[] content() throws FetchFailure {
    checkSize(body.length, limit);
    return unpack(new ByteArrayInputStream(body), limit);
  }

  /** The unpacked body, up to one byte after the limit. */
  byte[] start() throws FetchFailure {
    return start(new ByteArrayInputStream(body), limit);
  }

  private static byte[] start(InputStream packed, int limit) throws FetchFailure {
    try {
      // A gzipped sitemap may be gzipped once more on its way.
      return FileBytes.decompress(FileBytes.decompress(packed)).readNBytes(limit + 1);
    } catch (IOException e) {
      throw new FetchFailure(FetchFailure.Reason.MALFORMED, "its gzip is damaged or cut short");
    }
  }

  private static void checkSize(int size, int limit) throws FetchFailure {
    if (size > limit) {
      throw new FetchFailure(
          FetchFailure.Reason.TOO_LARGE, "it is past the limit of " + (limit >> 20) + " MiB");
    }
  }

  /** The charset that the headers name, if Java knows it. */
  public @Nullable String charset() {
    try {
      return MediaType.parse(Strings.nullToEmpty(header("Content-Type")))
          .charset()
          .transform(Charset::name)
          .orNull();
    } catch (IllegalArgumentException | IllegalStateException none) {
      return null;
    }
  }

  /** How long the server asks to be left alone, if it says. */
  Optional<Duration> retryAfter() {
    String value = Strings.nullToEmpty(header("Retry-After")).strip();
    if (value.matches("\\d+")) {
      return Optional.of(
          Duration.ofSeconds(value.length() > 9 ? Integer.MAX_VALUE : Long.parseLong(value)));
    }
    // The server's own date, so that a difference between the clocks does not count.
    Instant now = date(Strings.nullToEmpty(header("Date"))).orElseGet(Instant::now);
    return date(value).map(then -> then.isAfter(now) ? Duration.between(now, then) : Duration.ZERO);
  }

  private static Optional<Instant> date(String text) {
    try {
      return Optional.of(DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
