package dev.footfall.snowplow.internal.enrichment;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.BadRow;
import dev.footfall.snowplow.EnrichConfig;
import dev.footfall.snowplow.RawEvent;
import dev.footfall.snowplow.internal.bad.BadRows;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.event.EnrichedLines;
import dev.footfall.snowplow.internal.event.EventDraft;
import dev.footfall.snowplow.internal.event.PageColumns;
import dev.footfall.snowplow.internal.event.SchemaColumns;
import dev.footfall.snowplow.internal.event.TrackerParameters;
import dev.footfall.snowplow.internal.http.CallLimit;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.Envelopes;
import dev.footfall.snowplow.internal.iglu.Resolver;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.snowplow.internal.text.Timestamps;
import dev.footfall.source.UnusableInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a raw event through every stage, to an enriched event or a bad row. Safe to share. */
public final class Enricher {
  private static final String PROGRAM = BadRows.ARTIFACT + "-" + BadRows.VERSION;
  private static final int MOST_FAULTS = 100;

  private final Resolver resolver;
  private final @Nullable String etlTime;
  private final boolean acceptsLongValues;
  private final List<Step> steps = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final Masks masks;
  private int stepsThroughScripts;
  private boolean findsAsn;
  private boolean callsOut;

  /** An enrichment, with its configuration's schema unless it is always on. */
  private record Step(@Nullable SchemaKey config, Enrichment enrichment) {}

  /**
   * What became of an event: a line, a bad row, or neither if a script dropped it.
   *
   * @param pii the line of the event that tells what was pseudonymised, if there is one
   */
  public record Result(@Nullable String line, @Nullable String pii, @Nullable BadRow bad) {
    private static final Result DROPPED = new Result(null, null, null);

    public boolean isDropped() {
      return line == null && bad == null;
    }

    /** Hands each part that there is to its consumer. */
    public void deliver(
        Consumer<String> lines, Consumer<String> piiLines, Consumer<BadRow> badRows) {
      Optional.ofNullable(line).ifPresent(lines);
      Optional.ofNullable(pii).ifPresent(piiLines);
      Optional.ofNullable(bad).ifPresent(badRows);
    }
  }

  /** Reads and checks the configuration, and opens the databases that it names. */
  public Enricher(EnrichConfig config, CallLimit calls) {
    this.resolver =
        config.resolver().map(Setting::read).map(Resolver::of).orElseGet(Resolver::empty);
    this.etlTime =
        config.etlTime().map(time -> Timestamps.format(time.toEpochMilli())).orElse(null);
    this.acceptsLongValues = config.acceptsLongValues();
    Stream.<Enrichment>of(
            PageColumns::splitPage,
            PageColumns::splitReferrer,
            PageColumns::crossDomain,
            SchemaColumns::fill)
        .forEach(always -> steps.add(new Step(null, always)));
    List<EnrichmentFiles.Enabled> enabled = EnrichmentFiles.of(config);
    Set<EnrichmentKind> kinds =
        enabled.stream().map(EnrichmentFiles.Enabled::kind).collect(Collectors.toSet());
    enabled.forEach(one -> add(one, kinds, config, calls));
    this.masks = new Masks(enabled, config);
  }

  private void add(
      EnrichmentFiles.Enabled enabled,
      Set<EnrichmentKind> all,
      EnrichConfig config,
      CallLimit calls) {
    Setting parameters = enabled.data().get("parameters");
    Consumer<Enrichment> add = enrichment -> steps.add(new Step(enabled.key(), enrichment));
    switch (enabled.kind()) {
      case USER_AGENT_UTILS_CONFIG -> add.accept(new UserAgentColumns(parameters));
      case UA_PARSER_CONFIG -> add.accept(new UaParser(parameters, notes::add));
      case REFERER_PARSER -> add.accept(new RefererParser(parameters, notes::add));
      case CAMPAIGN_ATTRIBUTION -> add.accept(new CampaignAttribution(parameters));
      case CROSS_NAVIGATION_CONFIG -> add.accept(new CrossNavigation(parameters));
      case EVENT_FINGERPRINT_CONFIG -> add.accept(new Fingerprint(parameters));
      case COOKIE_EXTRACTOR_CONFIG -> add.accept(HeaderExtractors.cookies(parameters));
      case HTTP_HEADER_EXTRACTOR_CONFIG -> add.accept(HeaderExtractors.headers(parameters));
      case YAUAA_ENRICHMENT_CONFIG -> add.accept(new Yauaa(parameters));
      case IP_LOOKUPS -> {
        // A file of version 2-0-0 is from before the entity, and its users' tables do not expect
        // one.
        boolean addsAsn =
            all.contains(EnrichmentKind.ASN_LOOKUPS) || !enabled.key().version().equals("2-0-0");
        IpLookups lookups = new IpLookups(parameters, addsAsn, notes::add);
        findsAsn = lookups.findsAsn();
        add.accept(lookups);
      }
      case ASN_LOOKUPS -> {
        if (!findsAsn) {
          throw parameters.wrong(
              "has no ASN to look up. Enable ip_lookups with an asn or isp database");
        }
        add.accept(new AsnLookups(parameters));
      }
      case BOT_DETECTION_ENRICHMENT_CONFIG ->
          add.accept(new BotDetection(parameters, all, notes::add));
      case JAVASCRIPT_SCRIPT_CONFIG -> {
        add.accept(new JavaScript(parameters, config.scriptTimeout()));
        stepsThroughScripts = steps.size();
      }
      case API_REQUEST_ENRICHMENT_CONFIG -> {
        add.accept(new ApiRequest(parameters, calls));
        callsOut = true;
      }
      case ANON_IP, PII_ENRICHMENT_CONFIG -> {
        // They are the masks, which come after every step.
      }
    }
  }

  /** What the user should know of how the configuration was read. */
  public List<String> notes() {
    return notes;
  }

  /** Whether events wait for a server. */
  public boolean callsOut() {
    return callsOut;
  }

  public Masks masks() {
    return masks;
  }

  /** A bad row's copy of the request is as it came, and is left to {@link Masks#hide}. */
  public Result enrich(RawEvent raw) {
    EventDraft event = new EventDraft(raw);
    try {
      return enrich(event);
    } catch (CancellationException | UnusableInputException stopsTheRun) {
      throw stopsTheRun;
    } catch (RuntimeException | StackOverflowError e) {
      // A library that trips on one event must not stop a stream at that event for ever.
      return failed(event, List.of(Refusal.error("unexpected " + e)));
    }
  }

  private Result enrich(EventDraft event) {
    event.set(EventColumn.V_ETL, PROGRAM);
    event.set(
        EventColumn.ETL_TSTAMP,
        etlTime != null ? etlTime : Timestamps.format(System.currentTimeMillis()));
    TrackerParameters converted = TrackerParameters.convert(event);
    List<Refusal> violations = new ArrayList<>();
    unwrap(converted.contexts(), EventColumn.CONTEXTS, event, violations);
    unwrap(converted.unstructEvent(), EventColumn.UNSTRUCT_EVENT, event, violations);
    boolean isValid = converted.faults().isEmpty() && violations.isEmpty();
    // Scripts see a faulty event too, so that one that they drop is in no bad row.
    List<ObjectNode> failures = run(isValid ? steps : steps.subList(0, stepsThroughScripts), event);
    if (event.isDropped()) {
      return Result.DROPPED;
    } else if (!converted.faults().isEmpty()) {
      return failed(event, converted.faults());
    } else if (!violations.isEmpty()) {
      return new Result(
          null,
          null,
          BadRows.schemaViolations(
              event.raw(), partial(event), Lists.transform(violations, Refusal::detail)));
    } else if (!failures.isEmpty()) {
      return new Result(
          null, null, BadRows.enrichmentFailures(event.raw(), partial(event), failures));
    }
    check(event.unchecked(), violations);
    return violations.isEmpty() ? finish(event) : failed(event, violations);
  }

  private static List<ObjectNode> run(List<Step> steps, EventDraft event) {
    List<ObjectNode> failures = new ArrayList<>();
    for (int i = 0; i < steps.size() && !event.isDropped(); i++) {
      try {
        steps.get(i).enrichment().apply(event);
      } catch (Refusal refusal) {
        failures.add(failure(steps.get(i).config(), refusal));
      }
    }
    return failures;
  }

  /** Masks come last, so that lookups and scripts see the real values. */
  private Result finish(EventDraft event) {
    EventDraft pii = masks.apply(event);
    List<Refusal> overlong = acceptsLongValues ? List.of() : event.overlong();
    if (!overlong.isEmpty()) {
      return failed(event, event.partial(), overlong);
    }
    String line = event.line();
    BadRow oversized = EnrichedLines.oversized(line);
    if (oversized != null) {
      return new Result(null, null, oversized);
    }
    return new Result(line, pii == null ? null : pii.line(), null);
  }

  private void unwrap(
      @Nullable JsonNode json, EventColumn column, EventDraft event, List<Refusal> violations) {
    if (json != null) {
      try {
        List<Entity> entities =
            column == EventColumn.CONTEXTS
                ? Envelopes.contexts(json)
                : List.of(Envelopes.unstructEvent(json));
        event.entities(column).addAll(entities);
        check(entities, violations);
      } catch (Refusal refusal) {
        violations.add(refusal);
      }
    }
  }

  private void check(List<Entity> entities, List<Refusal> violations) {
    for (int i = 0; i < entities.size() && violations.size() < MOST_FAULTS; i++) {
      try {
        resolver.check(entities.get(i));
      } catch (Refusal refusal) {
        violations.add(refusal);
      }
    }
  }

  private ObjectNode partial(EventDraft event) {
    if (masks.coversBadRows()) {
      masks.apply(event);
    }
    return event.partial();
  }

  private Result failed(EventDraft event, List<Refusal> faults) {
    return failed(event, partial(event), faults);
  }

  private static Result failed(EventDraft event, ObjectNode partial, List<Refusal> faults) {
    return new Result(
        null,
        null,
        BadRows.enrichmentFailures(
            event.raw(), partial, Lists.transform(faults, fault -> failure(null, fault))));
  }

  private static ObjectNode failure(@Nullable SchemaKey config, Refusal refusal) {
    ObjectNode failure = Jsons.object().putNull("enrichment");
    if (config != null) {
      failure
          .putObject("enrichment")
          .put("schemaKey", config.uri())
          .put("identifier", config.name());
    }
    return failure.set("message", refusal.detail());
  }
}
