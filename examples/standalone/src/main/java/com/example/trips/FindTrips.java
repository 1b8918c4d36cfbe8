package com.example.trips;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Finds each visitor's {@link Trip}s. One may last for days, so it is kept from run to run. */
public record FindTrips() implements Rule {
  public static final Outlet<Trip> TRIPS = new Outlet<>("trips", Trip.CODEC);

  private static final long GAP_MICROS = TimeUnit.DAYS.toMicros(1);

  @Override
  public String name() {
    return "find_trips";
  }

  @Override
  public List<Outlet<?>> outlets() {
    return List.of(TRIPS);
  }

  @Override
  public Fold start(Visitor visitor, Emitter out) {
    return new CurrentTrip(visitor, out);
  }

  private static final class CurrentTrip implements Fold {
    private final Visitor visitor;
    private final Emitter out;
    private long firstDay;
    private int views;
    private long deadline = END;

    CurrentTrip(Visitor visitor, Emitter out) {
      this.visitor = visitor;
      this.out = out;
    }

    @Override
    public void add(Event event) {
      advanceTo(event.timeMicros());
      if (event.kind() == EventKind.PRODUCT_VIEW) {
        if (views == 0) {
          firstDay = event.localTime().toLocalDate().toEpochDay();
        }
        views++;
        deadline = event.timeMicros() + GAP_MICROS;
      } else if (event.kind() == EventKind.CONVERSION && views > 0) {
        end(/* converted= */ true);
      }
      // An event that is not passed on is left out of the events table.
      out.pass(event);
    }

    @Override
    public void advanceTo(long time) {
      if (views > 0 && deadline <= time) {
        end(/* converted= */ false);
      }
    }

    private void end(boolean converted) {
      out.emit(TRIPS, new Trip(visitor, LocalDate.ofEpochDay(firstDay), views, converted));
      views = 0;
      deadline = END;
    }

    @Override
    public long deadline() {
      return deadline;
    }

    @Override
    public void save(Encoder state) {
      state.writeLong(firstDay);
      state.writeLong(views);
      state.writeLong(deadline);
    }

    @Override
    public void restore(Decoder state, int version) {
      firstDay = state.readLong();
      views = state.readInt();
      deadline = state.readLong();
    }
  }
}
