package dev.footfall.snowplow.internal.enrichment;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.enriched.internal.CellType;
import dev.footfall.enriched.internal.EnrichedColumns;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.event.EventDraft;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Callable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.NativeJSON;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;

/** A script that has been started, with its global variables. One thread uses it at a time. */
final class ScriptInstance {
  private static final String QUIET =
      "function print() {} var console = {log: print, info: print, warn: print, error: print};";

  private final ScriptableObject scope;
  private final ScriptableObject eventObject;
  private final Object parameters;
  private final Callable process;
  private @Nullable EventDraft event;
  private boolean erases;

  ScriptInstance(Context context, String source, String parametersJson) throws Refusal {
    this.scope = context.initSafeStandardObjects();
    this.eventObject = (ScriptableObject) context.newObject(scope);
    context.evaluateString(scope, QUIET, "prelude", 1, null);
    this.parameters = context.evaluateString(scope, "(" + parametersJson + ")", "config", 1, null);
    context.evaluateString(scope, source, "script", 1, null);
    if (!(ScriptableObject.getProperty(scope, "process") instanceof Callable function)) {
      throw Refusal.error("defines no function process(event)");
    }
    this.process = function;
    define(
        "drop",
        (unused, inner, self, arguments) -> {
          requireNonNull(event).drop();
          throw Context.reportRuntimeError("the event is dropped");
        });
    define(
        "eraseDerived_contexts",
        (unused, inner, self, arguments) -> {
          erases = true;
          return Undefined.instance;
        });
    for (EventColumn column : EnrichedColumns.ALL) {
      String name = StringUtils.capitalize(column.label());
      define("get" + name, (unused, inner, self, arguments) -> get(column));
      define(
          "set" + name,
          (unused, inner, self, arguments) ->
              set(column, arguments.length == 0 ? null : arguments[0]));
      // Snowplow's engine shows a getter and its setter as a property too.
      eventObject.defineProperty(
          column.label(),
          () -> get(column),
          value -> set(column, value),
          ScriptableObject.PERMANENT);
    }
  }

  /** Calls {@code process}, and gives its result as JSON; null if it returned nothing. */
  @Nullable String process(Context context, EventDraft current) {
    event = current;
    Scriptable headers =
        context.newArray(scope, current.raw().request().headers().toArray(Object[]::new));
    Object result;
    try {
      result = process.call(context, scope, scope, new Object[] {eventObject, parameters, headers});
    } finally {
      // Only now, as a script may erase the entities first and then read those that it keeps.
      if (erases) {
        erases = false;
        current.entities(EventColumn.DERIVED_CONTEXTS).clear();
      }
    }
    return result == null || Undefined.isUndefined(result)
        ? null
        : Context.toString(NativeJSON.stringify(context, scope, result, null, null));
  }

  private void define(String name, Callable body) {
    eventObject.put(name, eventObject, new LambdaFunction(scope, name, 0, body));
  }

  private @Nullable Object get(EventColumn column) {
    String cell = requireNonNull(event).get(column);
    if (cell == null) {
      return null;
    }
    return switch (column.type()) {
      case INTEGER, FLOAT, DECIMAL, FLAG -> Double.valueOf(cell);
      case TEXT, TIME, JSON -> cell;
    };
  }

  @CanIgnoreReturnValue
  private Object set(EventColumn column, @Nullable Object value) {
    String text = value == null || Undefined.isUndefined(value) ? null : Context.toString(value);
    if (column.type() == CellType.FLAG && value instanceof Boolean flag) {
      text = flag ? "1" : "0";
    }
    try {
      requireNonNull(event).setChecked(column, text);
      return Undefined.instance;
    } catch (Refusal refusal) {
      throw Context.reportRuntimeError(
          "cannot set " + column.label() + ": " + refusal.getMessage());
    }
  }
}
