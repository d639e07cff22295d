meta:
  id: cm
  title: InfiniBand Connection Manager messages and the RDMA IP CM header
  license: Apache-2.0
  endian: be
doc: Each message fills the 232 data bytes of a MAD; what follows its fields is private data.
-protocol: infiniband
-fields:
  - {name: infiniband.cm.req.prim_localgid_ipv4, bits: 32, -show: ipv4, -label: Local GID as IPv4}
  - {name: infiniband.cm.req.prim_remotegid_ipv4, bits: 32, -show: ipv4, -label: Remote GID as IPv4}
  - {name: infiniband.cm.req.private, -show: bytes, -label: Private data}
  - {name: infiniband.cm.req.ip_cm.private, -show: bytes, -label: Consumer private data}
  - {name: infiniband.cm.rep.private, -show: bytes, -label: Private data}
  - {name: infiniband.cm.rej.private, -show: bytes, -label: Private data}
  - {name: infiniband.cm.rtu.private, -show: bytes, -label: Private data}
  - {name: infiniband.cm.dreq.private, -show: bytes, -label: Private data}
  - {name: infiniband.cm.drsp.private, -show: bytes, -label: Private data}
  - {name: infiniband.cm.private, -show: bytes, -label: Private data}
types:
  cm_req:
    -view: true
    -prefix: infiniband.cm.req.
    -label: CM ConnectRequest
    -summary: 'CM: ConnectRequest QPN={localqpn} IRD={responderres:d} ORD={initdepth:d}'
    seq:
      - {id: local_id, type: u4, -field: /infiniband.cm.req, -show: hex, -label: Local communication id}
      - {id: reserved1, type: u1}
      - {id: ece_vendor, type: b24, -show: hex, -label: ECE vendor}
      - {id: service_id, type: u8, -field: serviceid, -show: hex}
      - {id: ca_guid, type: u8, -field: localcaguid, -show: hex, -label: Local CA GUID}
      - {id: reserved2, type: u4}
      - {id: queue_key, type: u4, -field: localqkey, -show: hex}
      - {id: qpn, type: b24, -field: localqpn, -show: hex, -label: Local QPN}
      - {id: responder_resources, type: u1, -field: responderres, -show: hex, -label: Responder resources (IRD)}
      - {id: local_eecn, type: b24, -field: localeecn, -show: hex, -label: Local EECN}
      - {id: initiator_depth, type: u1, -field: initdepth, -show: hex, -label: Initiator depth (ORD)}
      - {id: remote_eecn, type: b24, -field: remoteeecn, -show: hex, -label: Remote EECN}
      - {id: remote_response_timeout, type: b5, -field: remoteresptout, -show: hex}
      - {id: transport, type: b2, -field: transpsvctype, -show: hex, -label: Transport service type}
      - {id: flow_control, type: b1, -field: e2eflowctrl, -show: hex}
      - {id: starting_psn, type: b24, -field: startpsn, -show: hex, -label: Starting PSN}
      - {id: local_response_timeout, type: b5, -field: localresptout, -show: hex}
      - {id: retry_count, type: b3, -field: retrcount, -show: hex}
      - {id: partition_key, type: u2, -field: pkey, -show: hex}
      - {id: mtu, type: b4, -field: pppmtu, -show: hex, -label: Path MTU, -names: path_mtu}
      - {id: rdc_exists, type: b1, -field: rdcexist, -show: hex, -label: RDC exists}
      - {id: rnr_retry_count, type: b3, -field: rnrretrcount, -show: hex, -label: RNR retry count}
      - {id: max_cm_retries, type: b4, -field: maxcmretr, -show: hex, -label: Maximum CM retries}
      - {id: srq, type: b1, -show: hex, -label: SRQ}
      - {id: extended_transport, type: b3, -field: ext_transport, -show: hex}
      - {id: primary, type: cm_path, -prefix: infiniband.cm.req.prim_}
      - {id: alternate, type: cm_path, -prefix: infiniband.cm.req.alt_}
  cm_path:
    -view: true
    seq:
      - {id: local_lid, type: u2, -field: locallid, -label: Local LID}
      - {id: remote_lid, type: u2, -field: remotelid, -label: Remote LID}
      - {id: local_gid, size: 16, -field: localgid, -show: ipv6, -label: Local GID}
      - {id: remote_gid, size: 16, -field: remotegid, -show: ipv6, -label: Remote GID}
      - {id: flow_label, type: b20, -field: flowlabel, -show: hex, -digits: 8}
      - {id: reserved1, type: b6}
      - {id: packet_rate, type: b6, -field: pktrate, -show: hex, -digits: 8}
      - {id: traffic_class, type: u1, -field: tfcclass, -show: hex}
      - {id: hop_limit, type: u1, -field: hoplim, -show: hex}
      - {id: service_level, type: b4, -field: sl, -show: hex}
      - {id: subnet_local, type: b1, -field: subnetlocal, -show: hex}
      - {id: reserved2, type: b3}
      - {id: ack_timeout, type: b5, -field: localacktout, -show: hex, -label: Local ACK time-out}
      - {id: reserved3, type: b3}
  ip_service_id:
    -view: true
    -prefix: infiniband.cm.req.serviceid.
    -label: IP CM service id
    -summary: 'port {dport:d}'
    seq:
      - {id: prefix, type: b40, -show: bytes}
      - {id: port_space, type: u1, -field: protocol, -show: hex}
      - {id: port, type: u2, -field: dport, -show: hex, -label: Destination port}
  ip_cm:
    -view: true
    -prefix: infiniband.cm.req.ip_cm.
    -label: IP CM header
    seq:
      - {id: major_version, type: b4, -field: majv, -show: hex}
      - {id: minor_version, type: b4, -field: minv, -show: hex}
      - {id: ip_version, type: b4, -field: ipv, -show: hex, -label: IP version}
      - {id: reserved, type: b4}
      - {id: source_port, type: u2, -field: sport, -show: hex}
  ip_cm_v4:
    -prefix: infiniband.cm.req.ip_cm.
    -label: IP CM addresses
    seq:
      - {id: reserved1, size: 12}
      - {id: source, type: u4, -field: sip4, -show: ipv4}
      - {id: reserved2, size: 12}
      - {id: destination, type: u4, -field: dip4, -show: ipv4}
  ip_cm_v6:
    -prefix: infiniband.cm.req.ip_cm.
    -label: IP CM addresses
    seq:
      - {id: source, size: 16, -field: sip6, -show: ipv6}
      - {id: destination, size: 16, -field: dip6, -show: ipv6}
  cm_mra:
    -prefix: infiniband.cm.mra.
    -label: CM MessageReceiptAcknowledgement
    -summary: 'CM: MessageReceiptAcknowledgement'
    seq:
      - {id: local_id, type: u4, -field: localcommid, -show: hex, -label: Local communication id}
      - {id: remote_id, type: u4, -field: remotecommid, -show: hex, -label: Remote communication id}
      - {id: message, type: b2, -field: msgmraed, -names: cm_message}
      - {id: reserved1, type: b6}
      - {id: service_timeout, type: b5, -field: servicetimeout}
      - {id: reserved2, type: b3}
  cm_rej:
    -view: true
    -prefix: infiniband.cm.rej.
    -label: CM ConnectReject
    -summary: 'CM: ConnectReject: {reason}'
    seq:
      - {id: local_id, type: u4, -field: localcommid, -show: hex, -label: Local communication id}
      - {id: remote_id, type: u4, -field: remotecommid, -show: hex, -label: Remote communication id}
      - {id: message, type: b2, -field: msgrej, -show: hex, -label: Message rejected, -names: cm_message}
      - {id: reserved1, type: b6}
      - {id: len_info, type: b7, -field: rejinfolen, -show: hex, -label: Reject info length}
      - {id: reserved2, type: b1}
      - {id: reason, type: u2, -show: hex, -names: cm_reject_reason}
      - {id: info, size: 72, -field: ari, -label: Additional reject information}
  cm_rep:
    -view: true
    -prefix: infiniband.cm.rep.
    -label: CM ConnectReply
    -summary: 'CM: ConnectReply QPN={localqpn} IRD={respres:d} ORD={initdepth:d}'
    seq:
      - {id: local_id, type: u4, -field: /infiniband.cm.rep, -show: hex, -label: Local communication id}
      - {id: remote_id, type: u4, -field: remotecommid, -show: hex, -label: Remote communication id}
      - {id: queue_key, type: u4, -field: localqkey, -show: hex}
      - {id: qpn, type: b24, -field: localqpn, -show: hex, -label: Local QPN}
      - {id: reserved1, type: u1}
      - {id: eecn, type: b24, -field: localeecn, -show: hex, -label: Local EECN, doc: The QPN for XRC.}
      - {id: reserved2, type: u1}
      - {id: starting_psn, type: b24, -field: startpsn, -show: hex, -label: Starting PSN}
      - {id: reserved3, type: u1}
      - {id: responder_resources, type: u1, -field: respres, -show: hex, -label: Responder resources (IRD)}
      - {id: initiator_depth, type: u1, -field: initdepth, -show: hex, -label: Initiator depth (ORD)}
      - {id: target_ack_delay, type: b5, -field: tgtackdelay, -show: hex, -label: Target ACK delay}
      - {id: failover_accepted, type: b2, -field: failoveracc, -show: hex}
      - {id: flow_control, type: b1, -field: e2eflowctrl, -show: hex}
      - {id: rnr_retry_count, type: b3, -field: rnrretrcount, -show: hex, -label: RNR retry count}
      - {id: srq, type: b1, -show: hex, -label: SRQ}
      - {id: reserved4, type: b4}
      - {id: ca_guid, type: u8, -field: localcaguid, -show: hex, -label: Local CA GUID}
  cm_rtu:
    -view: true
    -prefix: infiniband.cm.rtu.
    -label: CM ReadyToUse
    -summary: 'CM: ReadyToUse'
    seq:
      - {id: local_id, type: u4, -field: localcommid, -show: hex, -label: Local communication id}
      - {id: remote_id, type: u4, -field: remotecommid, -show: hex, -label: Remote communication id}
  cm_dreq:
    -view: true
    -prefix: infiniband.cm.dreq.
    -label: CM DisconnectRequest
    -summary: 'CM: DisconnectRequest'
    seq:
      - {id: local_id, type: u4, -field: localcommid, -show: hex, -label: Local communication id}
      - {id: remote_id, type: u4, -field: remotecommid, -show: hex, -label: Remote communication id}
      - {id: remote_qpn, type: b24, -field: /infiniband.cm.req.remoteqpneecn, -show: hex, -label: Remote QPN}
      - {id: reserved, type: u1}
  cm_drep:
    -view: true
    -prefix: infiniband.cm.drsp.
    -label: CM DisconnectReply
    -summary: 'CM: DisconnectReply'
    seq:
      - {id: local_id, type: u4, -field: localcommid, -show: hex, -label: Local communication id}
      - {id: remote_id, type: u4, -field: remotecommid, -show: hex, -label: Remote communication id}
  cm_sidr_req:
    -prefix: infiniband.cm.sidr_req.
    -label: CM ServiceIDResolutionRequest
    -summary: 'CM: ServiceIDResolutionRequest'
    seq:
      - {id: request_id, type: u4, -show: hex}
      - {id: partition_key, type: u2, -field: pkey, -show: hex}
      - {id: reserved, type: u2}
      - {id: service_id, type: u8, -field: serviceid, -show: hex}
  cm_sidr_rep:
    -view: true
    -prefix: infiniband.cm.sidr_rep.
    -label: CM ServiceIDResolutionResponse
    -summary: 'CM: ServiceIDResolutionResponse: {status}'
    seq:
      - {id: request_id, type: u4, -show: hex}
      - {id: status, type: u1, -names: sidr_status}
      - {id: len_info, type: u1, -field: infolen, -label: Information length}
      - {id: reserved1, type: u2}
      - {id: qpn, type: b24, -show: hex, -label: QPN}
      - {id: reserved2, type: u1}
      - {id: service_id, type: u8, -field: serviceid, -show: hex}
      - {id: queue_key, type: u4, -field: qkey, -show: hex}
      - {id: info, size: 72}
  cm_lap:
    -prefix: infiniband.cm.lap.
    -label: CM LoadAlternatePath
    -summary: 'CM: LoadAlternatePath'
    seq:
      - {id: local_id, type: u4, -field: localcommid, -show: hex, -label: Local communication id}
      - {id: remote_id, type: u4, -field: remotecommid, -show: hex, -label: Remote communication id}
      - {id: reserved1, type: u4}
      - {id: remote_qpn, type: b24, -field: remoteqpn, -show: hex, -label: Remote QPN}
      - {id: remote_response_timeout, type: b5, -field: remoteresptout, -show: hex}
      - {id: reserved2, type: b3}
      - {id: reserved3, type: u4}
      - {id: local_lid, type: u2, -field: locallid, -label: Alternate local LID}
      - {id: remote_lid, type: u2, -field: remotelid, -label: Alternate remote LID}
      - {id: local_gid, size: 16, -field: localgid, -show: ipv6, -label: Alternate local GID}
      - {id: remote_gid, size: 16, -field: remotegid, -show: ipv6, -label: Alternate remote GID}
      - {id: path_parameters, size: 8}
  cm_apr:
    -prefix: infiniband.cm.apr.
    -label: CM AlternatePathResponse
    -summary: 'CM: AlternatePathResponse: status {status}'
    seq:
      - {id: local_id, type: u4, -field: localcommid, -show: hex, -label: Local communication id}
      - {id: remote_id, type: u4, -field: remotecommid, -show: hex, -label: Remote communication id}
      - {id: len_info, type: u1, -field: infolen, -label: Information length}
      - {id: status, type: u1}
      - {id: reserved, type: u2}
      - {id: info, size: 72}
enums:
  cm_message:
    0: {id: req, -label: REQ}
    1: {id: rep, -label: REP}
    2: other
  path_mtu:
    1: {id: mtu256, -label: 256 bytes}
    2: {id: mtu512, -label: 512 bytes}
    3: {id: mtu1024, -label: 1024 bytes}
    4: {id: mtu2048, -label: 2048 bytes}
    5: {id: mtu4096, -label: 4096 bytes}
  sidr_status:
    0: success
    1: unsupported
    2: rejected
    3: {id: no_qp, -label: no QP available}
    4: redirect
    5: unsupported_version
  cm_reject_reason:
    1: {id: no_qp_available, -label: no QP available}
    2: {id: no_ee_context_available, -label: no EE context available}
    3: {id: no_resources, -label: no resources}
    4: {id: time_out, -label: time-out}
    5: {id: unsupported_request, -label: unsupported request}
    6: {id: invalid_communication_id, -label: invalid communication id}
    7: {id: invalid_communication_instance, -label: invalid communication instance}
    8: {id: invalid_service_id_no_listener, -label: invalid service id (no listener)}
    9: {id: invalid_transport_type, -label: invalid transport type}
    10: {id: stale_connection, -label: stale connection}
    11: {id: rdc_does_not_exist, -label: RDC does not exist}
    12: {id: invalid_gid, -label: invalid GID}
    13: {id: invalid_lid, -label: invalid LID}
    14: {id: invalid_service_level, -label: invalid service level}
    15: {id: invalid_traffic_class, -label: invalid traffic class}
    16: {id: invalid_hop_limit, -label: invalid hop limit}
    17: {id: invalid_packet_rate, -label: invalid packet rate}
    18: {id: invalid_alternate_gid, -label: invalid alternate GID}
    19: {id: invalid_alternate_lid, -label: invalid alternate LID}
    20: {id: invalid_alternate_service_level, -label: invalid alternate service level}
    21: {id: invalid_alternate_traffic_class, -label: invalid alternate traffic class}
    22: {id: invalid_alternate_hop_limit, -label: invalid alternate hop limit}
    23: {id: invalid_alternate_packet_rate, -label: invalid alternate packet rate}
    24: {id: port_and_cm_redirect, -label: port and CM redirect}
    25: {id: port_redirect, -label: port redirect}
    26: {id: invalid_mtu, -label: invalid MTU}
    27: {id: insufficient_responder_resources, -label: insufficient responder resources}
    28: {id: consumer_reject, -label: consumer reject}
    29: {id: invalid_rnr_retry_count, -label: invalid RNR retry count}
    30: {id: duplicate_communication_id, -label: duplicate communication id}
    31: {id: unsupported_class_version, -label: unsupported class version}
    32: {id: invalid_flow_label, -label: invalid flow label}
    33: {id: invalid_alternate_flow_label, -label: invalid alternate flow label}
    35: {id: vendor_option_not_supported, -label: vendor option not supported}
