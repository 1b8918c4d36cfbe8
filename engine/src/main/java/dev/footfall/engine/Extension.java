package dev.footfall.engine;

import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Rule;
import dev.footfall.table.TableDefinition;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * Adds rules and tables to {@code analyze}. They share its shuffles, and get daily runs, streams,
 * recovery and {@code forget} as its own do. Extensions are found as services: name the class in
 * {@code META-INF/services/dev.footfall.engine.Extension}, and its jar in {@code --rules}.
 */
public interface Extension extends Serializable {
  /** The rules to run in a stage, after Footfall's own. */
  List<Rule> rules(FoldKey stage);

  /** The tables to write, from the outlets of any rules. */
  List<TableDefinition> tables();

  /** The pipeline to run in place of {@link Steps#STANDARD}. Only one extension may give one. */
  default Optional<Steps> steps() {
    return Optional.empty();
  }
}
