meta:
  id: internet
  title: IP, UDP and TCP
  license: Apache-2.0
  endian: be
-protocols:
  ip: Internet Protocol Version 4
  ipv6: Internet Protocol Version 6
  icmp: Internet Control Message Protocol
  icmpv6: Internet Control Message Protocol Version 6
  udp: User Datagram Protocol
  tcp: Transmission Control Protocol
-short-names: {ip: IPv4, ipv6: IPv6, icmpv6: ICMPv6}
-fields:
  - {name: tcp.len, bits: 32, -label: Segment length, -summary: 'Len={}'}
  - {name: udp.payload, -show: bytes, -label: UDP payload}
  - {name: tcp.options, -show: bytes, -label: Options}
  - {name: tcp.options.mss_val, bits: 16, -label: Maximum segment size}
  - {name: tcp.options.wscale.shift, bits: 8, -label: Window scale shift}
  - {name: tcp.options.sack_perm, -show: label, -label: SACK permitted}
  - {name: tcp.options.sack_le, bits: 32, -label: SACK left edge}
  - {name: tcp.options.sack_re, bits: 32, -label: SACK right edge}
  - {name: tcp.options.timestamp.tsval, bits: 32, -label: Timestamp value}
  - {name: tcp.options.timestamp.tsecr, bits: 32, -label: Timestamp echo reply}
  - {name: tcp.stream, bits: 32, -label: Stream index}
  - {name: tcp.seq, bits: 32, -label: Sequence number (relative)}
  - {name: tcp.nxtseq, bits: 32, -label: Next sequence number (relative)}
  - {name: tcp.ack, bits: 32, -label: Acknowledgment number (relative)}
  - {name: tcp.analysis.flags, -show: label, -label: TCP analysis flags}
  - {name: tcp.analysis.retransmission, -show: label, -label: Retransmission}
  - {name: tcp.analysis.fast_retransmission, -show: label, -label: Fast retransmission}
  - {name: tcp.analysis.spurious_retransmission, -show: label, -label: Retransmission of acknowledged bytes}
  - {name: tcp.analysis.out_of_order, -show: label, -label: Out of order}
  - {name: tcp.analysis.lost_segment, -show: label, -label: Previous segment not captured}
  - {name: tcp.analysis.ack_lost_segment, -show: label, -label: Acknowledges bytes that were not captured}
  - {name: tcp.analysis.duplicate_ack, -show: label, -label: Duplicate ACK}
  - {name: tcp.analysis.duplicate_ack_num, bits: 32, -label: Duplicate ACK number}
  - {name: tcp.analysis.bytes_in_flight, bits: 32, -label: Bytes in flight}
  - {name: tcp.analysis.keep_alive, -show: label, -label: Keep-alive}
  - {name: tcp.analysis.window_update, -show: label, -label: Window update}
  - {name: tcp.analysis.window_full, -show: label, -label: Window full}
  - {name: tcp.analysis.zero_window, -show: label, -label: Zero window}
  - {name: tcp.payload, -show: bytes, -label: TCP payload}
types:
  ipv4:
    -view: true
    -protocol: ip
    -prefix: ip.
    -label: Internet Protocol Version 4
    -summary: 'Protocol {proto}{flags.mf? (more fragments)}{frag_offset? (later fragment)}'
    doc-ref: RFC 791 section 3.1; RFC 3168 section 5
    seq:
      - {id: version, type: b4}
      - {id: len_header, type: b4, -field: hdr_len, -scale: 4, -label: Header length}
      - {id: dscp, type: b6, -field: dsfield.dscp, -label: DSCP}
      - {id: ecn, type: b2, -field: dsfield.ecn, -label: ECN, -names: ecn}
      - {id: len_total, type: u2, -field: len, -label: Total length}
      - {id: identification, type: u2, -field: id, -show: hex}
      - {id: reserved, type: b1, -field: flags.rb}
      - {id: dont_fragment, type: b1, -field: flags.df, -label: "Don't fragment"}
      - {id: more_fragments, type: b1, -field: flags.mf}
      - {id: fragment_offset, type: b13, -field: frag_offset}
      - {id: time_to_live, type: u1, -field: ttl}
      - {id: protocol, type: u1, -field: proto, -names: ip_protocol}
      - {id: checksum, type: u2, -show: hex}
      - {id: source, type: u4, -field: [src, addr], -show: ipv4}
      - {id: destination, type: u4, -field: [dst, addr], -show: ipv4}
    instances:
      differentiated_services: {pos: 1, type: u1, -field: dsfield, -show: hex}
      flags: {pos: 6, type: u1, -mask: 0xe0, -show: hex}
  ipv6:
    -view: true
    -protocol: ipv6
    -prefix: ipv6.
    -label: Internet Protocol Version 6
    -summary: 'Next header {nxt}'
    doc-ref: RFC 8200 section 3
    seq:
      - {id: version, type: b4, -field: [version, /ip.version]}
      - {id: dscp, type: b6, -field: tclass.dscp, -label: DSCP}
      - {id: ecn, type: b2, -field: tclass.ecn, -label: ECN, -names: ecn}
      - {id: flow_label, type: b20, -field: flow, -show: hex}
      - {id: len_payload, type: u2, -field: plen, -label: Payload length}
      - {id: next_header, type: u1, -field: nxt, -names: ip_protocol}
      - {id: hop_limit, type: u1, -field: hlim}
      - {id: source_high, type: u8, -field: []}
      - {id: source_low, type: u8, -field: []}
      - {id: destination_high, type: u8, -field: []}
      - {id: destination_low, type: u8, -field: []}
    instances:
      traffic_class: {pos: 0, type: u2, -mask: 0x0ff0, -field: tclass, -show: hex, -digits: 8}
      source: {pos: 8, size: 16, -field: [src, addr], -show: ipv6}
      destination: {pos: 24, size: 16, -field: [dst, addr], -show: ipv6}
  ipv6_extension:
    -protocol: ipv6
    -label: IPv6 extension header
    seq:
      - {id: next_header, type: u1}
      - {id: len_rest, type: u1, doc: 'In units of 8 bytes, not counting the first 8.'}
  icmp:
    -protocol: icmp
    -prefix: icmp.
    -label: Internet Control Message Protocol
    -summary: '{type} code={code}'
    doc-ref: RFC 792
    seq:
      - {id: message_type, type: u1, -field: type, -label: Type, -names: icmp_type}
      - {id: code, type: u1}
      - {id: checksum, type: u2, -show: hex}
  icmp_echo:
    -protocol: icmp
    -prefix: icmp.
    -label: Internet Control Message Protocol
    -summary: 'id={ident} seq={seq}'
    seq:
      - {id: identifier, type: u2, -field: ident}
      - {id: sequence_number, type: u2, -field: seq}
  icmp_next_hop:
    -protocol: icmp
    -prefix: icmp.
    -label: Internet Control Message Protocol
    -summary: 'MTU={mtu}'
    doc-ref: RFC 1191 section 4
    seq:
      - {id: reserved, type: u2}
      - {id: mtu, type: u2, -label: MTU of the next hop}
  icmpv6_next_hop:
    -protocol: icmpv6
    -prefix: icmpv6.
    -label: Internet Control Message Protocol Version 6
    -summary: 'MTU={mtu}'
    doc-ref: RFC 4443 section 3.2
    seq:
      - {id: mtu, type: u4, -label: MTU of the next hop}
  neighbor_target:
    -protocol: icmpv6
    -prefix: icmpv6.nd.
    -label: Neighbor Discovery
    doc-ref: RFC 4861 sections 4.3 and 4.4
    seq:
      - {id: reserved, type: u4}
      - {id: target_high, type: u8, -field: []}
      - {id: target_low, type: u8, -field: []}
    instances:
      target: {pos: 4, size: 16, -field: target_address, -show: ipv6}
  icmpv6:
    -protocol: icmpv6
    -prefix: icmpv6.
    -label: Internet Control Message Protocol Version 6
    -summary: '{type} code={code}'
    doc-ref: RFC 4443 section 2.1
    seq:
      - {id: message_type, type: u1, -field: type, -label: Type, -names: icmpv6_type}
      - {id: code, type: u1}
      - {id: checksum, type: u2, -show: hex}
  udp:
    -view: true
    -protocol: udp
    -prefix: udp.
    -label: User Datagram Protocol
    -summary: '{srcport} → {dstport}'
    doc-ref: RFC 768
    seq:
      - {id: source_port, type: u2, -field: [srcport, port]}
      - {id: destination_port, type: u2, -field: [dstport, port]}
      - {id: len_datagram, type: u2, -field: length, -label: Length}
      - {id: checksum, type: u2, -show: hex}
  tcp:
    -view: true
    -protocol: tcp
    -prefix: tcp.
    -label: Transmission Control Protocol
    -summary: '{srcport} → {dstport}{syn? SYN}{fin? FIN}{reset? RST}{push? PSH}{flags.ack? ACK} Seq={seq_raw} Ack={ack_raw} Win={window_size_value}'
    doc-ref: RFC 9293 section 3.1
    seq:
      - {id: source_port, type: u2, -field: [srcport, port]}
      - {id: destination_port, type: u2, -field: [dstport, port]}
      - {id: sequence, type: u4, -field: seq_raw, -label: Sequence number (raw)}
      - {id: acknowledgment, type: u4, -field: ack_raw, -label: Acknowledgment number (raw)}
      - {id: len_header, type: b4, -field: hdr_len, -scale: 4, -label: Header length}
      - {id: reserved, type: b4}
      - {id: cwr, type: b1, -field: flags.cwr, -label: Congestion window reduced}
      - {id: ece, type: b1, -field: flags.ece, -label: ECN echo}
      - {id: urg, type: b1, -field: flags.urg, -label: Urgent}
      - {id: ack, type: b1, -field: flags.ack, -label: Acknowledgment}
      - {id: psh, type: b1, -field: flags.push, -label: Push}
      - {id: rst, type: b1, -field: flags.reset, -label: Reset}
      - {id: syn, type: b1, -field: flags.syn}
      - {id: fin, type: b1, -field: flags.fin}
      - {id: window, type: u2, -field: window_size_value}
      - {id: checksum, type: u2, -show: hex}
      - {id: urgent_pointer, type: u2}
    instances:
      flags: {pos: 12, type: u2, -mask: 0x0fff, -show: hex}
  tcp_option:
    doc: Kinds 0 and 1 are a single byte, with no length.
    doc-ref: RFC 9293 section 3.1
    seq:
      - {id: kind, type: u1}
      - {id: len_option, type: u1}
  tcp_window_scale:
    doc-ref: RFC 7323 section 2.2
    seq:
      - {id: shift, type: u1}
  tcp_segment_size:
    doc-ref: RFC 9293 section 3.2
    seq:
      - {id: most, type: u2}
  tcp_timestamps:
    doc-ref: RFC 7323 section 3.2
    seq:
      - {id: value, type: u4}
      - {id: echo, type: u4}
  tcp_sack_block:
    doc-ref: RFC 2018 section 3
    seq:
      - {id: left_edge, type: u4}
      - {id: right_edge, type: u4}
enums:
  icmp_type:
    0: {id: echo_reply, -label: Echo reply}
    3: {id: unreachable, -label: Destination unreachable}
    5: {id: redirect, -label: Redirect}
    8: {id: echo_request, -label: Echo request}
    11: {id: time_exceeded, -label: Time exceeded}
    12: {id: parameter_problem, -label: Parameter problem}
  icmpv6_type:
    1: {id: unreachable, -label: Destination unreachable}
    2: {id: too_big, -label: Packet too big}
    3: {id: time_exceeded, -label: Time exceeded}
    4: {id: parameter_problem, -label: Parameter problem}
    128: {id: echo_request, -label: Echo request}
    129: {id: echo_reply, -label: Echo reply}
    133: {id: router_solicitation, -label: Router solicitation}
    134: {id: router_advertisement, -label: Router advertisement}
    135: {id: neighbor_solicitation, -label: Neighbor solicitation}
    136: {id: neighbor_advertisement, -label: Neighbor advertisement}
    143: {id: listener_report, -label: Multicast listener report}
  ecn:
    0: {id: not_ect, -label: Not-ECT}
    1: {id: ect1, -label: ECT(1)}
    2: {id: ect0, -label: ECT(0)}
    3: {id: ce, -label: CE}
  ip_protocol:
    1: {id: icmp, -label: ICMP}
    6: {id: tcp, -label: TCP}
    17: {id: udp, -label: UDP}
    47: {id: gre, -label: GRE}
    58: {id: icmpv6, -label: ICMPv6}
