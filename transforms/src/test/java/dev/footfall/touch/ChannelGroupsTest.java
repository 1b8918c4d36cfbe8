package dev.footfall.touch;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.footfall.testing.internal.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** GA4's groups, and the user's own rules before them. */
class ChannelGroupsTest {
  @Test
  void theCasesOfDbtGa4() throws IOException {
    List<String> lines = Files.readAllLines(SharedData.find("channels/cases.csv"));
    assertThat(lines, hasSize(31));
    for (String line : lines.subList(1, lines.size())) {
      List<String> cells = Splitter.on(',').splitToList(line);
      Tags tags =
          new Tags(
              Strings.emptyToNull(cells.get(2)),
              Strings.emptyToNull(cells.get(1)),
              Strings.emptyToNull(cells.get(0)));
      assertThat(line, ChannelGroups.standard().classify(tags).channelGroup(), is(cells.get(4)));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "google, cpm, , Paid Search",
    "Google.de, CPC, , Paid Search",
    "facebook, email, , Organic Social",
    "news, email, shop-now, Organic Shopping",
    "news, email, workshop, Email",
    "chatgpt.com, , , AI Assistant",
    "x.com, paid_social, , Paid Social",
    "adform, cpm, , Display",
    "awin, , , Unassigned",
    ", , , Direct"
  })
  void defaultRules(String source, String channel, String campaign, String group) {
    assertThat(
        ChannelGroups.standard().classify(new Tags(campaign, channel, source)).channelGroup(),
        is(group));
  }

  @Test
  void ownRulesComeFirstAndInTheirOrder() {
    ChannelGroups groups =
        ChannelGroups.standard()
            .withRule("google", "cpc", "Brand*", "Brand Search")
            .withRule("*", "cpc", "*", "Ads")
            .withName("3", "email");
    assertThat(
        groups.classify(new Tags("brand_uk", "cpc", "google")).channelGroup(), is("Brand Search"));
    assertThat(groups.classify(new Tags(null, "cpc", "google")).channelGroup(), is("Ads"));
    assertThat(
        groups.classify(new Tags("may", "3", null)),
        is(new TrafficSource("may", "email", null, "Email")));
  }
}
