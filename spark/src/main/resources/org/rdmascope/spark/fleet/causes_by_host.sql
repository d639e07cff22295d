-- A cause counts for both hosts of its link. One with no single link counts for each of its hosts, as the capture that
-- saw most of it.
WITH linked AS (
    SELECT either, finding, severity, 1 AS peers, connections, times, time_lost_ns
    FROM causes_by_link LATERAL VIEW explode(array_distinct(array(host, peer))) AS either),
wide AS (
    SELECT either, id, min(severity), CAST(NULL AS INT), max(connections), max(times), max(time_lost_ns)
    FROM (SELECT either, id, min(severity) AS severity, sum(connections) AS connections, sum(count) AS times,
                 sum(time_lost_ns) AS time_lost_ns
          FROM root_causes LATERAL VIEW explode(hosts) AS either
          WHERE connection IS NULL GROUP BY either, id, capture)
    GROUP BY either, id)
SELECT either AS host, finding, min(severity) AS severity, sum(peers) AS peers, sum(connections) AS connections,
       sum(times) AS times, sum(time_lost_ns) AS time_lost_ns
FROM (SELECT * FROM linked UNION ALL SELECT * FROM wide)
GROUP BY either, finding
