package dev.footfall.stage.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;

import dev.footfall.attribution.Attribute;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.dedup.Deduplicate;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.fold.internal.RuleChain;
import dev.footfall.mark.internal.VisitorDayRule;
import dev.footfall.person.IdentifyPeople;
import dev.footfall.session.Sessionize;
import dev.footfall.session.internal.SessionRule;
import dev.footfall.sort.internal.Block;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.tabular.internal.JsonLineParser;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The bytes are as a stream of version 1 wrote them. */
class StreamStateV1Test {
  private static final Visitor ANN = new Visitor("shop", "ann", true);
  private static final List<Rule> RULES =
      List.of(
          Deduplicate.create().rule(),
          IdentifyPeople.create().rule(),
          ((SessionRule) Sessionize.create().rule()).withMarks(),
          Attribute.create().rule(),
          new VisitorDayRule());
  private static final Event ORDER =
      new JsonLineParser(SourceSettings.of(Map.of()), warning -> {})
          .parse(
              """
              {"account": "shop", "visitor_id": "ann", "event_time": "2026-03-01T12:00:00Z", "event_id": "e",
               "campaign": "spring", "order_id": "o", "revenue": 5}""");
  private static final String VISITOR =
      "018288c78fb4fda5060002c2c002bc060202d1636a80245ef1a580c0f8daa6fda5060002024061306364"
          + "363130623934613865356436336631366132643732646238643162660180c0f8daa6fda5060000020000"
          + "0000010001000c737072696e670100010c020002000002c2c00280b0ad85b980a6060000000280064bf5"
          + "35af1000046600d1636a80245ef1a5050201010101010c737072696e67010101026f010000010c064c4b"
          + "400000000000010001406130636436313062393461386535643633663136613264373264623864316266"
          + "00020100010c064c4b4080c0f8daa6fda506010c064c4b40000100020280c0f8daa6fda5060c73707269"
          + "6e6701010c737072696e67010180c0f8daa6fda5060000000000010280064bf535af1000046600d1636a"
          + "80245ef1a5050201010101010c737072696e67010101026f010000010c064c4b40000000000040613063"
          + "64363130623934613865356436336631366132643732646238643162660001020c737072696e67010201"
          + "013ff000000000000000000000020100010c064c4b4080c0f8daa6fda506010c064c4b400001000202c2"
          + "c00280b0ad85b980a606";

  private static final String BLOCK =
      "0180000000000000000080c0f8daa6fda506140873686f7006616e6e016c80064bf535af1000046600d1"
          + "636a80245ef1a5050201010101010c737072696e67010101026f010000010c064c4b4000000000000100";

  @Test
  void aVisitorWithAnOpenOrderAndSessionGoesOnAsTodaysWould() throws IOException {
    Encoder old = new Encoder();
    old.writeByte(0);
    Encoder key = new Encoder();
    Visitor.CODEC.encode(ANN, key);
    old.writeBytes(key.toByteArray());
    old.writeBytes(HexFormat.of().parseHex(VISITOR));
    RecordCursor record = convert(old);
    Decoder in = Records.afterHash(record);
    assertThat(Visitor.CODEC.decode(in), is(ANN));
    assertThat(in.readByte(), is(Records.STATE));
    RuleChain today = new RuleChain(RULES, ANN, new Emitted());
    today.add(ORDER);
    today.advanceTo(ORDER.timeMicros() + 1);
    Encoder saved = new Encoder();
    today.save(saved);

    Emitted ofVersion1 = finish(KeyState.decode(in, record.offset() + record.length()).rules());

    assertThat(ofVersion1.outlets, hasItems("sessions", "conversions", "credits"));
    assertThat(ofVersion1.values, is(finish(saved.toByteArray()).values));
  }

  @Test
  void aWaitingEventKeepsItsVisitorAndKey() throws IOException {
    Encoder old = new Encoder();
    old.writeByte(1);
    old.writeBytes(HexFormat.of().parseHex(BLOCK));
    Event event = Records.eventOf(convert(old));
    assertThat(event.visitor(), is(ANN));
    assertThat(event.key(), is(ORDER.key()));
  }

  private static RecordCursor convert(Encoder old) throws IOException {
    Block block = new Block();
    block.add(old.array(), 0, old.size());
    RecordCursor stored = Block.records(block.take());
    stored.next();
    StreamStateV1.convertBucket(
        stored, made -> block.add(made.array(), made.offset(), made.length()));
    RecordCursor converted = Block.records(block.take());
    assertThat(converted.next(), is(true));
    return converted;
  }

  /** Takes a refund and a reload of the order's receipt, and then ends. */
  private static Emitted finish(byte[] saved) {
    Emitted later = new Emitted();
    RuleChain chain = new RuleChain(RULES, ANN, later);
    chain.restore(new Decoder(saved));
    for (int revenue : new int[] {5, -2}) {
      Event.Builder row = Event.at(ORDER.time().plusSeconds(3_600 - revenue)).account("shop");
      row.visitorId("ann").kind(EventKind.CONVERSION).orderId("o");
      chain.add(row.revenue(BigDecimal.valueOf(revenue)).build());
    }
    chain.advanceTo(Fold.END);
    return later;
  }

  private static final class Emitted implements Emitter {
    final List<String> outlets = new ArrayList<>();
    final List<Object> values = new ArrayList<>();

    @Override
    public void pass(Event event) {}

    @Override
    public <T> void emit(Outlet<T> outlet, T value) {
      outlets.add(outlet.name());
      values.add(value);
    }
  }
}
