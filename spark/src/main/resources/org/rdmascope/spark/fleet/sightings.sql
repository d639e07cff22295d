-- Each capture's connections, with the two ends in a fixed order, whichever of them a capture takes for the active one.
SELECT capture, id, transport, ends[0].address AS host, ends[1].address AS peer,
       IF(contains(key, ' @'), key, NULL) AS key, ends[0].number AS one, ends[1].number AS other,
       start_ns, start_ns + duration_ns AS end_ns
FROM (SELECT *, array_sort(transform(array(active, passive),
                    e -> struct(e.address AS address, IF(transport = 'iwarp', e.port, e.qp) AS number))) AS ends
      FROM connections)
