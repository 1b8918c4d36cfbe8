package dev.footfall.options.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.options.CrawlOptions;
import dev.footfall.products.crawl.internal.CrawlRules;
import dev.footfall.products.crawl.internal.Scope;
import dev.footfall.products.markup.internal.Selectors;
import dev.footfall.products.web.internal.HostPolicy;
import dev.footfall.products.web.internal.NamedHosts;
import dev.footfall.products.web.internal.UrlPattern;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The checked flags of {@code crawl}. */
public record CrawlSettings(List<String> inputs, String output, CrawlRules rules) {
  private static final int MOST_WORKERS = 1_000;

  public static CrawlSettings of(CrawlOptions options) throws IOException {
    List<String> inputs =
        FlagValues.required(options.getInput(), "input", "https://shop.example/sitemap.xml");
    String output = FlagValues.required(options.getOutput(), "output", "FOLDER");
    Integer workers = options.getWorkers();
    FlagValues.checkCount("workers", workers, MOST_WORKERS);

    String selectors = options.getSelectors();
    String account = options.getAccount();
    return new CrawlSettings(
        inputs,
        output,
        new CrawlRules(
            new Scope(
                hosts(options),
                patterns("include", options.getInclude()),
                patterns("exclude", options.getExclude())),
            hostPolicy(options),
            selectors == null ? Selectors.NONE : Selectors.read(Storage.normalize(selectors)),
            account == null ? null : FlagValues.required(account, "account", "NAME"),
            requireNonNullElse(options.getRefetch(), false),
            requireNonNullElse(options.getPrune(), false),
            requireNonNullElse(workers, 0)));
  }

  private static NamedHosts hosts(CrawlOptions options) {
    Set<String> names = new TreeSet<>();
    for (String typed : requireNonNullElse(options.getHosts(), List.<String>of())) {
      names.add(
          NamedHosts.spell(typed)
              .orElseThrow(
                  () ->
                      FlagValues.wrong(
                          "hosts",
                          typed,
                          "a host such as shop.example, *.shop.example or localhost:8080.")));
    }
    return new NamedHosts(names);
  }

  private static List<UrlPattern> patterns(String flag, @Nullable List<String> typed) {
    return requireNonNullElse(typed, List.<String>of()).stream()
        .map(text -> new UrlPattern(FlagValues.required(text, flag, "'/p/*'").strip()))
        .toList();
  }

  private static HostPolicy hostPolicy(CrawlOptions options) {
    String name = requireNonNullElse(options.getCrawlerName(), "Footfall");
    if (!name.matches("\\p{Alpha}\\p{Print}{0,500}")) {
      throw FlagValues.wrong(
          "crawlerName", name, "plain text that starts with a letter, such as AcmeBot/1.0.");
    }
    Duration timeout = duration("timeout", options.getTimeout(), "30s");
    if (timeout.toMillis() == 0) {
      throw FlagValues.wrong("timeout", String.valueOf(options.getTimeout()), "above 0.");
    }
    return new HostPolicy(
        name,
        duration("delay", options.getDelay(), "250ms"),
        timeout,
        duration("maxWait", options.getMaxWait(), "2m"),
        Instant.now().plus(duration("timeLimit", options.getTimeLimit(), "24h")));
  }

  private static Duration duration(String flag, @Nullable String text, String byDefault) {
    return FlagValues.duration(flag, requireNonNullElse(text, byDefault));
  }
}
