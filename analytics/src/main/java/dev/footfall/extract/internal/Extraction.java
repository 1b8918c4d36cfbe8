package dev.footfall.extract.internal;

import com.google.common.collect.ImmutableList;
import dev.footfall.fold.Rule;
import dev.footfall.sample.internal.Sampler;
import dev.footfall.source.internal.SourceSettings;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What {@code extract} is to write.
 *
 * @param flags those of {@link SourceSettings}
 * @param select the source's columns and Footfall's ids, as typed
 * @param lookups whether ids are replaced by their names
 * @param raw whether robots' rows, and the hits that Adobe excludes, are kept
 * @param csv whether files are CSV and not Parquet
 * @param sessionRules the rules by which {@code analyze} puts hits in sessions
 */
public record Extraction(
    Map<String, String> flags,
    List<String> select,
    boolean lookups,
    boolean raw,
    Sampler sampler,
    boolean csv,
    double maxRejectShare,
    List<Rule> sessionRules,
    @Nullable OutsideTable outside)
    implements Serializable {

  static final String SESSION_ID = "session_id";

  SourceSettings source() {
    return SourceSettings.of(flags);
  }

  /** The flags under which any format's reader keeps the {@link #sourceColumns}. */
  Map<String, String> readerFlags() {
    return SourceSettings.with(flags, "keep", String.join(",", sourceColumns()));
  }

  /** A reader's message, with the flags that this command has in place of {@code --keep}. */
  static String inOwnWords(String message) {
    return message.replace("Check --keep", "Check --select and any --on");
  }

  /** Those of {@link #hitColumns} that are none of Footfall's ids. */
  List<String> sourceColumns() {
    return hitColumns().stream()
        .filter(name -> RowSelector.footfallsId(name) == null)
        .distinct()
        .toList();
  }

  /** What is read from each hit: the selected columns, then the key of any join. */
  List<String> hitColumns() {
    return outside == null
        ? select
        : ImmutableList.<String>builder().addAll(select).add(outside.feedKey()).build();
  }

  /** Whether hits must be put in sessions. */
  public boolean needsSessions() {
    return hitColumns().stream().anyMatch(SESSION_ID::equalsIgnoreCase);
  }

  /** The names in the output: the selected columns, then the outside table's. */
  public List<String> outputColumns() {
    List<String> names = new ArrayList<>(select);
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    taken.addAll(select);
    for (String name : outside == null ? List.<String>of() : outside.columns()) {
      String unique = name;
      while (!taken.add(unique)) {
        unique = "join_" + unique;
      }
      names.add(unique);
    }
    return names;
  }
}
