package dev.footfall.testing.internal.compare;

import dev.footfall.testing.OutputFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Lists the days on which a folder's tables disagree with its conversions. */
public final class MoneyCheck {
  /** A sum that two tables both have. */
  private record Pair(String sum, String table, String otherSum, String otherTable) {}

  private static final String SALES = "conversions WHERE NOT is_refund AND NOT is_amendment";
  private static final String ORDERS = SALES + " AND (to_json(conversions)->>'goal') IS NULL";
  private static final String PRODUCTS = "items WHERE product_id IS NOT NULL";

  private static final List<Pair> PAIRS =
      List.of(
          new Pair("revenue", "daily", "revenue", "conversions"),
          new Pair("revenue", "hourly", "revenue", "conversions"),
          new Pair("revenue", "channels", "revenue", "conversions"),
          new Pair("orders", "daily", "1", ORDERS),
          new Pair("orders", "channels", "1", ORDERS),
          new Pair("units", "daily", "quantity", "items"),
          new Pair("units", "product_stats", "quantity", PRODUCTS),
          new Pair("revenue", "product_stats", "revenue", PRODUCTS));

  private static final String UNEQUAL_DAYS =
      """
      SELECT $$%1$s of %2$s differs from %3$s of %4$s on $$ || date || ' by ' || sum(x) AS problem
      FROM (SELECT account, date, %1$s::DOUBLE AS x FROM %2$s
        UNION ALL SELECT account, date, -%3$s::DOUBLE FROM %4$s)
      GROUP BY account, date HAVING abs(sum(x)) > 1e-6""";

  private MoneyCheck() {}

  public static List<String> problems(OutputFolder folder) {
    List<Pair> pairs = new ArrayList<>(PAIRS);
    for (Map<String, Object> row :
        folder.query("SELECT DISTINCT model FROM attribution WHERE model <> 'participation'")) {
      String shares = "attribution WHERE model = '" + row.get("model") + "'";
      pairs.add(new Pair("revenue", shares, "revenue", "conversions"));
      pairs.add(new Pair("weight", shares, "1", SALES));
    }
    String sql =
        pairs.stream()
            .map(
                one ->
                    UNEQUAL_DAYS.formatted(
                        one.sum(), one.table(), one.otherSum(), one.otherTable()))
            .collect(Collectors.joining(" UNION ALL "));
    return folder.query(sql).stream().map(row -> String.valueOf(row.get("problem"))).toList();
  }
}
