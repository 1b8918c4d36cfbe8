package dev.footfall.fold.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableSet;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Erasure;
import dev.footfall.event.Event;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.source.UnusableInputException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Several rules' folds for one key, each feeding the next. Every driver runs one of these. */
public final class RuleChain {
  /** Begins a saved chain. One of version 1 begins with its first rule's version, from 0. */
  private static final int NAMED = -2;

  /** The rules that {@code analyze} had in version 1. Any others in its chain were added since. */
  private static final ImmutableSet<String> OF_VERSION_1 =
      ImmutableSet.of("dedup", "sessions", "credit", "days");

  private final List<Rule> rules;
  private final Fold[] folds;
  private final Emitter head;

  /** Starts the folds. {@code out} gets all results, and the events that the last rule passes. */
  public RuleChain(List<Rule> rules, Visitor key, Emitter out) {
    this.rules = rules;
    this.folds = new Fold[rules.size()];
    Emitter next = out;
    for (int i = folds.length - 1; i >= 0; i--) {
      folds[i] = rules.get(i).start(key, next);
      next = new Link(folds[i], out);
    }
    this.head = next;
  }

  /** A chain for looking into kept state. Its results go nowhere; only the events are shown. */
  public static RuleChain withoutResults(List<Rule> rules, Visitor key, Consumer<Event> passed) {
    return new RuleChain(
        rules,
        key,
        new Emitter() {
          @Override
          public void pass(Event event) {
            passed.accept(event);
          }

          @Override
          public <T> void emit(Outlet<T> outlet, T value) {}
        });
  }

  /** Refuses rules whose results could not be told apart. */
  public static void checkOutlets(List<Rule> rules) {
    List<Outlet<?>> outlets =
        rules.stream().<Outlet<?>>flatMap(rule -> rule.outlets().stream()).distinct().toList();
    for (Outlet<?> outlet : outlets) {
      checkArgument(
          outlets.stream().filter(other -> other.name().equals(outlet.name())).count() == 1,
          "two outlets are named %s",
          outlet.name());
    }
  }

  /** The longest {@link Rule#delay} of some rules, in microseconds. */
  public static long delayOf(List<Rule> rules) {
    return rules.stream().mapToLong(rule -> Micros.of(rule.delay(), "delay")).max().orElse(0);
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

  /** See {@link Fold#belongsTo}. */
  public boolean belongsTo(Erasure erased) {
    return Arrays.stream(folds).anyMatch(fold -> fold.belongsTo(erased));
  }

  /** See {@link Fold#erase}. */
  public void erase(Erasure erased) {
    Arrays.stream(folds).forEach(fold -> fold.erase(erased));
  }

  /** Writes the name, version, length and state of each fold that holds anything. */
  public void save(Encoder out) {
    out.writeLong(NAMED);
    for (int i = 0; i < folds.length; i++) {
      if (folds[i].deadline() != Fold.END) {
        out.writeString(rules.get(i).name());
        out.writeLong(rules.get(i).stateVersion());
        int lengthAt = out.size();
        out.writeFixedLong(0);
        folds[i].save(out);
        out.setFixedLong(lengthAt, out.size() - lengthAt - Long.BYTES);
      }
    }
    out.writeString(null);
  }

  /** Reads what {@link #save} wrote into a new chain, which may have more rules than that had. */
  public void restore(Decoder in) {
    restore(in, /* skipsUnknown= */ false);
  }

  /** As {@link #restore}, but passes over the state of any rule that this chain lacks. */
  public void restoreKnown(Decoder in) {
    restore(in, /* skipsUnknown= */ true);
  }

  private void restore(Decoder in, boolean skipsUnknown) {
    int first = in.readInt();
    if (first != NAMED) {
      restoreByPosition(first, in);
      return;
    }
    boolean[] restored = new boolean[folds.length];
    for (String name = in.readNullableString(); name != null; name = in.readNullableString()) {
      int version = in.readInt();
      long end = in.readFixedLong() + in.position();
      int rule = indexOf(name, restored);
      if (rule < 0 && skipsUnknown) {
        in.skip((int) end - in.position());
        continue;
      } else if (rule < 0) {
        throw new UnusableInputException(
            "The stored state is partly that of the rule %s, which is not loaded. Name its jar in --rules."
                .formatted(name));
      }
      restored[rule] = true;
      restore(rule, version, in);
      if (in.position() != end) {
        throw new UnusableInputException(
            "The rule %s did not read its state as it was saved. If its state has changed, raise its stateVersion and read both."
                .formatted(name));
      }
    }
  }

  /** Version 1 had no names: each rule's version was followed by its state, unless it was 0. */
  private void restoreByPosition(int firstVersion, Decoder in) {
    boolean isFirst = true;
    for (int i = 0; i < folds.length; i++) {
      if (OF_VERSION_1.contains(rules.get(i).name()) || !isAnalyze()) {
        int version = isFirst ? firstVersion : in.readInt();
        isFirst = false;
        if (version != 0) {
          restore(i, version, in);
        }
      }
    }
  }

  private boolean isAnalyze() {
    return rules.stream().map(Rule::name).toList().containsAll(OF_VERSION_1);
  }

  private int indexOf(String name, boolean[] restored) {
    for (int i = 0; i < folds.length; i++) {
      if (!restored[i] && rules.get(i).name().equals(name)) {
        return i;
      }
    }
    return -1;
  }

  private void restore(int rule, int version, Decoder in) {
    if (version > rules.get(rule).stateVersion()) {
      throw new UnusableInputException(
          "The stored state of %s has version %d, which is newer than this program. Upgrade it."
              .formatted(rules.get(rule).name(), version));
    }
    folds[rule].restore(in, version);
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
