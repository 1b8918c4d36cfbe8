package dev.footfall.testing;

import dev.footfall.testing.internal.compare.FolderDiff;
import dev.footfall.testing.internal.compare.ManifestCheck;
import dev.footfall.testing.internal.compare.MoneyCheck;
import java.util.List;
import java.util.function.Function;
import org.hamcrest.Description;
import org.hamcrest.Matcher;
import org.hamcrest.TypeSafeDiagnosingMatcher;

/**
 * Hamcrest matchers for output folders. Row order and {@code is_open} never matter, and doubles
 * match within one part in a billion. A mismatch shows a few rows, and how the nearest ones differ.
 */
public final class FolderMatchers {
  private FolderMatchers() {}

  /**
   * The folder has the oracle's rows in the named tables, or in all of the oracle's if none is
   * named. Ids must be unique and join up, and sketches must estimate within about 1%.
   */
  public static Matcher<OutputFolder> agreesWith(Oracle oracle, String... tables) {
    List<String> compared = tables.length == 0 ? Oracle.TABLES : List.of(tables);
    return withoutProblems(
        "a folder that agrees with " + oracle,
        folder -> FolderDiff.fromOracle(oracle, folder, compared));
  }

  /**
   * The folder has the other's tables, ids included. Sketches are compared by estimate, and rejects
   * by {@code reason} and {@code raw}, since their file, line and date belong to the run.
   */
  public static Matcher<OutputFolder> hasSameTablesAs(OutputFolder other) {
    return withoutProblems(
        "a folder with the tables of " + other, folder -> FolderDiff.between(other, folder));
  }

  /** The latest manifest has the oracle's sums of what was dropped, unmatched or across devices. */
  public static Matcher<OutputFolder> hasFiguresOf(Oracle oracle) {
    return withoutProblems(
        "a folder with the figures " + oracle.figures(),
        folder -> ManifestCheck.wrongFigures(oracle.figures(), folder.manifests()));
  }

  /**
   * Each day's orders and revenue are those of {@code conversions} in every table that has them,
   * and under every model but {@code participation}.
   */
  public static Matcher<OutputFolder> hasMoneyThatAddsUp() {
    return withoutProblems("a folder whose tables agree with conversions", MoneyCheck::problems);
  }

  /** Every manifest accounts for each row it read, and for each exclusion and reject by reason. */
  public static Matcher<OutputFolder> hasCountsThatAddUp() {
    return withoutProblems(
        "a folder whose manifests' counts add up",
        folder -> ManifestCheck.problems(folder.manifests()));
  }

  private static Matcher<OutputFolder> withoutProblems(
      String expectation, Function<OutputFolder, List<String>> problemsOf) {
    return new TypeSafeDiagnosingMatcher<>(OutputFolder.class) {
      @Override
      public void describeTo(Description description) {
        description.appendText(expectation);
      }

      @Override
      protected boolean matchesSafely(OutputFolder folder, Description mismatch) {
        List<String> problems = problemsOf.apply(folder);
        mismatch.appendText("in " + folder + "\n" + String.join("\n", problems));
        return problems.isEmpty();
      }
    };
  }
}
