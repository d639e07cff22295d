meta:
  id: scsi
  title: SCSI commands and sense data
  license: Apache-2.0
  endian: be
-protocols:
  scsi: SCSI
-protocol: scsi
-fields:
  - {name: scsi.lun, bits: 16, -show: hex, -label: LUN}
  - {name: scsi.time, -show: duration, -label: Time from request}
types:
  scsi_opcode:
    -prefix: scsi_sbc.
    -label: SCSI command
    -summary: '{opcode}'
    seq:
      - {id: opcode, type: u1, -show: hex, -names: scsi_operation}
  scsi_blocks6:
    -prefix: scsi_sbc.rdwr6.
    -label: Blocks
    -summary: 'LBA={lba} blocks={xferlen}'
    seq:
      - {id: reserved, type: b3}
      - {id: lba, type: b21, -label: Logical block address}
      - {id: num_blocks, type: u1, -field: xferlen, -label: Transfer length}
  scsi_blocks10:
    -prefix: scsi_sbc.rdwr10.
    -label: Blocks
    -summary: 'LBA={lba} blocks={xferlen}'
    seq:
      - {id: flags, type: u1, -field: []}
      - {id: lba, type: u4, -label: Logical block address}
      - {id: group, type: u1, -field: []}
      - {id: num_blocks, type: u2, -field: xferlen, -label: Transfer length}
  scsi_blocks12:
    -prefix: scsi_sbc.
    -label: Blocks
    -summary: 'LBA={rdwr10.lba} blocks={rdwr12.xferlen}'
    seq:
      - {id: flags, type: u1, -field: []}
      - {id: lba, type: u4, -field: rdwr10.lba}
      - {id: num_blocks, type: u4, -field: rdwr12.xferlen, -label: Transfer length}
  scsi_blocks16:
    -prefix: scsi_sbc.
    -label: Blocks
    -summary: 'LBA={rdwr16.lba} blocks={rdwr12.xferlen}'
    seq:
      - {id: flags, type: u1, -field: []}
      - {id: lba, type: u8, -field: rdwr16.lba, -show: bytes, -label: Logical block address}
      - {id: num_blocks, type: u4, -field: rdwr12.xferlen}
  scsi_fixed_sense:
    -prefix: scsi.sns.
    -label: Sense data
    -summary: '{key} ({ascascq})'
    seq:
      - {id: valid, type: b1, -label: Information is valid}
      - {id: format, type: b7, -field: errtype, -show: hex, -names: scsi_sense_format}
      - {id: reserved1, type: u1}
      - {id: filemark, type: b1}
      - {id: end_of_medium, type: b1, -field: eom}
      - {id: incorrect_length, type: b1, -field: ili}
      - {id: reserved3, type: b1}
      - {id: sense_key, type: b4, -field: key, -show: hex, -names: scsi_sense_key}
      - {id: information, type: u4, -field: info, -show: hex}
      - {id: len_additional, type: u1, -field: addlen, -label: Additional length}
      - {id: reserved2, type: u4}
      - {id: code, type: u1, -field: asc, -show: hex, -label: Additional sense code}
      - {id: qualifier, type: u1, -field: ascq, -show: hex, -label: Additional sense code qualifier}
    instances:
      both_codes: {pos: 12, type: u2, -field: ascascq, -show: hex, -label: Additional sense, -names: scsi_additional_sense}
  scsi_descriptor_sense:
    -prefix: scsi.sns.
    -label: Sense data
    -summary: '{key} ({ascascq})'
    seq:
      - {id: reserved1, type: b1}
      - {id: format, type: b7, -field: errtype, -show: hex}
      - {id: reserved2, type: b4}
      - {id: sense_key, type: b4, -field: key, -show: hex}
      - {id: code, type: u1, -field: asc, -show: hex}
      - {id: qualifier, type: u1, -field: ascq, -show: hex}
    instances:
      both_codes: {pos: 2, type: u2, -field: ascascq, -show: hex}
enums:
  scsi_operation:
    0x00: {id: test_unit_ready, -label: TEST UNIT READY}
    0x03: {id: request_sense, -label: REQUEST SENSE}
    0x04: {id: format_unit, -label: FORMAT UNIT}
    0x08: {id: read_6, -label: READ(6)}
    0x0a: {id: write_6, -label: WRITE(6)}
    0x12: {id: inquiry, -label: INQUIRY}
    0x15: {id: mode_select_6, -label: MODE SELECT(6)}
    0x16: {id: reserve_6, -label: RESERVE(6)}
    0x17: {id: release_6, -label: RELEASE(6)}
    0x1a: {id: mode_sense_6, -label: MODE SENSE(6)}
    0x1b: {id: start_stop_unit, -label: START STOP UNIT}
    0x1c: {id: receive_diagnostic_results, -label: RECEIVE DIAGNOSTIC RESULTS}
    0x1d: {id: send_diagnostic, -label: SEND DIAGNOSTIC}
    0x1e: {id: prevent_allow_medium_removal, -label: PREVENT ALLOW MEDIUM REMOVAL}
    0x25: {id: read_capacity_10, -label: READ CAPACITY(10)}
    0x28: {id: read_10, -label: READ(10)}
    0x2a: {id: write_10, -label: WRITE(10)}
    0x2e: {id: write_and_verify_10, -label: WRITE AND VERIFY(10)}
    0x2f: {id: verify_10, -label: VERIFY(10)}
    0x35: {id: synchronize_cache_10, -label: SYNCHRONIZE CACHE(10)}
    0x3b: {id: write_buffer, -label: WRITE BUFFER}
    0x3c: {id: read_buffer, -label: READ BUFFER}
    0x41: {id: write_same_10, -label: WRITE SAME(10)}
    0x42: {id: unmap, -label: UNMAP}
    0x4c: {id: log_select, -label: LOG SELECT}
    0x4d: {id: log_sense, -label: LOG SENSE}
    0x55: {id: mode_select_10, -label: MODE SELECT(10)}
    0x5a: {id: mode_sense_10, -label: MODE SENSE(10)}
    0x5e: {id: persistent_reserve_in, -label: PERSISTENT RESERVE IN}
    0x5f: {id: persistent_reserve_out, -label: PERSISTENT RESERVE OUT}
    0x7f: {id: variable_length, -label: VARIABLE LENGTH}
    0x83: {id: extended_copy, -label: EXTENDED COPY}
    0x84: {id: receive_copy_results, -label: RECEIVE COPY RESULTS}
    0x85: {id: ata_pass_through_16, -label: ATA PASS-THROUGH(16)}
    0x88: {id: read_16, -label: READ(16)}
    0x89: {id: compare_and_write, -label: COMPARE AND WRITE}
    0x8a: {id: write_16, -label: WRITE(16)}
    0x8e: {id: write_and_verify_16, -label: WRITE AND VERIFY(16)}
    0x8f: {id: verify_16, -label: VERIFY(16)}
    0x91: {id: synchronize_cache_16, -label: SYNCHRONIZE CACHE(16)}
    0x93: {id: write_same_16, -label: WRITE SAME(16)}
    0x9e: {id: service_action_in_16, -label: SERVICE ACTION IN(16)}
    0xa0: {id: report_luns, -label: REPORT LUNS}
    0xa1: {id: ata_pass_through_12, -label: ATA PASS-THROUGH(12)}
    0xa2: {id: security_protocol_in, -label: SECURITY PROTOCOL IN}
    0xa3: {id: maintenance_in, -label: MAINTENANCE IN}
    0xa4: {id: maintenance_out, -label: MAINTENANCE OUT}
    0xa8: {id: read_12, -label: READ(12)}
    0xaa: {id: write_12, -label: WRITE(12)}
    0xae: {id: write_and_verify_12, -label: WRITE AND VERIFY(12)}
    0xaf: {id: verify_12, -label: VERIFY(12)}
  scsi_status:
    0x00: {id: good, -label: GOOD}
    0x02: {id: check_condition, -label: CHECK CONDITION}
    0x04: {id: condition_met, -label: CONDITION MET}
    0x08: {id: busy, -label: BUSY}
    0x18: {id: reservation_conflict, -label: RESERVATION CONFLICT}
    0x28: {id: task_set_full, -label: TASK SET FULL}
    0x30: {id: aca_active, -label: ACA ACTIVE}
    0x40: {id: task_aborted, -label: TASK ABORTED}
  scsi_sense_key:
    0x00: {id: no_sense, -label: NO SENSE}
    0x01: {id: recovered_error, -label: RECOVERED ERROR}
    0x02: {id: not_ready, -label: NOT READY}
    0x03: {id: medium_error, -label: MEDIUM ERROR}
    0x04: {id: hardware_error, -label: HARDWARE ERROR}
    0x05: {id: illegal_request, -label: ILLEGAL REQUEST}
    0x06: {id: unit_attention, -label: UNIT ATTENTION}
    0x07: {id: data_protect, -label: DATA PROTECT}
    0x08: {id: blank_check, -label: BLANK CHECK}
    0x09: {id: vendor_specific, -label: VENDOR SPECIFIC}
    0x0a: {id: copy_aborted, -label: COPY ABORTED}
    0x0b: {id: aborted_command, -label: ABORTED COMMAND}
    0x0d: {id: volume_overflow, -label: VOLUME OVERFLOW}
    0x0e: {id: miscompare, -label: MISCOMPARE}
  scsi_sense_format:
    0x70: {id: fixed, -label: fixed}
    0x71: {id: fixed_deferred, -label: 'fixed, deferred'}
    0x72: {id: descriptor, -label: descriptor}
    0x73: {id: descriptor_deferred, -label: 'descriptor, deferred'}
  scsi_additional_sense:
    0x0000: {id: no_additional_sense, -label: no additional sense}
    0x0006: {id: i_o_process_terminated, -label: I/O process terminated}
    0x0016: {id: operation_in_progress, -label: operation in progress}
    0x0200: {id: no_seek_complete, -label: no seek complete}
    0x0300: {id: device_write_fault, -label: device write fault}
    0x0400: {id: not_ready, -label: 'logical unit not ready, cause not reportable'}
    0x0401: {id: becoming_ready, -label: logical unit is becoming ready}
    0x0402: {id: needs_start, -label: 'logical unit not ready, initializing command required'}
    0x0403: {id: needs_intervention, -label: 'logical unit not ready, manual intervention required'}
    0x0404: {id: formatting, -label: 'logical unit not ready, format in progress'}
    0x0405: {id: rebuilding, -label: 'logical unit not ready, rebuild in progress'}
    0x0407: {id: occupied, -label: 'logical unit not ready, operation in progress'}
    0x0409: {id: self_testing, -label: 'logical unit not ready, self-test in progress'}
    0x040a: {id: port_in_transition, -label: 'logical unit not accessible, asymmetric access state transition'}
    0x040b: {id: port_in_standby, -label: 'logical unit not accessible, target port in standby state'}
    0x040c: {id: port_unavailable, -label: 'logical unit not accessible, target port in unavailable state'}
    0x0411: {id: needs_spinup, -label: 'logical unit not ready, spin-up required'}
    0x0412: {id: offline, -label: 'logical unit not ready, offline'}
    0x0414: {id: allocating, -label: 'logical unit not ready, space allocation in progress'}
    0x041b: {id: sanitizing, -label: 'logical unit not ready, sanitize in progress'}
    0x0500: {id: logical_unit_does_not_respond_to_selection, -label: logical unit does not respond to selection}
    0x0800: {id: logical_unit_communication_failure, -label: logical unit communication failure}
    0x0801: {id: logical_unit_communication_time_out, -label: logical unit communication time-out}
    0x0802: {id: logical_unit_communication_parity_error, -label: logical unit communication parity error}
    0x0803: {id: logical_unit_communication_crc_error, -label: logical unit communication CRC error}
    0x0804: {id: unreachable_copy_target, -label: unreachable copy target}
    0x0900: {id: track_following_error, -label: track following error}
    0x0b00: {id: warning, -label: warning}
    0x0b01: {id: temperature_warning, -label: 'warning, temperature exceeded'}
    0x0c00: {id: write_error, -label: write error}
    0x0c01: {id: write_error_recovered_by_reallocation, -label: 'write error, recovered by reallocation'}
    0x0c02: {id: write_error_reallocation_failed, -label: 'write error, reallocation failed'}
    0x0c03: {id: write_error_reassignment_recommended, -label: 'write error, reassignment recommended'}
    0x0c0c: {id: write_error_unexpected_unsolicited_data, -label: 'write error, unexpected unsolicited data'}
    0x0c0d: {id: write_error_not_enough_unsolicited_data, -label: 'write error, not enough unsolicited data'}
    0x0e00: {id: invalid_information_unit, -label: invalid information unit}
    0x0e01: {id: information_unit_too_short, -label: information unit too short}
    0x0e02: {id: information_unit_too_long, -label: information unit too long}
    0x0e03: {id: invalid_field_in_command_information_unit, -label: invalid field in command information unit}
    0x1000: {id: id_crc_or_ecc_error, -label: ID CRC or ECC error}
    0x1001: {id: logical_block_guard_check_failed, -label: logical block guard check failed}
    0x1002: {id: logical_block_application_tag_check_failed, -label: logical block application tag check failed}
    0x1003: {id: logical_block_reference_tag_check_failed, -label: logical block reference tag check failed}
    0x1100: {id: unrecovered_read_error, -label: unrecovered read error}
    0x1101: {id: read_retries_exhausted, -label: read retries exhausted}
    0x1102: {id: error_too_long_to_correct, -label: error too long to correct}
    0x1104: {id: unrecovered_read_error_reallocation_failed, -label: 'unrecovered read error, reallocation failed'}
    0x110b: {id: unrecovered_read_error_reassignment_recommended, -label: 'unrecovered read error, reassignment recommended'}
    0x1113: {id: read_error_retransmission_request_failed, -label: 'read error, retransmission request failed'}
    0x1114: {id: read_error_block_marked_bad_by_the_application, -label: 'read error, block marked bad by the application'}
    0x1400: {id: recorded_entity_not_found, -label: recorded entity not found}
    0x1401: {id: record_not_found, -label: record not found}
    0x1500: {id: random_positioning_error, -label: random positioning error}
    0x1700: {id: data_recovered_without_error_correction, -label: data recovered without error correction}
    0x1701: {id: data_recovered_with_retries, -label: data recovered with retries}
    0x1800: {id: data_recovered_with_error_correction, -label: data recovered with error correction}
    0x1802: {id: data_recovered_and_reallocated, -label: data recovered and reallocated}
    0x1a00: {id: parameter_list_length_error, -label: parameter list length error}
    0x1d00: {id: miscompare_during_verify, -label: miscompare during verify}
    0x2000: {id: invalid_command_operation_code, -label: invalid command operation code}
    0x2001: {id: access_denied_initiator_pending_enrolled, -label: 'access denied, initiator pending-enrolled'}
    0x2002: {id: access_denied_no_access_rights, -label: 'access denied, no access rights'}
    0x2100: {id: logical_block_address_out_of_range, -label: logical block address out of range}
    0x2104: {id: unaligned_write_command, -label: unaligned write command}
    0x2105: {id: write_boundary_violation, -label: write boundary violation}
    0x2400: {id: invalid_field_in_cdb, -label: invalid field in CDB}
    0x2500: {id: logical_unit_not_supported, -label: logical unit not supported}
    0x2600: {id: invalid_field_in_parameter_list, -label: invalid field in parameter list}
    0x2601: {id: parameter_not_supported, -label: parameter not supported}
    0x2602: {id: parameter_value_invalid, -label: parameter value invalid}
    0x2604: {id: invalid_release_of_persistent_reservation, -label: invalid release of persistent reservation}
    0x2700: {id: write_protected, -label: write protected}
    0x2701: {id: hardware_write_protected, -label: hardware write protected}
    0x2702: {id: logical_unit_software_write_protected, -label: logical unit software write protected}
    0x2707: {id: no_space, -label: 'space allocation failed, write protected'}
    0x2800: {id: not_ready_to_ready_change_medium_may_have_changed, -label: 'not ready to ready change, medium may have changed'}
    0x2900: {id: power_on_reset_or_bus_device_reset_occurred, -label: 'power on, reset or bus device reset occurred'}
    0x2901: {id: power_on_occurred, -label: power on occurred}
    0x2902: {id: scsi_bus_reset_occurred, -label: SCSI bus reset occurred}
    0x2903: {id: bus_device_reset_function_occurred, -label: bus device reset function occurred}
    0x2904: {id: device_internal_reset, -label: device internal reset}
    0x2907: {id: i_t_nexus_loss_occurred, -label: I_T nexus loss occurred}
    0x2a00: {id: parameters_changed, -label: parameters changed}
    0x2a01: {id: mode_parameters_changed, -label: mode parameters changed}
    0x2a03: {id: reservations_preempted, -label: reservations preempted}
    0x2a04: {id: reservations_released, -label: reservations released}
    0x2a05: {id: registrations_preempted, -label: registrations preempted}
    0x2a06: {id: asymmetric_access_state_changed, -label: asymmetric access state changed}
    0x2a07: {id: implicit_asymmetric_access_state_transition_failed, -label: implicit asymmetric access state transition failed}
    0x2a09: {id: capacity_data_has_changed, -label: capacity data has changed}
    0x2c00: {id: command_sequence_error, -label: command sequence error}
    0x2c07: {id: previous_busy_status, -label: previous busy status}
    0x2c08: {id: previous_task_set_full_status, -label: previous task set full status}
    0x2c09: {id: previous_reservation_conflict_status, -label: previous reservation conflict status}
    0x2e00: {id: insufficient_time_for_operation, -label: insufficient time for operation}
    0x2f00: {id: commands_cleared_by_another_initiator, -label: commands cleared by another initiator}
    0x2f01: {id: commands_cleared_by_power_loss_notification, -label: commands cleared by power loss notification}
    0x2f02: {id: commands_cleared_by_device_server, -label: commands cleared by device server}
    0x3000: {id: incompatible_medium_installed, -label: incompatible medium installed}
    0x3100: {id: medium_format_corrupted, -label: medium format corrupted}
    0x3101: {id: format_command_failed, -label: format command failed}
    0x3200: {id: no_defect_spare_location_available, -label: no defect spare location available}
    0x3807: {id: thin_provisioning_soft_threshold_reached, -label: thin provisioning soft threshold reached}
    0x3900: {id: saving_parameters_not_supported, -label: saving parameters not supported}
    0x3a00: {id: medium_not_present, -label: medium not present}
    0x3e00: {id: logical_unit_has_not_self_configured_yet, -label: logical unit has not self-configured yet}
    0x3e01: {id: logical_unit_failure, -label: logical unit failure}
    0x3e02: {id: time_out_on_logical_unit, -label: time-out on logical unit}
    0x3e03: {id: logical_unit_failed_self_test, -label: logical unit failed self-test}
    0x3f00: {id: target_operating_conditions_have_changed, -label: target operating conditions have changed}
    0x3f01: {id: microcode_has_been_changed, -label: microcode has been changed}
    0x3f03: {id: inquiry_data_has_changed, -label: inquiry data has changed}
    0x3f0e: {id: reported_luns_data_has_changed, -label: reported LUNs data has changed}
    0x4400: {id: internal_target_failure, -label: internal target failure}
    0x4700: {id: scsi_parity_error, -label: SCSI parity error}
    0x4705: {id: protocol_service_crc_error, -label: protocol service CRC error}
    0x477f: {id: some_commands_cleared_by_an_iscsi_protocol_event, -label: some commands cleared by an iSCSI protocol event}
    0x4900: {id: invalid_message_error, -label: invalid message error}
    0x4b00: {id: data_phase_error, -label: data phase error}
    0x4b02: {id: too_much_write_data, -label: too much write data}
    0x4b05: {id: data_offset_error, -label: data offset error}
    0x4b06: {id: initiator_response_time_out, -label: initiator response time-out}
    0x4c00: {id: logical_unit_failed_self_configuration, -label: logical unit failed self-configuration}
    0x4e00: {id: overlapped_commands_attempted, -label: overlapped commands attempted}
    0x5500: {id: system_resource_failure, -label: system resource failure}
    0x5502: {id: insufficient_reservation_resources, -label: insufficient reservation resources}
    0x5503: {id: insufficient_resources, -label: insufficient resources}
    0x5504: {id: insufficient_registration_resources, -label: insufficient registration resources}
    0x5d00: {id: failure_prediction_threshold_exceeded, -label: failure prediction threshold exceeded}
    0x670a: {id: set_target_port_groups_command_failed, -label: set target port groups command failed}
    0x7471: {id: logical_unit_access_not_authorized, -label: logical unit access not authorized}
