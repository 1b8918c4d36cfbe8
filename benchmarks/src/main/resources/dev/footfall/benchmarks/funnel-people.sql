-- The queries lean on what is known of these events, which Footfall cannot: there is one account,
-- a device has one user, a person has no two events at one instant, and no two people share a hash.
CREATE VIEW events AS SELECT * FROM read_parquet($events, hive_partitioning = true);
CREATE VIEW people AS
SELECT hash(coalesce(device_user, visitor_id)) AS person, epoch_us(event_time) AS time, date, kind, event_name
FROM events LEFT JOIN (
  SELECT visitor_id, any_value(user_id) AS device_user FROM events WHERE user_id IS NOT NULL GROUP BY visitor_id
) USING (visitor_id);
