-- The tables sessions, conversions and attribution of an Adobe feed, with analyze's default flags.
-- Two short cuts favour DuckDB, and give the same rows on generated feeds: copies of a hit have the
-- same time, and no visit is silent for 12 hours.
SET preserve_insertion_order = false;

CREATE MACRO utm(url, name) AS
  CASE WHEN contains(url, 'utm_')
    THEN nullif(url_decode(replace(regexp_extract(url, '[?&]utm_' || name || '=([^&#]*)', 1), '+', ' ')), '')
  END;

CREATE MACRO fired(event_list, id) AS contains(',' || event_list || ',', ',' || id || ',');

-- Price is the line's total. A character after a caret is no delimiter.
CREATE MACRO total(products) AS coalesce(list_sum(list_transform(
  string_split(regexp_replace(products, '\^.', '', 'g'), ','),
  lambda product: try_cast(split_part(product, ';', 4) AS DECIMAL(18, 6)))), 0)::DECIMAL(18, 6);

-- The feed is read once, and only what the tables need is kept.
CREATE TEMP TABLE hits AS
WITH parsed AS (
  SELECT *,
    fired(post_event_list, '1') AND duplicate_purchase <> 1 AS is_purchase,
    CASE WHEN fired(post_event_list, '20') OR campaign IS NOT NULL THEN post_campaign END AS code,
    CASE WHEN va_instance_event = 1 THEN nullif(va_closer_id, '0') END AS marketing_channel
  FROM read_csv(${files}, columns = ${columns}, auto_detect = false, header = false,
    delim = '\t', new_line = '\n', quote = '', escape = '\', strict_mode = false)
  WHERE exclude_hit = 0 AND hit_source NOT IN (5, 7, 8, 9) AND customer_perspective = 0
)
SELECT DISTINCT ON (high, low, hitid_high, hitid_low)
  post_visid_high AS high, post_visid_low AS low,
  visit_num, visit_start_time_gmt AS visit_start, visit_page_num AS position,
  post_cust_hit_time_gmt AS seconds, date_time,
  coalesce(post_pagename, post_page_url) AS page,
  CASE WHEN code IS NULL AND marketing_channel IS NULL THEN utm(post_page_url, 'campaign') ELSE code END AS campaign,
  CASE WHEN code IS NULL AND marketing_channel IS NULL THEN utm(post_page_url, 'medium') ELSE marketing_channel END AS channel,
  CASE WHEN is_purchase THEN post_purchaseid END AS order_id,
  CASE WHEN is_purchase THEN total(post_product_list) END AS revenue
FROM parsed;

CREATE MACRO visitor(high, low) AS high || ':' || low;

CREATE MACRO visit(high, low, visit_num, visit_start) AS
  md5(concat_ws(':', high, low, visit_num, visit_start));

CREATE MACRO names_touch(campaign, channel) AS
  campaign IS NOT NULL OR lower(channel) NOT IN ('direct', '(direct)', 'none', '(none)');

COPY (
  SELECT ${account} AS account,
    visit(high, low, visit_num, visit_start) AS session_id,
    visitor(high, low) AS visitor_id,
    visit_num || ':' || visit_start AS source_session_id,
    to_timestamp(min(seconds)) AS start_time,
    arg_min(date_time, seconds) AS local_start_time,
    to_timestamp(max(seconds)) AS end_time,
    (max(seconds) - min(seconds))::DOUBLE AS duration_seconds,
    count(*) AS events,
    count(page) AS page_views,
    count(*) = 1 AS is_bounce,
    arg_min(page, position) AS entry_page,
    arg_max(page, position) AS exit_page,
    arg_min_null(campaign, position) FILTER (names_touch(hits.campaign, hits.channel)) AS campaign,
    arg_min_null(channel, position) FILTER (names_touch(hits.campaign, hits.channel)) AS channel,
    count(*) FILTER (hits.revenue >= 0) AS orders,
    coalesce(sum(revenue), 0)::DECIMAL(18, 6) AS revenue,
    local_start_time::DATE AS date
  FROM hits
  GROUP BY high, low, visit_num, visit_start
) TO ${sessions} (FORMAT parquet, PARTITION_BY date);

CREATE TEMP TABLE purchases AS
SELECT *, md5(concat_ws(':', high, low, visit_num, visit_start, position)) AS conversion_id
FROM hits
WHERE revenue IS NOT NULL;

COPY (
  SELECT ${account} AS account, conversion_id, visitor(high, low) AS visitor_id,
    visit(high, low, visit_num, visit_start) AS session_id, to_timestamp(seconds) AS event_time,
    order_id, revenue, revenue < 0 AS is_refund, NULL::VARCHAR AS trigger,
    NULL::VARCHAR AS trigger_campaign, date_time::DATE AS date
  FROM purchases
) TO ${conversions} (FORMAT parquet, PARTITION_BY date);

CREATE MACRO by_position(first_points, last_points, place, touches) AS
  CASE WHEN touches = 1 THEN 1
    ELSE CASE place WHEN 1 THEN first_points WHEN touches THEN last_points ELSE 20 / (touches - 2) END
      / CASE touches WHEN 2 THEN first_points + last_points ELSE 100 END
  END;

COPY (
  -- Only buyers' touches are sorted.
  WITH touches AS (
    SELECT high, low, seconds, visit_start, visit_num, position, campaign, channel
    FROM hits SEMI JOIN purchases USING (high, low)
    WHERE names_touch(campaign, channel)
    WINDOW journey AS (PARTITION BY high, low ORDER BY seconds, visit_start, visit_num, position)
    QUALIFY lag(campaign) OVER journey IS DISTINCT FROM campaign
      OR lag(channel) OVER journey IS DISTINCT FROM channel
      OR seconds - lag(seconds) OVER journey > 30 * 60
  ), paths AS (
    SELECT p.conversion_id, t.campaign, t.channel,
      row_number() OVER (PARTITION BY p.conversion_id
        ORDER BY t.seconds, t.visit_start, t.visit_num, t.position) AS place,
      count(*) OVER (PARTITION BY p.conversion_id) AS touches,
      pow(2, (t.seconds - p.seconds) / (7 * 86400)) AS decay,
      sum(decay) OVER (PARTITION BY p.conversion_id) AS all_decay
    FROM purchases p JOIN touches t USING (high, low)
    WHERE p.revenue >= 0 AND t.seconds BETWEEN p.seconds - 30 * 86400 AND p.seconds
      AND (t.seconds, t.visit_start, t.visit_num, t.position)
        <= (p.seconds, p.visit_start, p.visit_num, p.position)
  ), weights AS (
    SELECT conversion_id, campaign, channel,
      sum((place = 1)::DOUBLE) AS first_touch,
      sum((place = touches)::DOUBLE) AS last_touch,
      sum(1 / touches) AS linear,
      sum(by_position(40, 40, place, touches)) AS u_shaped,
      sum(by_position(20, 60, place, touches)) AS j_shaped,
      sum(by_position(60, 20, place, touches)) AS inverse_j,
      sum(decay / all_decay) AS time_decay
    FROM paths
    GROUP BY ALL
  ), shares AS (
    SELECT p.conversion_id, high, low, date_time, revenue, w.* EXCLUDE (conversion_id)
    FROM purchases p LEFT JOIN weights w USING (conversion_id)
  )
  SELECT ${account} AS account, conversion_id, visitor(high, low) AS visitor_id, model, campaign,
    channel, coalesce(share, 1) AS weight, weight * revenue::DOUBLE AS revenue, date_time::DATE AS date
  FROM shares UNPIVOT INCLUDE NULLS (share FOR model IN
    (first_touch, last_touch, linear, u_shaped, j_shaped, inverse_j, time_decay))
  WHERE weight > 0
) TO ${attribution} (FORMAT parquet, PARTITION_BY date);
