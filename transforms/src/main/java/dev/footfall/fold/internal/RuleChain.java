package dev.footfall.fold.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.source.UnusableInputException;
import java.util.List;

/** Several rules' folds for one visitor, each feeding the next. Every driver runs one of these. */
public final class RuleChain {
  private final List<Rule> rules;
  private final Fold[] folds;
  private final Emitter head;

  /** Starts the folds. {@code out} gets all results, and the events that the last rule passes. */
  public RuleChain(List<Rule> rules, Visitor visitor, Emitter out) {
    this.rules = rules;
    this.folds = new Fold[rules.size()];
    Emitter next = out;
    for (int i = folds.length - 1; i >= 0; i--) {
      folds[i] = rules.get(i).start(visitor, next);
      next = new Link(folds[i], out);
    }
    this.head = next;
  }

  /** See {@link Fold#add}. */
  public void add(Event event) {
    head.pass(event);
  }

  /** See {@link Fold#advanceTo}. */
  public void advanceTo(long time) {
    for (Fold fold : folds) {
      fold.advanceTo(time);
    }
  }

  /** See {@link Fold#deadline}. */
  public long deadline() {
    long earliest = Fold.END;
    for (Fold fold : folds) {
      earliest = Math.min(earliest, fold.deadline());
    }
    return earliest;
  }

  /** Writes each fold's state after its version, or a zero for a fold that holds nothing. */
  public void save(Encoder out) {
    for (int i = 0; i < folds.length; i++) {
      if (folds[i].deadline() == Fold.END) {
        out.writeLong(0);
      } else {
        out.writeLong(rules.get(i).stateVersion());
        folds[i].save(out);
      }
    }
  }

  /** Reads, into a new chain of the same rules, what {@link #save} wrote. */
  public void restore(Decoder in) {
    for (int i = 0; i < folds.length; i++) {
      int version = in.readInt();
      if (version > rules.get(i).stateVersion()) {
        throw new UnusableInputException(
            "The stored state of %s has version %d, which is newer than this program. Upgrade it."
                .formatted(rules.get(i).getClass().getSimpleName(), version));
      }
      if (version != 0) {
        folds[i].restore(in, version);
      }
    }
  }

  private record Link(Fold next, Emitter results) implements Emitter {
    @Override
    public void pass(Event event) {
      next.add(event);
    }

    @Override
    public <T> void emit(Outlet<T> outlet, T value) {
      results.emit(outlet, value);
    }
  }
}
