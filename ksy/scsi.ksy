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
    -summary: '{key}'
    seq:
      - {id: valid, type: b1, -field: []}
      - {id: format, type: b7, -field: errtype, -show: hex}
      - {id: reserved1, type: b12}
      - {id: sense_key, type: b4, -field: key, -show: hex, -names: scsi_sense_key}
      - {id: reserved2, size: 9}
      - {id: code, type: u1, -field: asc, -show: hex, -label: Additional sense code}
      - {id: qualifier, type: u1, -field: ascq, -show: hex, -label: Additional sense code qualifier}
  scsi_descriptor_sense:
    -prefix: scsi.sns.
    -label: Sense data
    -summary: '{key}'
    seq:
      - {id: reserved1, type: b1}
      - {id: format, type: b7, -field: errtype, -show: hex}
      - {id: reserved2, type: b4}
      - {id: sense_key, type: b4, -field: key, -show: hex}
      - {id: code, type: u1, -field: asc, -show: hex}
      - {id: qualifier, type: u1, -field: ascq, -show: hex}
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
