package dev.footfall.attribution.internal;

import dev.footfall.attribution.Model;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.touch.Tags;
import java.util.List;

/**
 * A conversion's touches, reduced to what the models need: a line for each source.
 *
 * @param stops each source once, the latest first; none if no touch earned the conversion
 */
record Journey(List<Stop> stops) {
  static final Journey EMPTY = new Journey(List.of());

  /**
   * One source's part in a journey.
   *
   * @param touches how many of the touches are its own
   * @param first whether it has the first touch
   * @param last whether it has the last touch
   * @param decayed the sum of its touches' weights, where the journey's last weighs 1
   */
  record Stop(Tags source, int touches, boolean first, boolean last, double decayed) {}

  /** Each stop's weight under a model, in the order of the stops. */
  double[] weights(Model model) {
    int touches = 0;
    double decayed = 0;
    for (Stop stop : stops) {
      touches += stop.touches();
      decayed += stop.decayed();
    }
    double[] weights = new double[stops.size()];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = weights.length == 1 ? 1 : weight(model, stops.get(i), touches, decayed);
    }
    return weights;
  }

  private static double weight(Model model, Stop stop, int touches, double decayed) {
    return switch (model) {
      case FIRST_TOUCH -> stop.first() ? 1 : 0;
      case LAST_TOUCH -> stop.last() ? 1 : 0;
      case LINEAR -> (double) stop.touches() / touches;
      case U_SHAPED -> byPosition(stop, touches, 40, 40);
      case J_SHAPED -> byPosition(stop, touches, 20, 60);
      case INVERSE_J -> byPosition(stop, touches, 60, 20);
      case TIME_DECAY -> stop.decayed() / decayed;
      case PARTICIPATION -> 1;
    };
  }

  /** The middle touches share what the ends leave. With no middle, the ends are scaled up. */
  private static double byPosition(Stop stop, int touches, int firstPercent, int lastPercent) {
    double ends = (stop.first() ? firstPercent : 0) + (stop.last() ? lastPercent : 0);
    if (touches == 2) {
      return ends / (firstPercent + lastPercent);
    }
    double inMiddle = stop.touches() - (stop.first() ? 1 : 0) - (stop.last() ? 1 : 0);
    return (ends + (100 - firstPercent - lastPercent) * inMiddle / (touches - 2)) / 100;
  }

  void encode(Encoder out) {
    out.writeList(
        stops,
        stop -> {
          stop.source().encode(out);
          out.writeLong(stop.touches());
          out.writeBoolean(stop.first());
          out.writeBoolean(stop.last());
          out.writeDouble(stop.decayed());
        });
  }

  static Journey decode(Decoder in, int version) {
    return new Journey(
        in.readList(
            stop ->
                new Stop(
                    Tags.decode(stop, version),
                    stop.readInt(),
                    stop.readBoolean(),
                    stop.readBoolean(),
                    stop.readDouble())));
  }
}
