meta:
  id: iwarp
  title: MPA, DDP and RDMAP
  license: Apache-2.0
  endian: be
-protocols:
  iwarp_mpa: iWARP Marker PDU Aligned framing
  iwarp_ddp_rdmap: iWARP Direct Data Placement and Remote Direct Memory Access Protocol
-short-names: {iwarp_mpa: MPA, iwarp_ddp_rdmap: DDP/RDMA}
-protocol: iwarp_ddp_rdmap
-fields:
  - {name: iwarp_mpa.req, -show: label, -label: Request frame}
  - {name: iwarp_mpa.rep, -show: label, -label: Reply frame}
  - {name: iwarp_mpa.enhanced, -show: label, -label: Depths are in the enhanced form}
  - {name: iwarp_mpa.legacy, -show: label, -label: Depths are in SMB Direct's private data}
  - {name: iwarp_mpa.legacy.ird, bits: 32, -label: Legacy IRD}
  - {name: iwarp_mpa.legacy.ord, bits: 32, -label: Legacy ORD}
  - {name: iwarp_mpa.broken_le_legacy, -show: label, -label: The legacy depths are little-endian}
  - {name: iwarp_mpa.privatedata, -show: bytes, -label: Private data}
  - {name: iwarp_mpa.marker_fpduptr, bits: 16, -label: Marker's distance to the FPDU}
  - {name: iwarp_ddp.payload, -show: bytes, -label: Payload}
  - {name: iwarp_rdma.inval_stag, bits: 32, -label: Invalidate STag, -summary: 'invalidate={:x}'}
  - {name: iwarp_rdma.term_cause, bits: 16, -show: hex, -label: 'Cause (layer, type, code)', -names: terminate_cause, -summary: '({})'}
  - {name: iwarp_rdma.quoted.opcode, bits: 4, -show: hex, -label: Quoted opcode, -names: rdmap_opcode}
  - {name: iwarp_rdma.term_ddp_h, -show: bytes, -label: Quoted DDP header}
  - {name: iwarp_rdma.term_rdma_h, -show: bytes, -label: Quoted RDMAP header}
types:
  mpa_start:
    -protocol: iwarp_mpa
    -prefix: iwarp_mpa.
    -label: MPA start-up frame
    -summary: '{key}{rej_flag? REJECTED} rev={rev}{crc_flag? CRC}{marker_flag? markers}'
    doc-ref: RFC 5044 section 7.1.1; RFC 6581 section 6
    seq:
      - {id: key, size: 16, -show: text}
      - {id: markers, type: b1, -field: marker_flag, -label: Markers wanted}
      - {id: crc, type: b1, -field: crc_flag, -label: CRC wanted}
      - {id: rejected, type: b1, -field: rej_flag}
      - {id: enhanced, type: b1, -field: enhanced_flag}
      - {id: reserved, type: b4}
      - {id: revision, type: u1, -field: rev}
      - {id: len_private_data, type: u2, -field: pdlength, -label: Private data length}
    instances:
      reserved_in_revision1: {pos: 16, type: u1, -mask: 0x1f, -field: res, -show: hex, -label: Reserved in revision 1}
  mpa_enhanced:
    -protocol: iwarp_mpa
    -prefix: iwarp_mpa.enhanced.
    -label: Enhanced connection set-up
    -summary: 'IRD={ird} ORD={ord}'
    doc-ref: RFC 6581 section 9
    seq:
      - {id: peer_to_peer, type: b1, -field: [peer_to_peer, a], -label: Peer-to-peer (A)}
      - {id: send_rtr, type: b1, -field: [send_rtr, b], -label: Send as ready-to-receive (B)}
      - {id: ird, type: b14, -label: IRD}
      - {id: write_rtr, type: b1, -field: [write_rtr, c], -label: Write as ready-to-receive (C)}
      - {id: read_rtr, type: b1, -field: [read_rtr, D, d], -label: Read as ready-to-receive (D)}
      - {id: ord, type: b14, -label: ORD}
  mpa_fpdu:
    -view: true
    -protocol: iwarp_mpa
    -prefix: iwarp_mpa.
    -label: FPDU
    -self: {name: iwarp_mpa.fpdu}
    doc-ref: RFC 5044 section 4.1
    seq:
      - {id: len_ulpdu, type: u2, -field: ulpdulength, -label: ULPDU length}
  mpa_marker:
    -protocol: iwarp_mpa
    doc-ref: RFC 5044 section 4.3
    seq:
      - {id: reserved, type: u2}
      - {id: ofs_fpdu, type: u2}
  mpa_crc:
    -protocol: iwarp_mpa
    -label: MPA CRC
    doc: Stored least significant byte first, and shown in wire order.
    seq:
      - {id: value, type: u4, -field: /iwarp_mpa.crc, -show: hex, -label: CRC}
  ddp_control:
    -view: true
    -label: DDP and RDMAP control
    -summary: '{iwarp_rdma.opcode}'
    -self: {name: iwarp_ddp}
    doc-ref: RFC 5041 section 4.1; RFC 5040 section 4.1
    seq:
      - {id: tagged, type: b1, -field: /iwarp_ddp.tagged_flag}
      - {id: last, type: b1, -field: /iwarp_ddp.last_flag}
      - {id: reserved1, type: b4, -field: /iwarp_ddp.rsvd, -show: hex, -label: Reserved}
      - {id: ddp_version, type: b2, -field: /iwarp_ddp.dv, -label: DDP version}
      - {id: rdmap_version, type: b2, -field: /iwarp_rdma.version, -label: RDMAP version}
      - {id: reserved2, type: b2, -field: /iwarp_rdma.rsv, -show: hex, -label: Reserved}
      - {id: opcode, type: b4, -field: /iwarp_rdma.opcode, -show: hex, -names: rdmap_opcode}
  ddp_tagged:
    -prefix: iwarp_ddp.
    -label: Tagged buffer
    -summary: 'STag={stag}'
    -self: {name: iwarp_ddp.tagged}
    seq:
      - {id: stag, type: u4, -show: hex, -label: STag}
      - {id: offset, type: u8, -field: tagged_offset, -show: hex}
  ddp_untagged:
    -prefix: iwarp_ddp.
    -label: Untagged buffer
    -summary: 'MSN={msn}'
    -self: {name: iwarp_ddp.untagged}
    seq:
      - {id: invalidate_stag, type: u4, -field: [], doc: Reserved unless the opcode invalidates.}
      - {id: queue, type: u4, -field: qn}
      - {id: msn, type: u4, -label: Message sequence number}
      - {id: message_offset, type: u4, -field: mo}
  rdmap_read_request:
    -prefix: iwarp_rdma.
    -label: Read Request
    -summary: 'STag={srcstag} len={rdmardsz} sink={sinkstag}'
    -self: {name: iwarp_rdma.rr}
    doc-ref: RFC 5040 section 4.4
    seq:
      - {id: sink_stag, type: u4, -field: sinkstag, -show: hex, -label: Sink STag}
      - {id: sink_offset, type: u8, -field: sinkto, -show: hex}
      - {id: len_read, type: u4, -field: rdmardsz, -label: Read size}
      - {id: source_stag, type: u4, -field: srcstag, -show: hex, -label: Source STag}
      - {id: source_offset, type: u8, -field: srcto, -show: hex}
  rdmap_atomic_request:
    -prefix: iwarp_rdma.atomic.
    -label: Atomic Request
    doc-ref: RFC 7306 section 5.2.1
    seq:
      - {id: reserved, type: b28}
      - {id: opcode, type: b4, -names: rdmap_atomic_opcode}
      - {id: request_identifier, type: u4}
      - {id: remote_stag, type: u4, -label: Remote STag}
      - {id: remote_tagged_offset, type: u8}
      - {id: add_or_swap_data, type: u8, -field: [add_data, swap_data]}
      - {id: add_or_swap_mask, type: u8, -field: [add_mask, swap_mask], -show: hex}
      - {id: compare_data, type: u8}
      - {id: compare_mask, type: u8, -show: hex}
  rdmap_atomic_response:
    -prefix: iwarp_rdma.atomic.
    -label: Atomic Response
    seq:
      - {id: original_request_identifier, type: u4}
      - {id: original_remote_data_value, type: u8}
  rdmap_immediate:
    -prefix: iwarp_rdma.
    -label: Immediate Data
    doc-ref: RFC 7306 section 6
    seq:
      - {id: immediate_data, type: u8, -show: hex}
  rdmap_terminate:
    -prefix: iwarp_rdma.
    -label: Terminate
    -self: {name: iwarp_rdma.terminate}
    doc-ref: RFC 5040 section 4.8
    seq:
      - {id: layer, type: b4, -field: term_layer, -show: hex}
      - {id: error_type, type: b4, -field: term_etype, -show: hex}
      - {id: error_code, type: u1, -field: term_errcode, -show: hex}
      - {id: length_valid, type: b1, -field: term_hdrct_m}
      - {id: has_ddp_header, type: b1, -field: hdrct_d, -label: DDP header included}
      - {id: has_rdmap_header, type: b1, -field: hdrct_r, -label: RDMAP header included}
      - {id: reserved, type: b13}
  siw_terminate:
    -prefix: iwarp_rdma.
    -label: Terminate, in the bit order of Linux siw
    -self: {name: iwarp_rdma.terminate}
    doc: Little-endian Linux swaps the first two nibbles and mirrors the flag byte.
    seq:
      - {id: error_type, type: b4, -field: term_etype, -show: hex}
      - {id: layer, type: b4, -field: term_layer, -show: hex}
      - {id: error_code, type: u1, -field: term_errcode, -show: hex}
      - {id: reserved1, type: b5}
      - {id: has_rdmap_header, type: b1, -field: hdrct_r}
      - {id: has_ddp_header, type: b1, -field: hdrct_d}
      - {id: length_valid, type: b1, -field: term_hdrct_m}
      - {id: reserved2, type: u1}
  terminated_length:
    -label: Terminated segment
    seq:
      - {id: len_segment, size: 2, -field: /iwarp_rdma.term_ddp_seg_len, -label: DDP segment length}
  quoted_tagged:
    -label: Quoted tagged buffer
    seq:
      - {id: header, type: ddp_tagged, -prefix: iwarp_rdma.quoted.}
  quoted_untagged:
    -label: Quoted untagged buffer
    seq:
      - {id: header, type: ddp_untagged, -prefix: iwarp_rdma.quoted.}
  quoted_read_request:
    -label: Quoted Read Request
    seq:
      - {id: header, type: rdmap_read_request, -prefix: iwarp_rdma.quoted.}
enums:
  rdmap_opcode:
    0: {id: write, -label: Write}
    1: {id: read_request, -label: Read Request}
    2: {id: read_response, -label: Read Response}
    3: {id: send, -label: Send}
    4: {id: send_invalidate, -label: Send with Invalidate}
    5: {id: send_solicited, -label: Send with SE}
    6: {id: send_solicited_invalidate, -label: Send with SE and Invalidate}
    7: {id: terminate, -label: Terminate}
    8: {id: immediate, -label: Immediate Data}
    9: {id: immediate_solicited, -label: Immediate Data with SE}
    10: {id: atomic_request, -label: Atomic Request}
    11: {id: atomic_response, -label: Atomic Response}
  rdmap_atomic_opcode:
    0: {id: fetch_add, -label: FetchAdd}
    2: {id: compare_swap, -label: CmpSwap}
  terminate_cause:
    0x0000: {id: rdmap_local_catastrophic_error, -label: RDMAP local catastrophic error}
    0x0100: {id: invalid_stag, -label: invalid STag}
    0x0101: {id: base_or_bounds_violation, -label: base or bounds violation}
    0x0102: {id: access_rights_violation, -label: access rights violation}
    0x0103: {id: stag_not_associated_with_this_stream, -label: STag not associated with this stream}
    0x0104: {id: offset_wrap, -label: offset wrap}
    0x0109: {id: stag_cannot_be_invalidated, -label: STag cannot be invalidated}
    0x01ff: {id: unspecified_remote_protection_error, -label: unspecified remote protection error}
    0x0205: {id: invalid_rdmap_version, -label: invalid RDMAP version}
    0x0206: {id: unexpected_opcode, -label: unexpected opcode}
    0x0207: {id: catastrophic_error_on_this_stream, -label: catastrophic error on this stream}
    0x0208: {id: global_catastrophic_error, -label: global catastrophic error}
    0x0209: {id: stag_cannot_be_invalidated_operation_error, -label: STag cannot be invalidated (operation error)}
    0x02ff: {id: unspecified_remote_operation_error, -label: unspecified remote operation error}
    0x1000: {id: ddp_local_catastrophic_error, -label: DDP local catastrophic error}
    0x1100: {id: invalid_stag_in_a_tagged_segment, -label: invalid STag in a tagged segment}
    0x1101: {id: base_or_bounds_violation_in_a_tagged_segment, -label: base or bounds violation in a tagged segment}
    0x1102: {id: tagged_segment_s_stag_not_associated_with_this_stream, -label: tagged segment's STag not associated with this stream}
    0x1103: {id: offset_wrap_in_a_tagged_segment, -label: offset wrap in a tagged segment}
    0x1104: {id: invalid_ddp_version_in_a_tagged_segment, -label: invalid DDP version in a tagged segment}
    0x1201: {id: invalid_queue_number, -label: invalid queue number}
    0x1202: {id: no_receive_buffer_available, -label: no receive buffer available}
    0x1203: {id: msn_out_of_range, -label: MSN out of range}
    0x1204: {id: invalid_message_offset, -label: invalid message offset}
    0x1205: {id: message_too_long_for_the_receive_buffer, -label: message too long for the receive buffer}
    0x1206: {id: invalid_ddp_version, -label: invalid DDP version}
    0x2001: {id: tcp_connection_lost, -label: TCP connection lost}
    0x2002: {id: mpa_crc_error, -label: MPA CRC error}
    0x2003: {id: marker_and_length_mismatch, -label: marker and length mismatch}
    0x2004: {id: invalid_mpa_start_up_frame, -label: invalid MPA start-up frame}
    0x2005: {id: mpa_local_catastrophic_error, -label: MPA local catastrophic error}
    0x2006: {id: insufficient_ird, -label: insufficient IRD}
    0x2007: {id: no_matching_ready_to_receive_option, -label: no matching ready-to-receive option}
