package dev.footfall.touch;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.footfall.event.Event;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an arrival is a touch of. */
class TouchRulesTest {
  private static final TouchRules RULES = TouchRules.create();

  @ParameterizedTest
  @CsvSource({
    "?utm_source=News&UTM_Medium=Email&utm_campaign=Big%20Sale, , big sale, email, news",
    "?gclid=a, https://www.google.com/, , cpc, google",
    "?utm_campaign=x&msclkid=a, , x, cpc, bing",
    "?dclid=a, , , display, google",
    "?gclid=, , , , ",
    "?utm_source=awin, , , , awin",
    "?utm_source=news, https://mail.google.com/mail/u/0/, , email, news",
    "?fbclid=a, https://l.facebook.com/, , social, facebook",
    "?fbclid=a, , , , ",
    "?utm_source=(direct)&utm_medium=(none), , , , ",
    "'', https://www.google.co.uk/, , search, google",
    "'', www.bing.com/search?q=mugs, , search, bing",
    "'', android-app://com.google.android.gm/, , email, gmail",
    "'', https://m.youtube.com/, , video, youtube",
    "'', https://user@WWW.Blog.example:8443/a, , referral, blog.example",
    "'', https://other.co.uk/, , referral, other.co.uk",
    "'', https://docs.google.com/, , referral, docs.google.com",
    "'', https://checkout.shop.co.uk/pay, , , ",
    "'', http://www.shop.co.uk, , , ",
    "'', https://www.paypal.de/, , , ",
    "'', https://checkout.stripe.com/c/pay, , , ",
    "'', https://accounts.google.com/, , , ",
    "'', /basket, , , ",
    "'', -, , , "
  })
  void arrivals(String query, String referrer, String campaign, String channel, String source) {
    assertThat(
        RULES.tagsOf(arrival(query, referrer).build(), false),
        is(new Tags(campaign, channel, source)));
  }

  @Test
  void onlyAnUnlistedSiteIsTakenForADetour() {
    assertThat(RULES.tagsOf(arrival("", "https://bank.example/").build(), true), is(Tags.NONE));
    assertThat(
        RULES.tagsOf(arrival("", "https://duckduckgo.com/").build(), true),
        is(new Tags(null, "search", "duckduckgo")));
  }

  @Test
  void theSourcesOwnWordComesFirst() {
    Event.Builder event = arrival("?utm_campaign=tag&gclid=a", null).campaign("Own");
    assertThat(RULES.tagsOf(event.build(), false), is(new Tags("own", "cpc", "google")));
    assertThat(
        RULES.withKeptCase(true).tagsOf(event.ownTouchesOnly(true).build(), false),
        is(new Tags("Own", null, null)));
  }

  @Test
  void referrersCanBeLeftOut() {
    Event event = arrival("", "https://eu.partner.example/").build();
    assertThat(RULES.withKinds(Set.of(TouchKind.CAMPAIGN)).tagsOf(event, false), is(Tags.NONE));
    assertThat(
        RULES.withIgnoredReferrers(List.of("https://www.Partner.example/")).tagsOf(event, false),
        is(Tags.NONE));
  }

  private static Event.Builder arrival(String query, String referrer) {
    return Event.at(Instant.EPOCH).pageUrl("https://www.shop.co.uk/" + query).referrer(referrer);
  }
}
