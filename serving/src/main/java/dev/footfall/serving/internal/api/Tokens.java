package dev.footfall.serving.internal.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.footfall.folder.internal.Json;
import dev.footfall.serving.internal.api.RequestFailure.Kind;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tokens that open a server. Only their hashes are kept, and no message repeats one. */
public final class Tokens {
  /** For a server that asks for none. */
  public static final Tokens NONE = new Tokens(Map.of());

  private static final Pattern TOKEN = Pattern.compile("[!-~]{16,512}");
  private static final String FORM =
      " Write {\"tokens\": [{\"token\": \"...\", \"accounts\": [\"...\"], \"functions\": [\"...\"]}]};"
          + " the last two may be left out.";

  /** A look-up by hash takes no longer for a guess that is nearly right. */
  private final Map<HashCode, Grant> grants;

  record Entry(
      @Nullable String token, @Nullable Set<String> accounts, @Nullable Set<String> functions) {}

  record Content(@Nullable List<@Nullable Entry> tokens) {}

  private Tokens(Map<HashCode, Grant> grants) {
    this.grants = grants;
  }

  /** Reads a file, whose tokens may be limited to some of the functions that are named. */
  public static Tokens read(String path, Set<String> functions) throws IOException {
    Content content = parse(path);
    if (content == null || content.tokens() == null || content.tokens().isEmpty()) {
      throw new UnusableInputException(path + " holds no token." + FORM);
    }
    Map<HashCode, Grant> grants = new HashMap<>();
    for (Entry entry : content.tokens()) {
      String which = "Token " + (grants.size() + 1) + " of " + path;
      if (entry == null || entry.token() == null || !TOKEN.matcher(entry.token()).matches()) {
        throw new UnusableInputException(
            which
                + " is not 16 to 512 ASCII characters with no space. Make one with: openssl rand -hex 24");
      } else if (entry.functions() != null && !functions.containsAll(entry.functions())) {
        throw new UnusableInputException(
            which + " names a function that is not one of " + String.join(", ", functions) + ".");
      } else if (Stream.of(entry.accounts(), entry.functions())
          .anyMatch(names -> names != null && (names.isEmpty() || names.contains(null)))) {
        throw new UnusableInputException(
            which
                + " has an empty list, or a null in one. To allow everything, leave the list out.");
      } else if (grants.put(hash(entry.token()), new Grant(entry.accounts(), entry.functions()))
          != null) {
        throw new UnusableInputException(which + " repeats an earlier one. Keep one of them.");
      }
    }
    return new Tokens(grants);
  }

  private static @Nullable Content parse(String path) throws IOException {
    if (Storage.of(path).find(path).isEmpty()) {
      // What was typed may be the token itself.
      throw new UnusableInputException("--tokens names no file." + FORM);
    }
    try {
      return Json.MAPPER
          .readerFor(Content.class)
          .with(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .readValue(Storage.of(path).read(path));
    } catch (JacksonException e) {
      // Jackson's own message may quote a token.
      JsonLocation at = e.getLocation();
      throw new UnusableInputException(
          path
              + " is not a file of tokens"
              + (at == null ? "" : ", at line " + at.getLineNr())
              + "."
              + FORM);
    }
  }

  public boolean areRequired() {
    return !grants.isEmpty();
  }

  /** Refuses to open a server with no tokens to other machines. */
  public void checkCovers(InetAddress address) {
    if (!areRequired() && !address.isLoopbackAddress()) {
      throw new UnusableInputException(
          "--bind=%s is beyond loopback, where other machines could read every account. Pass --tokens=FILE, so that each request needs a token."
              .formatted(address.getHostAddress()));
    }
  }

  Grant grant(@Nullable String token) {
    Grant grant = !areRequired() ? Grant.ALL : token == null ? null : grants.get(hash(token));
    if (grant == null) {
      throw new RequestFailure(
          Kind.NO_TOKEN,
          "A valid token is needed. Send it as the parameter token, or in the header Authorization: Bearer.");
    }
    return grant;
  }

  private static HashCode hash(String token) {
    return Hashing.sha256().hashString(token, UTF_8);
  }
}
