-- Visits of five events, four visits to a device. A fifth of the devices sign in, two to a user.
SELECT md5(device::VARCHAR) AS visitor_id,
  CASE WHEN device % 5 = 0 AND i % 5 >= 2 THEN 'customer-' || device // 10 END AS user_id,
  make_timestamp(1767571200000000 + (hash(visit, 'time') % (56 * 86400000000))::BIGINT + i % 5 * 40000000 + dice * 1000) AS event_time,
  CASE WHEN dice < 600 THEN 'page_view' WHEN dice < 900 THEN 'view_item' WHEN dice < 980 THEN 'add_to_cart' ELSE 'purchase' END AS event_name,
  'https://shop.example/products/' || dice AS page_url,
  CASE WHEN dice >= 980 THEN 'order-' || i END AS order_id,
  CASE WHEN dice >= 980 THEN 25 END AS revenue
FROM (
  SELECT i, i // 5 AS visit, hash(i // 5) % ($count // 20) AS device, (hash(i, 'name') % 1000)::BIGINT AS dice
  FROM range($count) AS events(i))
