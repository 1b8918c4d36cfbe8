package dev.footfall.snowplow.internal.enrichment;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.config.Setting;
import dev.footfall.snowplow.internal.event.EventDraft;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.text.Base64s;
import dev.footfall.snowplow.internal.text.Jsons;
import java.time.Duration;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.RhinoException;

/** Runs the user's {@code process(event)}, which may change the event and return entities. */
final class JavaScript implements Enrichment {
  /** Starting loads the interpreter's classes too. */
  private static final long START_NANOS = Duration.ofSeconds(3).toNanos();

  private static final int FULL_WAITS = 3;
  private static final int SHORT_WAIT_IS_ONE_PART_IN = 50;
  private static final int LONGEST_RESULT = 4 << 20;

  private final String source;
  private final String config;
  private final long limitNanos;
  private final Queue<ScriptInstance> idle = new ConcurrentLinkedQueue<>();
  private final AtomicInteger stops = new AtomicInteger();
  private final AtomicBoolean hasSucceeded = new AtomicBoolean();
  private final AtomicLong slowestNanos = new AtomicLong();

  JavaScript(Setting parameters, Duration limit) {
    Setting script = parameters.allowing("script", "config").get("script");
    String decoded = Base64s.decodeText(script.text());
    if (decoded == null) {
      throw script.mustBe("JavaScript in base64, from UTF-8");
    }
    this.config =
        parameters.get("config").isPresent() ? Jsons.write(parameters.get("config").json()) : "{}";
    this.limitNanos = limit.toNanos();
    try {
      this.source = Sandbox.run(START_NANOS, context -> BlockScopes.mend(context, decoded));
      idle.add(start());
    } catch (Refusal refusal) {
      throw script.wrong(refusal.detail().path("error").asText() + ". Correct the script");
    } catch (RhinoException | Sandbox.Stopped e) {
      throw script.wrong("cannot start: " + e.getMessage() + ". Correct the script");
    }
  }

  @Override
  public void apply(EventDraft event) throws Refusal {
    String result = call(event);
    if (result == null) {
      return;
    } else if (result.length() > LONGEST_RESULT) {
      throw Refusal.error("the script returned more than 4 MiB");
    }
    try {
      JsonNode entities = Jsons.parse(result);
      if (!entities.isArray()) {
        throw Refusal.error("it is not an array");
      }
      for (JsonNode entity : entities) {
        event.addUnchecked(Entity.of(entity));
      }
    } catch (Jsons.NotJsonException | Refusal e) {
      throw Refusal.error(
          "the script must return null or an array of self-describing entities, not " + result);
    }
  }

  private @Nullable String call(EventDraft event) throws Refusal {
    ScriptInstance waiting = idle.poll();
    try {
      ScriptInstance instance = waiting != null ? waiting : start();
      long before = Sandbox.cpuNanos();
      try {
        Optional<String> result =
            Sandbox.run(
                currentLimit(), context -> Optional.ofNullable(instance.process(context, event)));
        if (hasSucceeded.getAndSet(true)) {
          slowestNanos.accumulateAndGet(Sandbox.cpuNanos() - before, Math::max);
        }
        idle.add(instance);
        return result.orElse(null);
      } catch (RhinoException e) {
        idle.add(instance);
        throw e;
      }
    } catch (RhinoException e) {
      throw Refusal.error("the script failed: " + e.getMessage());
    } catch (Sandbox.Stopped e) {
      // Its globals may be half changed or huge, so the instance is not used again.
      stops.incrementAndGet();
      throw Refusal.error("the script " + e.getMessage());
    }
  }

  /**
   * A script that loops on many events would cost the whole limit for each. So once it has done so
   * a few times, it gets a small part of the limit, or four times its slowest success if that is
   * more. Its first success does not count, as it loads classes.
   */
  private long currentLimit() {
    return stops.get() < FULL_WAITS
        ? limitNanos
        : Math.min(
            limitNanos, Math.max(limitNanos / SHORT_WAIT_IS_ONE_PART_IN, 4 * slowestNanos.get()));
  }

  private ScriptInstance start() throws Refusal {
    return Sandbox.run(
        Math.max(START_NANOS, limitNanos), context -> new ScriptInstance(context, source, config));
  }
}
