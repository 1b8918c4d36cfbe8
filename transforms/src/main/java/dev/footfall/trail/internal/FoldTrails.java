package dev.footfall.trail.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.footfall.codec.Codec;
import dev.footfall.codec.CodecCoder;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventFilter;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Defaults;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.FoldVisitors;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Shows each person's trail, from bounded events, to a function.
 *
 * @param <T> the type of the results
 */
public final class FoldTrails<T> extends PTransform<PCollection<Event>, PCollection<T>> {
  private static final long serialVersionUID = 1;

  private static final Outlet<Piece> PIECES = new Outlet<>("pieces", PieceCodec.INSTANCE);

  private final Gathering gathering;
  private final Codec<T> codec;
  private final Reading<T> reading;

  /**
   * Works out one person's results.
   *
   * @param <T> the type of the results
   */
  public interface Reading<T> extends Serializable {
    void read(String account, String person, List<Moment> trail, Consumer<T> out);
  }

  /** With the gap and the lookback that {@code analyze} has by default. */
  public FoldTrails(List<EventFilter> conditions, Codec<T> codec, Reading<T> reading) {
    this.gathering =
        new Gathering(
            ImmutableList.copyOf(conditions), new People(Defaults.SESSION_GAP, Defaults.LOOKBACK));
    this.codec = codec;
    this.reading = reading;
  }

  @Override
  public PCollection<T> expand(PCollection<Event> events) {
    checkArgument(
        events.isBounded() == PCollection.IsBounded.BOUNDED,
        "a later login can change whose an event is, so people need bounded input; in a stream, use rule()");
    return events
        .apply("Devices", FoldVisitors.of(gathering))
        .get(PIECES)
        .apply("Key", ParDo.of(new KeyFn()))
        .setCoder(KvCoder.of(CodecCoder.of(Visitor.CODEC), ByteArrayCoder.of()))
        .apply("People", GroupByKey.create())
        .apply("Read", ParDo.of(new ReadFn<>(gathering.people(), reading)))
        .setCoder(CodecCoder.of(codec));
  }

  /**
   * A {@link Share} on its way to its person.
   *
   * @param person who is {@code known} if a user, so that no device passes for one by its id
   */
  private record Piece(Visitor person, Share share) {}

  private enum PieceCodec implements Codec<Piece> {
    INSTANCE;

    @Override
    public void encode(Piece piece, Encoder out) {
      Visitor.CODEC.encode(piece.person(), out);
      piece.share().encode(out);
    }

    @Override
    public Piece decode(Decoder in) {
      Visitor person = Visitor.CODEC.decode(in);
      return new Piece(person, Share.decode(person.key(), in));
    }
  }

  private record Gathering(List<EventFilter> conditions, People people) implements Rule {
    @Override
    public List<Outlet<?>> outlets() {
      return List.of(PIECES);
    }

    @Override
    public Fold start(Visitor visitor, Emitter out) {
      return new DeviceFold(this, visitor, out);
    }
  }

  private static final class DeviceFold implements Fold {
    private final Gathering rule;
    private final Visitor visitor;
    private final Emitter out;
    private final List<Moment> trail = new ArrayList<>();

    DeviceFold(Gathering rule, Visitor visitor, Emitter out) {
      this.rule = rule;
      this.visitor = visitor;
      this.out = out;
    }

    @Override
    public void add(Event event) {
      Moment moment = Moment.of(event, rule.conditions());
      if (moment.user() != null || (moment.matches() != 0 && visitor.known())) {
        trail.add(moment);
      }
    }

    @Override
    public void advanceTo(long time) {
      if (time == END && !trail.isEmpty()) {
        Collection<Share> shares = rule.people().split(visitor.key(), trail);
        for (Share share : shares) {
          emit(visitor.known() ? share : share.ofNoDevice(), /* isUser= */ true);
        }
        if (shares.isEmpty()) {
          emit(new Share(visitor.key(), 0, visitor.key(), List.copyOf(trail)), /* isUser= */ false);
        }
        trail.clear();
      }
    }

    private void emit(Share share, boolean isUser) {
      out.emit(PIECES, new Piece(new Visitor(visitor.account(), share.user(), isUser), share));
    }

    @Override
    public long deadline() {
      return trail.isEmpty() ? END : END - 1;
    }

    @Override
    public void save(Encoder state) {
      Moment.encode(trail, state);
    }

    @Override
    public void restore(Decoder state, int version) {
      Moment.decode(state, trail);
    }
  }

  private static final class KeyFn extends DoFn<Piece, KV<Visitor, byte[]>> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(@Element Piece piece, OutputReceiver<KV<Visitor, byte[]>> out) {
      Encoder bytes = new Encoder();
      piece.share().encode(bytes);
      out.output(KV.of(piece.person(), bytes.toByteArray()));
    }
  }

  private static final class ReadFn<T> extends DoFn<KV<Visitor, Iterable<byte[]>>, T> {
    private static final long serialVersionUID = 1;

    private final People people;
    private final Reading<T> reading;

    ReadFn(People people, Reading<T> reading) {
      this.people = people;
      this.reading = reading;
    }

    @ProcessElement
    public void process(@Element KV<Visitor, Iterable<byte[]>> group, OutputReceiver<T> out) {
      Visitor key = group.getKey();
      List<byte[]> shares = Lists.newArrayList(group.getValue());
      shares.sort(Arrays::compareUnsigned);
      People.Joiner joiner =
          people.join(
              key.key(),
              (person, trail) -> reading.read(key.account(), person, trail, out::output));
      shares.forEach(share -> joiner.add(Share.decode(key.key(), new Decoder(share))));
      joiner.end();
    }
  }
}
