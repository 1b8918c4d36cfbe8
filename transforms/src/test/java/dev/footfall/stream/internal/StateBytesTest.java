package dev.footfall.stream.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Lists;
import dev.footfall.attribution.Attribute;
import dev.footfall.codec.Encoder;
import dev.footfall.dedup.Deduplicate;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.EventKind;
import dev.footfall.event.Rejection;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.fold.internal.StreamedVisitor;
import dev.footfall.folder.internal.Json;
import dev.footfall.session.Sessionize;
import dev.footfall.session.internal.SessionRule;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.tabular.internal.JsonLineParser;
import dev.footfall.totals.internal.VisitorDayRule;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * The bytes that checkpoints hold. If one of these fails, running streams could not resume after an
 * upgrade: raise the format's version, and go on reading the bytes that are here.
 */
class StateBytesTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final VisitorKey ANN = VisitorKey.of(new Visitor("shop", "ann", true));
  private static final List<Rule> RULES =
      List.of(
          Deduplicate.create().rule(),
          ((SessionRule) Sessionize.create().rule()).withMarks(),
          Attribute.create().rule(),
          new VisitorDayRule());
  private static final Event ORDER =
      new JsonLineParser(SourceSettings.of(Map.of()), warning -> {})
          .parse(
              """
              {"account": "shop", "visitor_id": "ann", "event_time": "2026-03-01T12:00:00Z", "event_id": "e",
               "campaign": "spring", "order_id": "o", "revenue": 5}""");

  private static final String HEAD = "01020406080a0c020e10";
  private static final String BLOCK =
      "0180000000000000000080c0f8daa6fda506140873686f7006616e6e016c80064bf535af1000046600d1"
          + "636a80245ef1a5050201010101010c737072696e67010101026f010000010c064c4b4000000000000100"
          + "010c686974732f300e086c6174650677687906726177";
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
  private static final String STREAMED = "0102040203";
  private static final String PROGRESS =
      "{'version':1,'commits':0,'tally':{'accepted':0,'sampled_out':0,'duplicates':0,'exclu"
          + "ded':{},'rejected':{},'reject_examples':{},'warnings':[],'offsets':{}},'uncommitted'"
          + ":1,'unmerged':0,'days':[7],'flushes':{'0':1},'standings':{'0':{'folded_to':2,'open_d"
          + "ays':[7],'visitors':5,'bytes':6}},'ended':{},'early':[],'pending':[]}";

  @Test
  void aBucketsHead() {
    BucketHead head = new BucketHead();
    head.flushes = 1;
    head.foldedTo = 2;
    head.newBytes = 3;
    head.heldBytes = 4;
    head.visitors = 5;
    head.visitorBytes = 6;
    head.openDays.put(7, 8L);

    assertThat(HEX.formatHex(head.encode()), is(HEAD));
    assertThat(BucketHead.decode(HEX.parseHex(HEAD)).encode(), is(head.encode()));
  }

  @Test
  void aWaitingBlock() {
    BucketBlock block = new BucketBlock();
    block.add(ORDER.timeMicros(), ANN, body());
    block.add(new Rejection("hits/0", 7, "late", "why", "raw"));

    assertThat(HEX.formatHex(block.toBytes()), is(BLOCK));
  }

  @Test
  void aVisitorWithAnOpenOrderAndSession() {
    VisitorTurn first = new VisitorTurn(RULES, ANN, null, new Emitted());
    first.fold(Lists.newArrayList(body()), ORDER.timeMicros() + 1);
    Emitted ofToday = finish(first.save(ORDER.timeMicros() + 1, new Encoder()));
    Emitted ofVersion1 = finish(SavedVisitor.decode(HEX.parseHex(VISITOR)));

    assertThat(ofVersion1.outlets, hasItems("sessions", "conversions", "credits"));
    assertThat(ofVersion1.values, is(ofToday.values));
  }

  /** Takes a reload of the order's receipt and a refund, and then ends. */
  private static Emitted finish(SavedVisitor saved) {
    Emitted later = new Emitted();
    List<byte[]> rows = new ArrayList<>();
    for (int revenue : new int[] {5, -2}) {
      Event.Builder row = Event.at(ORDER.time().plusSeconds(3_600 - revenue)).account("shop");
      row.visitorId("ann").kind(EventKind.CONVERSION).orderId("o");
      Encoder body = new Encoder();
      EventCodec.encodeBody(row.revenue(BigDecimal.valueOf(revenue)).build(), body);
      rows.add(body.toByteArray());
    }
    new VisitorTurn(RULES, ANN, saved, later).fold(rows, Fold.END);
    return later;
  }

  @Test
  void aVisitorOfFoldVisitors() {
    assertThat(HEX.formatHex(new StreamedVisitor(1, 2, new byte[] {3}).encode()), is(STREAMED));
  }

  @Test
  void theProgressOfARun() {
    RunProgress progress = new RunProgress();
    progress.take(
        new FlushReport(
            0,
            1,
            "staged",
            List.of(),
            new Tally(),
            Set.of(7),
            new byte[0],
            new FlushReport.Standing(2, Set.of(7), 5, 6),
            null));

    assertThat(Json.write(progress).replace('"', '\''), is(PROGRESS));
    assertThat(RunProgress.decode(PROGRESS.replace('\'', '"')).watermark(1), is(2L));
  }

  @Test
  void stateOfANewerVersionIsRefused() {
    assertThrows(UnusableInputException.class, () -> BucketHead.decode(new byte[] {2}));
    assertThrows(UnusableInputException.class, () -> SavedVisitor.decode(new byte[] {2}));
    assertThrows(UnusableInputException.class, () -> BucketBlock.earliestIn(new byte[] {2}));
    assertThrows(UnusableInputException.class, () -> StreamedVisitor.decode(new byte[] {2}));
    assertThrows(UnusableInputException.class, () -> RunProgress.decode("{\"version\": 2}"));
  }

  private static byte[] body() {
    Encoder out = new Encoder();
    EventCodec.encodeBody(ORDER, out);
    return out.toByteArray();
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
