package dev.footfall.schema.internal;

import com.google.common.base.Splitter;
import dev.footfall.engine.Extension;
import dev.footfall.table.TableDefinition;
import dev.footfall.table.internal.HiddenTables;
import dev.footfall.table.internal.TableSource;
import dev.footfall.touch.ChannelGroups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The tables that a run writes: those of Footfall's that are wanted, and each extension's.
 *
 * @param earlier the names of the tables that extensions have written in earlier runs
 */
public record FolderTables(
    Set<Table> wanted,
    ExtraColumns extra,
    ChannelGroups groups,
    List<Extension> extensions,
    List<String> earlier)
    implements TableSource {

  /** The key, among a folder's flags, of the names of its extensions' tables. */
  public static final String ADDED = "addedTables";

  /** The names of all the tables that a folder with some flags may hold. */
  public static Set<String> namesIn(Map<String, String> flags) {
    return names(addedIn(flags));
  }

  /** The names of its extensions' tables. */
  public static List<String> addedIn(Map<String, String> flags) {
    return Splitter.on(',').omitEmptyStrings().splitToList(flags.getOrDefault(ADDED, ""));
  }

  @Override
  public List<TableDefinition> definitions() {
    List<TableDefinition> all = new ArrayList<>();
    wanted.forEach(table -> all.add(table.define(extra, groups)));
    extensions.forEach(extension -> all.addAll(extension.tables()));
    if (keepsEvents()) {
      all.addAll(HiddenTables.definitions());
    }
    return all;
  }

  @Override
  public boolean keepsEvents() {
    return wanted.contains(Table.EVENTS);
  }

  @Override
  public Set<String> knownNames() {
    Set<String> names = names(earlier);
    extensions.forEach(extension -> extension.tables().forEach(table -> names.add(table.name())));
    return names;
  }

  private static Set<String> names(List<String> added) {
    Set<String> names = new LinkedHashSet<>();
    Arrays.stream(Table.values()).map(Table::label).forEach(names::add);
    names.addAll(added);
    names.addAll(HiddenTables.NAMES);
    return names;
  }
}
