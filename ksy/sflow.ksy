meta:
  id: sflow
  title: The packet samples and drop notifications of sFlow version 5
  license: Apache-2.0
  endian: be
doc-ref: sFlow Version 5 (sflow.org, July 2004), section 5
-protocols:
  sflow: InMon sFlow
-protocol: sflow
-short-names: {sflow: sFlow}
types:
  sflow_start:
    -prefix: sflow_245.
    -label: sFlow datagram
    seq:
      - {id: version, type: u4}
      - {id: agent_type, type: u4, -field: agenttype, -label: Agent address type, -names: sflow_address_type}
  sflow_agent_v4:
    -prefix: sflow_245.
    seq:
      - {id: address, type: u4, -field: agent, -show: ipv4, -label: Agent address}
  sflow_agent_v6:
    -prefix: sflow_245.
    seq:
      - {id: address_high, type: u8, -field: []}
      - {id: address_low, type: u8, -field: []}
    instances:
      address: {pos: 0, size: 16, -field: agent.v6, -show: ipv6, -label: Agent address}
  sflow_datagram:
    -label: Datagram
    -prefix: sflow_245.
    seq:
      - {id: sub_agent_id, type: u4}
      - {id: sequence_number, type: u4}
      - {id: uptime, type: u4, -field: sysuptime, -label: Uptime in milliseconds}
      - {id: num_samples, type: u4, -field: numsamples, -label: Samples}
  sflow_sample:
    -prefix: sflow_245.
    -label: sFlow sample
    seq:
      - {id: enterprise, type: b20, -field: /sflow.enterprise}
      - {id: format, type: b12, -field: sampletype, -label: Sample type, -names: sflow_sample_type}
      - {id: len_sample, type: u4, -field: /sflow_5.sample_length, -label: Sample length}
  sflow_flow_sample:
    -label: Flow sample
    -prefix: sflow.flow_sample.
    seq:
      - {id: sequence_number, type: u4}
      - {id: source_class, type: u1, -field: source_id_class}
      - {id: source_index, type: b24, -field: index}
      - {id: sampling_rate, type: u4}
      - {id: sample_pool, type: u4}
      - {id: dropped_packets, type: u4}
      - {id: input_interface, type: u4}
      - {id: output_interface, type: u4, -show: hex, doc: 'Two bits of format, then a port or a reason for a discard.'}
      - {id: num_records, type: u4, -field: flow_record, -label: Records}
  sflow_expanded_flow_sample:
    -label: Expanded flow sample
    -prefix: sflow.flow_sample.
    seq:
      - {id: sequence_number, type: u4}
      - {id: source_type, type: u4, -field: source_id_type}
      - {id: source_index, type: u4, -field: source_id_index}
      - {id: sampling_rate, type: u4}
      - {id: sample_pool, type: u4}
      - {id: dropped_packets, type: u4}
      - {id: input_interface_format, type: u4}
      - {id: input_interface_value, type: u4}
      - {id: output_interface_format, type: u4}
      - {id: output_interface_value, type: u4}
      - {id: num_records, type: u4, -field: flow_record, -label: Records}
  sflow_discard:
    -label: Discarded packet
    -prefix: sflow.discard.
    -summary: 'dropped ({reason})'
    doc-ref: SFLEvent_discarded_packet in the headers of Host sFlow
    seq:
      - {id: sequence_number, type: u4}
      - {id: source_type, type: u4, -field: source_id_type}
      - {id: source_index, type: u4, -field: source_id_index}
      - {id: unreported, type: u4, -field: drops, -label: Discards not reported}
      - {id: input_interface, type: u4}
      - {id: output_interface, type: u4}
      - {id: reason, type: u4, -names: sflow_drop_reason}
      - {id: num_records, type: u4, -field: flow_record, -label: Records}
  sflow_record:
    -label: Flow record
    -prefix: sflow_245.
    seq:
      - {id: enterprise, type: b20, -field: enterprise}
      - {id: format, type: b12, -field: flow_record_format, -label: Record type, -names: sflow_record_type}
      - {id: len_record, type: u4, -field: /sflow_5.flow_data_length, -label: Record length}
  sflow_raw_header:
    -label: Raw packet header
    -prefix: sflow_245.header.
    seq:
      - {id: protocol, type: u4, -field: /sflow_245.header_protocol, -names: sflow_header_protocol}
      - {id: len_frame, type: u4, -field: frame_length, -label: Frame length}
      - {id: len_stripped, type: u4, -field: payload_stripped, -label: Bytes stripped}
      - {id: len_header, type: u4, -field: sampled_header_length, -label: Bytes sampled}
enums:
  sflow_address_type:
    1: {id: ipv4, -label: IPv4}
    2: {id: ipv6, -label: IPv6}
  sflow_sample_type:
    1: flow
    2: counters
    3: expanded_flow
    4: expanded_counters
    5: discarded_packet
  sflow_drop_reason:
    0: {id: net_unreachable, -label: 'the network is unreachable'}
    1: {id: host_unreachable, -label: 'the host is unreachable'}
    2: {id: protocol_unreachable, -label: 'the protocol is unreachable'}
    3: {id: port_unreachable, -label: 'the port is unreachable'}
    4: {id: frag_needed, -label: 'too large, and not to be fragmented'}
    6: {id: dst_net_unknown, -label: 'no route to the network'}
    7: {id: dst_host_unknown, -label: 'no route to the host'}
    9: {id: dst_net_prohibited, -label: 'the network is prohibited'}
    10: {id: dst_host_prohibited, -label: 'the host is prohibited'}
    13: {id: comm_admin_prohibited, -label: 'prohibited by a filter'}
    256: {id: unknown, -label: 'no reason given'}
    257: {id: ttl_exceeded, -label: 'the TTL ran out'}
    258: {id: acl, -label: 'an access list'}
    259: {id: no_buffer_space, -label: 'no buffer space'}
    260: {id: red, -label: 'random early detection'}
    261: {id: traffic_shaping, -label: 'a rate limit'}
    262: {id: pkt_too_big, -label: 'larger than the MTU'}
    263: {id: src_mac_is_multicast, -label: 'a multicast source MAC address'}
    264: {id: vlan_tag_mismatch, -label: 'a wrong VLAN tag'}
    265: {id: ingress_vlan_filter, -label: 'the port is not in the VLAN'}
    266: {id: ingress_spanning_tree_filter, -label: 'blocked by spanning tree'}
    267: {id: port_list_is_empty, -label: 'no port to forward to'}
    268: {id: port_loopback_filter, -label: 'it would leave by the port that it came in'}
    269: {id: blackhole_route, -label: 'a black-hole route'}
    275: {id: ip_header_corrupted, -label: 'a corrupt IP header'}
    279: {id: unresolved_neigh, -label: 'the next hop has no known MAC address'}
    281: {id: non_routable_packet, -label: 'not routable'}
    282: {id: decap_error, -label: 'a tunnel could not be unwrapped'}
    284: {id: unknown_l2, -label: 'a fault in switching'}
    285: {id: unknown_l3, -label: 'a fault in routing'}
    286: {id: unknown_l3_exception, -label: 'an exception in routing'}
    287: {id: unknown_buffer, -label: 'a drop in the buffers'}
    288: {id: unknown_tunnel, -label: 'a fault in a tunnel'}
  sflow_record_type:
    1: raw_packet_header
  sflow_header_protocol:
    1: ethernet
    11: {id: ipv4, -label: IPv4}
    12: {id: ipv6, -label: IPv6}
