package dev.footfall.serving.internal.api;

/** What the server offers, for a store that has no report. */
final class HomePage {
  static final String HTML =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head><meta charset="utf-8"><title>Footfall</title></head>
      <body>
      <h1>Footfall</h1>
      <ul>
      <li><code>/api/uniques?query=site</code></li>
      <li><code>/api/funnel?steps=kind=product_view&gt;kind=conversion</code></li>
      <li><code>/api/retention?period=week</code></li>
      <li><code>/api/product?product=ID</code></li>
      <li><code>/api/recommendations?product=ID</code></li>
      <li><code>/ad?product=ID</code></li>
      <li><code>/health</code></li>
      </ul>
      </body>
      </html>
      """;

  private HomePage() {}
}
