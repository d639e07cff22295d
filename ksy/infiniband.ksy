meta:
  id: infiniband
  title: InfiniBand and RoCE transport headers
  license: Apache-2.0
  endian: be
-protocols:
  infiniband: InfiniBand
-short-names: {infiniband: InfiniBand}
-protocol: infiniband
-fields:
  - {name: infiniband.mad.attribute, bits: 24, -show: hex, -label: Class and attribute, -names: mad_attribute, -summary: '{}'}
  - {name: infiniband.mad, -show: bytes, -label: Whole datagram}
  - {name: infiniband.mad.data, -show: bytes, -label: Data}
  - {name: infiniband.cm.attribute, bits: 16, -show: hex, -label: CM message, -names: cm_attribute_name}
  - {name: infiniband.payload, -show: bytes, -label: Payload}
  - {name: infiniband.aeth.syndrome.credit_count, bits: 5, -label: Credit count}
  - {name: infiniband.aeth.syndrome.timer, bits: 5, -label: RNR timer, -names: rnr_timer, -summary: 'RNR NAK (receiver not ready), wait {}'}
  - {name: infiniband.aeth.syndrome.error_code, bits: 5, -label: Error code, -names: nak_code, -summary: 'NAK: {}'}
types:
  lrh:
    -prefix: infiniband.lrh.
    -label: Local Route Header
    -self: {name: infiniband.lrh, -show: bytes}
    seq:
      - {id: virtual_lane, type: b4, -field: vl, -show: hex}
      - {id: link_version, type: b4, -field: lver}
      - {id: service_level, type: b4, -field: sl}
      - {id: reserved2, type: b2, -field: reserved2, -label: Reserved}
      - {id: next_header, type: b2, -field: lnh, -show: hex}
      - {id: destination, type: u2, -field: dlid, -label: Destination LID}
      - {id: reserved5, type: b5, -field: reserved5, -label: Reserved}
      - {id: num_words, type: b11, -field: pktlen, -label: Packet length in words, doc: From the LRH through the ICRC.}
      - {id: source, type: u2, -field: slid, -label: Source LID}
  grh:
    -prefix: infiniband.grh.
    -label: Global Route Header
    -self: {name: infiniband.grh, -show: bytes}
    seq:
      - {id: version, type: b4, -field: ipver}
      - {id: traffic_class, type: b8, -field: tclass}
      - {id: flow_label, type: b20, -field: flowlabel}
      - {id: len_payload, type: u2, -field: paylen, -label: Payload length}
      - {id: next_header, type: u1, -field: nxthdr}
      - {id: hop_limit, type: u1, -field: hoplmt}
      - {id: source_high, type: u8, -field: []}
      - {id: source_low, type: u8, -field: []}
      - {id: destination_high, type: u8, -field: []}
      - {id: destination_low, type: u8, -field: []}
    instances:
      source: {pos: 8, size: 16, -field: sgid, -show: ipv6, -label: Source GID}
      destination: {pos: 24, size: 16, -field: dgid, -show: ipv6, -label: Destination GID}
  bth:
    -view: true
    -prefix: infiniband.bth.
    -label: Base Transport Header
    -self: {name: infiniband.bth, -show: bytes}
    -summary: '{opcode} QP={destqp} PSN={psn}{fecn? FECN}{becn? BECN}'
    seq:
      - {id: opcode, type: u1, -names: bth_opcode}
      - {id: solicited_event, type: b1, -field: se}
      - {id: migration_request, type: b1, -field: m}
      - {id: len_pad, type: b2, -field: padcnt, -label: Pad count}
      - {id: version, type: b4, -field: tver}
      - {id: partition_key, type: u2, -field: p_key}
      - {id: fecn, type: b1, -label: FECN}
      - {id: becn, type: b1, -label: BECN}
      - {id: reserved6, type: b6}
      - {id: destination_qp, type: b24, -field: destqp, -show: hex, -label: Destination QP}
      - {id: ack_request, type: b1, -field: a, -label: Acknowledge request}
      - {id: reserved7, type: b7, -field: reserved7, -label: Reserved}
      - {id: psn, type: b24, -label: Packet sequence number}
  deth:
    -view: true
    -prefix: infiniband.deth.
    -label: Datagram Extended Transport Header
    -self: {name: infiniband.deth, -show: bytes}
    seq:
      - {id: queue_key, type: u4, -field: q_key, -show: hex, -digits: 16}
      - {id: reserved, type: u1}
      - {id: source_qp, type: b24, -field: srcqp, -show: hex, -digits: 8, -label: Source QP}
  xrceth:
    -prefix: infiniband.xrceth.
    -label: XRC Extended Transport Header
    seq:
      - {id: reserved, type: u1}
      - {id: srq, type: b24, -show: hex, -label: Shared receive queue}
  reth:
    -view: true
    -prefix: infiniband.reth.
    -label: RDMA Extended Transport Header
    -self: {name: infiniband.reth, -show: bytes}
    -summary: 'key={r_key} len={dmalen}'
    seq:
      - {id: address, type: u8, -field: va, -show: hex, -label: Virtual address}
      - {id: remote_key, type: u4, -field: r_key, -show: hex}
      - {id: len_message, type: u4, -field: dmalen, -label: DMA length}
  atomic_eth:
    -prefix: infiniband.atomiceth.
    -label: Atomic Extended Transport Header
    -self: {name: infiniband.atomiceth, -show: bytes}
    -summary: 'key={r_key}'
    seq:
      - {id: address, type: u8, -field: /infiniband.reth.va, -show: hex}
      - {id: remote_key, type: u4, -field: /infiniband.reth.r_key, -show: hex}
      - {id: swap_or_add, type: u8, -field: swapdt}
      - {id: compare, type: u8, -field: cmpdt}
  aeth:
    -view: true
    -prefix: infiniband.aeth.
    -label: ACK Extended Transport Header
    -self: {name: infiniband.aeth, -show: bytes}
    seq:
      - {id: reserved, type: b1, -field: syndrome.reserved, -show: dec}
      - {id: kind, type: b2, -field: syndrome.opcode, -names: aeth_kind}
      - {id: code, type: b5, -field: [], doc: 'A credit count, an RNR timer or an error code, by kind.'}
      - {id: msn, type: b24, -label: Message sequence number}
    instances:
      syndrome: {pos: 0, type: u1}
  atomic_ack_eth:
    -prefix: infiniband.atomicacketh.
    -label: Atomic ACK Extended Transport Header
    -self: {name: infiniband.atomicacketh, -show: bytes}
    seq:
      - {id: original_remote_data, type: u8, -field: origremdt}
  immediate_data:
    -summary: 'imm={immdt}'
    -self: {name: infiniband.immdt, -show: bytes}
    seq:
      - {id: value, type: u4, -field: []}
    instances:
      immediate_data: {pos: 0, size: 4, -field: /infiniband.immdt}
  ieth:
    -view: true
    -label: Invalidate Extended Transport Header
    -summary: 'invalidate=0x{ieth}'
    -self: {name: infiniband.ieth, -show: bytes}
    seq:
      - {id: remote_key, type: u4, -field: []}
    instances:
      key_to_invalidate: {pos: 0, size: 4, -field: /infiniband.ieth}
  feth:
    -prefix: infiniband.feth.
    -label: Flush Extended Transport Header
    seq:
      - {id: reserved, type: b26}
      - {id: selectivity, type: b2, -field: sel}
      - {id: placement, type: b4, -field: plt}
  icrc:
    -label: Invariant CRC
    doc: Stored least significant byte first, and shown in wire order.
    seq:
      - {id: value, type: u4, -field: /infiniband.invariant.crc, -show: hex, -label: Invariant CRC}
  vcrc:
    -label: Variant CRC
    seq:
      - {id: value, type: u2, -field: /infiniband.variant.crc, -show: hex, -label: Variant CRC}
  mad:
    -view: true
    -prefix: infiniband.mad.
    -label: Management Datagram
    -summary: '{method=1?Get}{method=2?Set}{method=5?Trap}{method=6?Report}{method=7?TrapRepress}{method=18?GetTable}{method=19?GetTraceTable}{method=20?GetMulti}{method=21?Delete}{method=129?GetResp}{method=134?ReportResp}{method=146?GetTableResp}{method=148?GetMultiResp}{method=149?DeleteResp}'
    seq:
      - {id: base_version, type: u1, -field: baseversion, -show: hex}
      - {id: management_class, type: u1, -field: mgmtclass, -show: hex, -names: mad_class}
      - {id: class_version, type: u1, -field: classversion, -show: hex}
      - {id: method, type: u1, -show: hex, -names: mad_method}
      - {id: status, type: u2, -show: hex}
      - {id: class_specific, type: u2, -field: classspecific, -show: hex}
      - {id: transaction_id, type: u8, -field: transactionid, -show: hex}
      - {id: attribute_id, type: u2, -field: attributeid, -show: hex}
      - {id: reserved, type: u2}
      - {id: attribute_modifier, type: u4, -field: attributemodifier, -show: hex}
enums:
  mad_class:
    0x01: {id: subnet_management, -label: Subnet management}
    0x81: {id: subnet_management_by_directed_route, -label: Subnet management by directed route}
    0x03: {id: subnet_administration, -label: Subnet administration}
    0x04: {id: performance_management, -label: Performance management}
    0x05: {id: baseboard_management, -label: Baseboard management}
    0x06: {id: device_management, -label: Device management}
    0x07: {id: communication_management, -label: Communication management}
    0x08: {id: snmp_tunnelling, -label: SNMP tunnelling}
    0x21: {id: congestion_control, -label: Congestion control}
  mad_method:
    0x01: {id: get, -label: Get}
    0x02: {id: set, -label: Set}
    0x03: {id: send, -label: Send}
    0x05: {id: trap, -label: Trap}
    0x06: {id: report, -label: Report}
    0x07: {id: traprepress, -label: TrapRepress}
    0x12: {id: gettable, -label: GetTable}
    0x13: {id: gettracetable, -label: GetTraceTable}
    0x14: {id: getmulti, -label: GetMulti}
    0x15: {id: delete, -label: Delete}
    0x81: {id: getresp, -label: GetResp}
    0x86: {id: reportresp, -label: ReportResp}
    0x92: {id: gettableresp, -label: GetTableResp}
    0x94: {id: getmultiresp, -label: GetMultiResp}
    0x95: {id: deleteresp, -label: DeleteResp}
  mad_attribute:
    0x010002: {id: subn_notice, -label: Subn Notice}
    0x010010: {id: subn_nodedescription, -label: Subn NodeDescription}
    0x010011: {id: subn_nodeinfo, -label: Subn NodeInfo}
    0x010012: {id: subn_switchinfo, -label: Subn SwitchInfo}
    0x010014: {id: subn_guidinfo, -label: Subn GUIDInfo}
    0x010015: {id: subn_portinfo, -label: Subn PortInfo}
    0x010016: {id: subn_p_keytable, -label: Subn P_KeyTable}
    0x010017: {id: subn_sltovlmappingtable, -label: Subn SLtoVLMappingTable}
    0x010018: {id: subn_vlarbitrationtable, -label: Subn VLArbitrationTable}
    0x010019: {id: subn_linearforwardingtable, -label: Subn LinearForwardingTable}
    0x01001a: {id: subn_randomforwardingtable, -label: Subn RandomForwardingTable}
    0x01001b: {id: subn_multicastforwardingtable, -label: Subn MulticastForwardingTable}
    0x010020: {id: subn_sminfo, -label: Subn SMInfo}
    0x010030: {id: subn_vendordiag, -label: Subn VendorDiag}
    0x010031: {id: subn_ledinfo, -label: Subn LedInfo}
    0x030001: {id: subnadm_classportinfo, -label: SubnAdm ClassPortInfo}
    0x030002: {id: subnadm_notice, -label: SubnAdm Notice}
    0x030003: {id: subnadm_informinfo, -label: SubnAdm InformInfo}
    0x030011: {id: subnadm_noderecord, -label: SubnAdm NodeRecord}
    0x030012: {id: subnadm_portinforecord, -label: SubnAdm PortInfoRecord}
    0x030013: {id: subnadm_sltovlmappingtablerecord, -label: SubnAdm SLtoVLMappingTableRecord}
    0x030014: {id: subnadm_switchinforecord, -label: SubnAdm SwitchInfoRecord}
    0x030015: {id: subnadm_linearforwardingtablerecord, -label: SubnAdm LinearForwardingTableRecord}
    0x030016: {id: subnadm_randomforwardingtablerecord, -label: SubnAdm RandomForwardingTableRecord}
    0x030017: {id: subnadm_multicastforwardingtablerecord, -label: SubnAdm MulticastForwardingTableRecord}
    0x030018: {id: subnadm_sminforecord, -label: SubnAdm SMInfoRecord}
    0x030020: {id: subnadm_linkrecord, -label: SubnAdm LinkRecord}
    0x030030: {id: subnadm_guidinforecord, -label: SubnAdm GuidInfoRecord}
    0x030031: {id: subnadm_servicerecord, -label: SubnAdm ServiceRecord}
    0x030033: {id: subnadm_p_keytablerecord, -label: SubnAdm P_KeyTableRecord}
    0x030035: {id: subnadm_pathrecord, -label: SubnAdm PathRecord}
    0x030036: {id: subnadm_vlarbitrationtablerecord, -label: SubnAdm VLArbitrationTableRecord}
    0x030038: {id: subnadm_mcmemberrecord, -label: SubnAdm MCMemberRecord}
    0x030039: {id: subnadm_tracerecord, -label: SubnAdm TraceRecord}
    0x03003a: {id: subnadm_multipathrecord, -label: SubnAdm MultiPathRecord}
    0x03003b: {id: subnadm_serviceassociationrecord, -label: SubnAdm ServiceAssociationRecord}
    0x0300f3: {id: subnadm_informinforecord, -label: SubnAdm InformInfoRecord}
    0x040001: {id: perf_classportinfo, -label: Perf ClassPortInfo}
    0x040010: {id: perf_portsamplescontrol, -label: Perf PortSamplesControl}
    0x040011: {id: perf_portsamplesresult, -label: Perf PortSamplesResult}
    0x040012: {id: perf_portcounters, -label: Perf PortCounters}
    0x04001d: {id: perf_portcountersextended, -label: Perf PortCountersExtended}
    0x04001e: {id: perf_portsamplesresultextended, -label: Perf PortSamplesResultExtended}
    0x060001: {id: devmgt_classportinfo, -label: DevMgt ClassPortInfo}
    0x060002: {id: devmgt_notice, -label: DevMgt Notice}
    0x060010: {id: devmgt_iounitinfo, -label: DevMgt IOUnitInfo}
    0x060011: {id: devmgt_iocontrollerprofile, -label: DevMgt IOControllerProfile}
    0x060012: {id: devmgt_serviceentries, -label: DevMgt ServiceEntries}
  cm_attribute_name:
    0x0001: {id: classportinfo, -label: ClassPortInfo}
    0x0010: {id: req, -label: ConnectRequest}
    0x0011: {id: mra, -label: MessageReceiptAcknowledgement}
    0x0012: {id: rej, -label: ConnectReject}
    0x0013: {id: rep, -label: ConnectReply}
    0x0014: {id: rtu, -label: ReadyToUse}
    0x0015: {id: dreq, -label: DisconnectRequest}
    0x0016: {id: drep, -label: DisconnectReply}
    0x0017: {id: sidr_req, -label: ServiceIDResolutionRequest}
    0x0018: {id: sidr_rep, -label: ServiceIDResolutionResponse}
    0x0019: {id: lap, -label: LoadAlternatePath}
    0x001a: {id: apr, -label: AlternatePathResponse}
  aeth_kind:
    0: {id: ack, -label: Ack}
    1: {id: rnr_nak, -label: RNR Nak}
    3: {id: nak, -label: Nak}
  nak_code:
    0: {id: sequence, -label: PSN Sequence Error}
    1: {id: invalid_request, -label: Invalid Request}
    2: {id: remote_access, -label: Remote Access Error}
    3: {id: remote_operation, -label: Remote Operational Error}
    4: {id: invalid_rd_request, -label: Invalid RD Request}
  rnr_timer:
    0: {id: code0, -label: 655.36 ms}
    1: {id: code1, -label: 0.01 ms}
    2: {id: code2, -label: 0.02 ms}
    3: {id: code3, -label: 0.03 ms}
    4: {id: code4, -label: 0.04 ms}
    5: {id: code5, -label: 0.06 ms}
    6: {id: code6, -label: 0.08 ms}
    7: {id: code7, -label: 0.12 ms}
    8: {id: code8, -label: 0.16 ms}
    9: {id: code9, -label: 0.24 ms}
    10: {id: code10, -label: 0.32 ms}
    11: {id: code11, -label: 0.48 ms}
    12: {id: code12, -label: 0.64 ms}
    13: {id: code13, -label: 0.96 ms}
    14: {id: code14, -label: 1.28 ms}
    15: {id: code15, -label: 1.92 ms}
    16: {id: code16, -label: 2.56 ms}
    17: {id: code17, -label: 3.84 ms}
    18: {id: code18, -label: 5.12 ms}
    19: {id: code19, -label: 7.68 ms}
    20: {id: code20, -label: 10.24 ms}
    21: {id: code21, -label: 15.36 ms}
    22: {id: code22, -label: 20.48 ms}
    23: {id: code23, -label: 30.72 ms}
    24: {id: code24, -label: 40.96 ms}
    25: {id: code25, -label: 61.44 ms}
    26: {id: code26, -label: 81.92 ms}
    27: {id: code27, -label: 122.88 ms}
    28: {id: code28, -label: 163.84 ms}
    29: {id: code29, -label: 245.76 ms}
    30: {id: code30, -label: 327.68 ms}
    31: {id: code31, -label: 491.52 ms}
  bth_opcode:
    0x00: {id: rc_send_first, -label: RC Send First}
    0x01: {id: rc_send_middle, -label: RC Send Middle}
    0x02: {id: rc_send_last, -label: RC Send Last}
    0x03: {id: rc_send_last_immediate, -label: RC Send Last Immediate}
    0x04: {id: rc_send_only, -label: RC Send Only}
    0x05: {id: rc_send_only_immediate, -label: RC Send Only Immediate}
    0x06: {id: rc_rdma_write_first, -label: RC RDMA Write First}
    0x07: {id: rc_rdma_write_middle, -label: RC RDMA Write Middle}
    0x08: {id: rc_rdma_write_last, -label: RC RDMA Write Last}
    0x09: {id: rc_rdma_write_last_immediate, -label: RC RDMA Write Last Immediate}
    0x0a: {id: rc_rdma_write_only, -label: RC RDMA Write Only}
    0x0b: {id: rc_rdma_write_only_immediate, -label: RC RDMA Write Only Immediate}
    0x0c: {id: rc_rdma_read_request, -label: RC RDMA Read Request}
    0x0d: {id: rc_rdma_read_response_first, -label: RC RDMA Read Response First}
    0x0e: {id: rc_rdma_read_response_middle, -label: RC RDMA Read Response Middle}
    0x0f: {id: rc_rdma_read_response_last, -label: RC RDMA Read Response Last}
    0x10: {id: rc_rdma_read_response_only, -label: RC RDMA Read Response Only}
    0x11: {id: rc_acknowledge, -label: RC Acknowledge}
    0x12: {id: rc_atomic_acknowledge, -label: RC Atomic Acknowledge}
    0x13: {id: rc_cmpswap, -label: RC CmpSwap}
    0x14: {id: rc_fetchadd, -label: RC FetchAdd}
    0x16: {id: rc_send_last_invalidate, -label: RC Send Last Invalidate}
    0x17: {id: rc_send_only_invalidate, -label: RC Send Only Invalidate}
    0x1c: {id: rc_flush, -label: RC Flush}
    0x1d: {id: rc_atomic_write, -label: RC Atomic Write}
    0x20: {id: uc_send_first, -label: UC Send First}
    0x21: {id: uc_send_middle, -label: UC Send Middle}
    0x22: {id: uc_send_last, -label: UC Send Last}
    0x23: {id: uc_send_last_immediate, -label: UC Send Last Immediate}
    0x24: {id: uc_send_only, -label: UC Send Only}
    0x25: {id: uc_send_only_immediate, -label: UC Send Only Immediate}
    0x26: {id: uc_rdma_write_first, -label: UC RDMA Write First}
    0x27: {id: uc_rdma_write_middle, -label: UC RDMA Write Middle}
    0x28: {id: uc_rdma_write_last, -label: UC RDMA Write Last}
    0x29: {id: uc_rdma_write_last_immediate, -label: UC RDMA Write Last Immediate}
    0x2a: {id: uc_rdma_write_only, -label: UC RDMA Write Only}
    0x2b: {id: uc_rdma_write_only_immediate, -label: UC RDMA Write Only Immediate}
    0x40: {id: dc_send_first, -label: DC Send First}
    0x41: {id: dc_send_middle, -label: DC Send Middle}
    0x42: {id: dc_send_last, -label: DC Send Last}
    0x43: {id: dc_send_last_immediate, -label: DC Send Last Immediate}
    0x44: {id: dc_send_only, -label: DC Send Only}
    0x45: {id: dc_send_only_immediate, -label: DC Send Only Immediate}
    0x46: {id: dc_rdma_write_first, -label: DC RDMA Write First}
    0x47: {id: dc_rdma_write_middle, -label: DC RDMA Write Middle}
    0x48: {id: dc_rdma_write_last, -label: DC RDMA Write Last}
    0x49: {id: dc_rdma_write_last_immediate, -label: DC RDMA Write Last Immediate}
    0x4a: {id: dc_rdma_write_only, -label: DC RDMA Write Only}
    0x4b: {id: dc_rdma_write_only_immediate, -label: DC RDMA Write Only Immediate}
    0x4c: {id: dc_rdma_read_request, -label: DC RDMA Read Request}
    0x4d: {id: dc_rdma_read_response_first, -label: DC RDMA Read Response First}
    0x4e: {id: dc_rdma_read_response_middle, -label: DC RDMA Read Response Middle}
    0x4f: {id: dc_rdma_read_response_last, -label: DC RDMA Read Response Last}
    0x50: {id: dc_rdma_read_response_only, -label: DC RDMA Read Response Only}
    0x51: {id: dc_acknowledge, -label: DC Acknowledge}
    0x52: {id: dc_atomic_acknowledge, -label: DC Atomic Acknowledge}
    0x53: {id: dc_cmpswap, -label: DC CmpSwap}
    0x54: {id: dc_fetchadd, -label: DC FetchAdd}
    0x55: {id: dc_connect_or_disconnect, -label: DC Connect or Disconnect}
    0x56: {id: dc_send_last_invalidate, -label: DC Send Last Invalidate}
    0x57: {id: dc_send_only_invalidate, -label: DC Send Only Invalidate}
    0x5c: {id: dc_flush, -label: DC Flush}
    0x5d: {id: dc_atomic_write, -label: DC Atomic Write}
    0x64: {id: ud_send_only, -label: UD Send Only}
    0x65: {id: ud_send_only_immediate, -label: UD Send Only Immediate}
    0x80: {id: cnp, -label: CNP}
    0x81: {id: rocev2_cnp, -label: RoCEv2 CNP}
    0xa0: {id: xrc_send_first, -label: XRC Send First}
    0xa1: {id: xrc_send_middle, -label: XRC Send Middle}
    0xa2: {id: xrc_send_last, -label: XRC Send Last}
    0xa3: {id: xrc_send_last_immediate, -label: XRC Send Last Immediate}
    0xa4: {id: xrc_send_only, -label: XRC Send Only}
    0xa5: {id: xrc_send_only_immediate, -label: XRC Send Only Immediate}
    0xa6: {id: xrc_rdma_write_first, -label: XRC RDMA Write First}
    0xa7: {id: xrc_rdma_write_middle, -label: XRC RDMA Write Middle}
    0xa8: {id: xrc_rdma_write_last, -label: XRC RDMA Write Last}
    0xa9: {id: xrc_rdma_write_last_immediate, -label: XRC RDMA Write Last Immediate}
    0xaa: {id: xrc_rdma_write_only, -label: XRC RDMA Write Only}
    0xab: {id: xrc_rdma_write_only_immediate, -label: XRC RDMA Write Only Immediate}
    0xac: {id: xrc_rdma_read_request, -label: XRC RDMA Read Request}
    0xad: {id: xrc_rdma_read_response_first, -label: XRC RDMA Read Response First}
    0xae: {id: xrc_rdma_read_response_middle, -label: XRC RDMA Read Response Middle}
    0xaf: {id: xrc_rdma_read_response_last, -label: XRC RDMA Read Response Last}
    0xb0: {id: xrc_rdma_read_response_only, -label: XRC RDMA Read Response Only}
    0xb1: {id: xrc_acknowledge, -label: XRC Acknowledge}
    0xb2: {id: xrc_atomic_acknowledge, -label: XRC Atomic Acknowledge}
    0xb3: {id: xrc_cmpswap, -label: XRC CmpSwap}
    0xb4: {id: xrc_fetchadd, -label: XRC FetchAdd}
    0xb6: {id: xrc_send_last_invalidate, -label: XRC Send Last Invalidate}
    0xb7: {id: xrc_send_only_invalidate, -label: XRC Send Only Invalidate}
    0xbc: {id: xrc_flush, -label: XRC Flush}
    0xbd: {id: xrc_atomic_write, -label: XRC Atomic Write}
