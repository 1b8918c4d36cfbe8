package dev.footfall.options.internal;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.footfall.engine.Extension;
import dev.footfall.engine.Steps;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Rule;
import dev.footfall.schema.internal.FolderTables;
import dev.footfall.source.UnusableInputException;
import dev.footfall.table.TableDefinition;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The extensions on the class path, and what a folder keeps of them. */
public final class Extensions {
  /** The key, among a folder's flags, of the names of its extensions' rules. */
  private static final String RULES = "addedRules";

  /** The key of those of their rules and tables that began after the folder did. */
  private static final String BEGUN_LATE = "begunLate";

  /** The folders that other commands write beside the tables. */
  private static final ImmutableSet<String> RESERVED = ImmutableSet.of("visitors", "paths");

  private Extensions() {}

  /** In the order of their classes' names, so that the order of jars does not change results. */
  public static List<Extension> load() {
    try {
      return ServiceLoader.load(Extension.class).stream()
          .sorted(Comparator.comparing(provider -> provider.type().getName()))
          .map(ServiceLoader.Provider::get)
          .toList();
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new UnusableInputException(
          "An extension cannot be loaded: %s. It must be a public class with a public constructor of no arguments, built for this Java, in a jar with the libraries that it adds."
              .formatted(Throwables.getRootCause(e)),
          e);
    }
  }

  /** Adds their rules after each stage's own. State is stored by name, so no two may share one. */
  static void addRules(Map<FoldKey, List<Rule>> stages) {
    for (Extension extension : load()) {
      stages.forEach(
          (stage, rules) -> {
            for (Rule rule : extension.rules(stage)) {
              if (rules.stream().anyMatch(other -> other.name().equals(rule.name()))) {
                throw nameTaken(extension, "rule", rule.name());
              }
              rules.add(rule);
            }
          });
    }
  }

  /** The pipeline to run. */
  public static Steps steps() {
    List<Steps> own = load().stream().flatMap(extension -> extension.steps().stream()).toList();
    if (own.size() > 1) {
      throw new UnusableInputException(
          "Several extensions bring their own steps. Load only one of them.");
    }
    return own.isEmpty() ? Steps.STANDARD : own.get(0);
  }

  /** Adds the names of their rules and tables to a run's flags. */
  static void addNames(Map<String, String> flags) {
    Set<String> taken = new HashSet<>(RESERVED);
    taken.addAll(FolderTables.namesIn(Map.of()));
    Set<String> tables = new TreeSet<>();
    Set<String> rules = new TreeSet<>();
    for (Extension extension : load()) {
      for (TableDefinition table : tablesOf(extension)) {
        if (!taken.add(table.name())) {
          throw nameTaken(extension, "table", table.name());
        }
        tables.add(table.name());
      }
      for (FoldKey stage : FoldKey.values()) {
        extension.rules(stage).forEach(rule -> rules.add(rule.name()));
      }
    }
    flags.put(RULES, String.join(",", rules));
    flags.put(FolderTables.ADDED, String.join(",", tables));
    flags.values().removeIf(String::isEmpty);
  }

  private static List<TableDefinition> tablesOf(Extension extension) {
    try {
      return extension.tables();
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new UnusableInputException(
          "%s cannot be used: %s.".formatted(extension.getClass().getName(), e.getMessage()), e);
    }
  }

  private static UnusableInputException nameTaken(Extension extension, String kind, String name) {
    return new UnusableInputException(
        "%s has a %s named %s, and that name is taken. Rename it."
            .formatted(extension.getClass().getName(), kind, name));
  }

  /**
   * A phrase for the rules and tables that a folder has and a run lacks, if there are any. Only a
   * rebuild may go on without them.
   */
  static Optional<String> missing(
      Map<String, String> kept, Map<String, String> flags, boolean rebuilds) {
    String missing = String.join(", ", Sets.difference(namesIn(kept), namesIn(flags)));
    if (missing.isEmpty()) {
      return Optional.empty();
    } else if (!rebuilds) {
      throw new UnusableInputException(
          "The folder was made with rules or tables that this run lacks: %s. Name their jar in --rules, or pass --rebuild to recompute the folder without them."
              .formatted(missing));
    }
    return Optional.of("no jar in --rules has the folder's " + missing);
  }

  /** What to say if a run begins rules or tables that the folder's earlier days lack. */
  public static Optional<String> begunLate(Map<String, String> kept, Map<String, String> flags) {
    Set<String> added = Sets.difference(namesIn(flags), namesIn(kept));
    return kept.isEmpty() || added.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "This run begins %s, which will have nothing from before the folder's horizon. --rebuild fills in the past, now or later."
                .formatted(String.join(", ", added)));
  }

  /**
   * The names of a run's rules and tables that the folder's earlier days lack, if there are any.
   */
  static Optional<String> withoutPast(Map<String, String> kept, Map<String, String> flags) {
    Set<String> whole = namesIn(kept);
    whole.removeAll(Splitter.on(',').splitToList(kept.getOrDefault(BEGUN_LATE, "")));
    Set<String> late = kept.isEmpty() ? Set.of() : Sets.difference(namesIn(flags), whole);
    return late.isEmpty() ? Optional.empty() : Optional.of(String.join(",", late));
  }

  /** Notes those among a run's flags, for a later rebuild. */
  static void noteBegunLate(Map<String, String> kept, Map<String, String> flags) {
    withoutPast(kept, flags).ifPresent(names -> flags.put(BEGUN_LATE, names));
  }

  private static Set<String> namesIn(Map<String, String> flags) {
    return Stream.of(RULES, FolderTables.ADDED)
        .flatMap(
            key -> Splitter.on(',').omitEmptyStrings().splitToStream(flags.getOrDefault(key, "")))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
