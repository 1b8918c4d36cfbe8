package dev.footfall.paths.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Long journeys that share their touches earn what copies of their paths would. */
class OverlappingPathsTest {
  private static final LocalDate DAY = LocalDate.of(2026, 3, 1);

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void everyModelGivesTheCreditOfWholePaths(int order) {
    Random random = new Random(order);
    PathTable shared = new PathTable();
    PathTable copied = new PathTable();
    for (int visitor = 0; visitor < 3; visitor++) {
      Trail trail = new Trail(400, (day, path) -> {});
      for (int step = 0, time = 0; step < 1_500; step++) {
        // Silences cut the lookback short, and logins bring older touches.
        time += random.nextInt(400) == 0 ? 300 + random.nextInt(150) : 1;
        if (random.nextInt(3) > 0) {
          String name = random.nextInt(150) == 0 ? "rare" : "c" + random.nextInt(3);
          trail.touch(time - (random.nextInt(300) == 0 ? 20 : 0), DAY, name, false);
        } else {
          List<String> path = trail.convert(time);
          BigDecimal revenue = BigDecimal.valueOf(random.nextInt(100));
          shared.add(new VisitorJourney("shop", DAY, path, revenue, null));
          copied.add(new VisitorJourney("shop", DAY, List.copyOf(path), revenue, null));
        }
      }
    }

    assertThat(shared.pack().length(), lessThan(copied.pack().length() / 3));
    List<PathCredit> expected = creditOf(copied, order);
    List<PathCredit> found = creditOf(shared, order);
    assertThat(found, hasSize(expected.size()));
    for (int i = 0; i < expected.size(); i++) {
      PathCredit credit = expected.get(i);
      assertThat(
          credit.toString(), found.get(i).conversions(), closeTo(credit.conversions(), 1e-8));
      assertThat(credit.toString(), found.get(i).revenue(), closeTo(credit.revenue(), 1e-6));
    }
  }

  @Test
  void aTrailPastItsLimitGivesTheLatestTouches() {
    Trail trail = new Trail(Long.MAX_VALUE, (day, path) -> {});
    for (int time = 1; time <= 3 * Trail.MOST_TOUCHES; time++) {
      trail.touch(time, DAY, Integer.toString(time), false);
      List<String> path = trail.convert(time);
      assertThat(path.size(), is(Math.min(time, Trail.MOST_TOUCHES)));
      assertThat(path.get(0), is(Integer.toString(time - path.size() + 1)));
    }
  }

  private static List<PathCredit> creditOf(PathTable table, int order) {
    PathTable sent = new PathTable();
    sent.addPacked(table.pack());
    PathCredits credits = new PathCredits(EnumSet.allOf(PathModel.class), order);
    sent.addTo(credits);
    return credits.credit();
  }
}
