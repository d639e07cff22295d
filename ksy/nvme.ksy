meta:
  id: nvme
  title: NVMe over Fabrics on RDMA
  license: Apache-2.0
  endian: le
doc-ref:
  - NVM Express Base Specification 2.0, sections 3.3.2, 3.3.3, 4.1, 5 and 6
  - NVM Express RDMA Transport Specification 1.0
-protocols:
  nvme-rdma: NVM Express Fabrics RDMA
  nvme: NVM Express
-short-names: {nvme-rdma: NVMe-oF, nvme: NVMe}
-protocol: nvme
-fields:
  - {name: nvme.operation, bits: 16, -show: hex, -label: Command set and opcode, -names: nvme_operation, -summary: '{}'}
  - {name: nvme.completes, bits: 16, -show: hex, -label: Completion of, -names: nvme_operation, -summary: '{}'}
  - {name: nvme.status, -show: text, -label: Status, -summary: '{}'}
  - {name: nvme.cqe.status.sc, bits: 8, -show: hex, -digits: 4, -label: Status code}
  - {name: nvme.cmd.nlb, bits: 32, -label: Blocks, -summary: 'blocks={}'}
  - {name: nvme-rdma.cmd.qid, bits: 16, -show: hex, -label: Queue}
  - {name: nvme.cmd_pkt, -show: frame, -label: Command in}
  - {name: nvme.cqe_pkt, -show: frame, -label: Completion in}
  - {name: nvme.time, -show: duration, -label: Time from the command}
  - {name: nvme.event, bits: 16, -show: hex, -label: Event type and information, -names: nvme_event_code, -summary: '({})'}
types:
  nvme_cm_request:
    -protocol: nvme-rdma
    -prefix: nvme-rdma.cm.req.
    -label: NVMe-oF connect request
    -summary: 'NVMe-oF queue={qid} size={hrqsize}'
    seq:
      - {id: format, type: u2, -field: recfmt, -label: Record format}
      - {id: queue, type: u2, -field: qid, -label: Queue}
      - {id: host_receive_size, type: u2, -field: hrqsize, -label: Host receive queue size}
      - {id: host_send_size, type: u2, -field: hsqsize, -label: 'Host send queue size, less one'}
      - {id: controller, type: u2, -field: cntlid, -show: hex, -label: Controller}
      - {id: reserved, size: 22}
  nvme_cm_reply:
    -protocol: nvme-rdma
    -prefix: nvme-rdma.cm.rsp.
    -label: NVMe-oF connect reply
    -summary: 'NVMe-oF size={crqsize}'
    seq:
      - {id: format, type: u2, -field: recfmt}
      - {id: receive_size, type: u2, -field: crqsize, -label: Controller receive queue size}
  nvme_cm_reject:
    -protocol: nvme-rdma
    -prefix: nvme-rdma.cm.rej.
    -label: NVMe-oF reject
    -summary: 'NVMe-oF: {status}'
    seq:
      - {id: format, type: u2, -field: recfmt}
      - {id: status, type: u2, -show: hex, -names: nvme_reject_status}
  nvme_command:
    -prefix: nvme.cmd.
    -label: Command
    -summary: 'cid={cid}'
    doc: A submission queue entry is this, its metadata, one descriptor and 24 bytes that depend on the command.
    seq:
      - {id: opcode, type: u1, -field: opc, -show: hex}
      - {id: flags, type: u1, -field: []}
      - {id: command_id, type: u2, -field: cid, -show: hex, -label: Command identifier}
      - {id: namespace_id, type: u4, -field: nsid, -show: hex, -label: Namespace}
    instances:
      fused: {pos: 1, type: u1, -mask: 0x03, -field: fuse_op, -show: hex, -label: Fused operation}
      pointer_kind: {pos: 1, type: u1, -mask: 0xc0, -field: psdt, -show: hex, -label: PRP or SGL}
  nvme_fabrics_command:
    -prefix: nvme.fabrics.cmd.
    -label: Fabrics command
    -summary: 'cid={cid}'
    seq:
      - {id: opcode, size: 1, -field: opc}
      - {id: reserved1, type: u1}
      - {id: command_id, type: u2, -field: cid, -show: hex, -label: Command identifier}
      - {id: command_type, type: u1, -field: fctype, -show: hex}
      - {id: reserved2, type: b24}
  nvme_metadata:
    -prefix: nvme.cmd.
    -label: Metadata
    seq:
      - {id: reserved, type: u8}
      - {id: pointer, type: u8, -field: mptr, -show: hex, -label: Metadata pointer}
  nvme_keyed_descriptor:
    -prefix: nvme.cmd.
    -label: Keyed data block
    seq:
      - {id: address, type: u8, -field: sgl1.addr, -show: hex}
      - {id: length_low, type: u2, -field: []}
      - {id: length_high, type: u1, -field: []}
      - {id: key, type: u4, -field: sgl1.key, -show: hex}
      - {id: identifier, type: u1, -field: []}
    instances:
      length: {pos: 8, type: b24le, -field: sgl1.len}
      descriptor_type: {pos: 15, type: u1, -mask: 0xf0, -field: sgl.type, -show: hex, -names: nvme_descriptor_type}
      subtype: {pos: 15, type: u1, -mask: 0x0f, -field: sgl.subtype, -show: hex, -names: nvme_descriptor_subtype}
  nvme_plain_descriptor:
    -prefix: nvme.cmd.
    -label: Data in the capsule
    seq:
      - {id: offset, type: u8, -field: sgl1.addr, -show: hex}
      - {id: length, type: u4, -field: sgl1.len}
      - {id: reserved, type: b24}
      - {id: descriptor_type, type: b4, -field: sgl.type, -show: hex}
      - {id: subtype, type: b4, -field: sgl.subtype, -show: hex}
  nvme_dwords:
    -prefix: nvme.cmd.
    -label: Command dwords
    seq:
      - {id: dword10, type: u4, -show: hex}
      - {id: dword11, type: u4, -show: hex}
      - {id: dword12, type: u4, -show: hex}
      - {id: dword13, type: u4, -show: hex}
      - {id: dword14, type: u4, -show: hex}
      - {id: dword15, type: u4, -show: hex}
  nvme_blocks:
    -prefix: nvme.cmd.
    -label: Blocks
    -summary: 'LBA={slba:d}'
    seq:
      - {id: start, type: u8, -field: slba, -show: hex, -label: Starting LBA}
      - {id: num_blocks, type: u2, -field: [], doc: One less than the number.}
      - {id: control, type: u2, -field: []}
    instances:
      force_unit_access: {pos: 11, type: u1, -mask: 0x40, -field: fua, -show: hex, -digits: 4}
      limited_retry: {pos: 11, type: u1, -mask: 0x80, -field: lr, -show: hex, -digits: 4}
  nvme_identify:
    -prefix: nvme.cmd.identify.dword10.
    -label: Identify
    -summary: '{cns}'
    seq:
      - {id: structure, type: u1, -field: cns, -show: hex, -digits: 8, -names: nvme_identify_structure}
      - {id: reserved, type: u1}
      - {id: controller, type: u2, -field: cntid, -show: hex, -digits: 8}
  nvme_log_page:
    -prefix: nvme.cmd.get_logpage.
    -label: Get Log Page
    -summary: '{dword10.id}'
    seq:
      - {id: page, type: u1, -field: dword10.id, -names: nvme_log}
      - {id: flags, type: u1, -field: []}
      - {id: num_dwords, type: u4, -label: 'Dwords, less one', -field: numd}
      - {id: specific, type: u2, -field: []}
      - {id: offset, type: u8, -field: lpo}
  nvme_set_features:
    -prefix: nvme.cmd.set_features.
    -label: Set Features
    -summary: '{fid}'
    seq:
      - {id: feature, type: u1, -field: dword10.fid, -show: hex, -digits: 8, -names: nvme_feature}
      - {id: reserved, type: b24}
      - {id: value, type: u4, -field: /nvme.cmd.dword11, -show: hex}
  nvme_get_features:
    -prefix: nvme.cmd.get_features.
    -label: Get Features
    -summary: '{fid}'
    seq:
      - {id: feature, type: u1, -field: dword10.fid, -show: hex, -digits: 8, -names: nvme_feature}
  nvme_connect:
    -prefix: nvme.fabrics.cmd.connect.
    -label: Connect
    -summary: 'queue={qid}'
    seq:
      - {id: format, type: u2, -field: recfmt, -label: Record format}
      - {id: queue, type: u2, -field: qid}
      - {id: queue_size, type: u2, -field: sqsize, -label: 'Submission queue size, less one'}
      - {id: attributes, type: u1, -field: cattr, -show: hex}
      - {id: reserved, type: u1}
      - {id: keep_alive, type: u4, -field: kato, -label: Keep-alive time-out in ms}
  nvme_connect_data:
    -prefix: nvme.fabrics.cmd.connect.data.
    -label: Connect data
    -summary: 'Connect data {subnqn}'
    seq:
      - {id: host_id, size: 16, -field: hostid}
      - {id: controller, type: u2, -field: cntrlid, -show: hex}
      - {id: reserved, size: 238}
      - {id: subsystem, size: 256, -field: subnqn, -show: text, -label: Subsystem NQN}
      - {id: host, size: 256, -field: hostnqn, -show: text, -label: Host NQN}
  nvme_property:
    -prefix: nvme.fabrics.cmd.prop_get_set.
    -label: Property
    -summary: '{offset}'
    seq:
      - {id: attributes, type: u1, -field: attrib, -show: hex}
      - {id: reserved, type: b24}
      - {id: offset, type: u4, -show: hex, -names: nvme_property_name}
      - {id: value, type: u8, -show: hex}
  nvme_controller:
    -prefix: nvme.cmd.identify.ctrl.
    -label: Identify Controller data
    seq:
      - {id: vendor, type: u2, -field: vid, -show: hex}
      - {id: subsystem_vendor, type: u2, -field: ssvid, -show: hex}
      - {id: serial_number, size: 20, -field: sn, -show: text}
      - {id: model, size: 40, -field: mn, -show: text}
      - {id: firmware, size: 8, -field: fr, -show: text}
      - {id: reserved1, size: 5}
      - {id: max_transfer, type: u1, -field: mdts, -label: 'Largest transfer, as a power of two of pages'}
      - {id: controller, type: u2, -field: cntlid, -show: hex}
      - {id: reserved2, size: 16}
      - {id: reserved_attribute, type: b1}
      - {id: traffic_renews_keep_alive, type: b1, -field: ctratt.tbkas, -show: hex, -digits: 8, -label: Traffic based keep alive}
      - {id: reserved_attributes, type: b6}
      - {id: reserved_capabilities, size: 417}
      - {id: max_commands, type: u2, -field: maxcmd, -label: Most commands outstanding on a queue}
      - {id: reserved3, size: 1276}
      - {id: capsule_size, type: u4, -field: nvmeof.ioccsz, -label: I/O command capsule size in 16-byte units}
  nvme_completion:
    -prefix: nvme.cqe.
    -label: Completion
    -summary: 'completion cid={cid}'
    seq:
      - {id: dword0, type: u4, -show: hex}
      - {id: dword1, type: u4, -show: hex}
      - {id: queue_head, type: u2, -field: sqhd, -show: hex, -label: Submission queue head}
      - {id: queue, type: u2, -field: sqid, -show: hex}
      - {id: command_id, type: u2, -field: cid, -show: hex, -label: Command identifier}
      - {id: status, type: u2, -show: hex}
    instances:
      status_code_type: {pos: 15, type: u1, -mask: 0x0e, -field: status.sct, -show: hex, -digits: 4}
      more: {pos: 15, type: u1, -mask: 0x40, -field: status.m, -show: flag, -label: More in the error log}
      do_not_retry: {pos: 15, type: u1, -mask: 0x80, -field: status.dnr, -show: flag}
  nvme_abort:
    -prefix: nvme.cmd.abort.
    -label: Abort
    -summary: 'of cid={cid} on queue {sqid}'
    seq:
      - {id: queue, type: u2, -field: sqid}
      - {id: command_id, type: u2, -field: cid, -show: hex, -label: Command identifier}
  nvme_event:
    -prefix: nvme.cqe.dword0.aev.
    -label: Asynchronous event
    doc: The result of an Asynchronous Event Request. This type and the next four are second views of a completion's first bytes.
    seq:
      - {id: reserved, type: b5}
      - {id: event_type, type: b3, -field: aet, -show: hex, -digits: 8, -names: nvme_event_type}
      - {id: information, type: u1, -field: aei, -show: hex, -digits: 8}
      - {id: log_page, type: u1, -field: lpi, -names: nvme_log}
  nvme_connected:
    -prefix: nvme.fabrics.cqe.connect.
    -label: Connect result
    seq:
      - {id: controller, type: u2, -field: cntrlid, -show: hex}
      - {id: authentication, type: u2, -field: authreq, -show: hex, -label: Authentication required}
  nvme_queues_granted:
    -prefix: nvme.cqe.dword0.set_features.nq.
    -label: Number of Queues result
    seq:
      - {id: submission, type: u2, -field: nsqa, -label: 'Submission queues, less one'}
      - {id: completion, type: u2, -field: ncqa, -label: 'Completion queues, less one'}
  nvme_capabilities:
    -prefix: nvme.fabrics.prop_get.ccap.
    -label: Controller Capabilities
    seq:
      - {id: max_entries, type: u2, -field: mqes, -label: 'Most queue entries, less one'}
      - {id: reserved1, type: b5}
      - {id: vendor_arbitration, type: b1, -field: ams.vs}
      - {id: weighted_arbitration, type: b1, -field: ams.wrr}
      - {id: contiguous_queues, type: b1, -field: cqr, -label: Contiguous queues required}
      - {id: time_out, type: u1, -field: to, -label: Time to become ready in 500 ms units}
      - {id: reserved2, type: b2}
      - {id: nvm_command_set, type: b1, -field: css.nvm, -label: NVM command set}
      - {id: subsystem_reset, type: b1, -field: nssrs, -label: Subsystem reset supported}
      - {id: doorbell_stride, type: b4, -field: dstrd}
      - {id: reserved3, type: b2}
      - {id: boot_partitions, type: b1, -field: bps}
      - {id: reserved4, type: b5}
      - {id: largest_page, type: b4, -field: mpsmax, -label: 'Largest page, as a power of two of 4 KiB'}
      - {id: smallest_page, type: b4, -field: mpsmin, -label: 'Smallest page, as a power of two of 4 KiB'}
      - {id: reserved5, type: b6}
      - {id: memory_buffer, type: b1, -field: cmbs, -label: Controller memory buffer}
      - {id: persistent_memory, type: b1, -field: pmrs, -label: Persistent memory region}
    instances:
      whole: {pos: 0, type: u8, -field: /nvme.fabrics.prop_get.ccap, -show: hex, -label: CAP}
  nvme_configuration:
    -prefix: nvme.fabrics.prop_get_set.cc.
    -label: Controller Configuration
    -summary: '{en?enable}{en=0?disable}{shn? and shut down}'
    seq:
      - {id: reserved1, type: b1}
      - {id: command_set, type: b3, -field: css, -show: hex, -digits: 8}
      - {id: reserved2, type: b3}
      - {id: enable, type: b1, -field: en, -show: hex, -digits: 8}
      - {id: shutdown, type: b2, -field: shn, -show: hex, -digits: 8, -names: nvme_shutdown}
      - {id: arbitration, type: b3, -field: ams, -show: hex, -digits: 8}
      - {id: reserved3, type: b3}
      - {id: completion_entry, type: b4, -field: iocqes, -label: 'Completion entry size, as a power of two'}
      - {id: submission_entry, type: b4, -field: iosqes, -label: 'Submission entry size, as a power of two'}
      - {id: reserved4, type: u1}
    instances:
      whole: {pos: 0, type: u4, -field: /nvme.fabrics.prop_get_set.cc, -show: hex, -label: CC}
  nvme_state:
    -prefix: nvme.fabrics.prop_get_set.csts.
    -label: Controller Status
    -summary: '{rdy?ready}{rdy=0?not ready}{cfs? FATAL}{shst=2? and shut down}'
    seq:
      - {id: reserved1, type: b2}
      - {id: paused, type: b1, -field: pp, -show: hex, -digits: 8, -label: Processing paused}
      - {id: subsystem_was_reset, type: b1, -field: nssro, -show: hex, -digits: 8}
      - {id: shutdown, type: b2, -field: shst, -show: hex, -digits: 8, -names: nvme_shutdown_state}
      - {id: fatal, type: b1, -field: cfs, -show: hex, -digits: 8, -label: Controller fatal status}
      - {id: ready, type: b1, -field: rdy, -show: hex, -digits: 8}
      - {id: reserved2, type: b24}
    instances:
      whole: {pos: 0, type: u4, -field: /nvme.fabrics.prop_get_set.csts, -show: hex, -label: CSTS}
  nvme_authentication:
    -prefix: nvme.fabrics.auth.
    -label: Authentication message
    -summary: '{id}'
    doc: The start of the data of Authentication Send and Receive. Challenges and responses follow it, and are not read.
    seq:
      - {id: family, type: u1, -field: type, -label: Authentication type}
      - {id: message, type: u1, -field: id, -show: hex, -names: nvme_authentication_message}
      - {id: reserved, type: u2}
      - {id: transaction, type: u2, -field: t_id, -show: hex}
  nvme_authentication_failure:
    -prefix: nvme.fabrics.auth.
    -label: Authentication failure
    -summary: '({rcodeex})'
    seq:
      - {id: code, type: u1, -field: rcode, -label: Reason code}
      - {id: explanation, type: u1, -field: rcodeex, -names: nvme_authentication_reason}
  nvme_ana_log:
    -prefix: nvme.cmd.get_logpage.ana.
    -label: Asymmetric namespace access log
    seq:
      - {id: changes, type: u8, -field: chcnt, -label: Change count}
      - {id: num_groups, type: u2, -field: ngd, -label: Groups}
      - {id: reserved, size: 6}
  nvme_ana_group:
    -prefix: nvme.cmd.get_logpage.ana.grp.
    -label: ANA group
    -summary: 'ANA group {id:d} {anas.state}'
    seq:
      - {id: group, type: u4, -field: id, -show: hex}
      - {id: num_namespaces, type: u4, -field: nns, -label: Namespaces}
      - {id: changes, type: u8, -field: chcnt, -label: Change count}
      - {id: reserved1, type: b4}
      - {id: state, type: b4, -field: anas.state, -show: hex, -names: nvme_ana_state}
      - {id: reserved2, size: 15}
  nvme_ana_namespace:
    -prefix: nvme.cmd.get_logpage.ana.grp.
    -label: Namespace of the group
    seq:
      - {id: namespace_id, type: u4, -field: nsid, -show: hex, -label: Namespace}
  nvme_namespace:
    -prefix: nvme.cmd.identify.ns.
    -label: Identify Namespace data
    seq:
      - {id: size, type: u8, -field: nsze, -label: Size in blocks}
  nvme_format_choice:
    doc: FLBAS, at byte 26 of the Identify Namespace data. It names the block format in use.
    seq:
      - {id: reserved, type: b1}
      - {id: high, type: b2}
      - {id: is_extended, type: b1}
      - {id: low, type: b4}
  nvme_block_format:
    doc: One of the LBA formats, from byte 128 of the Identify Namespace data.
    seq:
      - {id: metadata_size, type: u2}
      - {id: log2_size, type: u1}
      - {id: performance, type: u1}
  nvme_listed_namespace:
    -prefix: nvme.cmd.identify.nslist.
    -label: Active namespace
    seq:
      - {id: namespace_id, type: u4, -field: nsid, -show: hex, -label: Namespace}
enums:
  nvme_operation:
    0x002: {id: read, -label: Read}
    0x001: {id: write, -label: Write}
    0x000: {id: flush, -label: Flush}
    0x004: {id: write_uncorrectable, -label: Write Uncorrectable}
    0x005: {id: compare, -label: Compare}
    0x008: {id: write_zeroes, -label: Write Zeroes}
    0x009: {id: dataset_management, -label: Dataset Management}
    0x00c: {id: verify, -label: Verify}
    0x00d: {id: reservation_register, -label: Reservation Register}
    0x00e: {id: reservation_report, -label: Reservation Report}
    0x011: {id: reservation_acquire, -label: Reservation Acquire}
    0x015: {id: reservation_release, -label: Reservation Release}
    0x019: {id: copy, -label: Copy}
    0x079: {id: zone_management_send, -label: Zone Management Send}
    0x07a: {id: zone_management_receive, -label: Zone Management Receive}
    0x07d: {id: zone_append, -label: Zone Append}
    0x102: {id: get_log_page, -label: Get Log Page}
    0x106: {id: identify, -label: Identify}
    0x108: {id: abort, -label: Abort}
    0x109: {id: set_features, -label: Set Features}
    0x10a: {id: get_features, -label: Get Features}
    0x10c: {id: asynchronous_event_request, -label: Asynchronous Event Request}
    0x10d: {id: namespace_management, -label: Namespace Management}
    0x110: {id: firmware_commit, -label: Firmware Commit}
    0x111: {id: firmware_image_download, -label: Firmware Image Download}
    0x114: {id: device_self_test, -label: Device Self-test}
    0x115: {id: namespace_attachment, -label: Namespace Attachment}
    0x118: {id: keep_alive, -label: Keep Alive}
    0x119: {id: directive_send, -label: Directive Send}
    0x11a: {id: directive_receive, -label: Directive Receive}
    0x11c: {id: virtualization_management, -label: Virtualization Management}
    0x11d: {id: nvme_mi_send, -label: NVMe-MI Send}
    0x11e: {id: nvme_mi_receive, -label: NVMe-MI Receive}
    0x121: {id: discovery_information_management, -label: Discovery Information Management}
    0x180: {id: format_nvm, -label: Format NVM}
    0x181: {id: security_send, -label: Security Send}
    0x182: {id: security_receive, -label: Security Receive}
    0x184: {id: sanitize, -label: Sanitize}
    0x186: {id: get_lba_status, -label: Get LBA Status}
    0x200: {id: property_set, -label: Property Set}
    0x201: {id: connect, -label: Connect}
    0x204: {id: property_get, -label: Property Get}
    0x205: {id: authentication_send, -label: Authentication Send}
    0x206: {id: authentication_receive, -label: Authentication Receive}
    0x208: {id: disconnect, -label: Disconnect}
  nvme_reject_status:
    1: {id: invalid_private_data_length, -label: invalid private data length}
    2: {id: invalid_record_format, -label: invalid record format}
    3: {id: invalid_queue_id, -label: invalid queue id}
    4: {id: invalid_host_send_queue_size, -label: invalid host send queue size}
    5: {id: invalid_host_receive_queue_size, -label: invalid host receive queue size}
    6: {id: no_resources, -label: no resources}
    7: {id: invalid_ird, -label: invalid IRD}
    8: {id: invalid_ord, -label: invalid ORD}
    9: {id: invalid_controller_id, -label: invalid controller id}
  nvme_descriptor_type:
    0: {id: data_block, -label: Data block}
    1: {id: bit_bucket, -label: Bit bucket}
    2: {id: segment, -label: Segment}
    3: {id: last_segment, -label: Last segment}
    4: {id: keyed_data_block, -label: Keyed data block}
    5: {id: transport_data_block, -label: Transport data block}
  nvme_descriptor_subtype:
    0: {id: address, -label: Address}
    1: {id: offset, -label: Offset}
    15: {id: invalidate_the_key, -label: Invalidate the key}
  nvme_identify_structure:
    0x00: {id: namespace, -label: Namespace}
    0x01: {id: controller, -label: Controller}
    0x02: {id: active_namespaces, -label: Active namespaces}
    0x03: {id: namespace_descriptors, -label: Namespace descriptors}
    0x05: {id: namespace_of_a_command_set, -label: Namespace of a command set}
    0x06: {id: controller_of_a_command_set, -label: Controller of a command set}
    0x08: {id: namespace_of_any_command_set, -label: Namespace of any command set}
    0x10: {id: allocated_namespaces, -label: Allocated namespaces}
    0x13: {id: controllers, -label: Controllers}
  nvme_log:
    0x00: {id: supported_log_pages, -label: Supported log pages}
    0x01: {id: errors, -label: Errors}
    0x02: {id: smart_and_health, -label: SMART and health}
    0x03: {id: firmware_slots, -label: Firmware slots}
    0x04: {id: changed_namespaces, -label: Changed namespaces}
    0x05: {id: commands_and_effects, -label: Commands and effects}
    0x06: {id: self_test, -label: Self-test}
    0x0c: {id: asymmetric_namespace_access, -label: Asymmetric namespace access}
    0x70: {id: discovery, -label: Discovery}
    0x80: {id: reservation_notification, -label: Reservation notification}
  nvme_feature:
    0x01: {id: arbitration, -label: Arbitration}
    0x02: {id: power_management, -label: Power management}
    0x04: {id: temperature_threshold, -label: Temperature threshold}
    0x05: {id: error_recovery, -label: Error recovery}
    0x06: {id: volatile_write_cache, -label: Volatile write cache}
    0x07: {id: number_of_queues, -label: Number of queues}
    0x0b: {id: asynchronous_event_configuration, -label: Asynchronous event configuration}
    0x0e: {id: timestamp, -label: Timestamp}
    0x0f: {id: keep_alive_timer, -label: Keep-alive timer}
    0x16: {id: host_behaviour, -label: Host behaviour}
    0x81: {id: host_identifier, -label: Host identifier}
  nvme_property_name:
    0x00: {id: controller_capabilities, -label: Controller Capabilities}
    0x08: {id: version, -label: Version}
    0x14: {id: controller_configuration, -label: Controller Configuration}
    0x1c: {id: controller_status, -label: Controller Status}
    0x20: {id: subsystem_reset, -label: Subsystem Reset}
    0x68: {id: controller_ready_time_outs, -label: Controller Ready Time-outs}
  nvme_status:
    0x000: {id: success, -label: Success}
    0x001: {id: invalid_opcode, -label: Invalid Opcode}
    0x002: {id: invalid_field, -label: Invalid Field}
    0x003: {id: command_id_conflict, -label: Command ID Conflict}
    0x004: {id: data_transfer_error, -label: Data Transfer Error}
    0x005: {id: aborted_by_power_loss, -label: Aborted by Power Loss}
    0x006: {id: internal_error, -label: Internal Error}
    0x007: {id: abort_requested, -label: Abort Requested}
    0x008: {id: aborted_by_queue_deletion, -label: Aborted by Queue Deletion}
    0x009: {id: aborted_by_failed_fused_command, -label: Aborted by Failed Fused Command}
    0x00a: {id: aborted_by_missing_fused_command, -label: Aborted by Missing Fused Command}
    0x00b: {id: invalid_namespace_or_format, -label: Invalid Namespace or Format}
    0x00c: {id: command_sequence_error, -label: Command Sequence Error}
    0x00d: {id: invalid_sgl_segment_descriptor, -label: Invalid SGL Segment Descriptor}
    0x00e: {id: invalid_number_of_sgl_descriptors, -label: Invalid Number of SGL Descriptors}
    0x00f: {id: data_sgl_length_invalid, -label: Data SGL Length Invalid}
    0x010: {id: metadata_sgl_length_invalid, -label: Metadata SGL Length Invalid}
    0x011: {id: sgl_descriptor_type_invalid, -label: SGL Descriptor Type Invalid}
    0x014: {id: atomic_write_unit_exceeded, -label: Atomic Write Unit Exceeded}
    0x015: {id: operation_denied, -label: Operation Denied}
    0x016: {id: sgl_offset_invalid, -label: SGL Offset Invalid}
    0x018: {id: host_identifier_inconsistent_format, -label: Host Identifier Inconsistent Format}
    0x019: {id: keep_alive_timer_expired, -label: Keep Alive Timer Expired}
    0x01a: {id: keep_alive_timeout_invalid, -label: Keep Alive Timeout Invalid}
    0x01b: {id: aborted_by_preempt_and_abort, -label: Aborted by Preempt and Abort}
    0x01c: {id: sanitize_failed, -label: Sanitize Failed}
    0x01d: {id: sanitize_in_progress, -label: Sanitize In Progress}
    0x01e: {id: sgl_data_block_granularity_invalid, -label: SGL Data Block Granularity Invalid}
    0x020: {id: namespace_is_write_protected, -label: Namespace is Write Protected}
    0x021: {id: command_interrupted, -label: Command Interrupted}
    0x022: {id: transient_transport_error, -label: Transient Transport Error}
    0x080: {id: lba_out_of_range, -label: LBA Out of Range}
    0x081: {id: capacity_exceeded, -label: Capacity Exceeded}
    0x082: {id: namespace_not_ready, -label: Namespace Not Ready}
    0x083: {id: reservation_conflict, -label: Reservation Conflict}
    0x084: {id: format_in_progress, -label: Format In Progress}
    0x101: {id: invalid_queue_identifier, -label: Invalid Queue Identifier}
    0x102: {id: invalid_queue_size, -label: Invalid Queue Size}
    0x103: {id: abort_command_limit_exceeded, -label: Abort Command Limit Exceeded}
    0x105: {id: asynchronous_event_request_limit_exceeded, -label: Asynchronous Event Request Limit Exceeded}
    0x106: {id: invalid_firmware_slot, -label: Invalid Firmware Slot}
    0x107: {id: invalid_firmware_image, -label: Invalid Firmware Image}
    0x109: {id: invalid_log_page, -label: Invalid Log Page}
    0x10a: {id: invalid_format, -label: Invalid Format}
    0x10d: {id: feature_not_saveable, -label: Feature Not Saveable}
    0x10e: {id: feature_not_changeable, -label: Feature Not Changeable}
    0x10f: {id: feature_not_namespace_specific, -label: Feature Not Namespace Specific}
    0x180: {id: conflicting_attributes, -label: Conflicting Attributes}
    0x181: {id: invalid_protection_information, -label: Invalid Protection Information}
    0x182: {id: write_to_read_only_range, -label: Write to Read Only Range}
    0x183: {id: command_size_limit_exceeded, -label: Command Size Limit Exceeded}
    0x1b8: {id: zone_boundary_error, -label: Zone Boundary Error}
    0x1b9: {id: zone_is_full, -label: Zone Is Full}
    0x1ba: {id: zone_is_read_only, -label: Zone Is Read Only}
    0x1bb: {id: zone_is_offline, -label: Zone Is Offline}
    0x1bc: {id: zone_invalid_write, -label: Zone Invalid Write}
    0x280: {id: write_fault, -label: Write Fault}
    0x281: {id: unrecovered_read_error, -label: Unrecovered Read Error}
    0x282: {id: guard_check_error, -label: Guard Check Error}
    0x283: {id: application_tag_check_error, -label: Application Tag Check Error}
    0x284: {id: reference_tag_check_error, -label: Reference Tag Check Error}
    0x285: {id: compare_failure, -label: Compare Failure}
    0x286: {id: access_denied, -label: Access Denied}
    0x287: {id: deallocated_or_unwritten_block, -label: Deallocated or Unwritten Block}
    0x300: {id: internal_path_error, -label: Internal Path Error}
    0x301: {id: asymmetric_access_persistent_loss, -label: Asymmetric Access Persistent Loss}
    0x302: {id: asymmetric_access_inaccessible, -label: Asymmetric Access Inaccessible}
    0x303: {id: asymmetric_access_transition, -label: Asymmetric Access Transition}
    0x360: {id: controller_pathing_error, -label: Controller Pathing Error}
    0x370: {id: host_pathing_error, -label: Host Pathing Error}
    0x371: {id: aborted_by_host, -label: Aborted by Host}
  nvme_fabrics_status:
    0x180: {id: incompatible_format, -label: Incompatible Format}
    0x181: {id: controller_busy, -label: Controller Busy}
    0x182: {id: connect_invalid_parameters, -label: Connect Invalid Parameters}
    0x183: {id: connect_restart_discovery, -label: Connect Restart Discovery}
    0x184: {id: connect_invalid_host, -label: Connect Invalid Host}
    0x185: {id: invalid_queue_type, -label: Invalid Queue Type}
    0x190: {id: discover_restart, -label: Discover Restart}
    0x191: {id: authentication_required, -label: Authentication Required}
  nvme_event_type:
    0: {id: error, -label: error}
    1: {id: health, -label: health}
    2: {id: notice, -label: notice}
    3: {id: immediate, -label: immediate}
    6: {id: command_set, -label: command set}
    7: {id: vendor, -label: vendor}
  nvme_event_code:
    0x000: {id: write_to_an_invalid_doorbell, -label: write to an invalid doorbell}
    0x001: {id: invalid_doorbell_value, -label: invalid doorbell value}
    0x002: {id: diagnostic_failure, -label: diagnostic failure}
    0x003: {id: persistent_internal_error, -label: persistent internal error}
    0x004: {id: transient_internal_error, -label: transient internal error}
    0x005: {id: firmware_image_load_error, -label: firmware image load error}
    0x100: {id: subsystem_reliability_degraded, -label: subsystem reliability degraded}
    0x101: {id: temperature_threshold_crossed, -label: temperature threshold crossed}
    0x102: {id: spare_capacity_below_its_threshold, -label: spare capacity below its threshold}
    0x200: {id: namespace_attributes_changed, -label: namespace attributes changed}
    0x201: {id: firmware_activation_starting, -label: firmware activation starting}
    0x202: {id: telemetry_log_changed, -label: telemetry log changed}
    0x203: {id: ana_change, -label: ANA change}
    0x204: {id: predictable_latency_log_changed, -label: predictable latency log changed}
    0x205: {id: lba_status_alert, -label: LBA status alert}
    0x206: {id: endurance_group_log_changed, -label: endurance group log changed}
    0x2ef: {id: zone_descriptor_changed, -label: zone descriptor changed}
    0x2f0: {id: discovery_log_changed, -label: discovery log changed}
    0x300: {id: subsystem_shutting_down, -label: subsystem shutting down}
    0x600: {id: reservation_log_available, -label: reservation log available}
    0x601: {id: sanitize_completed, -label: sanitize completed}
    0x602: {id: sanitize_completed_with_unexpected_deallocation, -label: sanitize completed with unexpected deallocation}
  nvme_shutdown:
    0: {id: none, -label: none}
    1: {id: normal, -label: normal}
    2: {id: abrupt, -label: abrupt}
  nvme_shutdown_state:
    0: {id: running, -label: running}
    1: {id: shutting_down, -label: shutting down}
    2: {id: shut_down, -label: shut down}
  nvme_authentication_message:
    0x00: {id: negotiate, -label: AUTH_Negotiate}
    0x01: {id: challenge, -label: DH-HMAC-CHAP_Challenge}
    0x02: {id: reply, -label: DH-HMAC-CHAP_Reply}
    0x03: {id: host_accepted, -label: DH-HMAC-CHAP_Success1}
    0x04: {id: controller_accepted, -label: DH-HMAC-CHAP_Success2}
    0xf0: {id: failure_from_host, -label: AUTH_Failure2}
    0xf1: {id: failure_from_controller, -label: AUTH_Failure1}
  nvme_authentication_reason:
    1: {id: failed, -label: the secret is wrong or missing}
    2: {id: protocol, -label: no protocol in common}
    3: {id: secure_channel, -label: the sides disagree about a secure channel}
    4: {id: hash, -label: no hash function in common}
    5: {id: group, -label: no Diffie-Hellman group in common}
    6: {id: payload, -label: a message has wrong contents}
    7: {id: message, -label: a message came out of turn}
  nvme_ana_state:
    0x1: {id: optimized, -label: optimized}
    0x2: {id: non_optimized, -label: non-optimized}
    0x3: {id: inaccessible, -label: inaccessible}
    0x4: {id: persistent_loss, -label: persistent loss}
    0xf: {id: change, -label: change}
