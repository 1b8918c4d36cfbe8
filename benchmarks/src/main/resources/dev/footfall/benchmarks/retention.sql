WITH active AS MATERIALIZED (
  SELECT DISTINCT person, date_trunc('week', date)::DATE AS week FROM people WHERE kind NOT IN ('impression', 'click')
), cells AS (
  SELECT cohort, (week - cohort) // 7 AS period, count(*) AS retained
  FROM active JOIN (SELECT person, min(week) AS cohort FROM active GROUP BY person) USING (person)
  GROUP BY ALL
), grid AS (
  SELECT cohort, retained AS size, unnest(range(((SELECT max(week) FROM active) - cohort) // 7 + 1)) AS period
  FROM cells WHERE period = 0
)
SELECT cohort, period, size, coalesce(retained, 0) AS retained FROM grid LEFT JOIN cells USING (cohort, period)
ORDER BY cohort, period
