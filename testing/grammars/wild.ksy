# The first byte of a message chooses a way to go wrong.
meta: {id: wild, endian: be}
seq:
  - {id: way, type: u1}
  - id: body
    type:
      switch-on: way
      cases: {1: endless, 2: huge, 3: deep, 4: circular, 5: invalid, 6: division, 7: bomb, 8: chain, 9: short}
types:
  nothing: {}
  string: {}
  endless:
    seq: [{id: turns, type: nothing, repeat: until, repeat-until: _index < 0}]
  huge:
    seq: [{id: bytes, size: 2000000000}]
  deep:
    seq: [{id: inner, type: deep}]
  circular:
    instances: {itself: {pos: 0, type: u1, if: itself > 0}}
  invalid:
    seq: [{id: version, type: u1, valid: 2}]
  division:
    seq: [{id: divisor, type: u1}]
    instances: {quotient: {value: 1 / divisor}}
  bomb:
    seq: [{id: inflated, size-eos: true, process: zlib}]
  chain:
    instances: {left: {pos: 0, type: chain}, right: {pos: 0, type: chain}}
  short:
    seq: [{id: number, type: u8}]
