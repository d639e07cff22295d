meta:
  id: derived
  title: Fields that no header holds
  license: Apache-2.0
doc: What the engine works out about a packet, and the marks for packets that it cannot read whole.
-protocols:
  rdma: RDMA analysis
  data: Data
-fields:
  - {name: data.data, -show: bytes, -label: Data}
  - {name: _ws.malformed, -show: text, -label: Malformed packet}
  - {name: _ws.short, -show: text, -label: Cut by the snap length}
  - {name: _ws.dissector_bug, -show: text, -label: Bug in rdmascope}
  - {name: rdma.connection, bits: 32, -label: Connection}
  - {name: rdma.side, bits: 8, -label: Sent by, -names: connection_side}
  - {name: rdma.kind, bits: 8, -label: Kind, -names: frame_kind}
  - {name: rdma.sequence, bits: 32, -label: Sequence number}
  - {name: rdma.answered_sequence, bits: 32, -label: Sequence number that it answers}
  - {name: rdma.continues, -show: label, -label: May continue a message}
  - {name: rdma.last, -show: label, -label: Ends a message}
  - {name: rdma.setup, -show: label, -label: Needed to decode the connection}
  - {name: rdma.op, -show: text, -label: Operation}
  - {name: rdma.key, bits: 32, -show: hex, -label: Memory key}
  - {name: rdma.retransmission, -show: label, -label: Retransmission}
  - {name: rdma.duplicate, -show: label, -label: Duplicate of a packet just before}
  - {name: rdma.trimmed, -show: label, -label: Trimmed by a switch}
  - {name: rdma.request_in, -show: frame, -label: Request in frame}
  - {name: rdma.response_in, -show: frame, -label: Response in frame}
  - {name: rdma.acknowledged_in, -show: frame, -label: Acknowledged by TCP in frame}
  - {name: rdma.latency, -show: duration, -label: Time from the request}
  - {name: rdma.tap, -show: text, -label: Point of capture}
  - {name: rdma.tap.frame, bits: 64, -label: Frame in its own file}
  - {name: rdma.tap.copy_of, -show: frame, -label: Another tap saw it as frame}
  - {name: rdma.tap.lost, -show: text, -label: Did not reach its receiver}
  - {name: rdma.io.id, bits: 64, -label: Part of command}
  - {name: rdma.io.command, -show: text, -label: Command}
  - {name: rdma.io.waits, -show: text, -label: Whose time it took}
  - {name: rdma.io.request_in, -show: frame, -label: Command in frame}
  - {name: rdma.io.response_in, -show: frame, -label: Completion in frame}
  - {name: rdma.io.latency, -show: duration, -label: Time from the command}
  - {name: rdma.icrc, bits: 8, -label: ICRC check, -names: checksum_status}
  - {name: rdma.vcrc, bits: 8, -label: VCRC check, -names: checksum_status}
  - {name: rdma.mpa_crc, bits: 8, -label: MPA CRC check, -names: checksum_status}
  - {name: rdma.finding, -show: text, -label: Finding}
  - {name: rdma.finding.severity, -show: text, -label: Severity}
  - {name: rdma.finding.summary, -show: text, -label: Summary}
  - {name: rdma.breach, -show: text, -label: Broken rule}
  - {name: rdma.breach.field, -show: text, -label: Wrong field}
  - {name: rdma.breach.seen, -show: text, -label: Seen}
  - {name: rdma.breach.due, -show: text, -label: Due}
enums:
  connection_side:
    0: active
    1: passive
  frame_kind:
    0: setup
    1: request
    2: answer
    3: ack
    4: retry
    5: refusal
    6: reset
    7: notification
  checksum_status:
    0: bad
    1: good
    2: not_checkable
