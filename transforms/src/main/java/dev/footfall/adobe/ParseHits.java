package dev.footfall.adobe;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import dev.footfall.adobe.internal.Header;
import dev.footfall.adobe.internal.HitRecords;
import dev.footfall.adobe.internal.Lookups;
import dev.footfall.event.Event;
import dev.footfall.event.Rejection;
import dev.footfall.source.RawRecord;
import dev.footfall.source.ReadEvents;
import dev.footfall.source.internal.ParsedOutputs;
import dev.footfall.source.internal.SourceSettings;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithFailures;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTagList;
import org.jspecify.annotations.Nullable;

/**
 * Parses Adobe hits, a row to a record, for sources other than files ({@link ReadEvents} reads
 * those). Takes any input, keeps its windows and adds no shuffle. Every row comes out once, as an
 * event or a rejection, unless Adobe excludes it.
 */
public final class ParseHits
    extends PTransform<PCollection<RawRecord>, WithFailures.Result<PCollection<Event>, Rejection>> {
  private static final long serialVersionUID = 1;

  private final ImmutableList<String> columns;
  private final ImmutableMap<String, String> flags;

  private ParseHits(ImmutableList<String> columns, ImmutableMap<String, String> flags) {
    this.columns = columns;
    this.flags = flags;
  }

  /** For rows with the columns of {@code column_headers.tsv}. */
  public static ParseHits withColumns(List<String> columns) {
    return new ParseHits(ImmutableList.copyOf(columns), ImmutableMap.of());
  }

  /** As {@link ReadEvents#with}. */
  public ParseHits with(String flag, String value) {
    return new ParseHits(columns, SourceSettings.with(flags, flag, value));
  }

  @Override
  public WithFailures.Result<PCollection<Event>, Rejection> expand(PCollection<RawRecord> rows) {
    ParseFn parse = new ParseFn(columns, SourceSettings.of(flags));
    parse.setUp(); // A missing column should fail here, and not on a worker.
    return ParsedOutputs.of(
        rows.apply(
            "Parse",
            ParDo.of(parse)
                .withOutputTags(ParsedOutputs.EVENTS, TupleTagList.of(ParsedOutputs.REJECTED))));
  }

  private static final class ParseFn extends DoFn<RawRecord, Event> {
    private static final long serialVersionUID = 1;

    private final ImmutableList<String> columns;
    private final SourceSettings settings;
    private transient @Nullable ParsedOutputs sink;
    private transient @Nullable HitRecords parser;

    ParseFn(ImmutableList<String> columns, SourceSettings settings) {
      this.columns = columns;
      this.settings = settings;
    }

    @Setup
    @SuppressWarnings("EffectivelyPrivate") // Beam calls it.
    public void setUp() {
      sink = new ParsedOutputs();
      parser = new HitRecords(new Header(columns), Lookups.NONE, settings, sink);
    }

    @ProcessElement
    public void process(@Element RawRecord record, MultiOutputReceiver out) throws IOException {
      requireNonNull(sink).direct(record.source(), out);
      requireNonNull(parser).parse(record.open(), record.source(), record.line());
    }
  }
}
