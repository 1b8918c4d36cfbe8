package dev.footfall.source.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.footfall.event.Device;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DevicesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DESKTOP | Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/17.4 Safari/605.1.15
          DESKTOP | Mozilla/4.0 (compatible; MSIE 8.0; Windows NT 6.1; Tablet PC 2.0)
          DESKTOP | Mozilla/5.0 (X11; CrOS x86_64 14541.0.0) Chrome/124.0.0.0 Safari/537.36
          MOBILE  | Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Mobile/15E148
          MOBILE  | Mozilla/5.0 (Linux; Android 10; K) Chrome/124.0.0.0 Mobile Safari/537.36
          MOBILE  | Dalvik/2.1.0 (Linux; U; Android 14; Pixel 8 Build/UQ1A)
          TABLET  | Mozilla/5.0 (Linux; Android 10; K) Chrome/124.0.0.0 Safari/537.36
          TABLET  | Mozilla/5.0 (Android 13; Tablet; rv:125.0) Gecko/125.0 Firefox/125.0
                  | Mozilla/5.0 (Windows NT 10.0; Win64; x64; Xbox; Xbox One) Edge/44.18363.8131
                  | Mozilla/5.0 (Linux; Android 11; Android TV) Chrome/120.0 Safari/537.36
                  | python-requests/2.31.0
          """)
  void aUserAgentTellsTheKind(@Nullable Device kind, String userAgent) {
    assertThat(new Devices().of(null, userAgent), is(kind));
  }
}
