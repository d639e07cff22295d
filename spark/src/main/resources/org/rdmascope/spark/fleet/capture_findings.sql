-- What belongs to no connection: faults of a captured link, and the reasons why a capture says less than it might.
SELECT capture, id AS finding, severity, summary
FROM findings
WHERE (connection IS NULL AND severity <> 'info' AND caused_by IS NULL)
   OR id IN ('capture-damaged', 'no-rdma', 'analysis-limit')
