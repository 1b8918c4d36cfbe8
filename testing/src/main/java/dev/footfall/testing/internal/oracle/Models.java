package dev.footfall.testing.internal.oracle;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The attribution models. */
final class Models {
  private Models() {}

  /** The share of a conversion that goes to each campaign, channel and source that gets any. */
  static Map<Touch, Double> weights(String model, List<Event> touches, Settings settings) {
    if (touches.isEmpty()) {
      return Map.of(Touch.NONE, 1.0);
    }
    Map<Touch, Double> weights = new LinkedHashMap<>();
    if (model.equals("participation")) {
      touches.forEach(touch -> weights.put(touch.touch, 1.0));
      return weights;
    }
    double total = 0;
    for (int i = 0; i < touches.size(); i++) {
      total += points(model, touches, i, settings);
    }
    for (int i = 0; i < touches.size(); i++) {
      double weight = points(model, touches, i, settings) / total;
      weights.merge(touches.get(i).touch, weight, Double::sum);
    }
    weights.values().removeIf(weight -> weight == 0);
    return weights;
  }

  private static double points(String model, List<Event> touches, int index, Settings settings) {
    int count = touches.size();
    return switch (model) {
      case "first_touch" -> index == 0 ? 1 : 0;
      case "last_touch" -> index == count - 1 ? 1 : 0;
      case "linear" -> 1;
      case "u_shaped" -> byPosition(40, 40, index, count);
      case "j_shaped" -> byPosition(20, 60, index, count);
      case "inverse_j" -> byPosition(60, 20, index, count);
      case "time_decay" -> {
        // Ages run from the newest touch, which scales to the same shares and cannot all underflow.
        double age =
            ChronoUnit.MICROS.between(touches.get(index).time, touches.get(count - 1).time);
        Duration halfLife = settings.halfLife();
        yield Math.pow(2, -age / (halfLife.toMillis() * 1_000.0));
      }
      default -> throw new IllegalArgumentException("No such model: " + model);
    };
  }

  private static double byPosition(double first, double last, int index, int count) {
    if (index == 0) {
      return first;
    }
    return index == count - 1 ? last : 20.0 / (count - 2);
  }
}
