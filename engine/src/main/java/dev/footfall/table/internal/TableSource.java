package dev.footfall.table.internal;

import dev.footfall.table.TableDefinition;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/** The tables of a run. Definitions hold lambdas, so each worker makes its own. */
public interface TableSource extends Serializable {
  /** Those to write. */
  List<TableDefinition> definitions();

  /** The names of all that the folder may hold, whether they are written or not. */
  Set<String> knownNames();

  /** Whether they include {@code events} and the {@link HiddenTables}. */
  boolean keepsEvents();
}
