package dev.footfall.tabular.internal;

import com.google.common.collect.Iterables;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A column to look for among a file's names.
 *
 * @param name as the user or the contract spells it
 * @param remedy what to tell the user if the file lacks it; null if it may be absent
 * @param anySpelling whether {@code Visitor ID} and {@code visitorId} pass for {@code visitor_id}
 * @param otherNames patterns of the {@link Spelling#essence} of other names for it, the best first
 */
public record WantedColumn(
    String name, @Nullable String remedy, boolean anySpelling, List<String> otherNames) {
  /** The position of a column that the file lacks. */
  public static final int ABSENT = -1;

  private static final int NAMES_SHOWN = 12;
  private static final int LONGEST_NAME_SHOWN = 40;

  public WantedColumn(String name, @Nullable String remedy, boolean anySpelling) {
    this(name, remedy, anySpelling, List.of());
  }

  /** This column, which a file may also have under other names. */
  public WantedColumn orNamed(String... patterns) {
    return new WantedColumn(name, remedy, anySpelling, List.of(patterns));
  }

  /** A column that the file must have. */
  public static WantedColumn required(String name, String remedy) {
    return new WantedColumn(name, remedy, true);
  }

  /** Zero if a file's name is not this column's; otherwise higher the closer it is. */
  int closeness(String written) {
    String stripped = written.strip();
    if (stripped.equals(name)) {
      return otherNames.size() + 3;
    }
    if (stripped.equalsIgnoreCase(name)) {
      return otherNames.size() + 2;
    }
    String essence = Spelling.essence(name);
    if (anySpelling && !essence.isEmpty() && Spelling.essence(written).equals(essence)) {
      return otherNames.size() + 1;
    }
    int other =
        Iterables.indexOf(otherNames, pattern -> Spelling.essence(written).matches(pattern));
    return other < 0 ? 0 : otherNames.size() - other;
  }

  boolean isAmong(Collection<String> names) {
    return names.stream().anyMatch(written -> closeness(written) > 0);
  }

  /** The position of the closest name, or {@link #ABSENT} if there is none and may be none. */
  public int positionIn(List<String> names, String file) {
    int[] closeness = names.stream().mapToInt(this::closeness).toArray();
    int best = Arrays.stream(closeness).max().orElse(0);
    if (best == 0) {
      if (remedy != null) {
        throw new UnusableInputException(missingFrom(names, file));
      }
      return ABSENT;
    }
    int[] positions = IntStream.range(0, names.size()).filter(i -> closeness[i] == best).toArray();
    if (positions.length > 1) {
      throw new UnusableInputException(
          "%s has two columns named %s (columns %d and %d). Rename or remove one."
              .formatted(file, name, positions[0] + 1, positions[1] + 1));
    }
    return positions[0];
  }

  /** Says that a file lacks this column, and what it has instead. */
  String missingFrom(Collection<String> names, String file) {
    String hint = Spelling.hint(name, names);
    if (hint.isEmpty() && !names.isEmpty()) {
      String shown =
          names.stream()
              .limit(NAMES_SHOWN)
              .map(each -> StringUtils.abbreviate(each, LONGEST_NAME_SHOWN))
              .collect(Collectors.joining(", "));
      hint = " It has " + shown.replaceAll("\\p{Cc}", "?");
      hint += names.size() > NAMES_SHOWN ? " and more." : ".";
    }
    return file + " has no column " + name + "." + hint + " " + remedy;
  }
}
