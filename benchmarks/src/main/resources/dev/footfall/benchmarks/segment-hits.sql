-- Segment's messages, in sessions by gap, for two-tables.sql.
CREATE TEMP TABLE hits AS
SELECT * EXCLUDE (silence), max(CASE WHEN silence IS NULL OR silence > INTERVAL 30 MINUTE THEN at_time END)
  OVER (PARTITION BY visitor_id ORDER BY at_time ROWS UNBOUNDED PRECEDING) AS session
FROM (
  SELECT anonymousId AS visitor_id, userId AS user_id, timestamp AS at_time, type = 'page' AS is_view,
    context.page.title AS page, context.page.url AS url, context.page.referrer AS referrer,
    context.campaign.source AS source, context.campaign.medium AS channel, context.campaign.name AS campaign,
    CASE event WHEN 'Order Completed' THEN properties.revenue WHEN 'Order Refunded' THEN -properties.revenue END AS revenue,
    CASE WHEN event IN ('Order Completed', 'Order Refunded') THEN properties.order_id END AS order_id,
    timestamp - lag(timestamp) OVER (PARTITION BY anonymousId ORDER BY timestamp) AS silence
  FROM read_json(${file}, format = 'newline_delimited', columns = {
    type: 'VARCHAR', event: 'VARCHAR', anonymousId: 'VARCHAR', userId: 'VARCHAR', timestamp: 'TIMESTAMP',
    context: 'STRUCT(page STRUCT(url VARCHAR, title VARCHAR, referrer VARCHAR),
      campaign STRUCT(source VARCHAR, medium VARCHAR, name VARCHAR))',
    properties: 'STRUCT(order_id VARCHAR, revenue DECIMAL(18, 6))'}));
