package dev.footfall.snowplow.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.jayway.jsonpath.InvalidPathException;
import com.jayway.jsonpath.JsonPath;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.snowplow.internal.text.Queries;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A value in a configuration file. A wrong one is refused by file and key, and is not quoted, as it
 * may be a secret.
 *
 * @param key where it is, such as {@code data.parameters.pii[0]}
 */
public record Setting(String file, String key, JsonNode json) {
  /** Reads a JSON file. */
  public static Setting read(String file) {
    try {
      return new Setting(file, "", Jsons.parseSettings(Storage.of(file).read(file)));
    } catch (Jsons.NotJsonException e) {
      throw new UnusableInputException(file + " is " + e.reason() + ". Correct the file.");
    } catch (NoSuchFileException e) {
      throw new UnusableInputException(
          "There is no file " + file + ". Check the path; on a cluster, every worker needs it.", e);
    } catch (IOException e) {
      throw new UnusableInputException(
          "Cannot read " + file + " (" + e.getMessage() + "). Name a JSON file.", e);
    }
  }

  /** A member, which may be absent. */
  public Setting get(String name) {
    if (isPresent() && !json.isObject()) {
      throw mustBe("an object");
    }
    return new Setting(file, key.isEmpty() ? name : key + "." + name, json.path(name));
  }

  public boolean isPresent() {
    return !json.isMissingNode() && !json.isNull();
  }

  /** Refuses members of other names, so that a misspelt key is never ignored. */
  @CanIgnoreReturnValue
  public Setting allowing(String... names) {
    List<String> known = List.of(names);
    members()
        .forEach(
            (name, member) -> {
              if (!known.contains(name)) {
                throw member.wrong(
                    "is not a key that Footfall knows."
                        + Spelling.hint(name, known)
                        + " Correct or remove it");
              }
            });
    return this;
  }

  /** An object's members; none if it is absent. */
  public Map<String, Setting> members() {
    if (isPresent() && !json.isObject()) {
      throw mustBe("an object");
    }
    Map<String, Setting> members = new LinkedHashMap<>();
    json.fieldNames().forEachRemaining(name -> members.put(name, get(name)));
    return members;
  }

  public List<Setting> items() {
    if (!json.isArray()) {
      throw mustBe("an array");
    }
    return IntStream.range(0, json.size())
        .mapToObj(i -> new Setting(file, key + "[" + i + "]", json.get(i)))
        .toList();
  }

  public String text() {
    if (!json.isTextual()) {
      throw mustBe("a string");
    }
    return json.textValue();
  }

  public List<String> texts() {
    return items().stream().map(Setting::text).toList();
  }

  public String oneOf(List<String> choices) {
    if (!json.isTextual() || !choices.contains(json.textValue())) {
      throw mustBe("one of " + String.join(", ", choices));
    }
    return json.textValue();
  }

  public int integer(int least, int most) {
    if (!json.canConvertToExactIntegral()
        || !json.canConvertToInt()
        || json.intValue() < least
        || json.intValue() > most) {
      throw mustBe("a whole number from " + least + " to " + most);
    }
    return json.intValue();
  }

  public boolean flag() {
    if (!json.isBoolean()) {
      throw mustBe("true or false");
    }
    return json.booleanValue();
  }

  /** A flag that is off unless it is given. */
  public boolean isOn() {
    return isPresent() && flag();
  }

  public JsonPath jsonPath() {
    try {
      if (text().startsWith("$")) {
        return JsonPath.compile(text());
      }
    } catch (InvalidPathException | IndexOutOfBoundsException e) {
      // Refused below.
    }
    throw mustBe("a JSONPath, such as $.email");
  }

  /** Checks an address that was made of this setting. */
  public URI httpUri(String address) {
    try {
      URI uri = new URI(address);
      if (isHttp(address) && uri.getHost() != null) {
        return uri;
      }
    } catch (URISyntaxException e) {
      // Refused below: the exception quotes the address.
    }
    throw mustBe("an http:// or https:// address");
  }

  public static boolean isHttp(String address) {
    return address.startsWith("http://") || address.startsWith("https://");
  }

  /**
   * A local or S3 path. A relative one is looked for beside this file, then in the working folder.
   */
  public String path() {
    String text = text();
    if (Storage.isS3(text)) {
      return Storage.normalize(text);
    } else if (text.startsWith("file:")) {
      return Storage.normalize(Queries.decode(text.replace("+", "%2B"), UTF_8));
    } else if (text.contains("://") || text.indexOf('\0') >= 0) {
      throw mustBe("a local path, or a file:, s3:// or http(s):// address");
    } else if (text.startsWith("/")) {
      return Storage.normalize(text);
    }
    String beside = Storage.normalize(file.substring(0, file.lastIndexOf('/') + 1) + text);
    return Storage.isS3(beside) || Files.exists(Path.of(beside)) ? beside : Storage.normalize(text);
  }

  public UnusableInputException mustBe(String expected) {
    return wrong((isPresent() ? "must be " : "is missing. It must be ") + expected);
  }

  /** A fault of this setting: {@code In FILE, KEY FAULT.} */
  public UnusableInputException wrong(String fault) {
    return new UnusableInputException(
        "In " + file + ", " + (key.isEmpty() ? "the content" : key) + " " + fault + ".");
  }
}
