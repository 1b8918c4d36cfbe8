package dev.footfall.ingest.schema.internal;

import com.google.common.collect.Lists;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The schemas of a folder at one moment. Each is put together when it is first needed. Safe for
 * threads.
 */
public final class Schemas {
  private static final Comparator<SchemaFile> OLDEST_FIRST =
      Comparator.comparing(
          SchemaFile::version, Comparator.nullsFirst(Comparator.<SchemaVersion>naturalOrder()));

  private static final int MOST_REMEMBERED = 100_000;

  private final Map<String, List<SchemaFile>> byId;
  private final Map<String, Supplier<TableSchema>> byFile = new ConcurrentHashMap<>();
  private final Map<List<String>, TableSchema> byRequest = new ConcurrentHashMap<>();

  private final Assembler assembler = new Assembler(id -> choose(id, null));

  public Schemas(Collection<SchemaFile> files) {
    this.byId = files.stream().sorted(OLDEST_FIRST).collect(Collectors.groupingBy(SchemaFile::id));
  }

  /**
   * The schema that a message names: the newest of its major version, if that is no older than the
   * one asked for; else the one that states no version. Null if there is none.
   *
   * @param version alone or in a content type; empty for the newest
   * @throws BadSchemaException if it is there, and cannot be used
   */
  public @Nullable TableSchema find(String id, String version) {
    List<String> request = List.of(id, version);
    TableSchema schema = byRequest.get(request);
    if (schema == null) {
      schema =
          choose(SchemaFile.withoutMark(id), SchemaVersion.parse(version))
              .map(file -> outcome(file).get())
              .orElse(null);
      if (schema != null && byRequest.size() < MOST_REMEMBERED) {
        byRequest.put(request, schema);
      }
    }
    return schema;
  }

  /** The versions that there are of a schema. */
  public List<String> versions(String id) {
    return byId.getOrDefault(id, List.of()).stream()
        .map(file -> String.valueOf(file.version()))
        .toList();
  }

  private Optional<SchemaFile> choose(String id, @Nullable SchemaVersion asked) {
    List<SchemaFile> files = byId.getOrDefault(id, List.of());
    Optional<SchemaFile> chosen =
        Lists.reverse(files).stream().filter(file -> fits(file.version(), asked)).findFirst();
    chosen.ifPresent(
        file -> {
          for (SchemaFile other : files) {
            if (Objects.equals(other.version(), file.version())
                && !other.name().equals(file.name())
                && !other.root().equals(file.root())) {
              throw new BadSchemaException(
                  other.name()
                      + " and "
                      + file.name()
                      + " differ, and have the same $id. Give each a \"version\" of its own, or remove one");
            }
          }
        });
    return chosen;
  }

  private static boolean fits(@Nullable SchemaVersion version, @Nullable SchemaVersion asked) {
    return asked == null
        || version == null
        || (version.major() == asked.major() && version.minor() >= asked.minor());
  }

  /** A fault is remembered too, so that each of a schema's messages does not pay to find it. */
  private Supplier<TableSchema> outcome(SchemaFile file) {
    return byFile.computeIfAbsent(
        file.name(),
        name -> {
          try {
            TableSchema schema = assemble(file);
            checkFollows(file, schema);
            return () -> schema;
          } catch (BadSchemaException fault) {
            return () -> {
              throw fault;
            };
          }
        });
  }

  private void checkFollows(SchemaFile file, TableSchema schema) {
    for (SchemaFile earlier : byId.getOrDefault(file.id(), List.of())) {
      if (OLDEST_FIRST.compare(earlier, file) < 0) {
        TableSchema before;
        try {
          before = assemble(earlier);
        } catch (BadSchemaException wroteNoFiles) {
          continue;
        }
        schema.record().checkFollows(before.record(), earlier.name());
      }
    }
  }

  private synchronized TableSchema assemble(SchemaFile file) {
    return new TableSchema(assembler.assemble(file));
  }
}
