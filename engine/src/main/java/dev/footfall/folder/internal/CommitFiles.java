package dev.footfall.folder.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.storage.internal.Storage;
import java.io.CharConversionException;
import java.io.IOException;
import org.apache.commons.codec.digest.DigestUtils;

/** The stored form of a commit: JSON with a format version and a digest of its content. */
final class CommitFiles {
  private static final int VERSION = 2;

  /** What an old commit shrinks to. The file stays, so that its number can never be won again. */
  static final byte[] SUPERSEDED =
      ("{\"version\":" + VERSION + ",\"superseded\":true}").getBytes(UTF_8);

  private CommitFiles() {}

  static byte[] encode(Commit commit) throws IOException {
    // Through text and back, so that the digest is of what a reader will see.
    JsonNode content = Json.MAPPER.readTree(Json.write(commit));
    ObjectNode stored = Json.MAPPER.createObjectNode();
    stored.put("version", VERSION).put("md5", digest(content)).set("commit", content);
    return Json.MAPPER.writeValueAsBytes(stored);
  }

  static Commit read(String path) throws IOException {
    JsonNode stored = readVersioned(path, VERSION);
    JsonNode content = stored.path("commit");
    if (!stored.path("md5").asText().equals(digest(content))) {
      throw StoredFaults.damaged(path, "its content does not match its digest");
    }
    return Json.MAPPER.treeToValue(content, Commit.class);
  }

  /** Reads JSON that has a {@code version}, and refuses it by name if it cannot be used. */
  @CanIgnoreReturnValue
  static JsonNode readVersioned(String path, int newestKnown) throws IOException {
    byte[] bytes = Storage.of(path).read(path);
    try {
      JsonNode stored = Json.MAPPER.readTree(bytes);
      StoredFaults.checkVersion(path, stored.path("version").asInt(), newestKnown);
      return stored;
    } catch (JacksonException | CharConversionException e) {
      throw StoredFaults.damaged(path, "it is not JSON");
    }
  }

  private static String digest(JsonNode content) {
    return DigestUtils.md5Hex(Json.write(content));
  }
}
