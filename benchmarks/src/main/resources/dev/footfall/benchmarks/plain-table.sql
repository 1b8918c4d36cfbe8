-- The tables sessions, conversions and attribution of a plain table, with analyze's default flags.
-- Some short cuts favour DuckDB, and give the same rows on the generated table: no event or order has
-- a copy, none of a visitor's rows share an instant, and no address has a tag.
SET preserve_insertion_order = false;
SET TimeZone = 'UTC';

CREATE MACRO group_of(channel) AS CASE channel
  WHEN 'cpc' THEN 'Paid Other' WHEN 'display' THEN 'Display' WHEN 'email' THEN 'Email'
  WHEN 'social' THEN 'Organic Social' ELSE 'Direct'
END;

CREATE MACRO by_position(first_points, last_points, place, touches) AS
  CASE WHEN touches = 1 THEN 1
    ELSE CASE place WHEN 1 THEN first_points WHEN touches THEN last_points ELSE 20 / (touches - 2) END
      / CASE touches WHEN 2 THEN first_points + last_points ELSE 100 END
  END;

CREATE TEMP TABLE hits AS
SELECT * EXCLUDE (silence), max(CASE WHEN silence IS NULL OR silence > INTERVAL 30 MINUTE THEN at_time END)
  OVER (PARTITION BY visitor_id ORDER BY at_time ROWS UNBOUNDED PRECEDING) AS start_time
FROM (
  SELECT visitor_id, event_time::TIMESTAMP AS at_time, kind = 'page_view' AS is_view,
    page_url AS page, campaign, channel, order_id, revenue::DECIMAL(18, 6) AS revenue,
    at_time - lag(at_time) OVER (PARTITION BY visitor_id ORDER BY at_time) AS silence
  FROM ${rows});

CREATE MACRO session_of(visitor_id, start_time) AS md5(visitor_id || epoch_us(start_time));

COPY (
  SELECT 'default' AS account, session_of(visitor_id, start_time) AS session_id, visitor_id,
    visitor_id AS person_id, start_time::TIMESTAMPTZ AS start_time, start_time AS local_start_time,
    end_time::TIMESTAMPTZ AS end_time, (epoch_us(end_time) - epoch_us(start_time)) / 1e6 AS duration_seconds,
    events, page_views, events = 1 AS is_bounce,
    duration_seconds >= 10 OR page_views >= 2 OR orders > 0 AS is_engaged, entry_page, exit_page,
    campaign, channel, NULL::VARCHAR AS source, group_of(channel) AS channel_group, orders, revenue,
    start_time::DATE AS date
  FROM (
    SELECT visitor_id, start_time, max(at_time) AS end_time, count(*) AS events,
      count_if(is_view)::BIGINT AS page_views, arg_min(page, at_time) AS entry_page,
      arg_max(page, at_time) AS exit_page, arg_min(campaign, at_time) AS campaign,
      arg_min(channel, at_time) AS channel, count(order_id) AS orders,
      coalesce(sum(revenue), 0)::DECIMAL(18, 6) AS revenue
    FROM hits
    GROUP BY visitor_id, start_time)
) TO ${sessions} (FORMAT parquet, PARTITION_BY date);

CREATE TEMP TABLE purchases AS
SELECT md5(visitor_id || order_id) AS conversion_id, visitor_id, start_time, at_time, order_id, revenue
FROM hits
WHERE order_id IS NOT NULL;

CREATE TEMP TABLE weights AS
WITH paths AS (
  SELECT p.conversion_id, t.campaign, t.channel,
    row_number() OVER (PARTITION BY p.conversion_id ORDER BY t.at_time) AS place,
    count(*) OVER (PARTITION BY p.conversion_id) AS touches,
    pow(2, (epoch_us(t.at_time) - epoch_us(p.at_time)) / (7 * 86400e6)) AS decay,
    sum(decay) OVER (PARTITION BY p.conversion_id) AS all_decay
  FROM purchases p JOIN hits t USING (visitor_id)
  WHERE t.campaign IS NOT NULL AND t.at_time BETWEEN p.at_time - INTERVAL 30 DAY AND p.at_time
)
SELECT conversion_id, campaign, channel,
  sum((place = 1)::DOUBLE) AS first_touch,
  sum((place = touches)::DOUBLE) AS last_touch,
  sum(1 / touches) AS linear,
  sum(by_position(40, 40, place, touches)) AS u_shaped,
  sum(by_position(20, 60, place, touches)) AS j_shaped,
  sum(by_position(60, 20, place, touches)) AS inverse_j,
  sum(decay / all_decay) AS time_decay
FROM paths
GROUP BY ALL;

COPY (
  SELECT 'default' AS account, conversion_id, visitor_id, session_of(visitor_id, start_time) AS session_id,
    at_time::TIMESTAMPTZ AS event_time, order_id, revenue, false AS is_refund, false AS is_amendment,
    campaign, channel, NULL::VARCHAR AS source, group_of(channel) AS channel_group,
    visitor_id AS person_id, at_time::DATE AS date
  FROM purchases LEFT JOIN (FROM weights WHERE last_touch = 1) USING (conversion_id)
) TO ${conversions} (FORMAT parquet, PARTITION_BY date);

COPY (
  WITH shares AS (
    SELECT visitor_id, at_time, revenue, conversion_id, w.* EXCLUDE (conversion_id)
    FROM purchases LEFT JOIN weights w USING (conversion_id)
  )
  SELECT 'default' AS account, conversion_id, visitor_id, model, campaign, channel,
    NULL::VARCHAR AS source, group_of(channel) AS channel_group, coalesce(share, 1) AS weight,
    coalesce(share, 1) * revenue::DOUBLE AS revenue, visitor_id AS person_id, at_time::DATE AS date
  FROM shares UNPIVOT INCLUDE NULLS (share FOR model IN
    (first_touch, last_touch, linear, u_shaped, j_shaped, inverse_j, time_decay))
  WHERE coalesce(share, 1) > 0
) TO ${attribution} (FORMAT parquet, PARTITION_BY date);
