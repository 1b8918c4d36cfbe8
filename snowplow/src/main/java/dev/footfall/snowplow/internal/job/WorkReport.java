package dev.footfall.snowplow.internal.job;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.footfall.folder.internal.Json;
import dev.footfall.recordstream.internal.RecordTally;
import dev.footfall.table.internal.Staging;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What one attempt at a piece of a batch wrote and counted. It travels as JSON. */
final class WorkReport {
  @JsonProperty final RecordTally tally = new RecordTally();
  @JsonProperty final List<Part> parts = new ArrayList<>();

  /** Of the files that were read, by path. */
  @JsonProperty final Map<String, String> md5s = new TreeMap<>();

  /**
   * A staged file.
   *
   * @param order its place among its table's files
   */
  record Part(String table, int order, String path) {}

  /** The full path at which to write a new file of a table. */
  String stage(Staging staging, String table, int order) {
    String path = staging.newPath();
    parts.add(new Part(table, order, path));
    return staging.resolve(path);
  }

  void add(String json) {
    WorkReport other = Json.read(json, WorkReport.class);
    tally.add(other.tally);
    parts.addAll(other.parts);
    md5s.putAll(other.md5s);
  }
}
