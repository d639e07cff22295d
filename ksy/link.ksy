meta:
  id: link
  title: Link layers
  license: Apache-2.0
  endian: be
-protocols:
  eth: Ethernet II
  vlan: 802.1Q Virtual LAN
  sll: Linux cooked capture
  erf: Extensible Record Format
  macc: MAC Control
  ieee8021ad: IEEE 802.1ad
  'null': Loopback
  arp: Address Resolution Protocol
-short-names: {eth: Ethernet, macc: MAC CTRL}
types:
  ethernet:
    -view: true
    -protocol: eth
    -prefix: eth.
    -label: Ethernet II
    -summary: 'Type {type}'
    seq:
      - {id: destination, type: b48, -field: [dst, addr], -show: mac}
      - {id: source, type: b48, -field: [src, addr], -show: mac}
      - {id: ether_type, type: u2, -field: type, -label: Type, -show: hex, -names: ether_type}
  vlan_tag:
    -view: true
    -protocol: vlan
    -prefix: vlan.
    -label: 802.1Q Virtual LAN
    -summary: 'Type {etype} in VLAN {id}'
    seq:
      - {id: priority, type: b3}
      - {id: drop_eligible, type: b1, -field: dei}
      - {id: vlan_id, type: b12, -field: id, -label: ID}
      - {id: ether_type, type: u2, -field: etype, -label: Type, -show: hex, -names: ether_type}
  service_vlan_tag:
    -protocol: ieee8021ad
    -prefix: ieee8021ad.
    -label: IEEE 802.1ad
    seq:
      - {id: priority, type: b3}
      - {id: drop_eligible, type: b1, -field: dei, -show: dec}
      - {id: vlan_id, type: b12, -field: id, -label: ID}
      - {id: ether_type, type: u2, -field: /ieee8021ah.etype, -label: Type, -show: hex, -names: ether_type}
  loopback:
    -protocol: 'null'
    -prefix: 'null.'
    -label: Loopback
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    seq:
      - {id: family, type: u4}
  arp:
    -protocol: arp
    -prefix: arp.
    -label: Address Resolution Protocol
    -summary: 'ARP {opcode}'
    doc-ref: RFC 826
    seq:
      - {id: hardware_type, type: u2, -field: hw.type}
      - {id: protocol_type, type: u2, -field: proto.type, -show: hex, -names: ether_type}
      - {id: len_hardware, type: u1, -field: hw.size, -label: Hardware address length}
      - {id: len_protocol, type: u1, -field: proto.size, -label: Protocol address length}
      - {id: opcode, type: u2, -names: arp_opcode}
  arp_ethernet:
    -protocol: arp
    -prefix: arp.
    -label: Address Resolution Protocol
    -summary: 'from {src.proto_ipv4} at {src.hw_mac} to {dst.proto_ipv4}'
    seq:
      - {id: sender_hardware_address, type: b48, -field: src.hw_mac, -show: mac}
      - {id: sender_address, type: u4, -field: src.proto_ipv4, -show: ipv4}
      - {id: target_hardware_address, type: b48, -field: dst.hw_mac, -show: mac}
      - {id: target_address, type: u4, -field: dst.proto_ipv4, -show: ipv4}
  arp_infiniband:
    -protocol: arp
    -prefix: arp.
    -label: Address Resolution Protocol
    -summary: 'from {src.proto_ipv4} to {dst.proto_ipv4}'
    doc-ref: RFC 4391 section 9.2
    seq:
      - {id: sender_hardware_address, size: 20, -field: src.hw}
      - {id: sender_address, type: u4, -field: src.proto_ipv4, -show: ipv4}
      - {id: target_hardware_address, size: 20, -field: dst.hw}
      - {id: target_address, type: u4, -field: dst.proto_ipv4, -show: ipv4}
  linux_cooked_v1:
    -protocol: sll
    -prefix: sll.
    -label: Linux cooked capture
    seq:
      - {id: packet_type, type: u2, -field: pkttype}
      - {id: address_type, type: u2, -field: hatype}
      - {id: len_address, type: u2, -field: halen, -label: Address length}
      - {id: source, type: b48, -field: src.eth, -show: mac}
      - {id: reserved, type: u2}
      - {id: ether_type, type: u2, -field: etype, -label: Protocol, -show: hex, -names: ether_type}
  linux_cooked_v2:
    -protocol: sll
    -prefix: sll.
    -label: Linux cooked capture
    seq:
      - {id: ether_type, type: u2, -field: etype, -show: hex}
      - {id: reserved1, type: u2}
      - {id: interface_index, type: u4, -field: ifindex}
      - {id: address_type, type: u2, -field: hatype}
      - {id: packet_type, type: u1, -field: pkttype}
      - {id: len_address, type: u1, -field: halen}
      - {id: source, type: b48, -field: src.eth, -show: mac}
      - {id: reserved2, type: u2}
  erf_record:
    -protocol: erf
    -prefix: erf.
    -label: Extensible Record Format
    seq:
      - {id: timestamp, type: u8le, -field: ts, -show: hex, doc: Seconds as 32.32 fixed point.}
      - {id: has_extension, type: b1, -field: types.ext_header, -show: dec}
      - {id: record_type, type: b7, -field: types.type}
      - {id: flags, type: u1, -show: hex}
      - {id: len_record, type: u2, -field: rlen, -label: Record length}
      - {id: loss_count, type: u2, -field: lctr}
      - {id: len_wire, type: u2, -field: wlen, -label: Wire length}
  erf_extension:
    seq:
      - {id: has_extension, type: b1}
      - {id: extension_type, type: b7}
      - {id: reserved, type: b56}
  mac_control:
    -protocol: macc
    -prefix: macc.
    -label: MAC Control
    seq:
      - {id: opcode, type: u2, -show: hex, -names: mac_control_opcode}
  pause:
    -protocol: macc
    -prefix: macc.
    -summary: 'Pause: {pause_time} quanta'
    doc-ref: IEEE 802.3 Annex 31B
    seq:
      - {id: pause_time, type: u2}
  priority_pause:
    -protocol: macc
    -prefix: macc.cbfc.
    -label: Priority Flow Control
    -summary: 'Priority Flow Control: priorities {enbv}'
    doc-ref: IEEE 802.1Qbb
    seq:
      - {id: enabled_priorities, type: u2, -field: enbv, -show: hex}
      - {id: time0, type: u2, -field: pause_time.c0, -label: Pause time of priority 0}
      - {id: time1, type: u2, -field: pause_time.c1, -label: Pause time of priority 1}
      - {id: time2, type: u2, -field: pause_time.c2, -label: Pause time of priority 2}
      - {id: time3, type: u2, -field: pause_time.c3, -label: Pause time of priority 3}
      - {id: time4, type: u2, -field: pause_time.c4, -label: Pause time of priority 4}
      - {id: time5, type: u2, -field: pause_time.c5, -label: Pause time of priority 5}
      - {id: time6, type: u2, -field: pause_time.c6, -label: Pause time of priority 6}
      - {id: time7, type: u2, -field: pause_time.c7, -label: Pause time of priority 7}
enums:
  arp_opcode:
    1: request
    2: reply
    3: reverse_request
    4: reverse_reply
  ether_type:
    0x0800: {id: ipv4, -label: IPv4}
    0x0806: {id: arp, -label: ARP}
    0x22eb: {id: erspan3, -label: ERSPAN type III}
    0x6558: {id: bridged, -label: Bridged Ethernet}
    0x8100: {id: vlan, -label: 802.1Q Virtual LAN}
    0x86dd: {id: ipv6, -label: IPv6}
    0x8808: {id: mac_control, -label: MAC Control}
    0x88a8: {id: service_vlan, -label: 802.1ad Provider Bridge}
    0x88be: {id: erspan, -label: ERSPAN}
    0x88cc: {id: lldp, -label: LLDP}
    0x8915: {id: roce, -label: RoCE}
  mac_control_opcode:
    0x0001: {id: pause, -label: Pause}
    0x0101: {id: priority_pause, -label: Class Based Flow Control}
