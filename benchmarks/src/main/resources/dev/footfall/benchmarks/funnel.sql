WITH steps AS MATERIALIZED (
  SELECT person, time, CASE kind WHEN 'product_view' THEN 1 WHEN 'conversion' THEN 3 ELSE 2 END AS step
  FROM people WHERE kind IN ('product_view', 'conversion') OR event_name = 'add_to_cart'
), carts AS (
  SELECT cart.person, cart.time, sale.time AS sold
  FROM (FROM steps WHERE step = 2) cart
  ASOF LEFT JOIN (FROM steps WHERE step = 3) sale ON cart.person = sale.person AND cart.time < sale.time
), attempts AS (
  SELECT seen.person, seen.time AS began, carts.time - seen.time AS to_cart,
    CASE WHEN sold - seen.time <= 86400000000 THEN sold - carts.time END AS to_sale
  FROM (FROM steps WHERE step = 1) seen
  ASOF JOIN carts ON seen.person = carts.person AND seen.time < carts.time
  WHERE carts.time - seen.time <= 86400000000
), furthest AS MATERIALIZED (
  SELECT coalesce(arg_min(to_cart, began) FILTER (to_sale IS NOT NULL), arg_min(to_cart, began)) AS to_cart,
    arg_min(to_sale, began) AS to_sale
  FROM attempts GROUP BY person
)
SELECT 1 AS step, count(DISTINCT person) AS count, NULL AS median_seconds FROM steps WHERE step = 1
UNION ALL SELECT 2, count(to_cart), median(to_cart) / 1e6 FROM furthest
UNION ALL SELECT 3, count(to_sale), median(to_sale) / 1e6 FROM furthest
ORDER BY step
