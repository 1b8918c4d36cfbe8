-- Every view begins an attempt, and none of them ends.
SELECT 'one' AS visitor_id, TIMESTAMP '2026-03-01 09:00:00' AS event_time, lpad(i::VARCHAR, 9, '0') AS event_id,
  CASE WHEN i % 4 < 3 THEN 'view_item' ELSE 'add_to_cart' END AS event_name
FROM range($count) AS events(i)
