package dev.footfall.stream.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.codec.Encoder;
import dev.footfall.fold.internal.StreamedVisitor;
import dev.footfall.folder.internal.Json;
import dev.footfall.source.UnusableInputException;
import dev.footfall.stage.internal.KeyState;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * The bytes that checkpoints hold. If one of these fails, running streams could not resume after an
 * upgrade: raise the format's version, and go on reading the bytes that are here.
 */
class StateBytesTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final String HEAD = "0202120000000406080a0c020e101416";

  @Test
  void aBucketsHead() {
    BucketHead head = new BucketHead();
    head.flushes = 1;
    head.reportedAt = 9;
    head.foldedTo = 2;
    head.newBytes = 3;
    head.heldBytes = 4;
    head.keys = 5;
    head.keyBytes = 6;
    head.blockBytes = 10;
    head.spills = 11;
    head.openDays.put(7, 8L);
    assertThat(HEX.formatHex(head.encode()), is(HEAD));
    assertThat(BucketHead.decode(HEX.parseHex(HEAD)).encode(), is(head.encode()));
  }

  @Test
  void aKeysState() {
    Encoder out = new Encoder();
    new KeyState(1, true, 2, new byte[] {3}, List.of(4)).encode(out);
    assertThat(HEX.formatHex(out.toByteArray()), is("02010402030208"));
  }

  @Test
  void aVisitorOfFoldVisitors() {
    assertThat(HEX.formatHex(new StreamedVisitor(1, 2, new byte[] {3}).encode()), is("0102040203"));
  }

  @Test
  void theProgressOfARun() {
    String stored =
        """
        {"version":2,"commits":0,"tally":{"accepted":3,"sampled_out":0,"duplicates":0,"excluded":{},
         "rejected":{},"reject_examples":{},"warnings":[],"offsets":{}},"unmerged":0,
         "closed_to":0,"days":[7],"figures":{},"flushes":{"0000":1},"standings":{"0000":{"stage":
         "VISITOR","folded_to":2,"open_days":[7],"keys":5,"bytes":6}},"ended":{},"early":[],"pending":[]}""";
    RunProgress progress = RunProgress.decode(stored);
    assertThat(progress.horizon(), is(2L));
    assertThat(progress.holdsOpen(7), is(true));
    assertThat(Json.write(progress), is(stored.replaceAll("\\s", "")));
  }

  @Test
  void stateOfANewerVersionIsRefused() {
    assertThrows(UnusableInputException.class, () -> BucketHead.decode(new byte[] {3}));
    assertThrows(UnusableInputException.class, () -> StreamedVisitor.decode(new byte[] {2}));
    assertThrows(UnusableInputException.class, () -> RunProgress.decode("{\"version\": 3}"));
  }
}
