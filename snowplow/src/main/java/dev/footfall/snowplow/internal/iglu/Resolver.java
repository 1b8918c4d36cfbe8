package dev.footfall.snowplow.internal.iglu;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.text.Jsons;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds schemas in Iglu repositories, remembers them, and checks entities. Safe to share. */
public final class Resolver {
  public static final SchemaKey URI_REDIRECT =
      SchemaKey.of(SchemaKey.SNOWPLOW, "uri_redirect", "1-0-0");

  private static final int SMALLEST_CACHE = 500;
  private static final Duration FOR_EVER = Duration.ofDays(36_500);
  private static final Duration ABSENCE_KEPT = Duration.ofMinutes(1);
  private static final Duration FAILURE_KEPT = Duration.ofMillis(500);
  private static final Duration PATIENCE = Duration.ofSeconds(8);

  private final List<Repository> repositories;
  private final Duration ttl;
  private final RetryPolicy<Answer> retries;
  private final Cache<SchemaKey, Answer> answers;

  /** Those that were waited for in vain and have not answered since. They get one try a lookup. */
  private final Set<Repository> givenUp = new HashSet<>();

  /**
   * What a lookup came to: a schema, or else a refusal.
   *
   * @param failed the repositories that might have had it, but did not answer
   */
  private record Answer(
      @Nullable CompiledSchema schema,
      @Nullable Refusal refusal,
      List<Repository> failed,
      long expires) {
    static Answer of(
        @Nullable CompiledSchema schema,
        @Nullable Refusal refusal,
        List<Repository> failed,
        Duration life) {
      return new Answer(schema, refusal, failed, System.nanoTime() + life.toNanos());
    }

    boolean isFresh() {
      return System.nanoTime() - expires < 0;
    }
  }

  private Resolver(List<Repository> repositories, int cacheSize, Duration ttl, Duration patience) {
    this.repositories = repositories;
    this.ttl = ttl;
    this.answers =
        CacheBuilder.newBuilder().maximumSize(Math.max(SMALLEST_CACHE, cacheSize)).build();
    this.retries =
        RetryPolicy.<Answer>builder()
            .handleIf((answer, thrown) -> answer != null && !givenUp.containsAll(answer.failed()))
            .withBackoff(patience.dividedBy(40), patience.dividedBy(4))
            .withMaxRetries(-1)
            .withMaxDuration(patience)
            .onRetry(
                attempt ->
                    attempt.getLastResult().failed().stream()
                        .filter(one -> !givenUp.contains(one))
                        .forEach(Repository::wake))
            .build();
  }

  /** One that knows only the built-in schemas. */
  public static Resolver empty() {
    return new Resolver(List.of(), 0, FOR_EVER, PATIENCE);
  }

  public static Resolver of(Setting file) {
    return of(file, PATIENCE);
  }

  /** With how long to wait, once in an outage, for a repository that is down. */
  static Resolver of(Setting file, Duration patience) {
    if (!file.get("schema")
        .text()
        .startsWith("iglu:com.snowplowanalytics.iglu/resolver-config/jsonschema/1-")) {
      throw file.get("schema")
          .mustBe("iglu:com.snowplowanalytics.iglu/resolver-config/jsonschema/1-0-*");
    }
    Setting data = file.get("data").allowing("cacheSize", "cacheTtl", "repositories");
    Setting ttl = data.get("cacheTtl");
    return new Resolver(
        data.get("repositories").items().stream().map(Repository::of).toList(),
        data.get("cacheSize").integer(0, Integer.MAX_VALUE),
        ttl.isPresent()
            ? Duration.ofSeconds(Math.max(1, ttl.integer(0, Integer.MAX_VALUE)))
            : FOR_EVER,
        patience);
  }

  /** Checks an entity against its exact schema. */
  public void check(Entity entity) throws Refusal {
    Answer answer = answers.getIfPresent(entity.schema());
    if (answer == null || !answer.isFresh()) {
      answer = refresh(entity.schema());
    }
    if (answer.schema() == null) {
      throw requireNonNull(answer.refusal());
    }
    answer.schema().check(entity.data());
  }

  private synchronized Answer refresh(SchemaKey key) {
    Answer old = answers.getIfPresent(key);
    if (old != null && old.isFresh()) {
      return old;
    }
    Answer answer;
    if (old != null && old.schema() != null) {
      // A known schema outlives its repository's outage.
      answer = search(key, 1);
      if (!answer.failed().isEmpty()) {
        answer = Answer.of(old.schema(), null, List.of(), shorter(ABSENCE_KEPT));
      }
    } else {
      answer = Failsafe.with(retries).get(context -> search(key, context.getAttemptCount() + 1));
      givenUp.addAll(answer.failed());
    }
    answers.put(key, answer);
    return answer;
  }

  private Answer search(SchemaKey key, int attempt) {
    ArrayNode history = Jsons.array();
    List<Repository> failed = new ArrayList<>();
    for (Repository repository : inOrderFor(key)) {
      try {
        JsonNode json = repository.fetch(key);
        givenUp.remove(repository);
        if (json != null) {
          return Answer.of(CompiledSchema.of(key, json), null, List.of(), ttl);
        }
        history.add(IgluErrors.lookup(repository.name(), null, attempt));
      } catch (IOException e) {
        failed.add(repository);
        history.add(IgluErrors.lookup(repository.name(), String.valueOf(e.getMessage()), attempt));
      } catch (Jsons.NotJsonException e) {
        history.add(IgluErrors.lookup(repository.name(), "the schema is " + e.reason(), attempt));
      } catch (Refusal invalid) {
        return Answer.of(null, invalid, List.of(), shorter(ABSENCE_KEPT));
      }
    }
    return Answer.of(
        null,
        IgluErrors.unresolved(key, history),
        failed,
        failed.isEmpty() ? shorter(ABSENCE_KEPT) : FAILURE_KEPT);
  }

  private List<Repository> inOrderFor(SchemaKey key) {
    List<Repository> ordered = new ArrayList<>(repositories);
    ordered.sort(
        Comparator.comparing((Repository one) -> !one.isMeantFor(key))
            .thenComparingInt(Repository::priority));
    ordered.add(Repository.BUILT_IN);
    return ordered;
  }

  private Duration shorter(Duration life) {
    return life.compareTo(ttl) < 0 ? life : ttl;
  }
}
