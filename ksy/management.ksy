meta:
  id: management
  title: InfiniBand subnet, administration and performance management
  license: Apache-2.0
  endian: be
-protocol: infiniband
types:
  smp_by_lid:
    -prefix: infiniband.smplid.
    -label: Subnet management packet
    seq:
      - {id: management_key, type: u8, -field: mkey, -show: hex, -label: M_Key}
      - {id: reserved1, size: 32}
  directed_route_hops:
    -prefix: infiniband.smpdirected.
    -label: Directed route
    seq:
      - {id: returning, type: b1, -field: d, -label: Direction bit}
      - {id: status, type: b15, -field: []}
      - {id: hop_pointer, type: u1, -field: hoppointer, -show: hex}
      - {id: hop_count, type: u1, -field: hopcount, -show: hex}
    instances:
      status_word: {pos: 0, type: u2, -field: smpstatus, -show: hex, -label: Status}
  smp_by_route:
    -prefix: infiniband.smpdirected.
    -label: Subnet management packet
    seq:
      - {id: management_key, type: u8, -field: /infiniband.smplid.mkey, -show: hex, -label: M_Key}
      - {id: source, type: u2, -field: drslid, -show: hex, -label: Source LID of the route}
      - {id: destination, type: u2, -field: drdlid, -show: hex, -label: Destination LID of the route}
      - {id: reserved1, size: 28}
  directed_route_paths:
    -prefix: infiniband.smpdirected.
    -label: Paths
    seq:
      - {id: initial_path, size: 64, -field: initialpath}
      - {id: return_path, size: 64, -field: returnpath}
  rmpp:
    -prefix: infiniband.rmpp.
    -label: Reliable multi-packet header
    seq:
      - {id: version, type: u1, -field: rmppversion, -show: hex}
      - {id: kind, type: u1, -field: rmpptype, -show: hex, -label: Type, -names: rmpp_type}
      - {id: response_time, type: b5, -field: rresptime, -show: hex}
      - {id: flags, type: b3, -field: rmppflags, -show: hex}
      - {id: status, type: u1, -field: rmppstatus, -show: hex}
  rmpp_unused:
    -prefix: infiniband.rmpp.
    -label: Reliable multi-packet data
    seq:
      - {id: data1, type: u4, -show: hex}
      - {id: data2, type: u4, -show: hex}
  rmpp_segment:
    -prefix: infiniband.rmpp.
    -label: Segment
    seq:
      - {id: segment_number, type: u4, -field: segmentnumber, -show: hex}
      - {id: len_payload, type: u4, -field: payloadlength, -show: hex, -label: Payload length}
  rmpp_window:
    -prefix: infiniband.rmpp.
    -label: Window
    seq:
      - {id: segment_number, type: u4, -field: segmentnumber, -show: hex}
      - {id: new_window_last, type: u4, -field: newwindowlast, -show: hex}
  sa_header:
    -prefix: infiniband.sa.
    -label: Subnet administration
    seq:
      - {id: sm_key, type: u8, -field: smkey, -show: hex, -label: SM_Key}
      - {id: attribute_offset, type: u2, -field: attributeoffset, -show: hex}
      - {id: reserved1, type: u2}
      - {id: component_mask, type: u8, -field: componentmask, -show: hex}
  sa_lid_id:
    -prefix: infiniband.sa.
    -label: Record identifier
    seq:
      - {id: lid, type: u2, -show: hex, -label: LID}
      - {id: reserved1, type: u2}
  sa_port_id:
    -prefix: infiniband.sa.
    -label: Record identifier
    seq:
      - {id: end_port_lid, type: u2, -field: endportlid, -show: hex, -label: End port LID}
      - {id: port, type: u1, -field: portnum, -show: hex}
      - {id: reserved1, type: u1}
  node_description:
    -prefix: infiniband.nodedescription.
    -label: NodeDescription
    seq:
      - {id: text, size: 64, -field: nodestring, -show: text, -label: Description}
  node_info:
    -prefix: infiniband.nodeinfo.
    -label: NodeInfo
    seq:
      - {id: base_version, type: u1, -field: baseversion, -show: hex}
      - {id: class_version, type: u1, -field: classversion, -show: hex}
      - {id: node_type, type: u1, -field: nodetype, -show: hex, -names: node_type}
      - {id: num_ports, type: u1, -field: numports, -show: hex, -label: Ports}
      - {id: system_image_guid, type: u8, -field: systemimageguid, -show: hex, -label: System image GUID}
      - {id: node_guid, type: u8, -field: nodeguid, -show: hex, -label: Node GUID}
      - {id: port_guid, type: u8, -field: portguid, -show: hex, -label: Port GUID}
      - {id: partition_cap, type: u2, -field: partitioncap, -show: hex}
      - {id: device_id, type: u2, -field: deviceid, -show: hex}
      - {id: revision, type: u4, -show: hex}
      - {id: local_port, type: u1, -field: localportnum, -show: hex}
      - {id: vendor_id, type: b24, -field: vendorid, -show: hex}
  switch_info:
    -prefix: infiniband.switchinfo.
    -label: SwitchInfo
    seq:
      - {id: linear_fdb_cap, type: u2, -field: linearfdbcap, -show: hex}
      - {id: random_fdb_cap, type: u2, -field: randomfdbcap, -show: hex}
      - {id: multicast_fdb_cap, type: u2, -field: multicastfdbcap, -show: hex}
      - {id: linear_fdb_top, type: u2, -field: linearfdbtop, -show: hex}
      - {id: default_port, type: u1, -field: defaultport, -show: hex}
      - {id: default_multicast_primary_port, type: u1, -field: defaultmulticastprimaryport, -show: hex}
      - {id: default_multicast_not_primary_port, type: u1, -field: defaultmulticastnotprimaryport, -show: hex}
      - {id: life_time_value, type: b5, -field: lifetimevalue, -show: hex}
      - {id: port_state_change, type: b1, -field: portstatechange, -show: hex}
      - {id: optimized_sl_to_vl_mapping_programming, type: b2, -field: optimizedsltovlmappingprogramming, -show: hex}
      - {id: lids_per_port, type: u2, -field: lidsperport, -show: hex}
      - {id: partition_enforcement_cap, type: u2, -field: partitionenforcementcap, -show: hex}
      - {id: inbound_enforcement_cap, type: b1, -field: inboundenforcementcap, -show: hex}
      - {id: outbound_enforcement_cap, type: b1, -field: outboundenforcementcap, -show: hex}
      - {id: filter_raw_inbound_cap, type: b1, -field: filterrawinboundcap, -show: hex}
      - {id: filter_raw_outbound_cap, type: b1, -field: filterrawoutboundcap, -show: hex}
      - {id: enhanced_port_zero, type: b1, -field: enhancedportzero, -show: hex}
      - {id: reserved1, type: b3}
  port_info:
    -prefix: infiniband.portinfo.
    -label: PortInfo
    seq:
      - {id: m_key, type: u8, -show: hex, -label: M_Key}
      - {id: gid_prefix, type: u8, -field: guid, -show: hex, -label: GID prefix}
      - {id: lid, type: u2, -show: hex, -label: LID}
      - {id: master_sm_lid, type: u2, -field: mastersmlid, -show: hex, -label: Master SM LID}
      - {id: capability_mask, type: u4, -field: capabilitymask, -show: hex}
      - {id: diag_code, type: u2, -field: diagcode, -show: hex}
      - {id: m_key_lease_period, type: u2, -field: m_keyleaseperiod, -show: hex, -label: M_Key lease period}
      - {id: local_port, type: u1, -field: localportnum, -show: hex}
      - {id: link_width_enabled, type: u1, -field: linkwidthenabled, -show: hex}
      - {id: link_width_supported, type: u1, -field: linkwidthsupported, -show: hex}
      - {id: link_width_active, type: u1, -field: linkwidthactive, -show: hex, -names: link_width}
      - {id: link_speed_supported, type: b4, -field: linkspeedsupported, -show: hex}
      - {id: port_state, type: b4, -field: portstate, -show: hex, -names: port_state}
      - {id: port_physical_state, type: b4, -field: portphysicalstate, -show: hex, -names: physical_port_state}
      - {id: link_down_default_state, type: b4, -field: linkdowndefaultstate, -show: hex}
      - {id: m_key_protect_bits, type: b2, -field: m_keyprotectbits, -show: hex, -label: M_Key protect bits}
      - {id: reserved1, type: b3}
      - {id: lmc, type: b3, -show: hex, -label: LID mask count}
      - {id: link_speed_active, type: b4, -field: linkspeedactive, -show: hex}
      - {id: link_speed_enabled, type: b4, -field: linkspeedenabled, -show: hex}
      - {id: neighbor_mtu, type: b4, -field: neighbormtu, -show: hex, -label: Neighbor MTU, -names: management_mtu}
      - {id: master_sm_sl, type: b4, -field: mastersmsl, -show: hex, -label: Master SM service level}
      - {id: vl_cap, type: b4, -field: vlcap, -show: hex, -label: Virtual lanes supported}
      - {id: init_type, type: b4, -field: inittype, -show: hex}
      - {id: vl_high_limit, type: u1, -field: vlhighlimit, -show: hex, -label: VL high limit}
      - {id: vl_arbitration_high_cap, type: u1, -field: vlarbitrationhighcap, -show: hex, -label: VL arbitration high cap}
      - {id: vl_arbitration_low_cap, type: u1, -field: vlarbitrationlowcap, -show: hex, -label: VL arbitration low cap}
      - {id: init_type_reply, type: b4, -field: inittypereply, -show: hex}
      - {id: mtu_cap, type: b4, -field: mtucap, -show: hex, -label: MTU supported, -names: management_mtu}
      - {id: vl_stall_count, type: b3, -field: vlstallcount, -show: hex, -label: VL stall count}
      - {id: hoq_life, type: b5, -field: hoqlife, -show: hex, -label: Head of queue life}
      - {id: operational_vls, type: b4, -field: operationalvls, -show: hex, -label: Operational VLs}
      - {id: partition_enforcement_inbound, type: b1, -field: partitionenforcementinbound, -show: hex}
      - {id: partition_enforcement_outbound, type: b1, -field: partitionenforcementoutbound, -show: hex}
      - {id: filter_raw_inbound, type: b1, -field: filterrawinbound, -show: hex}
      - {id: filter_raw_outbound, type: b1, -field: filterrawoutbound, -show: hex}
      - {id: m_key_violations, type: u2, -field: m_keyviolations, -show: hex, -label: M_Key violations}
      - {id: p_key_violations, type: u2, -field: p_keyviolations, -show: hex, -label: P_Key violations}
      - {id: q_key_violations, type: u2, -field: q_keyviolations, -show: hex, -label: Q_Key violations}
      - {id: guid_cap, type: u1, -field: guidcap, -show: hex, -label: GUID cap}
      - {id: client_reregister, type: b1, -field: clientreregister, -show: hex}
      - {id: reserved2, type: b2}
      - {id: subnet_timeout, type: b5, -field: subnettimeout, -show: hex}
      - {id: reserved3, type: b3}
      - {id: resp_time_value, type: b5, -field: resptimevalue, -show: hex, -label: Response time}
      - {id: local_phy_errors, type: b4, -field: localphyerrors, -show: hex}
      - {id: overrun_errors, type: b4, -field: overrunerrors, -show: hex}
      - {id: max_credit_hint, type: u2, -field: maxcredithint, -show: hex}
      - {id: reserved4, type: u1}
      - {id: link_round_trip_latency, type: b24, -field: linkroundtriplatency, -show: hex}
    instances:
      is_sm: {pos: 20, type: u4, -mask: 0x2, -field: capabilitymask.issm, -show: hex, -digits: 8}
      notice_supported: {pos: 20, type: u4, -mask: 0x4, -field: capabilitymask.noticesupported, -show: hex, -digits: 8}
      trap_supported: {pos: 20, type: u4, -mask: 0x8, -field: capabilitymask.trapsupported, -show: hex, -digits: 8}
      optional_ipd_supported: {pos: 20, type: u4, -mask: 0x10, -field: capabilitymask.optionalipdsupported, -show: hex, -digits: 8}
      automatic_migration_supported: {pos: 20, type: u4, -mask: 0x20, -field: capabilitymask.automaticmigrationsupported, -show: hex, -digits: 8}
      sl_mapping_supported: {pos: 20, type: u4, -mask: 0x40, -field: capabilitymask.slmappingsupported, -show: hex, -digits: 8}
      m_key_nvram: {pos: 20, type: u4, -mask: 0x80, -field: capabilitymask.mkeynvram, -show: hex, -digits: 8}
      p_key_nvram: {pos: 20, type: u4, -mask: 0x100, -field: capabilitymask.pkeynvram, -show: hex, -digits: 8}
      led_info_supported: {pos: 20, type: u4, -mask: 0x200, -field: capabilitymask.ledinfosupported, -show: hex, -digits: 8}
      sm_disabled: {pos: 20, type: u4, -mask: 0x400, -field: capabilitymask.smdisabled, -show: hex, -digits: 8}
      system_image_guid_supported: {pos: 20, type: u4, -mask: 0x800, -field: capabilitymask.systemimageguidsupported, -show: hex, -digits: 8}
      p_key_switch_external_port_trap_supported: {pos: 20, type: u4, -mask: 0x1000, -field: capabilitymask.pkeyswitchexternalporttrapsupported, -show: hex, -digits: 8}
      communication_management_supported: {pos: 20, type: u4, -mask: 0x10000, -field: capabilitymask.communicationmanagementsupported, -show: hex, -digits: 8}
      snmp_tunneling_supported: {pos: 20, type: u4, -mask: 0x20000, -field: capabilitymask.snmptunnelingsupported, -show: hex, -digits: 8}
      reinit_supported: {pos: 20, type: u4, -mask: 0x40000, -field: capabilitymask.reinitsupported, -show: hex, -digits: 8}
      device_management_supported: {pos: 20, type: u4, -mask: 0x80000, -field: capabilitymask.devicemanagementsupported, -show: hex, -digits: 8}
      vendor_class_supported: {pos: 20, type: u4, -mask: 0x100000, -field: capabilitymask.vendorclasssupported, -show: hex, -digits: 8}
      dr_notice_supported: {pos: 20, type: u4, -mask: 0x200000, -field: capabilitymask.drnoticesupported, -show: hex, -digits: 8}
      capability_mask_notice_supported: {pos: 20, type: u4, -mask: 0x400000, -field: capabilitymask.capabilitymasknoticesupported, -show: hex, -digits: 8}
      boot_management_supported: {pos: 20, type: u4, -mask: 0x800000, -field: capabilitymask.bootmanagementsupported, -show: hex, -digits: 8}
      link_round_trip_latency_supported: {pos: 20, type: u4, -mask: 0x1000000, -field: capabilitymask.linkroundtriplatencysupported, -show: hex, -digits: 8}
      client_registration_supported: {pos: 20, type: u4, -mask: 0x2000000, -field: capabilitymask.clientregistrationsupported, -show: hex, -digits: 8}
      other_local_changes_notice_supported: {pos: 20, type: u4, -mask: 0x4000000, -field: capabilitymask.otherlocalchangesnoticesupported, -show: hex, -digits: 8}
      link_speed_width_pairs_table_supported: {pos: 20, type: u4, -mask: 0x8000000, -field: capabilitymask.linkspeedwidthpairstablesupported, -show: hex, -digits: 8}
  sm_info:
    -prefix: infiniband.sminfo.
    -label: SMInfo
    seq:
      - {id: guid, type: u8, -show: hex, -label: GUID}
      - {id: sm_key, type: u8, -show: hex, -label: SM_Key}
      - {id: activity_count, type: u4, -field: actcount, -show: hex}
      - {id: priority, type: b4, -show: hex}
      - {id: state, type: b4, -field: smstate, -show: hex, -names: sm_state}
  notice:
    -prefix: infiniband.notice.
    -label: Notice
    -summary: '{trapnumberdeviceid}'
    seq:
      - {id: is_generic, type: b1, -field: isgeneric, -show: hex}
      - {id: kind, type: b7, -field: type, -show: hex, -label: Type, -names: notice_type}
      - {id: producer, type: b24, -field: producertypevendorid, -show: hex, -label: Producer type or vendor}
      - {id: trap_number, type: u2, -field: trapnumberdeviceid, -show: hex, -label: Trap number or device, -names: trap_number}
      - {id: issuer, type: u2, -field: issuerlid, -show: hex, -label: Issuer LID}
      - {id: toggle, type: b1, -field: noticetoggle, -show: hex}
      - {id: count, type: b15, -field: noticecount, -show: hex}
  trap_about_gid:
    -prefix: infiniband.trap.
    -label: Trap details
    seq:
      - {id: reserved1, size: 6}
      - {id: gid_high, type: u8, -field: []}
      - {id: gid_low, type: u8, -field: []}
    instances:
      gid: {pos: 6, size: 16, -field: gidaddr, -show: ipv6, -label: GID}
  trap_about_switch:
    -prefix: infiniband.trap.
    -label: Trap details
    -summary: 'LID={lidaddr:d}'
    seq:
      - {id: lid, type: u2, -field: lidaddr, -show: hex, -label: LID}
  trap_about_port:
    -prefix: infiniband.trap.
    -label: Trap details
    -summary: 'LID={lidaddr:d} port={portno:d}'
    seq:
      - {id: reserved1, type: u2}
      - {id: lid, type: u2, -field: lidaddr, -show: hex, -label: LID}
      - {id: port, type: u1, -field: portno, -show: hex}
  trap_about_capabilities:
    -prefix: infiniband.trap.
    -label: Trap details
    seq:
      - {id: reserved1, type: u2}
      - {id: lid, type: u2, -field: lidaddr, -show: hex, -label: LID}
      - {id: reserved2, type: b15}
      - {id: other_local_changes, type: b1, -field: otherlocalchanges, -show: hex}
      - {id: capability_mask, type: u4, -field: capabilitymask, -show: hex}
      - {id: reserved3, type: b13}
      - {id: link_speed_enabled_change, type: b1, -field: linkspeecenabledchange, -show: hex}
      - {id: link_width_enabled_change, type: b1, -field: linkwidthenabledchange, -show: hex}
      - {id: node_description_change, type: b1, -field: nodedescriptionchange, -show: hex}
  trap_about_system_image:
    -prefix: infiniband.trap.
    -label: Trap details
    seq:
      - {id: reserved1, type: u2}
      - {id: lid, type: u2, -field: lidaddr, -show: hex, -label: LID}
      - {id: reserved2, type: u2}
      - {id: system_image_guid, type: u8, -field: systemimageguid, -show: hex, -label: System image GUID}
  trap_about_management_key:
    -prefix: infiniband.trap.
    -label: Trap details
    seq:
      - {id: reserved1, type: u2}
      - {id: lid, type: u2, -field: lidaddr, -show: hex, -label: LID}
      - {id: route_source, type: u2, -field: drslid, -show: hex, -label: Source LID of the route}
      - {id: method, type: u1, -show: hex}
      - {id: reserved2, type: u1}
      - {id: attribute_id, type: u2, -field: attributeid, -show: hex}
      - {id: attribute_modifier, type: u4, -field: attributemodifier, -show: hex}
      - {id: management_key, type: u8, -field: mkey, -show: hex, -label: M_Key}
      - {id: reserved3, type: u1}
      - {id: by_route, type: b1, -field: drnotice, -show: hex}
      - {id: path_truncated, type: b1, -field: drpathtruncated, -show: hex}
      - {id: hop_count, type: b6, -field: drhopcount, -show: hex}
      - {id: return_path, size: 30, -field: drnoticereturnpath}
  trap_about_key:
    -prefix: infiniband.trap.
    -label: Trap details
    seq:
      - {id: reserved1, type: u2}
      - {id: source, type: u2, -field: lidaddr1, -show: hex, -label: Source LID}
      - {id: destination, type: u2, -field: lidaddr2, -show: hex, -label: Destination LID}
      - {id: key, type: u4, -show: hex}
      - {id: service_level, type: b4, -field: sl, -show: hex}
      - {id: reserved2, type: b4}
      - {id: source_qp, type: b24, -field: qp1, -show: hex, -label: Source QP}
      - {id: reserved3, type: u1}
      - {id: destination_qp, type: b24, -field: qp2, -show: hex, -label: Destination QP}
      - {id: source_gid, size: 16, -field: gidaddr1, -show: ipv6, -label: Source GID}
      - {id: destination_gid, size: 16, -field: gidaddr2, -show: ipv6, -label: Destination GID}
  inform_info:
    -prefix: infiniband.informinfo.
    -label: InformInfo
    seq:
      - {id: gid, size: 16, -show: ipv6, -label: GID}
      - {id: lid_range_begin, type: u2, -field: lidrangebegin, -show: hex, -label: First LID}
      - {id: lid_range_end, type: u2, -field: lidrangeend, -show: hex, -label: Last LID}
      - {id: reserved1, type: u2}
      - {id: is_generic, type: u1, -field: isgeneric, -show: hex}
      - {id: subscribe, type: u1, -show: hex}
      - {id: kind, type: u2, -field: type, -show: hex, -label: Type}
      - {id: trap_number, type: u2, -field: trapnumberdeviceid, -show: hex, -label: Trap number or device, -names: trap_number}
      - {id: qp, type: b24, -field: qpn, -show: hex, -label: QP}
      - {id: reserved2, type: b3}
      - {id: resp_time_value, type: b5, -field: resptimevalue, -show: hex, -label: Response time}
      - {id: reserved3, type: u1}
      - {id: producer, type: b24, -field: producertypevendorid, -show: hex, -label: Producer type or vendor}
  link_record:
    -prefix: infiniband.linkrecord.
    -label: LinkRecord
    seq:
      - {id: from_lid, type: u2, -field: fromlid, -show: hex, -label: From LID}
      - {id: from_port, type: u1, -field: fromport, -show: hex}
      - {id: to_port, type: u1, -field: toport, -show: hex}
      - {id: to_lid, type: u2, -field: tolid, -show: hex, -label: To LID}
  path_record:
    -prefix: infiniband.pathrecord.
    -label: PathRecord
    -summary: 'to {dgid}'
    seq:
      - {id: service_id, type: u8, -field: serviceid, -show: hex}
      - {id: destination_high, type: u8, -field: []}
      - {id: destination_low, type: u8, -field: []}
      - {id: source_high, type: u8, -field: []}
      - {id: source_low, type: u8, -field: []}
      - {id: destination_lid, type: u2, -field: dlid, -show: hex, -label: Destination LID}
      - {id: source_lid, type: u2, -field: slid, -show: hex, -label: Source LID}
      - {id: raw_traffic, type: b1, -field: rawtraffic, -show: hex}
      - {id: reserved1, type: b3}
      - {id: flow_label, type: b20, -field: flowlabel, -show: hex}
      - {id: hop_limit, type: u1, -field: hoplimit, -show: hex}
      - {id: traffic_class, type: u1, -field: tclass, -show: hex}
      - {id: reversible, type: b1, -show: hex}
      - {id: num_paths, type: b7, -field: numbpath, -show: hex, -label: Paths}
      - {id: partition_key, type: u2, -field: p_key, -show: hex}
      - {id: qos_class, type: b12, -field: qosclass, -show: hex, -label: QoS class}
      - {id: service_level, type: b4, -field: sl, -show: hex, -digits: 4}
      - {id: mtu_selector, type: b2, -field: mtuselector, -show: hex, -label: MTU selector}
      - {id: mtu, type: b6, -show: hex, -label: MTU, -names: management_mtu}
      - {id: rate_selector, type: b2, -field: rateselector, -show: hex}
      - {id: rate, type: b6, -show: hex, -names: path_rate}
      - {id: packet_life_time_selector, type: b2, -field: packetlifetimeselector, -show: hex}
      - {id: packet_life_time, type: b6, -field: packetlifetime, -show: hex}
      - {id: preference, type: u1, -show: hex}
    instances:
      destination: {pos: 8, size: 16, -field: dgid, -show: ipv6, -label: Destination GID}
      source: {pos: 24, size: 16, -field: sgid, -show: ipv6, -label: Source GID}
  multicast_member_record:
    -prefix: infiniband.mcmemberrecord.
    -label: MCMemberRecord
    -summary: '{mgid}'
    seq:
      - {id: group_high, type: u8, -field: []}
      - {id: group_low, type: u8, -field: []}
      - {id: port_gid, size: 16, -field: portgid, -show: ipv6, -label: Port GID}
      - {id: queue_key, type: u4, -field: q_key, -show: hex}
      - {id: multicast_lid, type: u2, -field: mlid, -show: hex, -label: Multicast LID}
      - {id: mtu_selector, type: b2, -field: mtuselector, -show: hex, -label: MTU selector}
      - {id: mtu, type: b6, -show: hex, -label: MTU, -names: management_mtu}
      - {id: traffic_class, type: u1, -field: tclass, -show: hex}
      - {id: partition_key, type: u2, -field: p_key, -show: hex}
      - {id: rate_selector, type: b2, -field: rateselector, -show: hex}
      - {id: rate, type: b6, -show: hex, -names: path_rate}
      - {id: packet_life_time_selector, type: b2, -field: packetlifetimeselector, -show: hex}
      - {id: packet_life_time, type: b6, -field: packetlifetime, -show: hex}
      - {id: service_level, type: b4, -field: sl, -show: hex}
      - {id: flow_label, type: b20, -field: flowlabel, -show: hex}
      - {id: hop_limit, type: u1, -field: hoplimit, -show: hex}
      - {id: scope, type: b4, -show: hex}
      - {id: join_state, type: b4, -field: joinstate, -show: hex}
      - {id: proxy_join, type: b1, -field: proxyjoin, -show: hex}
      - {id: reserved1, type: b7}
    instances:
      group: {pos: 0, size: 16, -field: mgid, -show: ipv6, -label: Multicast GID}
  class_port_info:
    -prefix: infiniband.classportinfo.
    -label: ClassPortInfo
    -self: {name: infiniband.classportinfo}
    seq:
      - {id: base_version, type: u1, -field: baseversion, -show: hex}
      - {id: class_version, type: u1, -field: classversion, -show: hex}
      - {id: capability_mask, type: u2, -field: capabilitymask, -show: hex}
      - {id: capability_mask2, type: b27, -field: capabilitymask2, -show: hex}
      - {id: resp_time_value, type: b5, -field: resptimevalue, -show: hex, -label: Response time}
      - {id: redirect_gid, size: 16, -field: redirectgid, -show: ipv6, -label: Redirect GID}
      - {id: redirect_traffic_class, type: u1, -field: redirecttc, -show: hex}
      - {id: redirect_service_level, type: b4, -field: redirectsl, -show: hex}
      - {id: redirect_flow_label, type: b20, -field: redirectfl, -show: hex}
      - {id: redirect_lid, type: u2, -field: redirectlid, -show: hex, -label: Redirect LID}
      - {id: redirect_partition_key, type: u2, -field: redirectpkey, -show: hex}
      - {id: reserved1, type: u1}
      - {id: redirect_qp, type: b24, -field: redirectqp, -show: hex, -label: Redirect QP}
      - {id: redirect_queue_key, type: u4, -field: redirectqkey, -show: hex}
      - {id: trap_gid, size: 16, -field: trapgid, -show: ipv6, -label: Trap GID}
      - {id: trap_traffic_class, type: u1, -field: traptc, -show: hex}
      - {id: trap_service_level, type: b4, -field: trapsl, -show: hex}
      - {id: trap_flow_label, type: b20, -field: trapfl, -show: hex}
      - {id: trap_lid, type: u2, -field: traplid, -show: hex, -label: Trap LID}
      - {id: trap_partition_key, type: u2, -field: trappkey, -show: hex}
      - {id: trap_hop_limit, type: u1, -field: traphoplimit, -show: hex}
      - {id: trap_qp, type: b24, -field: trapqp, -show: hex, -label: Trap QP}
      - {id: trap_queue_key, type: u4, -field: trapqkey, -show: hex}
  performance_header:
    seq:
      - {id: reserved, size: 40}
  port_counters:
    -prefix: infiniband.portcounters.
    -label: PortCounters
    -self: {name: infiniband.portcounters}
    -summary: 'port={portselect:d}'
    seq:
      - {id: reserved1, type: u1}
      - {id: port, type: u1, -field: portselect, -show: hex}
      - {id: counter_select, type: u2, -field: counterselect, -show: hex}
      - {id: symbol_errors, type: u2, -field: symbolerrorcounter}
      - {id: link_error_recoveries, type: u1, -field: linkerrorrecoverycounter}
      - {id: link_downs, type: u1, -field: linkdownedcounter}
      - {id: receive_errors, type: u2, -field: portrcverrors}
      - {id: remote_physical_errors, type: u2, -field: portrcvremotephysicalerrors}
      - {id: switch_relay_errors, type: u2, -field: portrcvswitchrelayerrors}
      - {id: transmit_discards, type: u2, -field: portxmitdiscards}
      - {id: transmit_constraint_errors, type: u1, -field: portxmitconstrainterrors}
      - {id: receive_constraint_errors, type: u1, -field: portrcvconstrainterrors}
      - {id: reserved2, type: u1}
      - {id: link_integrity_errors, type: b4, -field: locallinkintegrityerrors}
      - {id: buffer_overruns, type: b4, -field: excessivebufferoverrunerrors}
      - {id: reserved3, type: u2}
      - {id: vl15_dropped, type: u2, -field: vl15dropped, -label: VL15 dropped}
      - {id: transmitted_words, type: u4, -field: portxmitdata}
      - {id: received_words, type: u4, -field: portrcvdata}
      - {id: transmitted_packets, type: u4, -field: portxmitpkts}
      - {id: received_packets, type: u4, -field: portrcvpkts}
      - {id: transmit_wait, type: u4, -field: portxmitwait}
  port_counters_extended:
    -prefix: infiniband.portcounters_ext.
    -label: PortCountersExtended
    -self: {name: infiniband.portcounters_ext}
    -summary: 'port={portselect:d}'
    seq:
      - {id: reserved1, type: u1}
      - {id: port, type: u1, -field: portselect, -show: hex}
      - {id: counter_select, type: u2, -field: counterselect, -show: hex}
      - {id: reserved2, type: u4}
      - {id: transmitted_words, type: u8, -field: portxmitdata}
      - {id: received_words, type: u8, -field: portrcvdata}
      - {id: transmitted_packets, type: u8, -field: portxmitpkts}
      - {id: received_packets, type: u8, -field: portrcvpkts}
      - {id: transmitted_unicast_packets, type: u8, -field: portunicastxmitpkts}
      - {id: received_unicast_packets, type: u8, -field: portunicastrcvpkts}
      - {id: transmitted_multicast_packets, type: u8, -field: portmulticastxmitpkts}
      - {id: received_multicast_packets, type: u8, -field: portmulticastrcvpkts}
  port_counters_extended_errors:
    -prefix: infiniband.portcounters_ext.
    -label: Extended error counters
    doc: They follow the traffic counters, and are zero where the port does not have them.
    doc-ref: fields.c of libibmad
    seq:
      - {id: symbol_errors, type: u8, -field: symbolerrorcounter}
      - {id: link_error_recoveries, type: u8, -field: linkerrorrecoverycounter}
      - {id: link_downs, type: u8, -field: linkdownedcounter}
      - {id: receive_errors, type: u8, -field: portrcverrors}
      - {id: remote_physical_errors, type: u8, -field: portrcvremotephysicalerrors}
      - {id: switch_relay_errors, type: u8, -field: portrcvswitchrelayerrors}
      - {id: transmit_discards, type: u8, -field: portxmitdiscards}
      - {id: transmit_constraint_errors, type: u8, -field: portxmitconstrainterrors}
      - {id: receive_constraint_errors, type: u8, -field: portrcvconstrainterrors}
      - {id: link_integrity_errors, type: u8, -field: locallinkintegrityerrors}
      - {id: buffer_overruns, type: u8, -field: excessivebufferoverrunerrors}
      - {id: vl15_dropped, type: u8, -field: vl15dropped, -label: VL15 dropped}
      - {id: transmit_wait, type: u8, -field: portxmitwait}
      - {id: qp1_dropped, type: u8, -field: qp1dropped, -label: QP1 dropped}
enums:
  rmpp_type:
    0: unused
    1: data
    2: ack
    3: stop
    4: abort
  node_type:
    1: channel_adapter
    2: switch
    3: router
  link_width:
    1: {id: x1, -label: 1x}
    2: {id: x4, -label: 4x}
    4: {id: x8, -label: 8x}
    8: {id: x12, -label: 12x}
    16: {id: x2, -label: 2x}
  port_state:
    0: unchanged
    1: down
    2: initializing
    3: armed
    4: active
  physical_port_state:
    0: unchanged
    1: sleeping
    2: polling
    3: disabled
    4: training
    5: link_up
    6: recovering
    7: testing
  management_mtu:
    1: {id: bytes256, -label: 256 bytes}
    2: {id: bytes512, -label: 512 bytes}
    3: {id: bytes1024, -label: 1024 bytes}
    4: {id: bytes2048, -label: 2048 bytes}
    5: {id: bytes4096, -label: 4096 bytes}
  path_rate:
    2: {id: rate2_5, -label: 2.5 Gb/s}
    3: {id: rate10, -label: 10 Gb/s}
    4: {id: rate30, -label: 30 Gb/s}
    5: {id: rate5, -label: 5 Gb/s}
    6: {id: rate20, -label: 20 Gb/s}
    7: {id: rate40, -label: 40 Gb/s}
    8: {id: rate60, -label: 60 Gb/s}
    9: {id: rate80, -label: 80 Gb/s}
    10: {id: rate120, -label: 120 Gb/s}
    11: {id: rate14, -label: 14 Gb/s}
    12: {id: rate56, -label: 56 Gb/s}
    13: {id: rate112, -label: 112 Gb/s}
    14: {id: rate168, -label: 168 Gb/s}
    15: {id: rate25, -label: 25 Gb/s}
    16: {id: rate100, -label: 100 Gb/s}
    17: {id: rate200, -label: 200 Gb/s}
    18: {id: rate300, -label: 300 Gb/s}
    19: {id: rate28, -label: 28 Gb/s}
    20: {id: rate50, -label: 50 Gb/s}
    21: {id: rate400, -label: 400 Gb/s}
    22: {id: rate600, -label: 600 Gb/s}
    23: {id: rate800, -label: 800 Gb/s}
    24: {id: rate1200, -label: 1200 Gb/s}
  sm_state:
    0: not_active
    1: discovering
    2: standby
    3: master
  notice_type:
    0: fatal
    1: urgent
    2: security
    3: subnet_management
    4: informational
    0x7f: empty
  trap_number:
    64: port_in_service
    65: port_out_of_service
    66: multicast_group_created
    67: multicast_group_deleted
    128: link_state_changed
    129: link_integrity_threshold_reached
    130: buffer_overrun_threshold_reached
    131: flow_control_watchdog_expired
    144: capabilities_changed
    145: system_image_changed
    256: {id: bad_management_key, -label: bad M_Key}
    257: {id: bad_partition_key, -label: bad P_Key}
    258: {id: bad_queue_key, -label: bad Q_Key}
    259: {id: bad_partition_key_at_switch, -label: bad P_Key at a switch port}
  mad_invalid_field:
    1: {id: version, -label: class version not supported}
    2: {id: method, -label: method not supported}
    3: {id: attribute, -label: method not supported for this attribute}
    7: {id: value, -label: invalid value in the attribute or its modifier}
  sa_status:
    1: no_resources
    2: invalid_request
    3: no_records
    4: too_many_records
    5: {id: invalid_gid, -label: invalid GID}
    6: insufficient_components
    7: request_denied
