meta:
  id: rping
  title: rping
  endian: be
doc: Each Send of rping offers a buffer. The server's Sends only mean "go on".
seq:
  - id: buf
    type: u8
    -show: hex
  - id: rkey
    type: u4
    -show: hex
  - id: size
    type: u4
