-- Each direction of each connection once, as the capture with most of its packets shows it. A capture near the
-- responder sees only a part of each round trip, so the latency is the longest that any capture saw.
WITH directed AS (
    SELECT f.*, s.connection AS whole,
           IF(`from` <> `to`, `from`, coalesce(CAST(to_qp AS STRING), side)) AS direction
    FROM flows f JOIN same s ON s.capture = f.capture AND s.id = f.connection)
SELECT `from`, `to`, from_qp, to_qp, packets, bytes, messages, bits_per_second, p99_latency_ns, resent_packets,
       ce_marks, cnps, paused_ns, capture, connection
FROM (SELECT *, max(latency_ns.p99) OVER (PARTITION BY whole, direction) AS p99_latency_ns,
             row_number() OVER (PARTITION BY whole, direction ORDER BY packets DESC, capture) AS place
      FROM directed)
WHERE place = 1
