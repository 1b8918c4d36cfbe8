-- Sessions and conversions of a vendor's hits. It does less than analyze, which favours DuckDB: it drops
-- no duplicate, reads no tag or click id from an address, groups no channel and credits no conversion.
CREATE MACRO session_of(visitor_id, session) AS md5(visitor_id || session);

COPY (
  SELECT session_of(visitor_id, session) AS session_id, visitor_id, max(user_id) AS user_id,
    min(at_time)::TIMESTAMPTZ AS start_time, max(at_time)::TIMESTAMPTZ AS end_time, count(*) AS events,
    count_if(is_view)::BIGINT AS page_views, arg_min(page, at_time) AS entry_page,
    arg_max(page, at_time) AS exit_page, arg_min(url, at_time) AS entry_url, arg_min(referrer, at_time) AS referrer,
    arg_min(source, at_time) AS source, arg_min(channel, at_time) AS channel, arg_min(campaign, at_time) AS campaign,
    count(order_id) AS orders, coalesce(sum(hits.revenue), 0)::DECIMAL(18, 6) AS revenue, min(at_time)::DATE AS date
  FROM hits
  WHERE coalesce(hits.revenue, 0) >= 0
  GROUP BY visitor_id, session
) TO ${sessions} (FORMAT parquet, PARTITION_BY date);

COPY (
  SELECT visitor_id, user_id, session_of(visitor_id, session) AS session_id, at_time::TIMESTAMPTZ AS event_time,
    order_id, revenue, revenue < 0 AS is_refund, at_time::DATE AS date
  FROM hits
  WHERE order_id IS NOT NULL
) TO ${conversions} (FORMAT parquet, PARTITION_BY date);
