package dev.footfall.serving.internal.api;

import dev.footfall.serving.internal.store.Store;

/** {@code /}: what the server offers. */
final class HomePage implements Route {
  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head><meta charset="utf-8"><title>Footfall</title></head>
      <body>
      <h1>Footfall</h1>
      <ul>
      <li><code>/api/uniques?query=site</code></li>
      <li><code>/api/product?product=ID</code></li>
      <li><code>/api/recommendations?product=ID</code></li>
      <li><code>/ad?product=ID</code></li>
      <li><code>/health</code></li>
      </ul>
      </body>
      </html>
      """;

  @Override
  public Store.Question<String> prepare(Parameters parameters, Grant grant) {
    return snapshot -> PAGE;
  }
}
