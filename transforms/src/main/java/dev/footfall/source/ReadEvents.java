package dev.footfall.source;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import dev.footfall.event.Event;
import dev.footfall.event.Rejection;
import dev.footfall.format.internal.Format;
import dev.footfall.format.internal.InputPlanner;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.ParsedOutputs;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.spread.internal.Spread;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithFailures;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTagList;
import org.apache.commons.lang3.EnumUtils;

/**
 * Reads files as {@code analyze} does: Adobe deliveries, Snowplow, XDM, CSV, JSON Lines or Parquet,
 * from disk or S3. Bounded, in the global window, a file to a worker. Every row comes out once, as
 * an event or a rejection, unless Adobe excludes it or it is a bot's. A file that cannot be used
 * fails the pipeline with {@link UnusableInputException}, and warnings go to the log.
 */
public final class ReadEvents
    extends PTransform<PBegin, WithFailures.Result<PCollection<Event>, Rejection>> {
  private static final long serialVersionUID = 1;

  private final ImmutableList<String> inputs;
  private final ImmutableMap<String, String> flags;

  private ReadEvents(ImmutableList<String> inputs, ImmutableMap<String, String> flags) {
    this.inputs = inputs;
    this.flags = flags;
  }

  /** Reads files, folders or globs. */
  public static ReadEvents from(String... inputs) {
    return new ReadEvents(ImmutableList.copyOf(inputs), ImmutableMap.of());
  }

  /**
   * Sets one of {@code analyze}'s flags that shape an event, spelled as on the command line: {@code
   * format}, {@code header}, {@code columns}, {@code timeFormat}, {@code decimalMark}, {@code
   * kinds}, {@code timeZone}, {@code account}, {@code encoding}, {@code allowDamaged}, {@code
   * keep}, {@code metrics}, {@code campaignFrom}, {@code channelFrom}, {@code userFrom}, {@code
   * goal}, {@code excludeBots}, {@code keepCase} or {@code namespaces}.
   */
  public ReadEvents with(String flag, String value) {
    checkArgument(
        !flag.equals("format") || EnumUtils.isValidEnumIgnoreCase(Format.class, value),
        "%s is not a value of format",
        value);
    return new ReadEvents(inputs, SourceSettings.with(flags, flag, value));
  }

  @Override
  public WithFailures.Result<PCollection<Event>, Rejection> expand(PBegin begin) {
    S3Clients.configure(begin.getPipeline().getOptions());
    List<PlannedInput> plan;
    try {
      plan = InputPlanner.plan(inputs, flags, new ParsedOutputs()::warn);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return ParsedOutputs.of(
        begin
            .apply("List", Spread.of(PlannedInput.class, plan))
            .apply(
                "Parse",
                ParDo.of(new ReadFn())
                    .withOutputTags(
                        ParsedOutputs.EVENTS, TupleTagList.of(ParsedOutputs.REJECTED))));
  }

  private static final class ReadFn extends DoFn<PlannedInput, Event> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(
        @Element PlannedInput input, PipelineOptions options, MultiOutputReceiver out)
        throws IOException {
      S3Clients.configure(options);
      ParsedOutputs sink = new ParsedOutputs();
      sink.direct(input.file().path(), out);
      try (FileBytes bytes = new FileBytes(input.file(), count -> {})) {
        input.file().readUnchanged(() -> input.reader().read(bytes, sink));
      }
    }
  }
}
