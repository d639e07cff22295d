meta:
  id: plain_tcp
  title: Storage and cluster protocols on plain TCP, as far as needed to name them and to tell why they do not use RDMA
  license: Apache-2.0
  endian: be
doc: These headers are read and never shown, so they declare no fields, and `share` keeps none of their bytes.
-protocol: tcp
types:
  smb_tcp_frame:
    doc-ref: MS-SMB2 section 2.1
    seq:
      - {id: kind, type: u1}
      - {id: len_message, type: b24}
  smb1_start:
    seq:
      - {id: reserved, type: u4}
      - {id: command, type: u1}
  smb2_dialect_offer:
    doc-ref: MS-SMB2 section 2.2.3
    seq:
      - {id: dialect, type: u2le}
  smb2_ioctl_start:
    doc: Requests and responses begin alike.
    doc-ref: MS-SMB2 sections 2.2.31 and 2.2.32
    seq:
      - {id: reserved, type: u4}
      - {id: control_code, type: u4le}
  smb2_ioctl_output:
    doc: The rest of a response. The offset counts from the SMB2 header.
    seq:
      - {id: reserved, size: 24}
      - {id: ofs_output, type: u4le}
      - {id: len_output, type: u4le}
  smb2_interface:
    doc: The start of an entry of 152 bytes. The family says which of the two addresses it holds.
    doc-ref: MS-SMB2 section 2.2.32.5
    seq:
      - {id: ofs_next, type: u4le}
      - {id: reserved1, type: u4}
      - {id: capabilities, type: u4le}
      - {id: reserved2, size: 12}
      - {id: family, type: u2le}
      - {id: reserved3, type: u2}
      - {id: ipv4, type: u4}
      - {id: ipv6_high, type: u8}
      - {id: ipv6_low, type: u8}
  rpc_record_mark:
    doc-ref: RFC 5531 section 11
    seq:
      - {id: reserved, type: b1}
      - {id: len_fragment, type: b31}
  nvme_tcp_header:
    doc-ref: include/linux/nvme-tcp.h in Linux
    seq:
      - {id: pdu_type, type: u1}
      - {id: flags, type: u1}
      - {id: len_header, type: u1}
      - {id: ofs_data, type: u1}
      - {id: len_pdu, type: u4le}
  nvme_tcp_data:
    seq:
      - {id: command_id, type: u2le}
      - {id: reserved, type: u2}
      - {id: offset, type: u4le}
      - {id: len_data, type: u4le}
  nvme_discovery_log:
    doc: The start of a header of 1,024 bytes.
    doc-ref: include/linux/nvme.h in Linux
    seq:
      - {id: reserved, type: u8}
      - {id: num_entries, type: u8le}
  nvme_discovery_entry:
    doc: The start of an entry of 1,024 bytes.
    seq:
      - {id: transport, type: u1}
      - {id: reserved, type: u1}
      - {id: subsystem_type, type: u1}
  rds_tcp_header:
    doc: It ends with an Internet checksum over itself, and its extensions.
    doc-ref: net/rds/rds.h in Linux
    seq:
      - {id: reserved1, size: 26}
      - {id: padding, type: u4}
      - {id: checksum, type: u2}
      - {id: reserved2, size: 16}
  smc_clc_header:
    doc-ref: RFC 7609, and net/smc/smc_clc.h in Linux
    seq:
      - {id: eye_catcher, type: u4}
      - {id: message_type, type: u1}
      - {id: len_message, type: u2}
      - {id: reserved, type: u1}
  smc_clc_decline:
    seq:
      - {id: reserved1, type: u8}
      - {id: diagnosis, type: u4}
      - {id: system, type: b4}
      - {id: reserved2, type: b4}
  tcp_experiment:
    doc-ref: RFC 6994
    seq:
      - {id: identifier, type: u4}
enums:
  # Each system has its own codes. These are those of Linux.
  smc_diagnosis:
    0x01010000: {id: no_memory, -label: it is short of memory}
    0x02010000: {id: confirm_link_time_out, -label: the confirmation of the RDMA link did not come in time}
    0x02020000: {id: add_link_time_out, -label: the answer about a second RDMA link did not come in time}
    0x03000000: {id: configuration, -label: its configuration is wrong}
    0x03010000: {id: peer_without_smc, -label: the peer did not offer SMC}
    0x03020000: {id: ipsec, -label: the connection uses IPsec}
    0x03030000: {id: no_device, -label: it found no RoCE or ISM device to use}
    0x03030001: {id: no_ism_device, -label: it found no ISM device to use}
    0x03030002: {id: no_roce_device, -label: it found no RoCE device to use}
    0x03030003: {id: no_ism_version_2, -label: its hardware lacks ISM version 2}
    0x03030004: {id: no_extension, -label: the proposal lacks the extension of version 2}
    0x03030005: {id: no_ism_extension, -label: the proposal lacks the SMC-D extension of version 2}
    0x03030006: {id: no_system_eid, -label: the peer sent no system EID}
    0x03030007: {id: no_ism_2_device, -label: it found no device for SMC-D version 2}
    0x03030008: {id: no_user_eid, -label: the peer sent no user EID}
    0x03030009: {id: release, -label: the two agree on no release}
    0x0303000a: {id: connection_limit, -label: the two agree on no limit of connections}
    0x0303000b: {id: link_limit, -label: the two agree on no limit of links}
    0x03040000: {id: mode, -label: one side wants SMC-R and the other SMC-D}
    0x03050000: {id: eye_catcher, -label: the peer's buffer has an eye catcher}
    0x03060000: {id: fast_open, -label: the socket uses TCP Fast Open}
    0x03070000: {id: subnet, -label: the two are in different IP subnets}
    0x03080000: {id: vlan, -label: it could not read the interface's VLAN}
    0x03090000: {id: ism_vlan, -label: it could not register the VLAN with the ISM device}
    0x030a0000: {id: no_active_link, -label: the link group has no active link}
    0x030b0000: {id: no_server_link, -label: it does not know the link that the server named}
    0x030c0000: {id: version, -label: the two have no SMC version in common}
    0x030d0000: {id: buffer_limit, -label: it has reached its limit of SMC-D buffers}
    0x030e0000: {id: no_route, -label: it has no route to the peer's RoCE address}
    0x030f0000: {id: gateway, -label: the two disagree on whether a router lies between them}
    0x04000000: {id: out_of_step, -label: the two are out of step about their link group}
    0x05000000: {id: peer_declined, -label: the peer had declined}
    0x09990000: {id: internal, -label: it had an internal error}
    0x09990001: {id: remote_key, -label: it could not take the peer's memory key}
    0x09990002: {id: link_not_ready, -label: it could not make its queue pair ready}
    0x09990003: {id: registration, -label: it could not register its buffers}
