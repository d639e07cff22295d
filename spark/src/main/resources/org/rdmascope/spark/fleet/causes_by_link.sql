-- The warnings and errors that no capture explains by another finding, for each pair of hosts.
WITH seen AS (
    SELECT s.host, s.peer, s.connection, f.capture, f.id, max(f.severity = 'error') AS is_error,
           max(f.caused_by IS NOT NULL) AS explained, max(f.connections) AS connections, sum(f.count) AS times,
           sum(f.time_lost_ns) AS time_lost_ns
    FROM findings f JOIN same s ON s.capture = f.capture AND s.id = f.connection
    WHERE f.severity <> 'info'
    GROUP BY s.host, s.peer, s.connection, f.capture, f.id),
causes AS (
    SELECT * FROM (SELECT *, max(explained) OVER (PARTITION BY connection, id) AS consequence FROM seen)
    WHERE NOT consequence),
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
