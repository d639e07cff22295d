-- What belongs to no single link: wider faults, and the reasons why a capture says less than it might.
SELECT capture, id AS finding, severity, summary, number, hosts FROM root_causes WHERE connection IS NULL
UNION
SELECT capture, id, severity, summary, number, hosts FROM findings
WHERE id IN ('capture-damaged', 'no-rdma', 'analysis-limit')
