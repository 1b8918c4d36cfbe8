package dev.footfall.stage.internal;

import dev.footfall.event.internal.Micros;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Rule;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A key and some rules.
 *
 * @param lag how far, in microseconds, its input may be behind the run's own time, because the
 *     stage before it waits to see what an event leads to
 */
public record Stage(FoldKey key, List<Rule> rules, long lag) implements Serializable {
  /** The stage that hands on to this one, if there is one. */
  public @Nullable FoldKey previous() {
    return key.ordinal() == 0 ? null : FoldKey.values()[key.ordinal() - 1];
  }

  /** The stage that takes what this one hands on, if there is one. */
  public @Nullable FoldKey next() {
    return switch (key) {
      case ORDER -> FoldKey.VISITOR;
      case VISITOR -> FoldKey.PERSON;
      case PERSON -> null;
    };
  }

  /** How far this stage may fold, once the input is complete up to a time. */
  public long behind(long time) {
    return time <= Micros.EARLIEST + lag ? Math.min(time, Micros.EARLIEST) : time - lag;
  }

  /** What a bucket's files are named by. */
  public String partName(int bucket) {
    return String.format(Locale.ROOT, "%s%04d", prefixOf(key), bucket);
  }

  /** The stage whose keys a state file holds. */
  public static FoldKey ofStateFile(String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    return Stream.of(FoldKey.ORDER, FoldKey.PERSON)
        .filter(key -> name.startsWith(prefixOf(key)))
        .findFirst()
        .orElse(FoldKey.VISITOR);
  }

  private static String prefixOf(FoldKey key) {
    return key == FoldKey.VISITOR ? "" : key.name().toLowerCase(Locale.ROOT) + "-";
  }
}
