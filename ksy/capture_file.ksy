meta:
  id: capture_file
  title: Headers of pcap and pcapng files
  license: Apache-2.0
  endian: be
doc-ref:
  - draft-ietf-opsawg-pcap
  - draft-ietf-opsawg-pcapng
types:
  pcap_file_header:
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    seq:
      - {id: magic, type: u4}
      - {id: version_major, type: u2}
      - {id: version_minor, type: u2}
      - {id: reserved, type: u8}
      - {id: snap_length, type: u4}
      - {id: link_type, type: u4, doc: The upper 16 bits describe a frame check sequence.}
  pcap_record:
    -view: true
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    seq:
      - {id: seconds, type: u4}
      - {id: fraction, type: u4}
      - {id: len_captured, type: u4}
      - {id: len_wire, type: u4}
  pcapng_block:
    -view: true
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    seq:
      - {id: block_type, type: u4}
      - {id: len_block, type: u4}
  pcapng_block_end:
    -view: true
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    seq:
      - {id: len_block, type: u4}
  pcapng_section:
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    seq:
      - {id: byte_order_magic, type: u4}
      - {id: version_major, type: u2}
      - {id: version_minor, type: u2}
      - {id: len_section, type: s8}
  pcapng_interface:
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    seq:
      - {id: link_type, type: u2}
      - {id: reserved, type: u2}
      - {id: snap_length, type: u4}
  pcapng_enhanced_packet:
    -view: true
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    seq:
      - {id: interface_id, type: u4}
      - {id: time_high, type: u4}
      - {id: time_low, type: u4}
      - {id: len_captured, type: u4}
      - {id: len_wire, type: u4}
  pcapng_obsolete_packet:
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    doc: The rest is laid out as in an enhanced packet block.
    seq:
      - {id: interface_id, type: u2}
      - {id: drops, type: u2}
  pcapng_simple_packet:
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    seq:
      - {id: len_wire, type: u4}
  pcapng_statistics:
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    seq:
      - {id: interface_id, type: u4}
      - {id: time_high, type: u4}
      - {id: time_low, type: u4}
  pcapng_custom:
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    seq:
      - {id: enterprise, type: u4}
  pcapng_option:
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    seq:
      - {id: code, type: u2}
      - {id: len_value, type: u2}
  pcapng_number:
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    seq:
      - {id: value, type: s8}
