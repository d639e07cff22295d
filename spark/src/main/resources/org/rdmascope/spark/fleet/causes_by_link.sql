-- The root causes of each pair of hosts.
WITH causes AS (
    SELECT host, peer, connection, capture, id, max(severity = 'error') AS is_error, max(connections) AS connections,
           sum(count) AS times, sum(time_lost_ns) AS time_lost_ns
    FROM root_causes WHERE connection IS NOT NULL
    GROUP BY host, peer, connection, capture, id),
-- Two counts that hold nothing twice: each connection as the capture that saw most of it, and the capture that saw most.
-- A finding that folds several connections names only the first, so it can enter only the second.
once AS (
    SELECT host, peer, id, count(*) AS connections, sum(times) AS times, sum(time_lost_ns) AS time_lost_ns
    FROM (SELECT host, peer, id, max(times) AS times, max(time_lost_ns) AS time_lost_ns
          FROM causes WHERE connections <= 1 GROUP BY host, peer, id, connection)
    GROUP BY host, peer, id),
best AS (
    SELECT host, peer, id, max(is_error) AS is_error, max(connections) AS connections, max(times) AS times,
           max(time_lost_ns) AS time_lost_ns, array_sort(collect_list(capture)) AS captures
    FROM (SELECT host, peer, id, capture, max(is_error) AS is_error, sum(connections) AS connections,
                 sum(times) AS times, sum(time_lost_ns) AS time_lost_ns
          FROM causes GROUP BY host, peer, id, capture)
    GROUP BY host, peer, id)
SELECT host, peer, id AS finding, IF(is_error, 'error', 'warning') AS severity,
       greatest(best.connections, once.connections) AS connections, greatest(best.times, once.times) AS times,
       greatest(best.time_lost_ns, once.time_lost_ns) AS time_lost_ns, captures
FROM best LEFT JOIN once USING (host, peer, id)
