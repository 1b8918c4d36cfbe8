package dev.footfall.referrer.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReferrersTest {
  @ParameterizedTest
  @CsvSource({
    "www.google.com, /search, search Google",
    "WWW.Google.co.uk, , search Google",
    "www.google.fr, /imgres, search Google Images",
    "mail.google.com, /mail/u/0, email Gmail",
    "mail.google.com, , email Gmail",
    "www.bing.com, /images/search, search Bing Images",
    "webmail1m.orange.fr, /webmail/fr_FR/read.html, email Orange Webmail",
    "t.co, /abc, social Twitter",
    "com.google.android.gm, /, email Gmail",
    "google.example.com, /, none",
    "notgoogle.com, /, none",
    "google.xyz, /, none",
    "uk, /, none",
    ".., /, none",
    "'', '', none"
  })
  void namesTheSite(String host, String path, String expected) {
    Referrer found = Referrers.builtIn().lookup(host, path);
    assertThat(found == null ? "none" : found.medium() + " " + found.source(), is(expected));
  }
}
