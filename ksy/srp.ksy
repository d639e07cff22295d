meta:
  id: srp
  title: SCSI RDMA Protocol
  license: Apache-2.0
  endian: be
doc: Wireshark has no dissector for it, and its name srp belongs to H.324, so the fields are under scsi_rdma.
-protocols:
  scsi_rdma: SCSI RDMA Protocol
-short-names: {scsi_rdma: SRP}
-protocol: scsi_rdma
types:
  srp_login:
    -prefix: scsi_rdma.login.
    -label: SRP login request
    -summary: 'SRP login'
    seq:
      - {id: opcode, type: u1, -field: /scsi_rdma.opcode, -show: hex, -names: srp_opcode}
      - {id: reserved1, size: 7}
      - {id: tag, type: u8, -field: /scsi_rdma.tag, -show: hex}
      - {id: max_request, type: u4, -label: Largest unit to the target}
      - {id: reserved2, type: u4}
      - {id: formats, type: u2, -show: hex, -label: Buffer formats}
      - {id: flags, type: u1, -show: hex}
      - {id: reserved3, type: u1}
      - {id: immediate_offset, type: u2, -label: Offset of immediate data}
      - {id: reserved4, type: u2}
      - {id: initiator, size: 16, -label: Initiator port}
      - {id: target, size: 16, -label: Target port}
  srp_ip_login:
    -prefix: scsi_rdma.login.
    -label: SRP login request over the IP CM
    -summary: 'SRP login'
    seq:
      - {id: tag, type: u8, -field: /scsi_rdma.tag, -show: hex}
      - {id: formats, type: u2, -show: hex}
      - {id: flags, type: u1, -show: hex}
      - {id: opcode, type: u1, -field: /scsi_rdma.opcode, -show: hex}
      - {id: max_request, type: u4}
      - {id: initiator, size: 16}
      - {id: target, size: 16}
      - {id: immediate_offset, type: u2}
  srp_login_response:
    -prefix: scsi_rdma.login.
    -label: SRP login response
    -summary: 'SRP login response credits={request_limit_delta}'
    seq:
      - {id: opcode, type: u1, -field: /scsi_rdma.opcode, -show: hex}
      - {id: reserved, type: b24}
      - {id: credits, type: u4, -field: /scsi_rdma.request_limit_delta, -label: Credits granted}
      - {id: tag, type: u8, -field: /scsi_rdma.tag, -show: hex}
      - {id: max_request, type: u4}
      - {id: max_response, type: u4, -label: Largest unit from the target}
      - {id: formats, type: u2, -show: hex}
      - {id: flags, type: u1, -show: hex}
  srp_refusal:
    -prefix: scsi_rdma.
    -label: SRP login reject or logout
    -summary: '{opcode}: {reason}'
    seq:
      - {id: opcode, type: u1, -show: hex}
      - {id: reserved, type: b24}
      - {id: reason, type: u4, -show: hex, -names: srp_reason}
      - {id: tag, type: u8, -show: hex}
  srp_unit:
    -prefix: scsi_rdma.
    -label: SRP
    -summary: '{opcode} tag={tag}'
    doc: The start of any information unit but a command, and of those that grant credits below.
    seq:
      - {id: opcode, type: u1, -show: hex}
      - {id: solicited, type: u1, -field: []}
      - {id: reserved1, type: u2}
      - {id: reserved2, type: u4}
      - {id: tag, type: u8, -show: hex}
  srp_grant:
    -prefix: scsi_rdma.
    -label: SRP
    -summary: '{opcode} tag={tag}'
    seq:
      - {id: opcode, type: u1, -show: hex}
      - {id: reserved, type: b24}
      - {id: credits, type: u4, -field: request_limit_delta}
      - {id: tag, type: u8, -show: hex}
  srp_command:
    -prefix: scsi_rdma.
    -label: SRP command
    -summary: 'tag={tag}'
    seq:
      - {id: opcode, type: u1, -show: hex}
      - {id: solicited, type: u1, -field: []}
      - {id: reserved1, type: b24}
      - {id: out_format, type: b4, -label: Format of the data out, -names: srp_format}
      - {id: in_format, type: b4, -label: Format of the data in, -names: srp_format}
      - {id: num_out, type: u1, -field: out_count, -label: Descriptors of the data out}
      - {id: num_in, type: u1, -field: in_count, -label: Descriptors of the data in}
      - {id: tag, type: u8, -show: hex}
      - {id: reserved2, type: u4}
      - {id: lun, type: u8, -field: []}
      - {id: reserved3, type: u1}
      - {id: task_attribute, type: u1}
      - {id: reserved4, type: u1}
      - {id: num_extra_cdb_words, type: b6, -field: extra_cdb_length, -scale: 4, -label: Additional CDB length}
      - {id: reserved5, type: b2}
  srp_buffer:
    -prefix: scsi_rdma.buffer.
    -label: Buffer descriptor
    seq:
      - {id: address, type: u8, -show: hex}
      - {id: key, type: u4, -show: hex}
      - {id: length, type: u4}
  srp_length:
    -prefix: scsi_rdma.
    -label: Indirect or immediate data
    seq:
      - {id: length, type: u4, -field: data_length}
  srp_task:
    -prefix: scsi_rdma.task.
    -label: Task management
    -summary: '{function}'
    seq:
      - {id: reserved1, type: u4}
      - {id: lun, type: u8, -field: []}
      - {id: reserved2, type: u2}
      - {id: function, type: u1, -show: hex, -names: srp_function}
      - {id: reserved3, type: u1}
      - {id: tag, type: u8, -show: hex, -label: Tag of the task}
  srp_response:
    -prefix: scsi_rdma.
    -label: SRP response
    -summary: '{status}'
    seq:
      - {id: reserved1, type: u2}
      - {id: reserved2, type: b2}
      - {id: residuals, type: b4, -show: hex, -label: Underflow and overflow flags}
      - {id: has_sense, type: b1}
      - {id: has_response, type: b1}
      - {id: status, type: u1, -show: hex, -names: scsi_status}
      - {id: out_residual, type: u4}
      - {id: in_residual, type: u4}
      - {id: len_sense, type: u4, -field: sense_length, -label: Sense length}
      - {id: len_response, type: u4, -field: response_length, -label: Response length}
  srp_response_data:
    -prefix: scsi_rdma.
    -label: Response data
    -summary: '{response_code}'
    seq:
      - {id: reserved, type: b24}
      - {id: code, type: u1, -field: response_code, -names: srp_response_code}
enums:
  srp_opcode:
    0x02: {id: srp_cmd, -label: SRP_CMD}
    0xc1: {id: srp_rsp, -label: SRP_RSP}
    0x00: {id: srp_login_req, -label: SRP_LOGIN_REQ}
    0x01: {id: srp_tsk_mgmt, -label: SRP_TSK_MGMT}
    0x03: {id: srp_i_logout, -label: SRP_I_LOGOUT}
    0x41: {id: srp_cred_rsp, -label: SRP_CRED_RSP}
    0x42: {id: srp_aer_rsp, -label: SRP_AER_RSP}
    0x80: {id: srp_t_logout, -label: SRP_T_LOGOUT}
    0x81: {id: srp_cred_req, -label: SRP_CRED_REQ}
    0x82: {id: srp_aer_req, -label: SRP_AER_REQ}
    0xc0: {id: srp_login_rsp, -label: SRP_LOGIN_RSP}
    0xc2: {id: srp_login_rej, -label: SRP_LOGIN_REJ}
  srp_format:
    0: {id: none, -label: none}
    1: {id: direct, -label: direct}
    2: {id: indirect, -label: indirect}
    3: {id: immediate, -label: immediate}
  srp_function:
    0x01: {id: abort_task, -label: ABORT TASK}
    0x02: {id: abort_task_set, -label: ABORT TASK SET}
    0x04: {id: clear_task_set, -label: CLEAR TASK SET}
    0x08: {id: logical_unit_reset, -label: LOGICAL UNIT RESET}
    0x40: {id: clear_aca, -label: CLEAR ACA}
  srp_response_code:
    0: {id: function_complete, -label: function complete}
    2: {id: invalid_fields, -label: invalid fields}
    4: {id: function_not_supported, -label: function not supported}
    5: {id: function_failed, -label: function failed}
  srp_reason:
    0x10000: {id: unable_to_establish_the_channel, -label: unable to establish the channel}
    0x10001: {id: insufficient_resources, -label: insufficient resources}
    0x10002: {id: the_requested_unit_size_is_too_large, -label: the requested unit size is too large}
    0x10003: {id: unable_to_associate_the_channel_with_the_nexus, -label: unable to associate the channel with the nexus}
    0x10004: {id: unsupported_descriptor_format, -label: unsupported descriptor format}
    0x10005: {id: multiple_channels_are_not_supported, -label: multiple channels are not supported}
    0x10006: {id: channel_limit_reached, -label: channel limit reached}
