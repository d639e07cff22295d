-- A cause counts for both hosts of its link.
SELECT either AS host, finding, min(severity) AS severity, count(*) AS peers, sum(connections) AS connections,
       sum(times) AS times, sum(time_lost_ns) AS time_lost_ns
FROM causes_by_link LATERAL VIEW explode(array_distinct(array(host, peer))) AS either
GROUP BY either, finding
