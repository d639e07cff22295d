meta:
  id: frame
  title: Facts about a frame as a whole, and the columns of the packet list
  license: Apache-2.0
-protocols:
  frame: Frame
-fields:
  - {name: frame.number, bits: 32, -label: Frame number}
  - {name: frame.interface_id, bits: 32, -label: Interface}
  - {name: frame.interface_name, -show: text, -label: Interface name}
  - {name: frame.interface_description, -show: text, -label: Interface description}
  - {name: frame.comment, -show: text, -label: Comment}
  - {name: frame.time, -show: time, -label: Arrival time}
  - {name: frame.time_epoch, -show: duration, -label: Epoch time}
  - {name: frame.time_delta, -show: duration, -label: Time from the previous captured frame}
  - {name: frame.time_delta_displayed, -show: duration, -label: Time from the previous displayed frame}
  - {name: frame.time_relative, -show: duration, -label: Time from the first frame}
  - {name: frame.len, bits: 32, -label: Frame length}
  - {name: frame.cap_len, bits: 32, -label: Capture length}
  - {name: frame.protocols, -show: text, -label: Protocols in frame}
  - {name: data.len, bits: 32, -label: Length}
  - {name: _ws.col.def_src, -show: text, -label: Source column}
  - {name: _ws.col.def_dst, -show: text, -label: Destination column}
  - {name: _ws.col.protocol, -show: text, -label: Protocol column}
  - {name: _ws.col.info, -show: text, -label: Info column}
  - {name: _ws.expert, -show: label, -label: Has a finding or is malformed}
  - {name: _ws.expert.message, -show: text, -label: Summary of the finding or malformation}
-short-names: {iser: iSER, iscsi: iSCSI}
-summaries:
  _ws.malformed: '[Malformed: {}]'
  _ws.short: '[Cut by the snap length in {}]'
  _ws.dissector_bug: '[Bug in rdmascope]'
  rdma.retransmission: '[Retransmission]'
  rdma.tap.lost: '[{}]'
  rdma.duplicate: '[Duplicate]'
  rdma.icrc: '{=0?[Bad ICRC]}'
  rdma.vcrc: '{=0?[Bad VCRC]}'
  rdma.mpa_crc: '{=0?[Bad MPA CRC]}'
