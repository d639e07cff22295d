meta:
  id: cluster
  title: The private data of RDS and of Lustre's o2iblnd
  license: Apache-2.0
  endian: be
doc: Neither has a specification. The layouts are those that Linux and Lustre put on the wire.
-protocols:
  rds: Reliable Datagram Sockets
  lnet: Lustre Network
-protocol: lnet
types:
  rds_ipv4_addresses:
    -protocol: rds
    -prefix: rds.cm.
    -label: RDS addresses
    seq:
      - {id: source, size: 4, -field: src, -show: ipv4}
      - {id: destination, size: 4, -field: dst, -show: ipv4}
  rds_ipv6_addresses:
    -protocol: rds
    -prefix: rds.cm.
    -label: RDS addresses
    seq:
      - {id: source, size: 16, -field: src6, -show: ipv6}
      - {id: destination, size: 16, -field: dst6, -show: ipv6}
  rds_terms:
    -protocol: rds
    -prefix: rds.cm.
    -label: RDS private data
    -summary: 'RDS {major}.{minor}'
    seq:
      - {id: major, type: u1}
      - {id: minor, type: u1}
      - {id: minor_mask, type: u2, -show: hex}
      - {id: type_of_service, type: u1, -field: tos}
      - {id: reserved, type: b24}
      - {id: acknowledged, type: u8, -field: ack_seq}
      - {id: credits, type: u4}
  rds_reject:
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    -protocol: rds
    -prefix: rds.cm.
    -label: RDS reject
    seq:
      - {id: reason, type: s4, -show: hex}
  lustre_start:
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    -prefix: lnet.ib.
    -label: Lustre o2iblnd
    seq:
      - {id: magic, type: u4, -show: hex}
      - {id: version, type: u2, -show: hex}
  lustre_connect:
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    -prefix: lnet.ib.
    -label: Connect
    seq:
      - {id: message_type, type: u1, -field: type, -show: hex}
      - {id: credits, type: u1}
      - {id: length, type: u4, -field: nob}
      - {id: checksum, type: u4, -field: /lnet.ib_csum}
      - {id: source, type: u8, -field: srcnid, -show: hex, -label: Source NID}
      - {id: reserved1, type: u8}
      - {id: destination, type: u8, -field: dstnid, -show: hex, -label: Destination NID}
      - {id: reserved2, type: u8}
  lustre_reject:
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    -prefix: lnet.ib.
    -label: Reject
    -summary: 'Lustre: {reject_reason}'
    seq:
      - {id: reason, type: u1, -field: reject_reason, -names: lustre_reason}
      - {id: reserved, type: u1}
      - {id: incarnation, type: u8, -show: hex}
  lustre_limits:
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    -prefix: lnet.connparam.
    -label: Limits
    seq:
      - {id: queue_depth, type: u2, -field: qdepth}
      - {id: max_fragments, type: u2, -field: max_frags}
      - {id: max_message, type: u4, -field: max_size}
enums:
  lustre_reason:
    1: {id: both_sides_connected_at_once, -label: both sides connected at once}
    2: {id: no_resources, -label: no resources}
    3: {id: fatal_error, -label: fatal error}
    4: {id: incompatible_version, -label: incompatible version}
    5: {id: stale_peer, -label: stale peer}
    6: {id: the_fragment_counts_do_not_match, -label: the fragment counts do not match}
    7: {id: the_queue_depths_do_not_match, -label: the queue depths do not match}
    8: {id: invalid_service_id, -label: invalid service id}
    9: {id: not_ready_yet, -label: not ready yet}
