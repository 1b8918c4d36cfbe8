package dev.footfall.serving.internal.api;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.util.concurrent.ExecutionError;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.footfall.folder.internal.Json;
import dev.footfall.options.internal.ShopFunnel;
import dev.footfall.serving.internal.api.RequestFailure.Kind;
import dev.footfall.serving.internal.store.Snapshot;
import dev.footfall.serving.internal.store.Store;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What the server answers, whichever protocol asks. Whatever goes wrong is a {@link
 * RequestFailure}.
 */
public final class Api {
  /** The most bytes of a request: a Thrift frame, or an HTTP address with its headers. */
  public static final int MOST_REQUEST_BYTES = 64 * 1024;

  /** How long requests that are under way may take to finish, once the server is told to stop. */
  public static final Duration GRACE = Duration.ofSeconds(15);

  /** What a token can be limited to. */
  public static final ImmutableSortedSet<String> NAMES =
      ImmutableSortedSet.of(
          "ad", "funnel", "product", "recommendations", "report", "retention", "uniques");

  /** Bounds the sketches that are in memory at once. Other requests wait their turn. */
  private static final int ANSWERS_AT_ONCE = 32;

  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);
  private static final Logger LOG = LoggerFactory.getLogger(Api.class);

  private final Store store;
  private final Tokens tokens;
  private final Questions questions = new Questions();
  private final ImmutableSortedMap<String, Route> functions =
      ImmutableSortedMap.of(
          "uniques", new UniquesFunction(),
          "funnel", questions.funnel(),
          "retention", questions.retention(),
          "product", new ProductFunction(),
          "recommendations", new RecommendationsFunction());
  private final ReportRoute report;
  private final Semaphore turns = new Semaphore(ANSWERS_AT_ONCE, true);

  public Api(Store store, Tokens tokens, ShopFunnel funnel) {
    this.store = store;
    this.tokens = tokens;
    this.report = new ReportRoute(funnel);
  }

  public boolean needsTokens() {
    return tokens.areRequired();
  }

  /** A function's result, as JSON. */
  public String call(String function, Parameters parameters) {
    return function.equals("health") ? health() : answer(functions, function, parameters);
  }

  /** A page, as HTML. */
  public String page(String name, Parameters parameters) {
    return answer(Map.of("ad", new AdPage(), "report", report), name, parameters);
  }

  /** What the report's page asks for when its reader chooses another account or other days. */
  public String reportData(Parameters parameters) {
    return answer(Map.of("report", report::prepareData), "report", parameters);
  }

  /** Needs no token, so it tells only whether the store can be read, and its run. */
  public String health() {
    try {
      int run = store.read(Snapshot::run);
      return Json.write(Json.MAPPER.createObjectNode().put("status", "ok").put("run", run));
    } catch (IOException | RuntimeException e) {
      throw unavailable(e);
    }
  }

  private String answer(Map<String, Route> routes, String name, Parameters parameters) {
    Grant grant = tokens.grant(parameters.optional(Parameters.TOKEN));
    Route route = routes.get(name);
    if (route == null) {
      throw new RequestFailure(
          Kind.NOT_FOUND,
          "There is no function %s. The functions are %s."
              .formatted(Parameters.brief(name), String.join(", ", routes.keySet())));
    }
    grant.checkAllows(name);
    Store.Question<String> question = route.prepare(parameters, grant);
    if (!Uninterruptibles.tryAcquireUninterruptibly(turns, LONGEST_WAIT)) {
      throw new RequestFailure(Kind.UNAVAILABLE, "The server is too busy. Try again later.");
    }
    try {
      return store.read(question);
    } catch (RequestFailure refusal) {
      throw refusal;
    } catch (UnusableInputException e) {
      // The reason names files and hosts, which are not a client's to know.
      LOG.warn("{} failed: {}", name, e.getMessage());
      throw new RequestFailure(
          Kind.FAULT,
          "The stored data is damaged, has expired or is of a newer version. The server's log says where.");
    } catch (IOException | UncheckedIOException e) {
      throw unavailable(e);
    } catch (RuntimeException | OutOfMemoryError | ExecutionError e) {
      LOG.error("{} failed", name, e);
      throw new RequestFailure(Kind.FAULT, "The server failed. Its log says why.");
    } finally {
      turns.release();
    }
  }

  private static RequestFailure unavailable(Exception cause) {
    LOG.warn("The store cannot be read: {}", cause.toString());
    return new RequestFailure(
        Kind.UNAVAILABLE, "The store cannot be read. The server's log says why.");
  }
}
