package dev.footfall.person.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Erasure;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.KnownUser;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.person.IdentifyPeople;
import dev.footfall.person.Identity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rule of {@link IdentifyPeople}. Times are in microseconds. */
public record LoginRule(long gap, long memory) implements Rule {
  @Override
  public String name() {
    return "logins";
  }

  @Override
  public List<Outlet<?>> outlets() {
    return List.of(IdentifyPeople.IDENTITIES, FoldKey.TO_PERSON);
  }

  @Override
  public Fold start(Visitor visitor, Emitter out) {
    return new LoginFold(visitor, out);
  }

  private final class LoginFold implements Fold {
    private final Visitor visitor;
    private final Emitter out;
    private @Nullable String user;
    private long lastLogin;
    private long lastSeen;

    LoginFold(Visitor visitor, Emitter out) {
      this.visitor = visitor;
      this.out = out;
    }

    @Override
    public void add(Event event) {
      long time = event.timeMicros();
      advanceTo(time);
      String carried = event.loginId();
      // A row with no visitor shares its key only with the other rows of its order.
      if (carried != null && (visitor.known() || event.orderId() != null)) {
        if (!carried.equals(user) && visitor.known()) {
          announce(event, carried);
        }
        user = carried;
        lastLogin = time;
      }
      lastSeen = event.wasSentByAnother() ? lastSeen : time;
      out.pass(
          user == null || event.userId() != null
              ? event
              : event.withKnownUser(new KnownUser(user, time - lastLogin <= gap)));
    }

    private void announce(Event login, String userId) {
      out.emit(
          IdentifyPeople.IDENTITIES,
          new Identity(
              visitor.account(),
              visitor.key(),
              userId,
              login.time(),
              login.localTime().toLocalDate()));
      out.emit(
          FoldKey.TO_PERSON,
          Event.atMicros(login.timeMicros())
              .account(visitor.account())
              .visitorId(visitor.key())
              .userId(userId)
              .kind(EventKind.OTHER)
              .build());
    }

    @Override
    public void advanceTo(long time) {
      if (user != null && lastSeen + memory < time) {
        user = null;
      }
    }

    @Override
    public long deadline() {
      return user == null ? END : lastSeen + memory + 1;
    }

    @Override
    public boolean belongsTo(Erasure erased) {
      return erased.hasUser(user);
    }

    @Override
    public void save(Encoder state) {
      state.writeString(user);
      state.writeLong(lastSeen);
      state.writeLong(lastSeen - lastLogin);
    }

    @Override
    public void restore(Decoder state, int version) {
      user = state.readNullableString();
      lastSeen = state.readLong();
      lastLogin = lastSeen - state.readLong();
    }
  }
}
