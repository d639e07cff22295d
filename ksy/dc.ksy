meta:
  id: dc
  title: Dynamically Connected transport
  license: Apache-2.0
  endian: be
doc: |
  DC has no public specification, so both layouts are reconstructed. The long form was read from one capture of mlx5
  adapters, and its meanings are inferred from how the values behave. The short form follows the structures of the
  vendor's open driver and has never been seen in a capture.
-protocol: infiniband
-fields:
  - {name: infiniband.dc.undecoded, -show: text, -label: Left undecoded, -summary: '[Undecoded: {}]'}
  - {name: infiniband.dc.disconnect, -show: label, -label: Disconnect, -summary: '(disconnect)'}
  - {name: infiniband.dc.cnak, -show: label, -label: Connect refused (CNAK), -summary: '(CNAK, connect refused)'}
types:
  dc_long:
    -prefix: infiniband.dc.
    -label: DC header, long form (reconstructed layout)
    seq:
      - {id: form, type: u1, -show: hex, -label: Form and direction, doc: '0x11 from the initiator, 0x10 from the target.'}
      - {id: sender, type: b24, -show: hex, -label: "Sender's number"}
      - {id: unidentified1, size: 4, -field: unidentified, -label: Unidentified (raw)}
      - {id: context, type: u4, -show: hex, -label: Value given by the target (raw)}
      - {id: unidentified2, size: 8, -field: unidentified}
  dc_long_connect:
    -prefix: infiniband.dc.
    -label: DC connect, long form (reconstructed layout)
    -summary: '(connect)'
    seq:
      - {id: unidentified, size: 8}
      - {id: access_key, type: u8, -show: hex}
  dc_long_accept:
    -prefix: infiniband.dc.
    -label: DC connect answer, long form (reconstructed layout)
    -summary: '(connect accepted)'
    seq:
      - {id: unidentified, size: 8}
  dc_short:
    -prefix: infiniband.dc.
    -label: DC header, short form (reconstructed layout)
    seq:
      - {id: reserved1, type: u1, -field: reserved, -show: hex, -label: Reserved (raw)}
      - {id: session_id, type: b24, -show: hex, -label: Session id (raw)}
      - {id: reserved2, type: u1, -field: reserved, -show: hex}
      - {id: sender, type: b24, -show: hex}
  dc_short_connect:
    -prefix: infiniband.dc.
    -label: DC connect, short form (reconstructed layout)
    -summary: '(connect)'
    seq:
      - {id: reserved1, type: b3, -field: reserved, -show: hex}
      - {id: reconnect, type: b1, -label: Reconnect (raw)}
      - {id: rsl, type: b4, -label: rsl (raw)}
      - {id: next_psn, type: b24, -label: Next PSN to be sent (raw)}
      - {id: reserved2, size: 4, -field: unidentified}
      - {id: access_key, type: u8, -show: hex}
