package dev.footfall.serving.internal.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.behaviour.internal.AnswerTooLargeException;
import dev.footfall.behaviour.internal.Audience;
import dev.footfall.behaviour.internal.EventsTable;
import dev.footfall.behaviour.internal.LocalTrails;
import dev.footfall.behaviour.internal.Question;
import dev.footfall.condition.internal.Matching;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.PublishedFolder;
import dev.footfall.options.internal.QuestionSettings;
import dev.footfall.schema.internal.Table;
import dev.footfall.serving.internal.api.RequestFailure.Kind;
import dev.footfall.serving.internal.store.Snapshot;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code funnel} and {@code retention}. Each reads the folder's events, so they share limits. */
final class Questions {
  private static final long MOST_BYTES = 2L << 30;
  private static final int MOST_ROWS = 20_000;
  private static final int MOST_KEPT_CHARACTERS = 8 << 20;

  /** Each takes one of the server's turns, which the other routes need. */
  private static final int MOST_WAITING = 8;

  /** A stream adds files all through one run. */
  private static final Duration KEPT_FOR = Duration.ofMinutes(1);

  /** A server gives counts. Tests of these columns would let a client spell out people's ids. */
  private static final Pattern ID =
      Pattern.compile(
          "(?i)(source_)?((visitor|user|person|session|event|order)_id|event_key)|footfall_rest");

  private final Semaphore waiting = new Semaphore(MOST_WAITING);
  private final Cache<Key, String> answers =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(MOST_KEPT_CHARACTERS)
          .<Key, String>weigher((key, answer) -> answer.length() + Api.MOST_REQUEST_BYTES)
          .expireAfterWrite(KEPT_FOR)
          .build();
  private final Cache<Integer, Set<String>> accounts =
      CacheBuilder.newBuilder().maximumSize(1).expireAfterWrite(KEPT_FOR).build();

  private record Key(int run, Grant grant, Map<String, @Nullable String> parameters) {}

  Route funnel() {
    return route(QuestionSettings.OF_FUNNEL, values -> QuestionSettings.ofFunnel(values::get, ""));
  }

  Route retention() {
    return route(
        QuestionSettings.OF_RETENTION, values -> QuestionSettings.ofRetention(values::get, ""));
  }

  private Route route(
      List<String> names, Function<Map<String, @Nullable String>, QuestionSettings> reader) {
    return (parameters, grant) -> {
      parameters.checkAreAmong(names.toArray(String[]::new));
      Map<String, @Nullable String> values = new HashMap<>();
      names.forEach(name -> values.put(name, parameters.optional(name)));
      QuestionSettings settings = checked(() -> reader.apply(values));
      checkNamesNoId(settings);
      return snapshot -> answer(new Key(snapshot.run(), grant, values), settings, snapshot);
    };
  }

  @CanIgnoreReturnValue
  private static <T> T checked(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (UnusableInputException e) {
      throw new RequestFailure(Kind.MALFORMED, String.valueOf(e.getMessage()));
    }
  }

  private static void checkNamesNoId(QuestionSettings settings) {
    List<String> columns = new ArrayList<>(new Matching(settings.conditions()).columns());
    columns.add(Strings.nullToEmpty(settings.audience().by()).strip());
    for (String column : columns) {
      if (ID.matcher(column).matches()) {
        throw new RequestFailure(
            Kind.FORBIDDEN, "A server tells nothing of ids. For " + column + ", use the command.");
      }
    }
  }

  private String answer(Key key, QuestionSettings settings, Snapshot snapshot) throws IOException {
    String answer = answers.getIfPresent(key);
    if (answer != null) {
      return answer;
    } else if (!waiting.tryAcquire()) {
      throw new RequestFailure(Kind.UNAVAILABLE, "Other questions are waiting. Try again shortly.");
    }
    try {
      return workOut(key, settings, snapshot);
    } finally {
      waiting.release();
    }
  }

  /** One at a time, so that they take one core and one sort's memory. */
  private synchronized String workOut(Key key, QuestionSettings settings, Snapshot snapshot)
      throws IOException {
    String answer = answers.getIfPresent(key);
    if (answer == null) {
      EventsTable table = eventsOf(snapshot);
      String account =
          key.grant().account(key.parameters().get("account"), accountsOf(key.run(), table));
      Audience audience = checked(() -> table.checked(settings.audience().of(account)));
      settings.conditions().forEach(condition -> checked(() -> table.checked(condition)));
      answer = json(account, settings.maker().make(table, audience), table.folder());
      answers.put(key, answer);
    }
    return answer;
  }

  private static EventsTable eventsOf(Snapshot snapshot) throws IOException {
    Optional<PublishedFolder> published = snapshot.analyzedFolder();
    AnalyzedFolder folder = published.isEmpty() ? null : new AnalyzedFolder(published.get());
    if (folder == null || folder.filesOf(Table.EVENTS).isEmpty()) {
      throw new RequestFailure(
          Kind.NOT_FOUND,
          "There is no events table. Serve a folder of analyze that has one, with --input.");
    }
    return QuestionSettings.eventsOf(folder);
  }

  private Set<String> accountsOf(int run, EventsTable table) throws IOException {
    Set<String> known = accounts.getIfPresent(run);
    if (known == null) {
      known = table.accounts();
      accounts.put(run, known);
    }
    return known;
  }

  private static <R extends Question.Row> String json(
      String account, Question<R> question, AnalyzedFolder folder) throws IOException {
    if (LocalTrails.bytesOf(folder, question.selection()) > MOST_BYTES) {
      throw tooLarge("The question reads over 2 GiB of events.");
    }
    List<R> rows;
    try {
      rows = LocalTrails.answer(folder, question);
    } catch (AnswerTooLargeException e) {
      throw new RequestFailure(Kind.TOO_LARGE, String.valueOf(e.getMessage()));
    }
    if (rows.size() > MOST_ROWS) {
      throw tooLarge("The answer has over 20,000 rows.");
    }
    ObjectNode reply = Json.MAPPER.createObjectNode().put("account", account);
    ArrayNode list = reply.putArray("rows");
    List<String> header = question.header();
    for (R row : rows) {
      ObjectNode object = list.addObject();
      Iterator<String> names = header.iterator();
      question.cellsOf(row).forEach(cell -> object.putPOJO(names.next(), cell));
    }
    return Json.write(reply);
  }

  private static RequestFailure tooLarge(String cause) {
    return new RequestFailure(Kind.TOO_LARGE, cause + " Choose fewer days, or use the command.");
  }
}
