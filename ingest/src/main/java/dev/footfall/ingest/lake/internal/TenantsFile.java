package dev.footfall.ingest.lake.internal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.folder.internal.Json;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the tenants file. Its messages name keys and places, and never quote what may be a secret.
 */
public final class TenantsFile {
  private static final List<String> KEYS =
      List.of(
          "id", "location", "credentials", "endpoint", "region", "datasets", "name", "description");
  private static final List<String> SOURCES =
      List.of("profile", "file", "accessKeyIdEnv", "secretAccessKeyEnv", "sessionTokenEnv");
  private static final int LONGEST_FOLDER = 200;

  private final String path;

  private TenantsFile(String path) {
    this.path = path;
  }

  /** The tenants by their ids; {@link UnusableInputException} if the file is wrong. */
  public static Map<String, Tenant> read(String path) throws IOException {
    try {
      return new TenantsFile(path)
          .tenants(
              Json.MAPPER
                  .reader()
                  .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .readTree(Storage.of(path).read(path)));
    } catch (JacksonException e) {
      JsonLocation place = e.getLocation();
      throw new UnusableInputException(
          path
              + " is not valid JSON"
              + (place == null
                  ? ""
                  : ", at line " + place.getLineNr() + ", column " + place.getColumnNr())
              + ". Correct it.");
    }
  }

  private Map<String, Tenant> tenants(JsonNode root) {
    if (!root.path("tenants").isArray()) {
      throw fault(
          "it has no list of tenants. Write {\"tenants\": [{\"id\": \"...\", \"location\": \"...\"}]}.");
    }
    Map<String, Tenant> tenants = new HashMap<>();
    NavigableMap<String, String> lakes = new TreeMap<>();
    for (JsonNode entry : root.get("tenants")) {
      Tenant tenant = tenant(entry, tenants.size() + 1);
      if (tenants.put(tenant.id(), tenant) != null) {
        throw fault("the tenant " + tenant.id() + " is there twice. Remove one.");
      }
      String lake = requireNonNullElse(tenant.endpoint(), "") + " " + tenant.location() + "/";
      for (Map.Entry<String, String> near :
          Arrays.asList(lakes.floorEntry(lake), lakes.ceilingEntry(lake))) {
        if (near != null && (lake.startsWith(near.getKey()) || near.getKey().startsWith(lake))) {
          throw fault(
              "the locations of "
                  + near.getValue()
                  + " and "
                  + tenant.id()
                  + " overlap, so one could write into the other's tables. Give each its own.");
        }
      }
      lakes.put(lake, tenant.id());
    }
    return tenants;
  }

  private Tenant tenant(JsonNode entry, int number) {
    String id = text(entry, "id", "tenant " + number);
    String location = text(entry, "location", "tenant " + number);
    if (id == null || location == null) {
      throw fault("tenant " + number + " needs an \"id\" and a \"location\".");
    } else if (Outbox.folderOf(id).length() > LONGEST_FOLDER) {
      throw fault(
          "the id of tenant " + number + " is too long. The limit is 200 letters and digits.");
    }
    checkKeys(entry, KEYS, id);
    String endpoint = text(entry, "endpoint", id);
    if (location.contains("://") && !location.matches("s3://[^/@:\\s]+(/.*)?|file:.*")) {
      throw fault(
          "the location of " + id + " must be a folder or s3://BUCKET/FOLDER, with no key in it.");
    } else if (endpoint != null && !endpoint.matches("https?://[\\w.:\\[\\]/-]+")) {
      throw fault(
          "the endpoint of " + id + " must be an http:// or https:// address with no key in it.");
    }
    return new Tenant(
        id,
        resolve(location),
        Storage.isS3(location) ? endpoint : null,
        text(entry, "region", id),
        credentials(entry.path("credentials"), id),
        entry.hasNonNull("datasets") ? datasets(entry.get("datasets"), id) : null);
  }

  private @Nullable Credentials credentials(JsonNode entry, String id) {
    if (entry.isMissingNode() || entry.isNull() || (entry.isObject() && entry.isEmpty())) {
      return null;
    }
    String owner = "the credentials of " + id;
    checkKeys(entry, SOURCES, owner);
    String file = text(entry, "file", owner);
    Credentials credentials =
        new Credentials(
            text(entry, "profile", owner),
            file == null ? null : resolve(file),
            text(entry, "accessKeyIdEnv", owner),
            text(entry, "secretAccessKeyEnv", owner),
            text(entry, "sessionTokenEnv", owner));
    boolean hasProfile = credentials.profile() != null || file != null;
    List<String> variables =
        Stream.of(
                credentials.accessKeyIdEnv(),
                credentials.secretAccessKeyEnv(),
                credentials.sessionTokenEnv())
            .filter(Objects::nonNull)
            .toList();
    if (hasProfile
        ? !variables.isEmpty()
        : credentials.accessKeyIdEnv() == null || credentials.secretAccessKeyEnv() == null) {
      throw fault(
          owner
              + " need a \"profile\" or \"file\", or else \"accessKeyIdEnv\" and \"secretAccessKeyEnv\".");
    } else if (!variables.stream().allMatch(name -> name.matches("[A-Za-z_]\\w*"))) {
      throw fault(owner + " must give the names of environment variables, never their values.");
    }
    return credentials;
  }

  private Map<String, String> datasets(JsonNode entries, String id) {
    String expected =
        "the datasets of "
            + id
            + " must be a list of names, or of {\"id\": \"...\", \"schema\": \"...\"}. A name has "
            + Tenant.DATASET_NAMES
            + ".";
    if (!entries.isArray()) {
      throw fault(expected);
    }
    Map<String, String> datasets = new HashMap<>();
    for (JsonNode entry : entries) {
      String name = (entry.isObject() ? entry.path("id") : entry).asText("");
      if (!Tenant.isDatasetName(name)) {
        throw fault(expected);
      } else if (entry.isObject()) {
        checkKeys(entry, List.of("id", "schema"), "the dataset " + name);
      }
      datasets.put(name, entry.path("schema").asText(""));
    }
    return datasets;
  }

  private void checkKeys(JsonNode entry, List<String> known, String owner) {
    entry
        .fieldNames()
        .forEachRemaining(
            key -> {
              if (!known.contains(key)) {
                throw fault(
                    "\""
                        + key
                        + "\" is not a key of "
                        + owner
                        + "."
                        + Spelling.hint(key, known)
                        + " The keys are "
                        + String.join(", ", known)
                        + ". The file names where credentials come from, never their values.");
              }
            });
  }

  private @Nullable String text(JsonNode entry, String key, String owner) {
    JsonNode value = entry.path(key);
    if (entry.hasNonNull(key)
        && (!value.isTextual() || value.asText().isBlank() || value.asText().contains("\0"))) {
      throw fault("the \"" + key + "\" of " + owner + " must be a text that is not empty.");
    }
    return value.isTextual() ? value.asText().strip() : null;
  }

  /** Workers have other working folders, so a relative path starts at the file's. */
  private String resolve(String place) {
    if (place.startsWith("~")) {
      throw fault("a path starts with ~, which only a shell knows. Write it in full.");
    }
    boolean isAbsolute = place.startsWith("/") || place.startsWith("file:") || Storage.isS3(place);
    return Storage.normalize(
        isAbsolute ? place : path.substring(0, path.lastIndexOf('/') + 1) + place);
  }

  private UnusableInputException fault(String what) {
    return new UnusableInputException("In " + path + ", " + what);
  }
}
