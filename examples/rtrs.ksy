meta:
  id: rtrs
  title: RDMA Transport (RTRS)
  endian: le
  bit-endian: be
doc: |
  The transport under Linux's network block device, RNBD, in version 2.0. Its server listens on port 1234:

      rdmascope -r CAPTURE --grammar rtrs.ksy -d rdma.port==1234,rtrs:send+immediate+private

  Its WRITEs are left out. They hold the data first, and only the immediate data says where the request is.
doc-ref: Linux, drivers/infiniband/ulp/rtrs/rtrs-pri.h
params:
  - id: part
    type: str
  - id: from_active
    type: bool
seq:
  - id: connect
    type: connect
    if: part == "private" and from_active
  - id: answer
    type: answer
    if: part == "private" and not from_active
  - id: imm
    type: immediate
    if: part == "immediate"
  - id: type
    type: u2
    enum: message_type
    if: part == "send"
    -info: true
  - id: body
    type:
      switch-on: type
      cases:
        message_type::info_request: info_request
        message_type::info_response: info_response
        message_type::new_key: new_key
    if: part == "send"
types:
  connect:
    seq:
      - {id: reserved, size: 2}
      - {id: magic, contents: [0xbd, 0x1b]}
      - {id: version, type: u2, -show: hex}
      - {id: connection, type: u2, -info: true}
      - {id: connections, type: u2, -info: true}
      - {id: reconnects, type: u2}
      - {id: path_uuid, size: 16}
      - {id: session_uuid, size: 16}
  answer:
    seq:
      - {id: magic, contents: [0xbd, 0x1b]}
      - {id: version, type: u2, -show: hex}
      - {id: errno, type: s2, -info: true, doc: It is negative in a rejection.}
      - {id: queue_depth, type: u2, -info: true}
      - {id: max_io_size, type: u4}
      - {id: max_header_size, type: u4}
      - {id: flags, type: u4, -show: hex}
  immediate:
    seq:
      - id: kind
        type: b4
        enum: immediate_kind
        -info: true
      - id: place
        type: b28
        if: kind == immediate_kind::request
        -show: hex
        doc: The server's buffer and the request's offset in it. Where they divide depends on the buffers' size.
      - id: errno
        type: b9
        if: kind == immediate_kind::response or kind == immediate_kind::response_with_invalidate
        -info: true
      - id: buffer
        type: b19
        if: kind == immediate_kind::response or kind == immediate_kind::response_with_invalidate
  info_request:
    seq:
      - {id: path_name, type: strz, size: 255, encoding: UTF-8, -info: true}
  info_response:
    seq:
      - {id: num_regions, type: u2, -info: true}
      - {id: reserved, size: 4}
      - {id: regions, type: region, repeat: expr, repeat-expr: num_regions}
  region:
    seq:
      - {id: address, type: u8, -show: hex}
      - {id: key, type: u4, -show: hex}
      - {id: length, type: u4}
  new_key:
    seq:
      - {id: buffer, type: u2, -info: true}
      - {id: key, type: u4, -show: hex, -info: true}
enums:
  message_type:
    0: info_request
    1: info_response
    2: write
    3: read
    4: new_key
  immediate_kind:
    0: request
    1: response
    2: response_with_invalidate
    8: heartbeat
    9: heartbeat_answer
