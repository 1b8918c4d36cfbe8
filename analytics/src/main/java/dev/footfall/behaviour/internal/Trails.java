package dev.footfall.behaviour.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.export.internal.VisitorRecords;
import dev.footfall.export.internal.VisitorShuffle;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.trail.internal.Moment;
import dev.footfall.trail.internal.People;
import dev.footfall.trail.internal.Share;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;

/** The two passes over sorted records that make whole trails: by device, and then by user. */
final class Trails {
  private static final Comparator<Moment> BY_TIME = Comparator.comparingLong(Moment::time);

  private Trails() {}

  /**
   * Joins the runs that {@link GroupScan} sent. A device that nobody signed in on is a person, and
   * goes to the action with its account; the others' shares go on to their users.
   */
  static void ofDevices(
      RecordCursor sorted,
      People people,
      BiConsumer<String, List<Moment>> action,
      VisitorShuffle.Sink toUsers)
      throws IOException {
    List<Moment> trail = new ArrayList<>();
    Encoder record = new Encoder();
    VisitorRecords.regroup(
        sorted,
        (account, device, out) ->
            new VisitorRecords.Fold() {
              private int runs;
              private boolean isDevice;

              @Override
              public void add(Decoder run) {
                run.skip(2 * Long.BYTES);
                isDevice = run.readBoolean();
                Moment.decode(run, trail);
                runs++;
              }

              @Override
              public void end() {
                if (runs > 1 || !isDevice) {
                  // Runs overlap where sources' clocks differ about the day.
                  trail.sort(BY_TIME);
                }
                Collection<Share> shares = people.split(requireNonNull(device), trail);
                for (Share share : shares) {
                  VisitorRecords.begin(account, share.user(), record);
                  (isDevice ? share : share.ofNoDevice()).encode(record);
                  out.accept(record);
                }
                if (shares.isEmpty()) {
                  Moment.countOrdersOnce(trail);
                  action.accept(account, trail);
                }
                trail.clear();
              }
            },
        toUsers);
  }

  /** Starts on one user's shares. */
  static VisitorRecords.Fold ofUser(
      String account, String user, People people, BiConsumer<String, List<Moment>> action) {
    People.Joiner joiner = people.join(user, (person, trail) -> action.accept(account, trail));
    return new VisitorRecords.Fold() {
      @Override
      public void add(Decoder share) {
        joiner.add(Share.decode(user, share));
      }

      @Override
      public void end() {
        joiner.end();
      }
    };
  }
}
