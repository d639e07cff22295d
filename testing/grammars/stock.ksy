# One of each thing that Kaitai Struct's language has.
meta: {id: stock, endian: le, imports: [parts/common], encoding: UTF-8}
doc: 'A path such as C:\users, or a */, must do no harm.'
seq:
  - {id: magic, contents: [0xca, 0xfe]}
  - {id: kind, type: u1, enum: kind, valid: {any-of: [kind::one, kind::two]}}
  - {id: is_small, type: b1}
  - {id: colour, type: b11, enum: 'common::colour'}
  - {id: class, type: b4}
  - id: body
    size: 4
    type: {switch-on: kind, cases: {'kind::one': one(class - 2), 'kind::two': two}}
  - id: number
    type: {switch-on: is_small, cases: {true: u1, false: s4}}
  - {id: colours, type: u1, enum: 'common::colour', repeat: expr, repeat-expr: 2}
  - {id: masked, size: 2, process: xor(0x55), type: common}
  - {size: 1}
  - {id: name, type: strz}
  - {id: wide, type: str, size: 4, encoding: UTF-16LE}
  - {id: ratio, type: f4}
  - {id: sector, type: u4}
  - {id: options, type: option, repeat: until, repeat-until: _.tag == 0}
  - {id: tree, type: node}
  - {id: len_packed, type: u1}
  - {id: packed, size: len_packed, process: zlib, type: common}
  - {id: rest, size-eos: true, type: rest}
instances:
  offset: {value: sector * 512}
  as_kind: {value: number, enum: kind}
  is_negative: {value: number < 0}
  greeting: {value: '"to " + name'}
  again: {pos: 2, type: u1}
  by_wide:
    pos: 0
    type: {switch-on: sector, cases: {1: two, 0x80000000: common}}
  by_bits:
    pos: 2
    type: {switch-on: class, cases: {4: u2, 5: u1, _: s1}}
  first: {value: 'options[0]'}
types:
  one:
    params: [{id: default, type: u1}]
    seq:
      - {id: tag, type: u1}
      - {id: level, type: s2}
    instances:
      scaled: {value: level * default}
      magic: {io: _root._io, pos: 0, type: u2be, -show: hex}
  two:
    seq:
      - {id: tag, type: u1}
      - {id: level, type: str, size: 3}
  option:
    seq:
      - {id: tag, type: u1}
      - id: value
        size: 1
        type: {switch-on: tag, cases: {1: u1}}
  node:
    seq:
      - {id: num_nodes, type: u1}
      - {id: nodes, type: node, repeat: expr, repeat-expr: num_nodes}
  rest:
    seq:
      - {id: words, type: u2be, repeat: eos}
enums:
  kind: {1: one, 2: two}
