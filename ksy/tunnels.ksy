meta:
  id: tunnels
  title: The tunnels that switch mirrors and overlays deliver RoCE in
  license: Apache-2.0
  endian: be
-protocols:
  gre: Generic Routing Encapsulation
  erspan: Encapsulated Remote Switch Packet Analysis
  vxlan: Virtual Extensible LAN
-fields:
  - {name: erspan.type1, -show: label, -label: 'Type I, which has no header'}
types:
  gre:
    -protocol: gre
    -prefix: gre.
    -label: Generic Routing Encapsulation
    doc-ref: RFC 2784; RFC 2890
    seq:
      - {id: has_checksum, type: b1, -field: flags.checksum}
      - {id: has_routing, type: b1, -field: flags.routing}
      - {id: has_key, type: b1, -field: flags.key}
      - {id: has_sequence, type: b1, -field: flags.sequence_number}
      - {id: reserved, type: b9}
      - {id: version, type: b3, -field: flags.version}
      - {id: protocol, type: u2, -field: proto, -show: hex, -names: ether_type}
    instances:
      flags_and_version: {pos: 0, type: u2, -show: hex}
  gre_checksum:
    -protocol: gre
    -prefix: gre.
    seq:
      - {id: checksum, type: u2, -show: hex}
      - {id: reserved, type: u2}
  gre_key:
    -protocol: gre
    -prefix: gre.
    seq:
      - {id: key, type: u4, -show: hex}
  gre_sequence:
    -protocol: gre
    -prefix: gre.
    seq:
      - {id: sequence_number, type: u4}
  erspan2:
    -protocol: erspan
    -prefix: erspan.
    -label: Encapsulated Remote Switch Packet Analysis
    doc-ref: draft-foschiano-erspan section 4.2
    seq:
      - {id: version, type: b4}
      - {id: vlan, type: b12, -label: VLAN}
      - {id: cos, type: b3, -label: Class of service}
      - {id: encapsulation, type: b2, -field: encap}
      - {id: truncated, type: b1, -show: dec}
      - {id: session, type: b10, -field: spanid}
      - {id: reserved, type: b12}
      - {id: index, type: b20}
  erspan3:
    -protocol: erspan
    -prefix: erspan.
    -label: Encapsulated Remote Switch Packet Analysis
    doc-ref: draft-foschiano-erspan section 4.3
    seq:
      - {id: version, type: b4}
      - {id: vlan, type: b12}
      - {id: cos, type: b3}
      - {id: bad_short_or_oversized, type: b2, -field: bso}
      - {id: truncated, type: b1, -show: dec}
      - {id: session, type: b10, -field: spanid}
      - {id: timestamp, type: u4}
      - {id: security_group_tag, type: u2, -field: sgt}
      - {id: ethernet_protocol_frame, type: b1, -field: p, -show: dec}
      - {id: frame_type, type: b5, -field: ft}
      - {id: hardware_id, type: b6, -field: hw}
      - {id: egress, type: b1, -field: direction}
      - {id: timestamp_granularity, type: b2, -field: gra}
      - {id: has_platform_header, type: b1, -field: o, -show: dec}
  erspan3_platform:
    -protocol: erspan
    -prefix: erspan.
    -label: Platform header
    seq:
      - {id: platform, type: b6, -field: platid}
      - {id: reserved1, type: b26}
      - {id: reserved2, type: u4}
  nvidia_mirror:
    -protocol: gre
    -prefix: gre.
    -label: NVIDIA mirror header
    doc: Follows GRE type 0x8949. Its length is known from SONiC's tests; its layout is not published.
    seq:
      - {id: metadata, size: 22, -field: mirror_metadata, -show: bytes, -label: Switch metadata}
  vxlan:
    -protocol: vxlan
    -prefix: vxlan.
    -label: Virtual Extensible LAN
    doc-ref: RFC 7348 section 5
    seq:
      - {id: reserved1, type: b4}
      - {id: has_network, type: b1, -field: flag_i, -label: Network identifier is valid}
      - {id: reserved2, type: b11}
      - {id: group_policy, type: u2, -field: gbp}
      - {id: network, type: b24, -field: vni, -label: Network identifier}
      - {id: reserved3, type: u1}
    instances:
      flags: {pos: 0, type: u2, -show: hex}
