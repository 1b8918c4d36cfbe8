package dev.footfall.ingest.catalog.internal;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import dev.footfall.folder.internal.Json;
import dev.footfall.ingest.lake.internal.Tenant;
import dev.footfall.ingest.lake.internal.TenantsFile;
import dev.footfall.ingest.schema.internal.SchemaFile;
import dev.footfall.ingest.schema.internal.Schemas;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.JsonTrees;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/**
 * Keeps up with the tenants file and the schemas folder. A file that is damaged, or half written,
 * leaves its last good content in force. Safe for threads.
 */
public final class Catalogs {
  private static final long LEAST_REST_NANOS = 100_000_000;

  /** Looking for changes takes a fiftieth of the time at most, however slow the storage is. */
  private static final int RESTS_FOR_A_LOOK = 50;

  private static final long LONGEST_REST_NANOS = 10_000_000_000L;
  private static final long LARGEST_SCHEMA = 16 << 20;

  private final String tenantsPath;
  private final String schemasPath;
  private final Map<String, InputFile> seen = new HashMap<>();
  private final Map<String, SchemaFile> files = new TreeMap<>();
  private final Map<String, String> warnings = new TreeMap<>();
  private Map<String, Tenant> tenants = Map.of();
  private Schemas schemas = new Schemas(List.of());
  private @Nullable InputFile tenantsSeen;
  private long lookedAt = System.nanoTime();
  private long rest = LEAST_REST_NANOS;

  /**
   * Reads both, and throws {@link UnusableInputException} if either cannot be used. Without a
   * folder there are no schemas.
   */
  public Catalogs(String tenantsPath, String schemasPath) throws IOException {
    this.tenantsPath = tenantsPath;
    this.schemasPath = schemasPath;
    readTenants();
    readSchemas();
    if (files.isEmpty() && !schemasPath.isEmpty()) {
      throw new UnusableInputException(
          "--schemas="
              + schemasPath
              + " has no JSON Schema. Name a folder, which every worker can read, of .json files that each have an $id."
              + warnings.values().stream().findFirst().map(first -> " " + first).orElse(""));
    }
  }

  /** As they were a moment ago. */
  public synchronized Catalog recent() {
    return since(System.nanoTime() - rest);
  }

  /** As they were at a reading of {@link System#nanoTime}, or later. */
  public synchronized Catalog since(long nanos) {
    if (lookedAt - nanos < 0) {
      lookedAt = System.nanoTime();
      look("tenants", this::readTenants);
      look("schemas", this::readSchemas);
      rest =
          Math.min(
              LONGEST_REST_NANOS,
              Math.max(LEAST_REST_NANOS, (System.nanoTime() - lookedAt) * RESTS_FOR_A_LOOK));
    }
    return new Catalog(tenants, schemas, List.copyOf(warnings.values()));
  }

  private void look(String what, IORunnable reading) {
    try {
      reading.run();
      warnings.remove(what);
    } catch (IOException | UnusableInputException e) {
      warnings.put(what, "The " + what + " stay as they were. " + e.getMessage());
    }
  }

  private void readTenants() throws IOException {
    InputFile file =
        Storage.of(tenantsPath)
            .find(tenantsPath)
            .orElseThrow(
                () ->
                    new UnusableInputException(
                        "--tenants="
                            + tenantsPath
                            + " is no file. Name the tenants file, at a path that every worker can read."));
    if (!file.equals(tenantsSeen)) {
      tenants = TenantsFile.read(tenantsPath);
      tenantsSeen = file;
    }
  }

  private void readSchemas() throws IOException {
    if (schemasPath.isEmpty()) {
      return;
    }
    Storage storage = Storage.of(schemasPath);
    List<InputFile> listed = storage.list(schemasPath);
    Map<String, InputFile> now = new HashMap<>();
    for (InputFile file : listed.isEmpty() ? storage.find(schemasPath).stream().toList() : listed) {
      if (file.name().toLowerCase(Locale.ROOT).endsWith(".json")
          && !file.path().substring(schemasPath.length()).contains("/.")) {
        now.put(file.path(), file);
      }
    }
    if (now.equals(seen)) {
      return;
    }
    for (InputFile file : now.values()) {
      if (!file.equals(seen.get(file.path()))) {
        read(file);
      }
    }
    Sets.difference(seen.keySet(), now.keySet()).forEach(warnings::remove);
    files.keySet().retainAll(now.keySet());
    seen.clear();
    seen.putAll(now);
    schemas = new Schemas(files.values());
  }

  private void read(InputFile file) throws IOException {
    warnings.remove(file.path());
    if (file.size() > LARGEST_SCHEMA) {
      warnings.put(
          file.path(), file.path() + " is past the limit of 16 MiB for a schema, and is not read.");
      return;
    }
    try {
      SchemaFile.of(
              file.path(),
              Json.MAPPER.readValue(Storage.of(file.path()).read(file.path()), JsonNode.class))
          .ifPresent(schema -> files.put(file.path(), schema));
    } catch (JacksonException e) {
      warnings.put(
          file.path(),
          file.path()
              + " is not valid JSON"
              + (e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr())
              + ", and is not read: "
              + JsonTrees.faultOf(e));
    }
  }
}
