meta:
  id: iser
  title: iSER and the iSCSI PDUs that it carries
  license: Apache-2.0
  endian: be
doc-ref:
  - RFC 7145 section 9
  - RFC 5046 section 9
  - RFC 7143 section 11
-protocols:
  iser: iSCSI Extensions for RDMA
  iscsi: iSCSI
-protocol: iscsi
-fields:
  - {name: iscsi.keyvalue, -show: text, -label: Key and value}
  - {name: iscsi.request_frame, -show: frame, -label: Request in}
  - {name: iscsi.response_frame, -show: frame, -label: Response in}
  - {name: iscsi.time, -show: duration, -label: Time from request}
types:
  iser_private_data:
    -protocol: iser
    -prefix: iser.cm.
    -label: iSER private data
    seq:
      - {id: no_zero_based, type: b1, -field: zbva_not_supported, -label: Zero-based addresses not supported}
      - {id: no_invalidate, type: b1, -field: send_w_inv_not_supported, -label: Send with Invalidate not supported}
      - {id: reserved, type: b30}
  iser_flags:
    -protocol: iser
    -prefix: iser.flags.
    -label: iSER
    seq:
      - {id: opcode, type: b4, -show: hex, -names: iser_opcode}
      - {id: write_valid, type: b1, -field: wsv, -label: Write STag valid}
      - {id: read_valid, type: b1, -field: rsv, -label: Read STag valid}
      - {id: reserved, type: b1}
      - {id: rejected, type: b1, -field: rej}
    instances:
      flags: {pos: 0, type: u1, -field: /iser.flags, -show: hex}
  iser_keys:
    -protocol: iser
    -prefix: iser.
    -label: iSER buffers
    seq:
      - {id: reserved, type: b24}
      - {id: write_stag, type: u4, -show: hex, -label: Write STag}
      - {id: write_base, type: u8, -field: write_base_offset, -show: hex}
      - {id: read_stag, type: u4, -show: hex, -label: Read STag}
      - {id: read_base, type: u8, -field: read_base_offset, -show: hex}
  iser_zero_based_keys:
    -protocol: iser
    -prefix: iser.
    -label: iSER buffers, zero-based
    seq:
      - {id: reserved, type: b24}
      - {id: write_stag, type: u4, -show: hex}
      - {id: read_stag, type: u4, -show: hex}
  iser_hello:
    -protocol: iser
    -prefix: iser.
    -label: iSER Hello
    -summary: 'iSER Hello IRD={ird}'
    seq:
      - {id: max_version, type: b4}
      - {id: min_version, type: b4}
      - {id: ird, type: u2, -show: hex, -label: iSER-IRD}
  iser_hello_reply:
    -protocol: iser
    -prefix: iser.
    -label: iSER HelloReply
    -summary: 'iSER HelloReply ORD={ord}'
    seq:
      - {id: max_version, type: b4}
      - {id: current_version, type: b4}
      - {id: ord, type: u2, -show: hex, -label: iSER-ORD}
  iscsi_header:
    -view: true
    -prefix: iscsi.
    -label: iSCSI
    -summary: '{opcode}'
    doc: The part that all PDUs share. Types whose names end in flags, start, function or outcome lay out its first bytes.
    seq:
      - {id: reserved, type: b1}
      - {id: immediate, type: b1, -field: I}
      - {id: opcode, type: b6, -show: hex, -names: iscsi_opcode}
      - {id: specific, type: b24, -field: []}
      - {id: num_ahs_words, type: u1, -field: totalahslength, -label: Total AHS length}
      - {id: len_data, type: b24, -field: datasegmentlength, -label: Data segment length}
      - {id: lun, type: u8, -field: []}
      - {id: task_tag, type: u4, -field: initiatortasktag, -show: hex, -label: Initiator task tag}
  iscsi_command_flags:
    -prefix: iscsi.scsicommand.
    -label: Command flags
    seq:
      - {id: reserved1, type: u1}
      - {id: is_final, type: b1, -field: F, -label: Final}
      - {id: reads, type: b1, -field: R}
      - {id: writes, type: b1, -field: W}
      - {id: reserved2, type: b2}
      - {id: task_attribute, type: b3, -field: attr, -show: hex}
  iscsi_command:
    -prefix: iscsi.
    -label: SCSI Command
    seq:
      - {id: len_transfer, type: u4, -field: scsicommand.expecteddatatransferlength, -label: Expected data transfer length}
      - {id: cmdsn, type: u4, -label: CmdSN}
      - {id: expstatsn, type: u4, -label: ExpStatSN}
  iscsi_ahs:
    seq:
      - {id: len_specific, type: u2}
      - {id: ahs_type, type: u1}
  iscsi_read_length:
    -label: Bidirectional read length
    seq:
      - {id: head, type: iscsi_ahs}
      - {id: reserved, type: u1}
      - {id: len_read, type: u4, -field: /iscsi.ahs.bidir.length, -label: Expected read data length}
  iscsi_response_start:
    -prefix: iscsi.scsiresponse.
    -label: SCSI Response
    -summary: '{status}'
    seq:
      - {id: reserved1, type: b11}
      - {id: read_overflow, type: b1, -field: o}
      - {id: read_underflow, type: b1, -field: u}
      - {id: overflow, type: b1, -field: O}
      - {id: underflow, type: b1, -field: U}
      - {id: reserved2, type: b1}
      - {id: response, type: u1, -show: hex}
      - {id: status, type: u1, -field: [status, /scsi.status], -show: hex, -names: scsi_status}
  iscsi_initiator_numbers:
    -prefix: iscsi.
    -label: Sequence numbers
    seq:
      - {id: transfer_tag, type: u4, -field: []}
      - {id: cmdsn, type: u4}
      - {id: expstatsn, type: u4}
  iscsi_target_numbers:
    -prefix: iscsi.
    -label: Sequence numbers
    seq:
      - {id: transfer_tag, type: u4, -field: []}
      - {id: statsn, type: u4, -label: StatSN}
      - {id: expcmdsn, type: u4, -label: ExpCmdSN}
      - {id: maxcmdsn, type: u4, -label: MaxCmdSN}
  iscsi_residuals:
    -prefix: iscsi.
    -label: Residuals
    seq:
      - {id: expdatasn, type: u4, -show: hex, -label: ExpDataSN}
      - {id: read_residual, type: u4, -field: scsiresponse.bidireadresidualcount}
      - {id: residual, type: u4, -field: scsiresponse.residualcount}
  iscsi_sense_length:
    -label: Sense length
    seq:
      - {id: len_sense, type: u2, -field: /iscsi.scsiresponse.senselength, -label: Sense length}
  iscsi_data_out:
    -prefix: iscsi.
    -label: Data-Out
    seq:
      - {id: target_transfer_tag, type: u4, -field: targettransfertag, -show: hex}
      - {id: reserved1, type: u4}
      - {id: expstatsn, type: u4}
      - {id: reserved2, type: u4}
      - {id: datasn, type: u4, -label: DataSN}
      - {id: buffer_offset, type: u4, -field: bufferOffset}
  iscsi_login_start:
    -prefix: iscsi.
    -label: Login
    seq:
      - {id: reserved1, type: u1}
      - {id: transit, type: b1, -field: login.T}
      - {id: continues, type: b1, -field: login.C}
      - {id: reserved2, type: b2}
      - {id: current_stage, type: b2, -field: login.csg, -show: hex, -names: iscsi_stage}
      - {id: next_stage, type: b2, -field: login.nsg, -show: hex, -names: iscsi_stage}
      - {id: max_version, type: u1, -field: versionmax, -show: hex}
      - {id: reserved3, size: 5}
      - {id: isid, size: 6, -label: ISID}
      - {id: tsih, type: u2, -show: hex, -label: TSIH}
  iscsi_login_request:
    -prefix: iscsi.
    -label: Login Request
    seq:
      - {id: connection_id, type: u2, -field: cid, -show: hex}
      - {id: reserved, type: u2}
      - {id: cmdsn, type: u4}
      - {id: expstatsn, type: u4}
  iscsi_login_status:
    -prefix: iscsi.login.
    -label: Login status
    -summary: '({status})'
    seq:
      - {id: status, type: u2, -show: hex, -names: iscsi_login_outcome}
  iscsi_task_function:
    -prefix: iscsi.taskmanfun.
    -label: Task management function
    -summary: '{function}'
    seq:
      - {id: reserved, type: b9}
      - {id: function, type: b7, -show: hex, -names: iscsi_function}
  iscsi_task_request:
    -prefix: iscsi.
    -label: Task management request
    seq:
      - {id: referenced_task_tag, type: u4, -field: taskmanfun.referencedtasktag, -show: hex}
      - {id: cmdsn, type: u4}
      - {id: expstatsn, type: u4}
  iscsi_task_outcome:
    -prefix: iscsi.taskmanfun.
    -label: Task management response
    -summary: '({response})'
    seq:
      - {id: reserved, type: u2}
      - {id: response, type: u1, -show: hex, -names: iscsi_function_outcome}
  iscsi_logout_start:
    -prefix: iscsi.logout.
    -label: Logout
    -summary: '({reason})'
    seq:
      - {id: reserved, type: b9}
      - {id: reason, type: b7, -show: hex, -names: iscsi_logout_reason}
  iscsi_logout_outcome:
    -prefix: iscsi.logout.
    -label: Logout response
    seq:
      - {id: reserved, type: u2}
      - {id: response, type: u1, -show: hex, -names: iscsi_logout_response}
  iscsi_reject_start:
    -prefix: iscsi.reject.
    -label: Reject
    -summary: '({reason})'
    seq:
      - {id: reserved, type: u2}
      - {id: reason, type: u1, -show: hex, -names: iscsi_reject_reason}
  iscsi_event:
    -prefix: iscsi.
    -label: Asynchronous event
    -summary: '({asyncevent})'
    seq:
      - {id: event, type: u1, -field: asyncevent, -show: hex, -names: iscsi_event_code}
      - {id: vendor_code, type: u1, -field: eventvendorcode, -show: hex}
      - {id: parameter1, type: u2, -show: hex}
      - {id: parameter2, type: u2, -show: hex}
      - {id: parameter3, type: u2, -show: hex}
enums:
  iser_opcode:
    0x01: {id: iscsi_control_pdu, -label: iSCSI control PDU}
    0x02: {id: hello, -label: Hello}
    0x03: {id: helloreply, -label: HelloReply}
  iscsi_opcode:
    0x00: {id: nop_out, -label: NOP Out}
    0x01: {id: scsi_command, -label: SCSI Command}
    0x02: {id: task_management_function, -label: Task Management Function}
    0x03: {id: login_command, -label: Login Command}
    0x04: {id: text_command, -label: Text Command}
    0x05: {id: scsi_data_out, -label: SCSI Data Out}
    0x06: {id: logout_command, -label: Logout Command}
    0x10: {id: snack_request, -label: SNACK Request}
    0x20: {id: nop_in, -label: NOP In}
    0x21: {id: scsi_response, -label: SCSI Response}
    0x22: {id: task_management_function_response, -label: Task Management Function Response}
    0x23: {id: login_response, -label: Login Response}
    0x24: {id: text_response, -label: Text Response}
    0x25: {id: scsi_data_in, -label: SCSI Data In}
    0x26: {id: logout_response, -label: Logout Response}
    0x31: {id: ready_to_transfer, -label: Ready To Transfer}
    0x32: {id: asynchronous_message, -label: Asynchronous Message}
    0x3f: {id: reject, -label: Reject}
  iscsi_stage:
    0x00: {id: security_negotiation, -label: Security negotiation}
    0x01: {id: operational_negotiation, -label: Operational negotiation}
    0x03: {id: full_feature_phase, -label: Full feature phase}
  iscsi_login_outcome:
    0x0000: {id: success, -label: success}
    0x0101: {id: target_moved_temporarily, -label: target moved temporarily}
    0x0102: {id: target_moved_permanently, -label: target moved permanently}
    0x0200: {id: initiator_error, -label: initiator error}
    0x0201: {id: authentication_failed, -label: authentication failed}
    0x0202: {id: not_authorised_for_this_target, -label: not authorised for this target}
    0x0203: {id: target_not_found, -label: target not found}
    0x0204: {id: target_removed, -label: target removed}
    0x0205: {id: unsupported_version, -label: unsupported version}
    0x0206: {id: too_many_connections, -label: too many connections}
    0x0207: {id: missing_parameter, -label: missing parameter}
    0x0208: {id: cannot_include_in_session, -label: cannot include in session}
    0x0209: {id: session_type_not_supported, -label: session type not supported}
    0x020a: {id: session_does_not_exist, -label: session does not exist}
    0x020b: {id: invalid_request_during_login, -label: invalid request during login}
    0x0300: {id: target_error, -label: target error}
    0x0301: {id: service_unavailable, -label: service unavailable}
    0x0302: {id: out_of_resources, -label: out of resources}
  iscsi_function:
    0x01: {id: abort_task, -label: ABORT TASK}
    0x02: {id: abort_task_set, -label: ABORT TASK SET}
    0x03: {id: clear_aca, -label: CLEAR ACA}
    0x04: {id: clear_task_set, -label: CLEAR TASK SET}
    0x05: {id: logical_unit_reset, -label: LOGICAL UNIT RESET}
    0x06: {id: target_warm_reset, -label: TARGET WARM RESET}
    0x07: {id: target_cold_reset, -label: TARGET COLD RESET}
    0x08: {id: task_reassign, -label: TASK REASSIGN}
  iscsi_ahs_type:
    1: {id: extended_cdb, -label: extended CDB}
    2: {id: read_length, -label: read length}
  iscsi_function_outcome:
    0x00: {id: function_complete, -label: function complete}
    0x01: {id: task_does_not_exist, -label: task does not exist}
    0x02: {id: lun_does_not_exist, -label: LUN does not exist}
    0x03: {id: task_still_allegiant, -label: task still allegiant}
    0x04: {id: task_reassignment_not_supported, -label: task reassignment not supported}
    0x05: {id: function_not_supported, -label: function not supported}
    0x06: {id: function_not_authorised, -label: function not authorised}
    0xff: {id: function_rejected, -label: function rejected}
  iscsi_logout_reason:
    0: {id: close_the_session, -label: close the session}
    1: {id: close_the_connection, -label: close the connection}
    2: {id: remove_the_connection_for_recovery, -label: remove the connection for recovery}
  iscsi_logout_response:
    0: {id: closed, -label: closed}
    1: {id: connection_id_not_found, -label: connection id not found}
    2: {id: recovery_not_supported, -label: recovery not supported}
    3: {id: cleanup_failed, -label: cleanup failed}
  iscsi_reject_reason:
    0x02: {id: data_digest_error, -label: data digest error}
    0x03: {id: snack_reject, -label: SNACK reject}
    0x04: {id: protocol_error, -label: protocol error}
    0x05: {id: command_not_supported, -label: command not supported}
    0x06: {id: too_many_immediate_commands, -label: too many immediate commands}
    0x07: {id: task_in_progress, -label: task in progress}
    0x08: {id: invalid_data_acknowledgment, -label: invalid data acknowledgment}
    0x09: {id: invalid_pdu_field, -label: invalid PDU field}
    0x0a: {id: out_of_resources, -label: out of resources}
    0x0b: {id: negotiation_reset, -label: negotiation reset}
    0x0c: {id: waiting_for_logout, -label: waiting for logout}
  iscsi_event_code:
    0: {id: scsi_event, -label: SCSI event}
    1: {id: the_target_asks_for_a_logout, -label: the target asks for a logout}
    2: {id: the_target_will_drop_the_connection, -label: the target will drop the connection}
    3: {id: the_target_will_drop_the_session, -label: the target will drop the session}
    4: {id: the_target_asks_to_negotiate_again, -label: the target asks to negotiate again}
    5: {id: tasks_are_being_terminated, -label: tasks are being terminated}
    255: {id: vendor_specific_event, -label: vendor-specific event}
