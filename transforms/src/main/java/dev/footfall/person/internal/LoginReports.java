package dev.footfall.person.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import java.util.List;

/**
 * Tells the stage by person of each login, as a {@link LoginRule} would, and changes no event. It
 * is for a transform that has such a stage, when the logins were found by an earlier transform.
 */
public record LoginReports(Rule logins) implements Rule {
  @Override
  public String name() {
    return "login_reports";
  }

  @Override
  public List<Outlet<?>> outlets() {
    return List.of(FoldKey.TO_PERSON);
  }

  @Override
  public int stateVersion() {
    return logins.stateVersion();
  }

  @Override
  public Fold start(Visitor visitor, Emitter out) {
    return new Watching(logins.start(visitor, new OnlyToPerson(out)), out);
  }

  private record OnlyToPerson(Emitter out) implements Emitter {
    @Override
    public void pass(Event event) {
      // The event goes on as it came.
    }

    @Override
    public <T> void emit(Outlet<T> outlet, T value) {
      if (outlet.equals(FoldKey.TO_PERSON)) {
        out.emit(outlet, value);
      }
    }
  }

  private record Watching(Fold logins, Emitter out) implements Fold {
    @Override
    public void add(Event event) {
      logins.add(event);
      out.pass(event);
    }

    @Override
    public void advanceTo(long time) {
      logins.advanceTo(time);
    }

    @Override
    public long deadline() {
      return logins.deadline();
    }

    @Override
    public void save(Encoder state) {
      logins.save(state);
    }

    @Override
    public void restore(Decoder state, int version) {
      logins.restore(state, version);
    }
  }
}
