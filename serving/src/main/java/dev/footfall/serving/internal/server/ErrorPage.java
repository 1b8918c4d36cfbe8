package dev.footfall.serving.internal.server;

import com.google.common.html.HtmlEscapers;
import dev.footfall.serving.internal.api.RequestFailure;

/** What a browser gets in place of a page that is refused. */
final class ErrorPage {
  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>%s</title>
      </head>
      <body style="font: 16px system-ui, sans-serif">%s</body>
      </html>
      """;

  private ErrorPage() {}

  /** Says why. */
  static String explained(RequestFailure failure) {
    return PAGE.formatted("Footfall", reasonOf(failure));
  }

  /** A shopper sees an empty frame, and whoever placed it finds the reason in the title. */
  static String blank(RequestFailure failure) {
    return PAGE.formatted(reasonOf(failure), "");
  }

  private static String reasonOf(RequestFailure failure) {
    return HtmlEscapers.htmlEscaper().escape(String.valueOf(failure.getMessage()));
  }
}
