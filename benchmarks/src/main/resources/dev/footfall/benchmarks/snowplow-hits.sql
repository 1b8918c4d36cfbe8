-- Snowplow's enriched events, for two-tables.sql. A generated order's or refund's own entity is its last.
CREATE TEMP TABLE hits AS
SELECT * EXCLUDE (sale), sale ->> 'transaction_id' AS order_id,
  coalesce((sale ->> 'revenue')::DECIMAL(18, 6), -(sale ->> 'refund_amount')::DECIMAL(18, 6)) AS revenue
FROM (
  SELECT domain_userid AS visitor_id, user_id, domain_sessionid AS session, derived_tstamp AS at_time,
    event = 'page_view' AS is_view, page_title AS page, page_url AS url, page_referrer AS referrer,
    mkt_source AS source, mkt_medium AS channel, mkt_campaign AS campaign,
    CASE WHEN contains(contexts, 'transaction_id') THEN contexts::JSON -> '$.data[#-1].data' END AS sale
  FROM ${file});
