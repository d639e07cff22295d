-- The warnings and errors that no capture explains by another finding, with their link if they concern only one.
WITH alarms AS (
    SELECT f.*, s.connection AS whole, s.host, s.peer
    FROM findings f LEFT JOIN same s
      ON s.capture = f.capture AND s.id = f.connection AND (f.connections <= 1 OR size(f.hosts) <= 2)
    WHERE f.severity <> 'info')
SELECT capture, number, id, severity, whole AS connection, host, peer, hosts, connections, count, time_ns, last_time_ns,
       time_lost_ns, summary
FROM alarms f LEFT ANTI JOIN (
    SELECT capture AS other, whole AS its_connection, id AS its_id, time_ns AS began, last_time_ns AS ended
    FROM alarms WHERE cause_number IS NOT NULL)
  -- Another capture saw the same event, with its cause. The hosts' clocks may be a minute apart.
  ON other <> capture AND its_connection = whole AND its_id = id
     AND began - 60000000000 <= last_time_ns AND time_ns <= ended + 60000000000
WHERE cause_number IS NULL
